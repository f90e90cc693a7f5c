"""Wordle."""

from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from bot.chat.game import USUAL_PUZZLE, PuzzleOptions
from bot.chat.options import Options
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.games.guessing.board import hint_button
from bot.games.guessing.game import TRIES, GuessingGame
from bot.games.guessing.packs import ANY_LENGTH, PACK_LENGTHS, usual_length
from bot.games.guessing.race import Race
from bot.games.guessing.race_state import RACE
from bot.games.guessing.round import Round, Rules
from bot.games.guessing.tiles import coloured
from bot.games.guessing.words import secret_length
from bot.games.wordle_clues import letter_lines, signs
from bot.locales.speaker import N_, Speaker, lines, paragraphs
from bot.messages import Keyboard
from bot.store import games, results
from engines import wordle
from wordlists.language import capitals
from wordlists.languages import LANGUAGES
from wordlists.lexicon import ANSWER_LENGTHS
from wordlists.themes import THEMES
from wordlists.words import Pack, Words, words_of

GROUP_TRIES = 12
GREEN_POINTS, YELLOW_POINTS = 2, 1


class Wordle(GuessingGame):
    name, emoji, title = "wordle", "🔤", N_("Wordle")
    summary = N_("Guess the word from coloured tiles")

    def __init__(self) -> None:
        self.variants = [Race(self)]

    def help(self, _: Speaker) -> Markup:
        return paragraphs(
            _(
                "Guess my word. The tiles tell you about each letter:\n"
                "🟩 right letter, right place\n🟨 in the word, but elsewhere\n⬛ not in the word"
            ),
            _(
                "<b>Repeated letters</b>\nEach letter of my word colours one tile only, greens "
                "first. If my word is CRANE, then EERIE gets ⬛⬛🟨⬛🟩: its last E takes the only "
                "E there is, so the first two stay grey."
            ),
            _(
                "<b>In a group</b>\nYou share one board. A new green earns 2 points, a new yellow "
                "1, and the solve 3 more. Nobody guesses three times running while others play."
            ),
            _(
                "<b>Options</b>, in any order\n/wordle 6 — from 4 to 7 letters\n"
                "/wordle hard — keep what you have found\n/wordle tries=10 — up to 30\n"
                "/wordle de — another language\n/wordle race — same word, each in private"
            ),
            _(
                "<b>Themes</b>\n/wordle animals · /wordle food · /wordle easy\n"
                "/wordle pack=NAME — your own words, from /packs"
            ),
            _("Also: /hint, /analyse after a game, and /challenge to set a secret for a friend."),
        )

    def read_options(self, scene: Scene, options: Options) -> Rules:
        rules = _read_rules(options, options.pack(*THEMES))
        if not self.secrets(rules):
            raise Refusal(_what_pack_lacks(scene, rules))
        return rules

    def rules_for(self, scene: Scene, options: Options, secret: str) -> Rules:
        rules = _read_rules(options, None)
        return replace(rules, length=secret_length(scene, rules.language, secret))

    def daily_rules(self, language: str, options: PuzzleOptions = USUAL_PUZZLE) -> Rules | None:
        pack = options.pack
        if pack and not pack.entries and pack.name not in THEMES:
            return None
        if options.length not in (ANY_LENGTH, *_lengths(pack)):
            return None
        length = options.length or usual_length(words_of(language, pack))
        return Rules(language, length, hard=options.hard, pack=pack)

    def usual_tries(self, rules: Rules, private: bool) -> int:
        return LANGUAGES[rules.language].tries if private else GROUP_TRIES

    def check(self, table: Table, state: Round, guess: str) -> None:
        _ = table._
        match state.rules.hard and wordle.hard_mode_breach(_rows(state), guess):
            case wordle.GreenMoved(letter, place):
                rule = _(
                    "Hard mode: {letter} must stay in place {n}.", letter=capitals(letter), n=place
                )
                raise Refusal(rule)
            case wordle.LetterMissing(letter, 1):
                raise Refusal(_("Hard mode: the word must have {letter}.", letter=capitals(letter)))
            case wordle.LetterMissing(letter, needed):
                raise Refusal(
                    _.plural(
                        "Hard mode: the word must have {letter} {n} time.",
                        "Hard mode: the word must have {letter} {n} times.",
                        needed,
                        letter=capitals(letter),
                    )
                )

    def merit(self, state: Round, guess: str) -> int:
        row = (guess, wordle.score(state.secret, guess))
        greens, yellows = wordle.discoveries(_rows(state) + _hinted_rows(state), row)
        return GREEN_POINTS * greens + YELLOW_POINTS * yellows

    def known_places(self, state: Round) -> set[int]:
        return set(wordle.known_greens(_rows(state) + _hinted_rows(state)))

    def tiles(self, scene: Scene, secret: str, guess: str) -> str:
        return coloured(scene, wordle.score(secret, guess))

    def row(self, scene: Scene, state: Round, guess: str) -> str:
        return f"{self.tiles(scene, state.secret, guess)} {capitals(guess)}"

    def keys(self, table: Table, state: Round) -> Keyboard:
        return [hint_button(table, state)]

    def opening(self, scene: Scene, rules: Rules) -> Markup:
        is_newcomer = self.name not in results.tallies(scene.db, scene.user.id)
        is_new_here = not (scene.private or games.finished(scene.db, scene.place, limit=1))
        task = self.kind(rules).task(scene, rules)
        return paragraphs(task, signs(scene) if is_newcomer or is_new_here else None)

    def clues(self, scene: Scene, state: Round) -> Markup:
        rows = _rows(state)
        return lines(
            letter_lines(state, rows, _hinted_rows(state)),
            self.kind(state.rules).still_fit(scene, _left(state, rows)),
        )


