"""A scene with one game in it: boards, buttons, the turn clock, the end and what words mean."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from markupsafe import Markup, escape

from bot import messages
from bot.chat.buttons import BuyHint, GameAction, NewGame, ShowBoard
from bot.chat.options import pack_title
from bot.chat.scene import Scene
from bot.events import NoteType, Said
from bot.locales.speaker import bold, joined, link, paragraphs
from bot.messages import Attachment, Button, Keyboard, Message, Rank
from bot.store import chats, games, results, timers
from bot.store.games import OWN, Record
from bot.store.names import shown_name
from bot.store.results import DAILY_CAP, Result, Scoring
from wordlists.languages import LANGUAGES
from wordlists.words import Words

LAPSED_SECONDS = 60
_THIS_BOARD = "?"


@dataclass(frozen=True, kw_only=True)
class TimeOut:
    game: int
    turn: int
    interrupted: bool = False
    """Whether the bot was down during the turn, which is then given again."""


TIME_OUT = NoteType("time_out", TimeOut)


@dataclass(frozen=True)
class Outcome:
    results: Sequence[Result]
    grid: str
    """How it went, without spoilers."""


@dataclass(frozen=True)
class Postscript:
    """An addition to a game's last message."""

    text: Markup
    """Without bold, since the last bold text is the secret."""
    buttons: Keyboard = ()
    play_goes_on: bool = False
    """Whether something else follows by itself, so that no other game is offered."""
    link: str = ""
    """Ends the text that a "Copy result" button copies."""


Ending = Callable[["Table", Outcome], Postscript | None]


class Titled:
    """What a game is called."""

    name: str
    """Stored with each game, so it never changes."""
    emoji: str
    title: str

    @property
    def family(self) -> str:
        """The listed game that this counts as, for statistics and "play again"."""
        return self.name.partition("-")[0]


class Installed(Protocol):
    """The games by name, and how the games of each origin end and score."""

    endings: dict[str, Ending]
    scorings: dict[str, Scoring]

    @property
    def games(self) -> Mapping[str, Titled]: ...


