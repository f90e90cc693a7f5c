"""Turns one event into its effects."""

import logging
from dataclasses import replace

from markupsafe import escape

from bot.chat import game_commands, in_app, preferences, questions, talk
from bot.chat.buttons import Start, SwapGame
from bot.chat.game_steps import is_installed
from bot.chat.options import as_usual_command
from bot.chat.routes import INSTALLED
from bot.chat.scene import Ignored, Refusal, Scene, SteppedAside
from bot.chat.throttle import Repeats, Throttle, charge_storage
from bot.chat.welcome import renew_own_menu
from bot.chat.world import World
from bot.core.journal import Effects
from bot.events import MIGRATED, Event, Note, Place, Pressed, Quoted, Said, from_app
from bot.locales.speaker import joined
from bot.messages import Message, Rank
from bot.store import access, chats, games
from bot.store.chats import Chat
from wordlists.languages import LANGUAGES, find_language

log = logging.getLogger(__name__)

REFUSAL_SECONDS = 120
"""How long a refusal stays in a group that is kept tidy."""


class Host:
    def __init__(self, world: World, throttle: Throttle) -> None:
        self._world = world
        self._throttle = throttle
        self._repeats = Repeats()

    async def handle(self, event: Event) -> Effects:
        known = chats.find(self._world.db, event.place.chat)
        if known and known.moved_to:
            return await self.handle(_readdressed(event, known.moved_to))
        scene = self._scene(event, known)
        person = not isinstance(event, Note)
        is_banned = person and access.is_banned(scene.db, scene.user.id, scene.chat.id)
        if is_banned and not scene.is_owner:
            return Effects()
        if person and scene.user.id in scene.chat.preferences.barred:
            scene.toast(scene._("An admin has barred you from this chat’s games."))
            return scene.effects
        if person and not self._throttle.may_ask(scene):
            return self._turn_away(event, known)
        try:
            await self._route_or_explain(scene)
            charge_storage(scene)
        except Refusal as refusal:
            if retry := _for_fallback(event):
                log.warning("The note %s was refused in chat %d.", retry.name, event.place.chat)
                return Effects(events=[retry])
            scene = self._scene(event, known)
            _refuse(scene, refusal)
        except SteppedAside:
            # A press is answered now, since Telegram waits only seconds for that.
            answered = replace(event, query_id="") if isinstance(event, Pressed) else event
            return Effects(events=[replace(answered, aside=True)])
        except Ignored:
            scene = self._scene(event, known)
        questions.end_if_left(scene)
        _mark_origin(scene)
        if not from_app(event):
            self._repeats.drop_if_repeated(scene)
        if person and not self._throttle.may_be_answered(scene):
            return self._turn_away(event, known)
        is_new = not known and event.chat_kind and (scene.effects.messages or scene.effects.writes)
        # Looked up again, because the chat's other queue may have saved its settings meanwhile.
        if is_new and not chats.find(scene.db, scene.chat.id):
            scene.write(chats.save(scene.chat))
            if not from_app(event):
                preferences.offer_languages(scene)
        if self._world.settings.app_url:
            in_app.adapt(scene)
        return scene.effects

    def scene(self, event: Event) -> Scene:
        return self._scene(event, chats.find(self._world.db, event.place.chat))

    def takes_phrase(self, event: Event) -> bool:
        """Asked before several plain words in a group are stored, so that talk never is."""
        scene = self.scene(event)
        return isinstance(event, Said) and talk.could_be_move(scene, event.text)

    def apologise(self, event: Event) -> Effects:
        """For an event whose handler failed."""
        if retry := _for_fallback(event):
            return Effects(events=[retry])
        if isinstance(event, Note):
            if not event.asked_in:
                return Effects()
            event = Note(place=event.asked_in, name=event.name)
        scene = self.scene(event)
        sorry = scene._("Something went wrong on my side, so that didn’t count. Sorry!")
        _refuse(scene, Refusal(sorry))
        return scene.effects

    def _scene(self, event: Event, known: Chat | None) -> Scene:
        if not known:
            spoken = find_language(event.user.language)
            known = Chat(
                event.place.chat,
                event.chat_kind or ("private" if event.place.private else "group"),
                spoken.code if spoken else self._world.settings.language,
            )
        elif known.language not in LANGUAGES:
            known = replace(known, language=self._world.settings.language)
        return Scene(self._world, event, known, Effects())

    def _turn_away(self, event: Event, known: Chat | None) -> Effects:
        scene = self._scene(event, known)
        if warning := self._throttle.warning(scene):
            _refuse(scene, warning)
        return scene.effects

    async def _route_or_explain(self, scene: Scene) -> None:
        """A game that is no longer installed fails wherever its kind or language is looked up."""
        try:
            await self._route(scene)
        except (LookupError, ValueError):
            running = games.live(scene.db, scene.place)
            if not (lost := [each for each in running if not is_installed(each)]):
                raise
            if isinstance(said := scene.event, Said) and not (said.to_bot or said.command):
                raise Ignored from None
            _ = scene._
            raise Refusal(
                _("A game here needs a language or rules that I no longer have."),
                [[SwapGame(lost[0].id, str(Start())).button(_("⏹ End that game"))]],
            ) from None

    async def _route(self, scene: Scene) -> None:
        match scene.event:
            case Said(command="", quoted=Quoted(), text=caption):
                for handler in INSTALLED.files:
                    await handler(scene, caption)
            case Said() as said if await questions.hear(scene, said):
                pass
            case Said(command="", text=text) if scene.private:
                await game_commands.move(scene, text)
            case Said(command="", to_bot=to_bot, text=text):
                await talk.overhear(scene, text, is_reply=to_bot)
            case Said() as said:
                await self._command(scene, said)
            case Pressed(data=data):
                prefix, _, rest = data.partition(":")
                if prefix not in INSTALLED.buttons or scene.chat.kind == "channel":
                    raise Refusal(scene._("That button is out of date."))
                await INSTALLED.buttons[prefix](scene, rest)
            case Note() as note:
                if migrated := MIGRATED.read(note):
                    _adopt(scene, migrated.old)
                for kind, listener in INSTALLED.fallbacks if note.failed else INSTALLED.notes:
                    if (body := kind.read(note)) is not None:
                        await listener(scene, body)

    async def _command(self, scene: Scene, said: Said) -> None:
        _, kind = scene._, scene.chat.kind
        name, text = said.command, said.text
        LANGUAGES.look(LANGUAGES.added)  # The operator may have added one since the start.
        if name not in INSTALLED.commands:
            name, text = as_usual_command(name, text, scene.chat.language)
        command = INSTALLED.commands.get(name)
        if not command or (command.owners_only and not scene.is_owner):
            if command and scene.private and not self._world.owners:
                log.info("User %d sent /%s. Owners go in WORDNIGHT_OWNERS.", said.user.id, name)
            if said.to_bot and kind != "channel":  # Otherwise it may be another bot's.
                raise Refusal(_("I don’t know that command. /help lists the ones I do."))
        elif kind in command.kinds:
            await renew_own_menu(scene)
            await command.handler(scene, text)
        elif kind == "group":
            here = self._world.telegram.me.username
            raise Refusal(_("That works in a private chat with me: @{bot}", bot=here))
        elif kind == "private":
            raise Refusal(_("That works in a group."))


