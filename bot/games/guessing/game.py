"""The steps of a guessing game, alone or on a board that a group shares."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.chat.buttons import ButtonData
from bot.chat.game import BEST_SOLVE, Feat, HasPuzzles, ListedGame, Screen, Startable
from bot.chat.options import Options
from bot.chat.puzzle import Draw, Puzzle, PuzzleOptions
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.events import from_app
from bot.games.guessing import board, judging, secrets
from bot.games.guessing.round import HINT_PRICE, Round, Rules, View, usual_tries, view, with_guess
from bot.messages import Button, Keyboard, Message, Rank
from bot.store import games, results
from bot.store.games import OWN
from bot.store.results import Result

RACE, NIGHT = "race", "night"
FREE_PLAY = (OWN, NIGHT)
"""The origins of games whose secret nobody plays for anywhere else."""

Hook = Callable[[Table, Round], None]
BEFORE_TURN: dict[str, Hook] = {}
"""By origin: what may refuse a player their guess or hint. A plain game has nothing here."""
AFTER_TURN: dict[str, Hook] = {}
"""By origin: what hears of each guess, and of the end."""


class Analyse(ButtonData, prefix="analyse"):
    game_id: int


class GuessingGame(ListedGame[Rules, Round], HasPuzzles[Round]):
    """Wordle and Mastermind add only their options and their help."""

    state_type = Round
    puzzle_key = "round"
    pegs = False

    @abstractmethod
    def daily_rules(self, language: str, options: PuzzleOptions) -> Rules | None:
        """None for options that this game cannot use."""

    @abstractmethod
    def challenge_rules(self, scene: Scene, options: Options, secret: str) -> Rules:
        """The rules that follow from a secret as its setter typed it."""

    def variant(self, rules: Rules) -> Startable[Rules, Any]:
        return next((v for v in self.variants if v.name == f"{self.name}-{rules.mode}"), self)

    async def require_playable(self, scene: Scene, rules: Rules) -> None:
        secrets.require_some(scene, rules)
        if rules.mode == RACE and scene.private:
            raise Refusal(scene._("A race needs a group. To play a friend, try /challenge."))

    async def start(self, table: Table, rules: Rules) -> Round:
        return self.begin(table, secrets.draw(table, rules))

    def begin(self, table: Table, state: Round) -> Round:
        rules = replace(state.rules, pegs=self.pegs)
        tries = rules.tries or usual_tries(rules, alone=table.private)
        if rules.pack:
            table.seating.pack = rules.pack.name
        return _post(table, replace(state, rules=rules, tries=tries))

    def is_secret(self, state: Round, text: str) -> bool:
        return state.rules.words.read(text) == state.secret

    def takes_phrase(self, state: Round, text: str) -> bool:
        return judging.is_phrase(state.rules, text)

    async def move(self, table: Table, state: Round, text: str) -> Round:
        guess = judging.judge(table, state, text)
        _call(BEFORE_TURN, table, state)
        _retire_board(table, state)
        state = with_guess(state, guess, table.user.id, table.now, alone=table.private)
        if state.solved or not (state.tries_left or _offers_more_tries(table, state)):
            return _finish(table, state)
        _call(AFTER_TURN, table, state)
        return _post(table, state)

    async def press(self, table: Table, state: Round, action: str) -> Round:
        if action.startswith("key:") and state.rules.symbols:
            return await self._tap(table, state, action.removeprefix("key:"))
        if state.tries_left or action not in ("more", "reveal"):
            return await super().press(table, state, action)
        if action == "more":
            return _post(table, state.with_more_tries())
        if table.user.id not in table.seating.names and not await table.is_admin():
            raise Refusal(table._("Let the players decide when to give up."))
        return _finish(table, state)

    async def _tap(self, table: Table, state: Round, key: str) -> Round:
        """One key of the keypad. Each player has a draft of their own."""
        rules, me = state.rules, table.user.id
        draft = before = state.drafts.get(me, "")
        missing, more = rules.length - len(draft), ""
        if key == board.ENTER and not missing:
            table.seat()
            return await self.move(table, state, draft)
        if key == board.ENTER:
            more = table._.plural("Tap {n} more key first.", "Tap {n} more keys first.", missing)
        elif key == board.ERASE:
            draft = draft[:-1]
        elif key not in tuple(rules.symbols):
            return await super().press(table, state, key)
        elif missing and not (rules.unique and key in draft):
            draft += key
        state = replace(state, drafts={**state.drafts, me: draft})
        table.toast(f"{board.draft_line(view(state, me, counting=False))}\n{more}".strip())
        if table.private and draft != before:
            table.panel(_keypad_role(table), *_board(table, state))
        return state

    async def hint(self, table: Table, state: Round) -> Round:
        if state.race:
            raise Refusal(table._("There are no hints in a race."))
        _call(BEFORE_TURN, table, state)
        if not (hinted := state.with_hint(table.user.id, table.random)):
            raise Refusal(table._("One more hint would give it all away."))
        table.seat()
        _retire_board(table, state)
        return _post(table, hinted)

    def show(self, table: Table, state: Round) -> None:
        _retire_board(table, state)
        _post(table, state)

    def view(self, table: Table, state: Round) -> Screen:
        seen, hint = view_at(table, state), [] if state.race else [table.hint_button(HINT_PRICE)]
        buttons = [hint] if state.tries_left else board.out_of_tries(table)
        return Screen(self.name, seen, board.caption(table, seen), buttons)

    async def stop(self, table: Table, state: Round) -> Round:
        _retire_board(table, state)
        return _finish(table, state)

    def feats(self, state: Round) -> Sequence[Feat]:
        if not state.solved:
            return ()
        tries, solver = len(state.guesses), state.guesses[-1].user
        return [Feat(BEST_SOLVE, solver, -tries, f"{state.answer} {tries}/{state.tries}")]

    def puzzles_in(self, language: str, options: PuzzleOptions) -> int:
        rules = self.daily_rules(language, options)
        return len(secrets.every(rules)) if rules else 0

    async def draw_puzzle(self, draw: Draw) -> Puzzle:
        rules = self.daily_rules(draw.language, draw.options)
        if not rules or not secrets.every(rules):
            raise ValueError(f"{self.name} has no puzzle with these options")
        secret = secrets.daily_secret(rules, draw)
        state = Round(replace(rules, length=len(secret)), secret)
        return self.as_puzzle(state.answer, state)

    async def start_puzzle(self, table: Table, puzzle: Puzzle) -> Round:
        return self.begin(table, self.state_in(puzzle))

    def meaning_of(self, puzzle: Puzzle) -> str:
        state = self.state_in(puzzle)
        return "" if state.rules.symbols else state.rules.words.meaning(state.secret)


def view_at(table: Table, state: Round) -> View:
    """How many answers still fit is a hint, so only free play has it, and only if it is wanted."""
    counting = table.record.origin in FREE_PLAY and table.chat.preferences.count_answers
    return view(state, table.user.id, counting=counting)


def analyse_button(table: Table, state: Round) -> list[Button]:
    wanted = state.guesses and not state.race
    return [Analyse(table.record.id).button(table._("🔬 Analyse"))] if wanted else []


def post_keypad(table: Table, text: str, keys: Keyboard) -> None:
    """In private, a board with keys gets a slot of its own, so that they can be taken off it."""
    if table.private:
        table.seating.version += 1
        table.panel(_keypad_role(table), text, keys)
    else:
        table.board(text, keys)


def retire_keypad(table: Table, text: str) -> None:
    """Leaves the latest board with this text and no keys. A group's old boards are tidied away."""
    if table.private:
        slot = f"{table.slot}/{_keypad_role(table)}"
        # With the highest rank it goes before the message that follows, even if that is a result.
        table.send(Message(table.place, text, rank=Rank.RESULT, slot=slot, mode="amend"))


