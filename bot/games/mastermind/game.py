"""Mastermind, with the bot holding the secret."""

import math
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from bot.chat.game import USUAL_PUZZLE, PuzzleOptions
from bot.chat.options import Options
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.games.guessing import board
from bot.games.guessing.game import TRIES, GuessingGame
from bot.games.guessing.packs import USUAL_LENGTH
from bot.games.guessing.race import Race
from bot.games.guessing.race_state import RACE
from bot.games.guessing.round import Round, Rules
from bot.games.guessing.words import secret_length
from bot.games.mastermind import codes, keypad
from bot.games.mastermind.kinds import PeggedKind, kind_of
from bot.games.mastermind.reverse import REVERSE, Reverse
from bot.locales.speaker import N_, Speaker, paragraphs
from bot.messages import Keyboard
from engines import mastermind
from engines.mastermind import BULLS, COLOURS, PLACES, Board
from wordlists.lexicon import ANSWER_LENGTHS

USUAL = Board()


class Mastermind(GuessingGame):
    name, emoji, title = "mastermind", "🎯", N_("Mastermind")
    summary = N_("Crack the colour code")

    def __init__(self) -> None:
        self.variants = [Race(self), Reverse(self)]

    def help(self, _: Speaker) -> Markup:
        return paragraphs(
            _(
                "Crack my code of colours. Tap the keys, or type digits such as 1122.\n"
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
            return self._word_rules(scene, options, mode)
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

    def rules_for(self, scene: Scene, options: Options, secret: str) -> Rules:
        rules, code = self.read_options(scene, options), codes.digits_of(secret)
        if code[:1].isalpha() or not rules.symbols:
            length = secret_length(scene, rules.language, secret)
            return Rules(rules.language, length, rules.tries, mode=rules.mode)
        if len(code) not in PLACES:
            raise Refusal(scene._("A secret code has 3 to 6 digits."))
        needed = max("1234567890".find(digit) + 1 for digit in code + rules.symbols)
        symbols = Board.with_colours(len(code), max(needed, len(code) * rules.unique)).symbols
        return replace(rules, length=len(code), symbols=symbols)

    def daily_rules(self, language: str, options: PuzzleOptions = USUAL_PUZZLE) -> Rules | None:
        usual = Rules(language, USUAL.places, symbols=USUAL.symbols)
        return usual if options == USUAL_PUZZLE else None

    def kind(self, rules: Rules) -> PeggedKind:
        return kind_of(rules)

    def usual_tries(self, rules: Rules, private: bool) -> int:
        return kind_of(rules).usual_tries(rules)

    def is_ranked(self, rules: Rules) -> bool:
        is_small = bool(rules.symbols) and codes.board_of(rules).size < USUAL.size
        return super().is_ranked(rules) and not is_small

    def show(self, table: Table, state: Round) -> None:
        typing = table.private and state.drafts.get(table.user.id)
        draft = keypad.draft_text(table, state) if typing else None
        table.board(board.text(self, table, state, draft), board.buttons(self, table, state))

    async def press(self, table: Table, state: Round, action: str) -> Round:
        kind, _, key = action.partition(":")
        if kind != "key" or not kind_of(state.rules).keys(table, state.rules):
            return await super().press(table, state, action)
        if key == keypad.ENTER:
            table.seat()
            return await self.move(table, state, keypad.entered(table, state))
        before, state = state, keypad.typed(table, state, key)
        draft = keypad.draft_text(table, state)
        table.toast(draft)
        if table.private and state != before:
            table.redraw(board.text(self, table, state, draft), self.keys(table, state))
        return state

    def merit(self, state: Round, guess: str) -> int:
        guesses = [earlier.text for earlier in state.guesses]
        return round(math.log2(_left(state, guesses) / _left(state, [*guesses, guess])))

    def spelt(self, rules: Rules, text: str) -> str:
        return kind_of(rules).in_colours(rules, text)

    def tiles(self, scene: Scene, secret: str, guess: str) -> str:
        return codes.pegs_text(mastermind.score(secret, guess))

    def row(self, scene: Scene, state: Round, guess: str) -> str:
        return kind_of(state.rules).row(state.rules, guess, mastermind.score(state.secret, guess))

    def keys(self, table: Table, state: Round) -> Keyboard:
        return [*kind_of(state.rules).keys(table, state.rules), board.hint_button(table, state)]

    def opening(self, scene: Scene, rules: Rules) -> Markup:
        return paragraphs(kind_of(rules).task(scene, rules), kind_of(rules).legend(scene, rules))

    def clues(self, scene: Scene, state: Round) -> Markup:
        left = _left(state, [guess.text for guess in state.guesses])
        return kind_of(state.rules).still_fit(scene, left)

    def _word_rules(self, scene: Scene, options: Options, mode: str) -> Rules:
        if mode == REVERSE:
            raise Refusal(scene._("In reverse I crack codes, not words."))
        length, tries = options.numbers(letters=ANSWER_LENGTHS, tries=TRIES)
        return Rules(options.language(), length or USUAL_LENGTH, tries or 0, mode=mode)


def _left(state: Round, guesses: Sequence[str]) -> int:
    rules = state.rules
    rows = [(guess, mastermind.score(state.secret, guess)) for guess in guesses]
    # A hint is what a guess of that one symbol, among blanks, would have told.
    for hint in state.hints:
        rows.append((state.secret[hint.place].rjust(hint.place + 1).ljust(rules.length), (1, 0)))
    return kind_of(rules).left(state, rows)
