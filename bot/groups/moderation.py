"""/remove, /bar and /unbar: an admin's say over who plays in a group."""

from markupsafe import Markup

from bot.chat.buttons import ButtonData, ChangeSetting, Help, Pages, whole_number
from bot.chat.game_steps import game_of, play, state_of
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.setting_types import Setting
from bot.events import Said
from bot.locales.speaker import N_, paragraphs
from bot.messages import Keyboard, in_rows
from bot.store import chats, games
from bot.store.games import Record

routes = Routes()

MOST_BARRED = 90
"""Their list is read with every move."""


class RemovePlayer(ButtonData, prefix="remove"):
    game_id: int
    player: int


@routes.command("remove", kinds=("group",))
async def remove(scene: Scene, _text: str) -> None:
    await scene.require_admin()
    record, player = _game(scene), _replied_to(scene)
    seats = _seats(scene, record)
    if not (record and seats):
        raise Refusal(scene._("There is no lobby or timed game here to take anyone out of."))
    if player in seats:
        await _unseat(scene, record, player)
        return
    buttons = (RemovePlayer(record.id, seat).button(_name(scene, seat)) for seat in seats)
    scene.say(scene._("Whom shall I take out?"), in_rows(buttons, 2), lifetime=120)


@routes.button(RemovePlayer)
async def remove_by_button(scene: Scene, pressed: RemovePlayer) -> None:
    await scene.require_admin()
    record = _game(scene)
    if not record or record.id != pressed.game_id or pressed.player not in _seats(scene, record):
        raise Refusal(scene._("That button is out of date."))
    await _unseat(scene, record, pressed.player)


@routes.command("bar", kinds=("group",))
async def bar(scene: Scene, _text: str) -> None:
    await scene.require_admin()
    _, player, barred = scene._, _replied_to(scene), scene.chat.preferences.barred
    if not player:
        raise Refusal(_("To bar someone, reply to a message of theirs with /bar."))
    if await _is_exempt(scene, player):
        raise Refusal(_("I can’t bar an admin or myself."))
    if len(barred) >= MOST_BARRED:
        raise Refusal(_("The list of barred people is full. Lift a bar in /settings first."))
    scene.change_preferences(barred=tuple(dict.fromkeys((*barred, player))))
    scene.say(
        _(
            "🚫 {name} is barred from this chat’s games. /unbar lifts that.",
            name=_name(scene, player),
        )
    )
    if (record := _game(scene)) and player in _seats(scene, record):
        await _unseat(scene, record, player)


@routes.command("unbar", kinds=("group",))
async def unbar(scene: Scene, _text: str) -> None:
    await scene.require_admin()
    if changes := _BARRED.changes(scene, str(_replied_to(scene))):
        scene.change_preferences(**changes)
        scene.say(scene._("✅ {id} can play again.", id=_name(scene, _replied_to(scene))))
    else:
        scene.say(*_BARRED.page(scene, ""))


class Barred(Setting):
    def buttons(self, scene: Scene) -> Keyboard:
        label = scene._("🚫 Barred: {n}", n=len(scene.chat.preferences.barred))
        return [[ChangeSetting(self.name).button(label)]]

    def changes(self, scene: Scene, value: str) -> dict[str, object]:
        barred = scene.chat.preferences.barred
        others = tuple(player for player in barred if str(player) != value)
        return {self.name: others} if others != barred else {}

    def page(self, scene: Scene, value: str) -> tuple[Markup, Keyboard]:
        _, barred = scene._, scene.chat.preferences.barred
        pages = Pages(len(barred), 8, whole_number(value.partition("page")[2]) or 0)
        buttons = (
            ChangeSetting(self.name, str(one)).button(_name(scene, one))
            for one in barred[pages.shown]
        )
        turns = pages.buttons(lambda number: ChangeSetting(self.name, f"page{number}"))
        text = _("🚫 Tap a name to let them play again.") if barred else _("Nobody is barred here.")
        how = _("To bar someone, reply to a message of theirs with /bar.")
        return paragraphs(text, how), [*in_rows(buttons, 2), turns]


routes.setting(_BARRED := Barred("barred", groups_only=True))


@routes.help_page(N_("👥 In a group"), "groups", "group", "bar", "unbar", "remove", "hours")
def explain(scene: Scene) -> None:
    _ = scene._
    scene.menu(
        paragraphs(
            _(
                "👥 <b>In a group</b>\nType a word that fits the game, and it is a move. I leave "
                "talk alone, so send a word like “thanks” after {command} or as a reply to me. I "
                "delete my old boards, and never your messages.",
                command=scene.world.telegram.me.move_command,
            ),
            _(
                "<b>For admins</b>\n/settings chooses whose words count, and who starts games, "
                "when and where. In reply to someone, /remove takes them out of a timed game, "
                "and /bar out of all games here."
            ),
        ),
        [[Help().button(_("« All help"))]],
    )


def _game(scene: Scene) -> Record | None:
    return next(iter(games.live(scene.db, scene.place)), None)


def _seats(scene: Scene, record: Record | None) -> list[int]:
    return list(game_of(record).seats(state_of(record))) if record else []


async def _unseat(scene: Scene, record: Record, player: int) -> None:
    await play(scene, record, lambda table, state: game_of(record).remove(table, state, player))


def _replied_to(scene: Scene) -> int:
    quoted = scene.event.quoted if isinstance(scene.event, Said) else None
    return quoted.author if quoted else 0


def _name(scene: Scene, player: int) -> str:
    return chats.player_name(scene.db, scene.place.chat, player) or f"#{player}"


async def _is_exempt(scene: Scene, player: int) -> bool:
    is_admin = player > 0 and await scene.administers(scene.place.chat, player)
    return is_admin or player in (scene.world.telegram.me.id, scene.place.chat, scene.user.id)