def _keypad_role(table: Table) -> str:
    return f"keys/{table.seating.version}"


def _board(table: Table, state: Round) -> tuple[str, Keyboard]:
    seen, explain = view_at(table, state), not state.guesses and _is_new_to_it(table)
    buttons = board.buttons(table, seen, hints=not state.race)
    return board.text(table, seen, explain=explain), buttons


def _post(table: Table, state: Round) -> Round:
    # Wording a board is a fifth of a guess's work, and the app draws its own.
    text, buttons = ("", ()) if table.private and from_app(table.event) else _board(table, state)
    if state.rules.symbols:
        post_keypad(table, text, buttons)
    else:
        table.board(text, buttons)
    return state


def _retire_board(table: Table, state: Round) -> None:
    if state.rules.symbols and table.private:
        retire_keypad(table, board.text(table, replace(view_at(table, state), draft="")))


def _is_new_to_it(table: Table) -> bool:
    is_new_here = not (table.private or games.finished(table.db, table.place, limit=1))
    return is_new_here or table.game.name not in results.tallies(table.db, table.user.id)


def _offers_more_tries(table: Table, state: Round) -> bool:
    """A group gets the offer once. Tries that earn nothing would only hold up a game night."""
    is_limited = state.rules.tries or state.extra_tries or table.record.origin == NIGHT
    return not (table.private or is_limited)


def _finish(table: Table, state: Round) -> Round:
    """A shared board is won by all who guessed."""
    won, seen = state.solved and not state.extra_tries, view(state, 0, counting=False)
    tries = len(state.guesses) if won and table.private else 0
    scores = [
        Result(user, won, points, points * state.rules.are_ranked, tries)
        for user, points in state.points().items()
    ]
    grid = "\n".join(board.marks(table, row.feedback) for row in seen.rows)
    share = [board.share_button(table, seen, grid, solved=state.solved)] if grid else []
    buttons = [share + analyse_button(table, state), board.look_up(table, state)]
    table.finish(board.result(table, state, seen, scores), scores, grid=grid, buttons=buttons)
    _call(AFTER_TURN, table, state)
    return state


def _call(hooks: dict[str, Hook], table: Table, state: Round) -> None:
    if hook := hooks.get(table.record.origin):
        hook(table, state)