def _read_rules(options: Options, pack: Pack | None) -> Rules:
    length, tries = options.numbers(letters=_lengths(pack), tries=TRIES)
    hard, mode, language = options.flag("hard"), options.choice(RACE), options.language()
    length = length or usual_length(words_of(language, pack))
    return Rules(language, length, tries=tries or 0, hard=hard, mode=mode or "", pack=pack)


def _lengths(pack: Pack | None) -> range:
    return PACK_LENGTHS if pack else ANSWER_LENGTHS


def _what_pack_lacks(scene: Scene, rules: Rules) -> Markup:
    _ = scene._
    lengths = [str(length) for length in PACK_LENGTHS if rules.words.secrets(length)]
    if not lengths:
        return _("Wordle needs a word of 3 to 9 letters, and that pack has none.")
    return _.plural(
        "That pack has no word of {n} letter. Choose a length from: {lengths}",
        "That pack has no word of {n} letters. Choose a length from: {lengths}",
        rules.length,
        lengths=", ".join(lengths),
    )


def _rows(state: Round) -> list[wordle.Row]:
    return [(guess.text, wordle.score(state.secret, guess.text)) for guess in state.guesses]


def _hinted_rows(state: Round) -> list[wordle.Row]:
    """Any hints, as if one guess had uncovered them."""
    if not state.hints:
        return []
    shown = state.hinted_places
    guess = "".join(letter if at in shown else "_" for at, letter in enumerate(state.secret))
    return [(guess, wordle.score(state.secret, guess))]


def _left(state: Round, rows: list[wordle.Row]) -> int:
    candidates, answers = _answers(state.rules.words, state.rules.length)
    # A challenge's secret, or one from an older list, fits without being among the answers.
    outsider = state.secret not in answers
    if not (hinted := state.hinted_places):
        return candidates.left(rows) + outsider
    return outsider + sum(
        all(word[place] == state.secret[place] for place in hinted)
        for word in candidates.matching(rows)
    )


@lru_cache(maxsize=64)
def _answers(words: Words, length: int) -> tuple[wordle.Candidates, frozenset[str]]:
    answers = words.secrets(length)
    return wordle.Candidates(answers), frozenset(answers)
