"""Mastermind in reverse: the player thinks of a code, and the bot breaks it."""

import re
from dataclasses import dataclass, replace

from markupsafe import Markup

from bot.chat.game import Startable
from bot.chat.scene import Refusal
from bot.chat.table import Table
from bot.games.guessing.game import GuessingGame
from bot.games.guessing.round import Rules
from bot.games.mastermind import codes
from bot.games.mastermind.codes import EXACT, MISPLACED, pegs_text, row_text
from bot.locales.speaker import bold, joined, lines, paragraphs
from bot.messages import Keyboard, in_rows
from engines.mastermind import Pegs, Row, left, wrong_answers
from engines.solver.jobs import next_guess

REVERSE = "reverse"
UNDO = "undo"


@dataclass(frozen=True, slots=True)
class Breaking:
    rules: Rules
    rows: tuple[Row, ...]
    guess: str | None
    """None once the answers contradict one another: the bot then asks for the code."""


class Reverse(Startable[Rules, Breaking]):
    state_type = Breaking

    def __init__(self, game: GuessingGame) -> None:
        self.name, self.emoji, self.title = f"{game.name}-{REVERSE}", game.emoji, game.title

    async def start(self, table: Table, rules: Rules) -> Breaking:
        table.seating.caption = table._.plain("Reverse")
        table.seat()
        return await self._guess(table, rules, ())

    def fits(self, table: Table, state: Breaking, text: str) -> bool:
        if table.user.id != table.seating.starter:
            return False
        if state.guess:
            return _read_pegs(text) is not None
        allowed = codes.board_of(state.rules).allows(codes.digits_of(text))
        return allowed and codes.is_typed_as_code(text)

    async def move(self, table: Table, state: Breaking, text: str) -> Breaking:
        _ = table._
        _require_code_maker(table)
        if not state.guess:
            self._show_wrong_answers(table, state, codes.read_code(table, state.rules, text))
            return state
        pegs = _read_pegs(text)
        if pegs is None:
            raise Refusal(_("Tap the pegs, or send two numbers: exact hits, then misplaced ones."))
        if pegs not in _possible_pegs(state.rules.length):
            raise Refusal(_("No code could give those pegs. Please count again."))
        rows = (*state.rows, (state.guess, pegs))
        if pegs[0] < state.rules.length:
            return await self._guess(table, state.rules, rows)
        code, state = state.guess, replace(state, rows=rows)
        if wrong_answers(code, rows):  # A probe, which the earlier answers had ruled out.
            return self._ask(table, replace(state, guess=None))
        boast = _.plural(
            "😎 Your code is {code}. That took me {n} guess.",
            "😎 Your code is {code}. That took me {n} guesses.",
            len(rows),
            code=bold(code),
        )
        table.finish(paragraphs(table.heading(), _rows(state), boast))
        return state

    async def press(self, table: Table, state: Breaking, action: str) -> Breaking:
        _require_code_maker(table)
        if action != UNDO:
            return await self.move(table, state, action)
        if state.rows:
            state = Breaking(state.rules, state.rows[:-1], state.rows[-1][0])
        return self._ask(table, state)

    def show(self, table: Table, state: Breaking) -> None:
        _, rules = table._, state.rules
        if state.guess:
            shown = joined(" ", [bold(state.guess), codes.in_colours(rules, state.guess)])
            question = lines(
                codes.still_fit(table, left(codes.board_of(rules), state.rows))
                if state.rows
                else None,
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
        body = _rows(state) or lines(task, codes.legend(table, rules))
        table.board(paragraphs(table.heading(), body, question), _buttons(table, state))

    async def stop(self, table: Table, state: Breaking) -> Breaking:
        table.finish(paragraphs(table.heading(), _rows(state), table._("Your secret is safe.")))
        return state

    async def _guess(self, table: Table, rules: Rules, rows: tuple[Row, ...]) -> Breaking:
        guess = await table.world.worker.run(next_guess, codes.board_of(rules), rows)
        return self._ask(table, Breaking(rules, rows, guess))

    def _ask(self, table: Table, state: Breaking) -> Breaking:
        self.show(table, state)
        return state

    def _show_wrong_answers(self, table: Table, state: Breaking, code: str) -> None:
        slips = [
            table._(
                "❗ {guess} should have had {right}, not {given}.",
                guess=state.rows[number][0],
                right=pegs_text(pegs),
                given=pegs_text(state.rows[number][1]),
            )
            for number, pegs in wrong_answers(code, state.rows).items()
        ]
        against = table._("For the code {code}:", code=bold(code))
        table.finish(paragraphs(table.heading(), _rows(state), lines(against, *slips)))


def _require_code_maker(table: Table) -> None:
    if table.user.id != table.seating.starter:
        name = table.name(table.seating.starter)
        raise Refusal(table._("Only {name} knows the code.", name=name))


def _rows(state: Breaking) -> Markup:
    return lines(*(row_text(state.rules, guess, pegs) for guess, pegs in state.rows))


def _buttons(table: Table, state: Breaking) -> Keyboard:
    answers = [
        table.button(pegs_text(pegs), f"{pegs[0]},{pegs[1]}")
        for pegs in (_possible_pegs(state.rules.length) if state.guess else [])
    ]
    undo = [table.button(table._("↩️ Take my last answer back"), UNDO)] if state.rows else []
    return [*in_rows(answers, 3 if state.rules.length <= 4 else 2), undo]


def _possible_pegs(places: int) -> list[Pegs]:
    return [
        (exact, total - exact)
        for total in range(places + 1)
        for exact in range(total + 1)
        if (exact, total) != (places - 1, places)  # The last one has nowhere else to be.
    ]


def _read_pegs(text: str) -> Pegs | None:
    """From "1 2", "1,2", "⚫⚪⚪", "bww", or "0" for none."""
    typed = codes.digits_of(text).lower().replace("b", EXACT).replace("w", MISPLACED)
    if re.fullmatch(r"[0-9]/?[0-9]", typed):
        return int(typed[0]), int(typed[-1])
    if typed in ("0", "✖") or (typed and set(typed) <= {EXACT, MISPLACED}):
        return typed.count(EXACT), typed.count(MISPLACED)
    return None
