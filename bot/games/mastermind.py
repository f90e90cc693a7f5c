"""Mastermind's options and help, and the game in reverse. The rest is in `guessing`."""

import re
from dataclasses import dataclass, replace

from markupsafe import Markup

from bot.chat.game import RoundPlan, Screen, Startable
from bot.chat.options import Options
from bot.chat.puzzle import USUAL_PUZZLE, PuzzleOptions
from bot.chat.scene import NotAMove, Refusal, Scene
from bot.chat.table import Table
from bot.games.guessing import board, judging, secrets
from bot.games.guessing.board import EXACT, MISPLACED, marks
from bot.games.guessing.game import RACE, GuessingGame, post_keypad, retire_keypad
from bot.games.guessing.race import Race
from bot.games.guessing.round import TRIES, Round, Rules
from bot.locales.speaker import N_, Speaker, bold, joined, lines, paragraphs
from bot.messages import Keyboard, in_rows
from engines.mastermind import BULLS, COLOURS, PLACES, Board, Pegs, Row, left, wrong_answers
from engines.solver import next_guess
from wordlists.lexicon import ANSWER_LENGTHS
from wordlists.words import words_of

USUAL = Board()
REVERSE, UNDO = "reverse", "undo"


class Mastermind(GuessingGame):
    name, emoji, title = "mastermind", "🎯", N_("Mastermind")
    summary = N_("Crack the colour code")
    rounds = (RoundPlan(minutes=3, modes=("bulls", "unique"), easy="places=3 colours=4"),)
    pegs = True
    format = 2

    def __init__(self) -> None:
        self.variants = [Race(self), Reverse(self)]

    def help(self, _: Speaker) -> Markup:
        return paragraphs(
            _(
                "Crack my code of colours. Tap the keys, or type 1122 or “red red blue green”.\n"
                "⚫ a right colour in its place\n⚪ a right colour in another place\n"
                "The pegs don’t say which is which, and nothing is counted twice."
            ),
            _(
                "<b>In a group</b>\nYou share one board, and only you see what you tap. Each "
                "halving of the possible codes earns a point, and the solve 3 more."
            ),
            _(
                "<b>Options</b>, in any order\n/mastermind 5 8 — 3 to 6 places, 2 to 10 colours\n"
                "/mastermind unique — no repeats\n/mastermind bulls — four different digits\n"
                "/mastermind words 5 — a secret word\n/mastermind reverse — I crack your code\n"
                "/mastermind race — same code, each in private\n/mastermind tries=20 — up to 30"
            ),
            _("Also: /hint, /analyse after a game, and /challenge to set a secret for a friend."),
        )

    def read_options(self, scene: Scene, options: Options) -> Rules:
        kind, mode = options.choice("bulls", "words"), options.choice(RACE, REVERSE) or ""
        if kind == "words":
            return _word_rules(scene, options, mode)
        places, colours, tries = options.numbers(
            bare=2, places=PLACES, colours=COLOURS, tries=TRIES
        )
        usual = BULLS if kind else USUAL
        unique = options.flag("unique") or usual.unique
        places, colours = places or usual.places, colours or len(usual.symbols)
        if unique and colours < places:
            raise Refusal(scene._("Without repeats I need at least as many colours as places."))
        symbols = Board.with_colours(places, colours).symbols
        return Rules(
            options.language(),
            places,
            tries=tries or 0,
            symbols=symbols,
            unique=unique,
            digits=bool(kind),
            mode=mode,
        )

    def challenge_rules(self, scene: Scene, options: Options, secret: str) -> Rules:
        rules, code = self.read_options(scene, options), judging.digits_of(secret)
        if code[:1].isalpha() or not rules.symbols:
            return Rules(
                rules.language, len(rules.words.read(secret)), rules.tries, mode=rules.mode
            )
        if len(code) not in PLACES:
            raise Refusal(scene._("A secret code has 3 to 6 digits."))
        needed = max("1234567890".find(digit) + 1 for digit in code + rules.symbols)
        symbols = Board.with_colours(len(code), max(needed, len(code) * rules.unique)).symbols
        return replace(rules, length=len(code), symbols=symbols)

    def daily_rules(self, language: str, options: PuzzleOptions) -> Rules | None:
        usual = Rules(language, USUAL.places, symbols=USUAL.symbols)
        return usual if options == USUAL_PUZZLE else None

    def upgrade(self, stored_format: int, stored: str) -> Round:
        """In format 1 the rules did not say that they give pegs."""
        if stored_format != 1:
            return super().upgrade(stored_format, stored)
        state = self.load(self.format, stored)
        return replace(state, rules=replace(state.rules, pegs=True))


def _word_rules(scene: Scene, options: Options, mode: str) -> Rules:
    if mode == REVERSE:
        raise Refusal(scene._("In reverse I crack codes, not words."))
    length, tries = options.numbers(letters=ANSWER_LENGTHS, tries=TRIES)
    language = options.language()
    return Rules(
        language, length or secrets.usual_length(words_of(language)), tries or 0, mode=mode
    )


@dataclass(frozen=True, slots=True)
class Breaking:
    rules: Rules
    rows: tuple[Row, ...]
    guess: str | None
    """None once the answers contradict one another: the bot then asks for the code."""


