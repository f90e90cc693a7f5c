"""Applies what an admin taps or types: to a draft, or at once to a subscription that is running."""

from dataclasses import asdict, replace

from markupsafe import Markup

from bot.chat.buttons import new_token, whole_number
from bot.chat.options import BUILT_IN
from bot.chat.questions import NoAnswer
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.times import EVERY_DAY, read_when, zones_named
from bot.events import Pressed, Said
from bot.locales.speaker import lines, paragraphs
from bot.messages import keyboard
from bot.operating.owners import require_served
from bot.schedules import posts, puzzles, rights, screens, timing, weekly, wishes
from bot.schedules.screens import LONGEST_LINE, Editor
from bot.schedules.signals import Choose, OpenPage, Preview, Undo
from bot.store import daily, subscriptions
from bot.store.daily_puzzles import Post
from bot.store.subscriptions import NIGHT, WINNERS, Choices, Draft, Subscription
from wordlists.languages import LANGUAGES

routes = Routes()

_NUMBERS = {
    **dict.fromkeys(("hard", "in_order", "weekly", "link_in_caption"), range(2)),
    "length": range(puzzles.LENGTHS.stop),
    "minute": range(24 * 60),
    "weekdays": range(EVERY_DAY + 1),
}
_STAYS_ON = {
    **dict.fromkeys(("pack", "length", "hard", "in_order"), "words"),
    **dict.fromkeys(("weekly", "link_in_caption"), "more"),
    "weekdays": "days",
}
"""The page that follows a choice, where several may be made in a row."""
_WHEN = ("weekdays", "minute", "zone")


async def editor_of(scene: Scene, token: str) -> Editor:
    """Refuses anyone but an admin of the chat that the draft or subscription is for."""
    if not (draft := subscriptions.find_draft(scene.db, token)):
        return Editor(scene, await rights.managed(scene, token))
    target = await rights.managed_chat(scene, draft.place.chat)
    return drafted(scene, replace(target, place=draft.place), draft)


def drafted(scene: Scene, target: rights.Target, draft: Draft, language: str = "") -> Editor:
    admin, language = rights.asker(scene), language or scene.chat.language
    plan = wishes.shaped(
        scene.db, target, draft.choices, token=draft.token, admin=admin, language=language
    )
    return Editor(scene, plan, draft)


def as_typed(scene: Scene) -> Scene:
    """For a button whose answer is to leave its message on the screen."""
    title = scene.event.chat_title
    typed = Said(place=scene.place, user=scene.user, chat_title=title, message_id=0, text="")
    return Scene(scene.world, typed, scene.chat, scene.effects)


def save(scene: Scene, plan: Subscription, *, with_pack: bool) -> Subscription:
    """`with_pack` gives the chat its copy of a pack that the admin has just chosen."""
    admin = rights.asker(scene)
    require_served(scene, plan.chat_id)
    other = subscriptions.find_like(scene.db, plan)
    if other and other.token != plan.token and other.state != "ended":
        raise Refusal(scene._("That chat already gets this game in that language."))
    if with_pack and (pack := Editor(scene, plan).pack):
        puzzles.copy_pack(scene, plan, pack)
    plan = wishes.settled(scene.db, replace(plan, user_id=plan.user_id or admin), scene.now)
    scene.write(subscriptions.add_admin(plan.chat_id, admin))
    timing.save(scene, plan)
    return plan


@routes.button(OpenPage)
async def open_page(scene: Scene, pressed: OpenPage) -> None:
    """A picture cannot be changed into text, so the way back from one is a new message."""
    editor = await editor_of(as_typed(scene) if pressed.page == "anew" else scene, pressed.token)
    await screens.show(editor, pressed.page, pressed.number)


@routes.link("ds")
async def open_by_link(scene: Scene, token: str) -> None:
    await open_page(scene, OpenPage(token))


@routes.button(Choose)
async def choose(scene: Scene, pressed: Choose) -> None:
    editor, setting = await editor_of(scene, pressed.token), pressed.setting
    if (value := _value(editor, setting, pressed.value)) is None:
        raise Refusal(scene._("That button is out of date."))
    page = _STAYS_ON.get(setting, "") if editor.plan.is_puzzle else ""
    await _change(editor, {setting: value}, page)


def _value(editor: Editor, setting: str, text: str) -> str | int | None:
    """None for one that no button of ours carries."""
    if setting == "game":
        games = [*puzzles.daily_games(), *(() if editor.scene.private else (NIGHT, WINNERS))]
        return text if editor.draft and text in games else None
    if not (editor.plan.is_puzzle or setting in _WHEN):
        return None
    if setting in _NUMBERS:
        number = whole_number(text)
        return number if number is not None and number in _NUMBERS[setting] else None
    if setting == "zone":
        return next(iter(zones_named(text, "en")), None)
    is_language = setting in ("language", "post_language") and text in LANGUAGES
    return text if is_language or setting == "pack" or (setting, text) == ("line", "") else None


@routes.answer("time")
async def hear_time(scene: Scene, token: str, answer: str) -> None:
    try:
        when = read_when(answer, scene._)
    except Refusal as refusal:
        raise NoAnswer(refusal.reason) from None
    named = {"minute": when.minute, "zone": when.zone or None}
    if not (choices := {key: value for key, value in named.items() if value is not None}):
        raise NoAnswer(
            scene._(
                "“{text}” is no time or place that I know. Try 08:30, Berlin or UTC+3.",
                text=answer[:30],
            )
        )
    await _change(await editor_of(scene, token), choices)