def _for_fallback(event: Event) -> Note | None:
    if not isinstance(event, Note) or event.failed:
        return None
    has_one = any(kind.name == event.name for kind, _ in INSTALLED.fallbacks)
    return replace(event, failed=True) if has_one else None


def _refuse(scene: Scene, refusal: Refusal) -> None:
    """A channel's readers are never shown one."""
    event = scene.event
    if from_app(event) and refusal.buttons:
        scene.say(refusal.reason, refusal.buttons)
        scene.toast("", alert=True)
    elif isinstance(event, Pressed) and (event.query_id or event.request) and not refusal.buttons:
        scene.toast(refusal.reason, alert=True)
    elif isinstance(event, Said) and refusal.slot and not scene.private and not refusal.buttons:
        # With the name, because it may reach the chat as a line on the next board.
        notice = escape(joined(": ", [scene.user.name, refusal.reason]))
        scene.send(
            Message(
                scene.place,
                notice,
                rank=Rank.NOTICE,
                slot=refusal.slot,
                belongs_to=refusal.slot,
                lifetime=REFUSAL_SECONDS,
                reply_to=event.message_id,
            )
        )
    elif scene.chat.kind != "channel":
        scene.say(refusal.reason, refusal.buttons, lifetime=REFUSAL_SECONDS)


def _mark_origin(scene: Scene) -> None:
    """So that whoever gave a command or pressed a button is told if a note of theirs fails."""
    event = scene.event
    if isinstance(event, Note):
        origin = event.asked_in
    else:
        origin = scene.place if isinstance(event, Pressed) or event.command else None
    for at, note in enumerate(scene.effects.events):
        if origin and isinstance(note, Note):
            # A channel's readers are told nothing, so its admin's chat takes its place.
            is_passed_on = scene.chat.kind == "channel" and note.place.private
            scene.effects.events[at] = replace(
                note, asked_in=note.place if is_passed_on else origin
            )


def _adopt(scene: Scene, old: int) -> None:
    """This supergroup takes over from the group that it was. The news comes more than once."""
    group = chats.find(scene.db, old)
    if group and not group.moved_to and old != scene.chat.id:
        scene.write(*chats.move_rows(scene.db, old, scene.chat.id))
        scene.write(chats.save(replace(group, moved_to=scene.chat.id)))
        scene.change_chat(language=group.language, preferences=group.preferences)


def _readdressed(event: Event, supergroup: int) -> Event:
    """Message ids do not carry over to the supergroup."""
    moved = replace(event, place=Place(supergroup))
    return moved if isinstance(moved, Note) else replace(moved, message_id=0)
