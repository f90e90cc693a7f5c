"""A secret, guesses, and feedback on each: alone, or on a board that a group shares."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from bot.chat.game import (
    BEST_SOLVE,
    USUAL_PUZZLE,
    Feat,
    HasPuzzles,
    ListedGame,
    Puzzle,
    PuzzleOptions,
    RoundPlan,
    Startable,
)
from bot.chat.options import Options
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.chat.world import World
from bot.games.guessing import board, challenge_players, ending, packs
from bot.games.guessing.display import Display
from bot.games.guessing.race_state import RACE
from bot.games.guessing.round import NOTE, Guess, Hint, Round, Rules
from bot.games.guessing.secret_kind import SecretKind
from bot.games.guessing.words import SecretWords
from bot.store.games import OWN
from wordlists.language import capitals

TRIES = range(1, 31)
EXTRA_TRIES = 6
SOLVE_BONUS = 3
"""Less than two greens: on a shared board, helping pays more than sniping."""
SOLO_POINTS = 10
ACTIVE_SECONDS = 90
"""For this long after a guess, its player counts as still guessing."""


class GuessingGame(ListedGame[Rules, Round], HasPuzzles, Display):
    state_type = Round
    rounds = (RoundPlan(minutes=3),)

    @abstractmethod
    def usual_tries(self, rules: Rules, private: bool) -> int: ...

    @abstractmethod
    def daily_rules(self, language: str, options: PuzzleOptions = USUAL_PUZZLE) -> Rules | None:
        """None for options that this game cannot use."""

    @abstractmethod
    def rules_for(self, scene: Scene, options: Options, secret: str) -> Rules:
        """The rules of a challenge, which follow from the secret as it was typed."""

    @abstractmethod
    def merit(self, state: Round, guess: str) -> int:
        """The points that a guess earns on a shared board for what it uncovers."""

    def kind(self, rules: Rules) -> SecretKind:
        return SecretWords()

    def known_places(self, state: Round) -> set[int]:
        return state.hinted_places

    def spelt(self, rules: Rules, text: str) -> str:
        """A secret or guess in colours, where it has any."""
        return ""

    def read(self, scene: Scene, rules: Rules, text: str, *, taught_too: bool = False) -> str:
        return self.kind(rules).read(scene, rules, text, taught_too=taught_too)

    def check(self, table: Table, state: Round, guess: str) -> None:
        """Refuses a well-formed guess that this game's rules forbid."""

    def draw(self, scene: Scene, rules: Rules) -> Round:
        secret = self.kind(rules).draw(scene, rules)
        return Round(packs.rules_with(rules, secret), secret)

    def secrets(self, rules: Rules) -> Sequence[str]:
        """All that a daily puzzle may hide."""
        return self.kind(rules).every(rules)

    def variant(self, rules: Rules) -> Startable[Rules, Any]:
        return next((v for v in self.variants if v.name == f"{self.name}-{rules.mode}"), self)

    async def require_playable(self, scene: Scene, rules: Rules) -> None:
        if rules.mode == RACE and scene.private:
            raise Refusal(scene._("A race needs a group. To play a friend, try /challenge."))

    async def start(self, table: Table, rules: Rules) -> Round:
        return self.begin(table, self.draw(table, rules))

    def begin(self, table: Table, state: Round) -> Round:
        state = replace(
            state, tries=state.rules.tries or self.usual_tries(state.rules, table.private)
        )
        if state.rules.pack:
            table.seating.pack = state.rules.pack.name
        self.show(table, state)
        return state

    def as_puzzle(self, state: Round) -> Puzzle:
        answer = self.kind(state.rules).shown(state.rules, state.secret)
        return Puzzle(answer, {"format": self.format, "round": self.dump(state)})

    def round_of(self, puzzle: Puzzle) -> Round:
        return self.load(puzzle.data["format"], puzzle.data["round"])

    def puzzles_in(self, language: str, options: PuzzleOptions) -> int:
        rules = self.daily_rules(language, options)
        return len(self.secrets(rules)) if rules else 0

    def meaning_of(self, puzzle: Puzzle) -> str:
        state = self.round_of(puzzle)
        return "" if state.rules.symbols else state.rules.words.meaning(state.secret)

    async def draw_puzzle(
        self,
        world: World,
        language: str,
        random: Random,
        earlier: Sequence[str],
        *,
        options: PuzzleOptions = USUAL_PUZZLE,
    ) -> Puzzle:
        rules = self.daily_rules(language, options)
        if not rules or not (secrets := self.secrets(rules)):
            raise ValueError(f"{self.name} has no puzzle with these options")
        drawn = {rules.words.language.letters_of(answer): at for at, answer in enumerate(earlier)}
        stalest_first = sorted(secrets, key=lambda secret: drawn.get(secret, -1))
        # Once all have been used, any but the more recent half may come again.
        free = [secret for secret in secrets if secret not in drawn]
        free = free or stalest_first[: (len(secrets) + 1) // 2]
        secret = free[0] if options.in_order else random.choice(free)
        return self.as_puzzle(Round(packs.rules_with(rules, secret), secret))

    async def start_puzzle(self, table: Table, puzzle: Puzzle) -> Round:
        return self.begin(table, self.round_of(puzzle))

    def fits(self, table: Table, state: Round, text: str) -> bool:
        return self.kind(state.rules).is_shaped(state.rules, text)

    def is_secret(self, state: Round, text: str) -> bool:
        return state.rules.words.read(text) == state.secret

    def takes_phrase(self, state: Round, text: str) -> bool:
        """A pack's entry, such as ICE CREAM."""
        rules = state.rules
        return bool(rules.pack) and rules.words.read(text) in self.secrets(rules)

    def show(self, table: Table, state: Round) -> None:
        table.board(board.text(self, table, state), board.buttons(self, table, state))

    async def move(self, table: Table, state: Round, text: str) -> Round:
        guess = self.read(table, state.rules, text, taught_too=table.record.origin == OWN)
        self._check_turn(table, state, guess)
        self.check(table, state, guess)
        if not state.tries_left:  # A guess answers the offer of more tries as well as its button.
            state = replace(state, extra_tries=EXTRA_TRIES)
        made = Guess(
            guess, table.user.id, at=round(table.now), points=self._points(table, state, guess)
        )
        drafts = {user: draft for user, draft in state.drafts.items() if user != made.user}
        state = replace(state, guesses=(*state.guesses, made), drafts=drafts)
        # Tries that earn nothing would only hold up a game night.
        at_leisure = table.record.origin in (OWN, challenge_players.CHALLENGE)
        may_go_on = at_leisure and not (table.private or state.rules.tries or state.extra_tries)
        if state.solved or not (state.tries_left or may_go_on):
            ending.finish(self, table, state)
        else:
            ending.report_to_race(self, table, state, done=False)
            self.show(table, state)
        return state

    async def press(self, table: Table, state: Round, action: str) -> Round:
        if state.tries_left or action not in ("more", "reveal"):
            return await super().press(table, state, action)
        if action == "more":
            state = replace(state, extra_tries=EXTRA_TRIES)
            self.show(table, state)
            return state
        if table.user.id not in table.seating.names and not await table.is_admin():
            raise Refusal(table._("Let the players decide when to give up."))
        return await self.stop(table, state)

    async def hint(self, table: Table, state: Round) -> Round:
        hidden = sorted(set(range(state.rules.length)) - self.known_places(state))
        if state.race:
            raise Refusal(table._("There are no hints in a race."))
        _admit(table, state)
        has_note = not state.shows_note and packs.masked_note(state.rules.words, state.secret)
        if len(hidden) <= 1 and not has_note:
            raise Refusal(table._("One more hint would give it all away."))
        table.seat()
        hint = Hint(NOTE if has_note else table.random.choice(hidden), table.user.id)
        state = replace(state, hints=(*state.hints, hint))
        self.show(table, state)
        return state

    async def stop(self, table: Table, state: Round) -> Round:
        ending.finish(self, table, state)
        return state

    def feats(self, state: Round) -> Sequence[Feat]:
        if not state.solved:
            return ()
        tries, secret = len(state.guesses), self.kind(state.rules).shown(state.rules, state.secret)
        return [Feat(BEST_SOLVE, state.guesses[-1].user, -tries, f"{secret} {tries}/{state.tries}")]

    def _check_turn(self, table: Table, state: Round, guess: str) -> None:
        _, me = table._, table.user.id
        _admit(table, state)
        if any(earlier.text == guess for earlier in state.guesses):
            raise Refusal(_("{guess} is already on the board.", guess=capitals(guess)))
        twice = [earlier.user for earlier in state.guesses[-2:]] == [me, me]
        if twice and any(g.user != me and table.now - g.at < ACTIVE_SECONDS for g in state.guesses):
            raise Refusal(_("That would be three in a row. Let someone else have a go first!"))

    def _points(self, table: Table, state: Round, guess: str) -> int:
        solved = guess == state.secret
        if state.extra_tries:
            return 0
        if not table.private:
            return self.merit(state, guess) + SOLVE_BONUS * solved
        spare = self.usual_tries(state.rules, private=True) - len(state.guesses) - 1
        return max(SOLO_POINTS + 2 * spare, 1) * solved


def _admit(table: Table, state: Round) -> None:
    """Refuses whoever knows the secret of a challenge."""
    if table.user.id == state.setter:
        raise Refusal(table._("You set this one, so leave it to the others!"))
    challenge_players.admit(table)