class Reverse(Startable[Rules, Breaking]):
    """The player thinks of a code, and the bot breaks it."""

    state_type = Breaking

    def __init__(self, game: GuessingGame) -> None:
        self.name, self.emoji, self.title = f"{game.name}-{REVERSE}", game.emoji, game.title

    async def start(self, table: Table, rules: Rules) -> Breaking:
        table.seating.caption = table._.plain("Reverse")
        table.seat()
        return await _guess(table, rules, ())

    def takes_phrase(self, state: Breaking, text: str) -> bool:
        return not state.guess and judging.is_phrase(state.rules, text)

    async def move(self, table: Table, state: Breaking, text: str) -> Breaking:
        _ = table._
        _require_code_maker(table)
        retire_keypad(table, _question(table, state))
        if not state.guess:
            return _end(table, state, _slips(table, state, judging.read(table, state.rules, text)))
        if (pegs := _read_pegs(text)) is None:
            raise NotAMove(_("Tap the pegs, or send two numbers: exact hits, then misplaced ones."))
        if pegs not in _possible_pegs(state.rules.length):
            raise Refusal(_("No code could give those pegs. Please count again."))
        code, rows = state.guess, (*state.rows, (state.guess, pegs))
        if pegs[0] < state.rules.length:
            return await _guess(table, state.rules, rows)
        if wrong_answers(code, rows):  # It was a probe, which the earlier answers had ruled out.
            return _ask(table, Breaking(state.rules, rows, None))
        boast = _.plural(
            "😎 Your code is {code}. That took me {n} guess.",
            "😎 Your code is {code}. That took me {n} guesses.",
            len(rows),
            code=bold(code),
        )
        return _end(table, replace(state, rows=rows), boast)

    async def press(self, table: Table, state: Breaking, action: str) -> Breaking:
        if action != UNDO or not state.rows:
            return await self.move(table, state, action)
        _require_code_maker(table)
        retire_keypad(table, _question(table, state))
        return _ask(table, Breaking(state.rules, state.rows[:-1], state.rows[-1][0]))

    def show(self, table: Table, state: Breaking) -> None:
        retire_keypad(table, _question(table, state))
        _ask(table, state)

    def view(self, table: Table, state: Breaking) -> Screen:
        return Screen("board", None, _question(table, state), _keys(table, state))

    async def stop(self, table: Table, state: Breaking) -> Breaking:
        retire_keypad(table, _question(table, state))
        return _end(table, state, table._("Your secret is safe."))


def _require_code_maker(table: Table) -> None:
    if table.user.id != table.seating.starter:
        name = table.name(table.seating.starter)
        raise NotAMove(table._("Only {name} knows the code.", name=name))


async def _guess(table: Table, rules: Rules, rows: tuple[Row, ...]) -> Breaking:
    guess = await table.world.worker.run(next_guess, rules.codes, rows)
    return _ask(table, Breaking(rules, rows, guess))


def _ask(table: Table, state: Breaking) -> Breaking:
    post_keypad(table, _question(table, state), _keys(table, state))
    return state


def _keys(table: Table, state: Breaking) -> Keyboard:
    answers = [
        table.button(marks(table, pegs), f"{pegs[0]},{pegs[1]}")
        for pegs in (_possible_pegs(state.rules.length) if state.guess else [])
    ]
    undo = [table.button(table._("↩️ Take my last answer back"), UNDO)] if state.rows else []
    return [*in_rows(answers, 3 if state.rules.length <= 4 else 2), undo]


def _end(table: Table, state: Breaking, verdict: Markup) -> Breaking:
    table.finish(paragraphs(table.heading(), _rows(table, state), verdict))
    return state


def _question(table: Table, state: Breaking) -> Markup:
    _, rules = table._, state.rules
    if state.guess:
        counts = state.rows and table.chat.preferences.count_answers
        shown = joined(" ", [bold(state.guess), rules.in_colours(state.guess)])
        question = lines(
            board.still_fit(table, rules, left(rules.codes, state.rows)) if counts else None,
            _("My guess: {guess}", guess=shown),
            _("Which pegs do I get?"),
        )
    else:
        doubt = _(
            "🤨 No code fits all of those answers. "
            "Send me yours, and I’ll show you which answer was wrong."
        )
        question = paragraphs(doubt, table.reply_tip(words=False))
    task = _.plural(
        "Think of a code of {n} place, and keep it to yourself.",
        "Think of a code of {n} places, and keep it to yourself.",
        rules.length,
    )
    body = _rows(table, state) or lines(task, board.legend(table, rules))
    return paragraphs(table.heading(), body, question)


def _rows(table: Table, state: Breaking) -> Markup:
    return lines(*(board.row(table, state.rules, guess, pegs) for guess, pegs in state.rows))


def _slips(table: Table, state: Breaking, code: str) -> Markup:
    slips = [
        table._(
            "❗ {guess} should have had {right}, not {given}.",
            guess=state.rows[number][0],
            right=marks(table, pegs),
            given=marks(table, state.rows[number][1]),
        )
        for number, pegs in wrong_answers(code, state.rows).items()
    ]
    return lines(table._("For the code {code}:", code=bold(code)), *slips)


def _possible_pegs(places: int) -> list[Pegs]:
    return [
        (exact, total - exact)
        for total in range(places + 1)
        for exact in range(total + 1)
        if (exact, total) != (places - 1, places)  # The last one has nowhere else to be.
    ]


def _read_pegs(text: str) -> Pegs | None:
    """From "1 2", "1,2", "⚫⚪⚪", "bww", or "0" for none."""
    typed = judging.digits_of(text).lower().replace("b", EXACT).replace("w", MISPLACED)
    if re.fullmatch(r"[0-9]/?[0-9]", typed):
        return int(typed[0]), int(typed[-1])
    if typed in ("0", "✖") or (typed and set(typed) <= {EXACT, MISPLACED}):
        return typed.count(EXACT), typed.count(MISPLACED)
    return None