class Table(Scene):
    def __init__(self, scene: Scene, record: Record, installed: Installed) -> None:
        super().__init__(scene.world, scene.event, scene.chat, scene.effects)
        self._installed = installed
        self.record = record
        self.seating = record.seating
        self.game = installed.games[record.game]
        self.slot = f"game/{record.id}"
        self.repeating = False
        """Whether a board shows again what was shown before, so that its buttons stay good."""
        self.silent = False
        self.stopped = False
        """Whether someone has asked for the game to end, as with /stop."""
        self.overheard = False
        """Whether the move is plain text in a group, and was not addressed to the bot."""
        self.insisted = False
        """Whether the move was in doubt a moment ago, and its player has now sent it again."""
        self.footnote: Markup | None = None
        """A last line for the next board or panel."""
        self._deadline: messages.Deadline | None = None

    @property
    def earns_nothing(self) -> bool:
        """Whether this is practice, whose last message must promise no points."""
        return self.private and self._installed.scorings.get(self.record.origin) is Scoring.NOWHERE

    def name(self, user: int) -> str:
        if user == self.user.id:
            return self.user.name
        return shown_name(self.seating.names.get(user, "")) or self._.plain("Someone")

    def mention(self, user: int) -> Markup:
        name = self.name(user)
        return link(name, f"tg://user?id={user}") if user > 0 else escape(name)

    def seat(self) -> None:
        """Notes that the user plays. The host does it for typed moves; a button must ask."""
        if not self.private and self.user.id not in self.seating.names:
            self.write(chats.add_player(self.place.chat, self.user))
        self.seating.names[self.user.id] = self.user.name
        self.seating.active.add(self.user.id)
        self.seating.erased.discard(self.user.id)

    def heading(self, *details: str | None, strong: bool = True) -> Markup:
        """Such as "🟩 Wordle · Daily #12 · 🇩🇪 · 3/6"."""
        title = self._(self.game.title)
        foreign = self.seating.language != self.chat.language
        flag = LANGUAGES[self.seating.language].flag if foreign else None
        pack = pack_title(self._, self.seating.pack) if self.seating.pack else None
        lead = joined(" ", [self.game.emoji, bold(title) if strong else title])
        return joined(" · ", [lead, self.seating.caption, pack, flag, *details])

    def reply_tip(self, *, words: bool = True) -> Markup | None:
        """For a first board: what counts as a move here. `words` is False for a game of codes."""
        _ = self._
        if self.private:
            return None
        me = self.world.telegram.me
        if not me.reads_groups or self.chat.plain_movers != "everyone":
            command = me.move_command
            return _("💬 To play, reply to me, or put {command} before your move.", command=command)
        return _("💬 Just type your word. If it gets a 🤔, send it again.") if words else None

    def standings(self, scores: Mapping[int, int], most: int = 5) -> Markup | None:
        """The points of the `most` leading players, or in private of the only one."""
        leaders = sorted(filter(scores.get, scores), key=lambda user: -scores[user])[:most]
        if not leaders or self.earns_nothing:
            return None
        if self.private:
            return self._.plural("⭐ +{n} point", "⭐ +{n} points", scores[leaders[0]])
        return "⭐ " + joined(" · ", (f"{self.name(user)} +{scores[user]}" for user in leaders))

    def copy_button(self, heading: Markup, grid: str) -> Button:
        """The heading loses the game's emoji, which would read as a tile."""
        title = messages.plain_text(heading).partition(" ")[2]
        return Button(self._("📋 Copy result"), copy=f"{title}\n{grid}")

    def hint_button(self, price: int) -> Button:
        return BuyHint(self.record.id).button(self._("💡 Hint (−{price})", price=price))

    def button(
        self, label: str, action: str, *, lasting: bool = False, style: messages.Style = ""
    ) -> Button:
        """Calls the game's `press`, but not once a newer board is out, unless it is `lasting`."""
        data = GameAction(self.record.id, "" if lasting else _THIS_BOARD, action)
        return data.button(label, style=style)

    def board(
        self,
        text: str,
        buttons: Keyboard = (),
        *,
        recap: str = "",
        attachment: Attachment | None = None,
        reaction: str = "",
    ) -> None:
        """A new board. If a newer one replaces it unsent, that one carries `recap`.

        In a group, a `reaction` to the player's message stands in for it wherever it can be set.
        """
        self.seating.version += not self.repeating
        may_react = reaction and not self.private
        reacted_to = self.event.message_id if may_react and isinstance(self.event, Said) else 0
        self.send(
            self._message(
                text,
                buttons,
                rank=Rank.BOARD,
                recap=escape(recap),
                attachment=attachment,
                reaction=reaction if reacted_to else "",
                reply_to=reacted_to,
            )
        )

    def panel(self, role: str, text: str, buttons: Keyboard = (), *, ended: str = "") -> None:
        """A message that is edited in place, as a lobby is. /board moves it to the bottom.

        Where old messages are kept, it says `ended` once a board or the result has followed it.
        """
        mode = "post" if self.repeating else "edit"
        self.send(
            self._message(text, buttons, role, rank=Rank.BOARD, mode=mode, ended_html=escape(ended))
        )

    def send(self, message: Message) -> None:
        """All that a game says in a group is tidied away with its boards, except its result."""
        if not message.belongs_to and not self.private and message.place == self.place:
            message = replace(message, belongs_to=self.slot)
        super().send(message)

    def redraw(self, text: str, buttons: Keyboard = ()) -> None:
        """Edits the board whose button was pressed."""
        self.menu(text, self.stamped(buttons))

    def start_clock(self, seconds: float) -> None:
        """The time runs from the delivery of the next board or panel."""
        self.stop_clock()
        self.seating.seconds = seconds
        note = TIME_OUT.to(self.place, game=self.record.id, turn=self.seating.turn)
        self._deadline = messages.Deadline(self.slot, seconds, note)

    def stop_clock(self) -> None:
        if self.seating.seconds:
            self.unschedule(self.slot)
        self.seating.turn += 1
        self.seating.seconds = 0
        self._deadline = None

    def deadline(self) -> float | None:
        """None until the turn's prompt has been delivered."""
        return timers.due_time(self.db, self.place.chat, self.slot)

    def seconds_left(self) -> float:
        due = None if self._deadline else self.deadline()
        return self.seating.seconds if due is None else max(due - self.now, 0)

    def finish(
        self,
        text: str,
        scores: Sequence[Result] = (),
        *,
        grid: str = "",
        buttons: Keyboard = (),
        attachment: Attachment | None = None,
    ) -> None:
        """Ends the game. An unsolved secret belongs in the last bold text."""
        self.close()
        scoring = self._installed.scorings.get(self.record.origin, Scoring.OWN_CHAT)
        if self.seating.hinted or self.seating.pack or scoring is not Scoring.GLOBAL:
            scores = [replace(score, global_points=0) for score in scores]
        for score in () if scoring is Scoring.NOWHERE else scores:
            self.write(*results.add(self.record, self.game.family, score, self.now))
        postscript = self._tell_origin(Outcome(scores, grid)) or Postscript(Markup())
        linked = [[button.ending_with(postscript.link) for button in row] for row in buttons]
        rows = [*linked, *postscript.buttons]
        if not postscript.play_goes_on:
            rows += [[self.again_button()], *self._way_back()]
        # Only in private, where "today's limit" can mean but one player.
        earns = self.private and self.record.origin == OWN and any(s.global_points for s in scores)
        text = paragraphs(text, postscript.text, cap_notice(self) if earns else None)
        last = self._message(text, rows, rank=Rank.RESULT, attachment=attachment)
        if self.world.settings.app_url:
            self.seating.last_message = Message(self.place, last.html, last.buttons)
        self.send(last)

    def lapse(self, role: str, text: str) -> None:
        """Ends a game that nobody came to, with no new message: its panel says `text` and goes."""
        self.close()
        self._tell_origin(Outcome([], ""))
        self.send(
            self._message(text, (), role, rank=Rank.BOARD, mode="amend", lifetime=LAPSED_SECONDS)
        )

    def close(self) -> None:
        """Ends the game without a word."""
        self.stop_clock()
        self.record.live = False

    def _tell_origin(self, outcome: Outcome) -> Postscript | None:
        ending = self._installed.endings.get(self.record.origin)
        return ending(self, outcome) if ending else None

    def again_button(self) -> Button:
        again = NewGame(self.game.family, self.seating.options)
        if self.record.origin == OWN:
            return again.button(self._("🔁 Play again"), style="primary")
        return again.button(self._("▶️ Play {game}", game=self._(self.game.title)))

    def _way_back(self) -> Keyboard:
        parked = [game for game in games.live(self.db, self.place) if game.id != self.record.id]
        titles = {game.id: Table(self, game, self._installed).heading() for game in parked[:2]}
        return [[ShowBoard(game).button(f"↩️ {text.striptags()}")] for game, text in titles.items()]

    def _message(self, text: str, buttons: Keyboard, role: str = "", **fields: Any) -> Message:
        deadline, self._deadline = self._deadline, None
        footnote, self.footnote = self.footnote, None
        return Message(
            self.place,
            paragraphs(text, footnote) if footnote else escape(text),
            buttons=messages.keyboard(self.stamped(buttons)),
            slot=f"{self.slot}/{role}" if role else self.slot,
            belongs_to="" if self.private else self.slot,
            deadline=deadline,
            silent=self.silent,
            **fields,
        )

    def stamped(self, buttons: Keyboard) -> Keyboard:
        """Fills in the board's version, which is known only once the board is posted."""
        blank = str(GameAction(self.record.id, _THIS_BOARD))
        stamp = str(GameAction(self.record.id, str(self.seating.version)))

        def filled(button: Button) -> Button:
            action = button.data.removeprefix(blank)
            return button if action == button.data else replace(button, data=stamp + action)

        return [[filled(button) for button in row] for row in buttons if row]


def cap_notice(scene: Scene) -> Markup | None:
    if not results.has_reached_cap(scene.db, scene.user.id, scene.now):
        return None
    return scene._(
        "🌍 Today’s limit of global points is reached: {most}. "
        "Daily puzzles and group boards still count.",
        most=DAILY_CAP,
    )


def meaning_line(words: Words, word: str) -> Markup | None:
    """Without bold, so that it may follow a revealed secret."""
    meaning = words.meaning(word)
    return joined(" ", ["📖", meaning]) if meaning else None


def wiktionary(scene: Scene, word: str) -> str:
    """That of the chat's language, which explains foreign words to its readers too."""
    return LANGUAGES[scene.chat.language].wiktionary(word)


def look_up_button(scene: Scene, words: Words, word: str) -> list[Button]:
    """Only for a word that has no `meaning_line`."""
    label = scene._("📖 Look it up in Wiktionary")
    return [] if words.meaning(word) else [Button(label, url=wiktionary(scene, word))]