@routes.answer("line")
async def hear_line(scene: Scene, token: str, answer: str) -> None:
    line = " ".join(answer.split())
    if len(line) > LONGEST_LINE:
        raise Refusal(
            scene._(
                "That is too long: {length} characters, and {most} fit.",
                length=len(line),
                most=LONGEST_LINE,
            )
        )
    await _change(await editor_of(scene, token), {"line": line})


@routes.button(Undo)
async def undo(scene: Scene, pressed: Undo) -> None:
    editor = await editor_of(scene, pressed.token)
    earlier = subscriptions.find_draft(scene.db, pressed.draft)
    if not earlier or earlier.place != editor.plan.place or "game" in earlier.choices:
        raise Refusal(scene._("That button is out of date."))
    scene.write(subscriptions.drop_draft(earlier.token))
    await _change(editor, earlier.choices, may_undo=False)


async def _change(editor: Editor, choices: Choices, page: str = "", may_undo: bool = True) -> None:
    scene, old, _ = editor.scene, editor.plan, editor.scene._
    admin, draft = rights.asker(scene), editor.draft
    choices = wishes.with_pack(scene, old.chat_id, admin, choices)
    if choices.get("weekdays") == 0:
        raise Refusal(_("Keep at least one day."))
    if choices.get("language", old.language) != old.language:
        if old.pack not in BUILT_IN:
            choices = {"pack": "", **choices}
        if not draft:  # The post stays in the language that its readers know.
            choices = {"post_language": old.spoken, **choices}
    if draft:
        target = rights.Target(old.place, old.kind, old.title, old.username, old.link_in_caption)
        if old.game and "game" in choices:  # Other choices may not suit the new game.
            kept = ("minute", "zone")
            draft = draft._replace(choices={k: v for k, v in draft.choices.items() if k in kept})
        merged = await weekly.completed(scene, draft.choices | choices, "game" in choices)
        editor = drafted(scene, target, draft._replace(choices=merged))
    else:
        editor = Editor(scene, replace(old, **choices))
        weekly.require_one_day(scene, editor.plan.game, editor.plan.weekdays)
    if choices.keys() & {"game", "pack", "length", "hard", "language"}:
        editor = checked(editor, may_drop_length="length" not in choices)
    if editor.draft:
        scene.write(*subscriptions.save_draft(editor.draft, scene.user.id))
        await screens.show(editor, page)
        return
    new, button = save(scene, editor.plan, with_pack="pack" in choices), None
    if may_undo and (new.line, new.language) != (old.line, old.language):
        before = {key: value for key, value in asdict(old).items() if key in (*choices, "length")}
        earlier = Draft(new_token(scene.random), old.place, before)
        scene.write(*subscriptions.save_draft(earlier, scene.user.id))
        page, button = "", Undo(old.token, earlier.token).button(_("↩️ Undo"))
    is_renumbered = new.language != old.language and old.has_own_puzzle and old.last_day
    news = _(screens.RENUMBERED) if is_renumbered and may_undo else ""
    await screens.show(Editor(scene, new), page, undo=button, news=news)


def checked(editor: Editor, *, may_drop_length: bool = False) -> Editor:
    """Refuses words that its game cannot use."""
    if editor.plan.game not in puzzles.daily_games():
        return editor
    if may_drop_length and editor.plan.length and not editor.can():
        draft = editor.draft and editor.draft._replace(choices=editor.draft.choices | {"length": 0})
        editor = Editor(editor.scene, replace(editor.plan, length=0), draft)
    puzzles.require_playable(editor.scene.db, editor.scene._, editor.plan, editor.pack)
    return editor


@routes.button(Preview)
async def preview(scene: Scene, pressed: Preview) -> None:
    """The next post and, if the puzzle is the chat's own, its answer."""
    _, db, editor = scene._, scene.db, await editor_of(scene, pressed.token)
    if not scene.private or editor.plan.game not in puzzles.daily_games():
        raise Refusal(_("That button is out of date."))
    # Without the look back, which would give away the puzzle that is running now.
    plan = replace(timing.renewed(db, editor.plan, scene.now), previous_day=None)
    day = timing.next_turn(plan, scene.now)[0]
    edition = puzzles.next_edition(db, plan, day)
    if pressed.instead_of not in (0, edition.day):
        raise Refusal(_("That puzzle is posted already."))
    scene.charge_heavy_work()
    # Drawing again and again would list a pack that its maker gave only to be played.
    is_secret = bool(editor.pack and editor.pack.secret)
    answer, rows = None, [[OpenPage(editor.token, "anew").button(_("« Back"))]]
    if edition.owner and not (is_secret and editor.draft):
        options = await puzzles.next_options(scene, plan, rights.asker(scene))
        again = bool(pressed.instead_of) and not is_secret
        await puzzles.own_puzzle(scene.world, edition, options, another=again)
        scene.write(daily.mark_seen(db, scene.place.chat, edition))
        word = _("👁 The answer will be: {answer}", answer=posts.explained(db, edition) or "")
        answer = lines(word, _("You’ll play this one as practice."))
        if not is_secret:
            rows.insert(0, [Preview(editor.token, edition.day).button(_("🎲 Draw another"))])
    post = await posts.compose(scene, plan, Post(plan.token, day, edition, scene.now), "send")
    html = paragraphs(Markup(post.html), answer)
    post = replace(post, place=scene.place, html=html, buttons=keyboard(rows), broadcast=False)
    if pressed.instead_of and isinstance(scene.event, Pressed):
        shown = scene.event.message_id
        scene.send(replace(post, mode="edit", slot=f"menu/{shown}", message_id=shown))
    else:
        scene.send(replace(post, slot=""))
