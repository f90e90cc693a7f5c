"""Wordle's options and help. The game itself is in `guessing`, which Mastermind shares."""

from dataclasses import replace

from markupsafe import Markup

from bot.chat.game import RoundPlan
from bot.chat.options import Options
from bot.chat.puzzle import PuzzleOptions
from bot.chat.scene import Scene
from bot.games.guessing import secrets
from bot.games.guessing.game import RACE, GuessingGame
from bot.games.guessing.race import Race
from bot.games.guessing.round import TRIES, Rules
from bot.locales.speaker import N_, Speaker, paragraphs
from wordlists.lexicon import lexicon
from wordlists.themes import THEMES
from wordlists.words import Pack, words_of


class Wordle(GuessingGame):
    name, emoji, title = "wordle", "🔤", N_("Wordle")
    summary = N_("Guess the word from coloured tiles")
    pack_lengths = secrets.PACK_LENGTHS

    def __init__(self) -> None:
        self.variants = [Race(self)]

    rounds = (RoundPlan(minutes=3, modes=("hard", "4", "6")),)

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
        return _read_rules(options, options.pack(*THEMES))

    def challenge_rules(self, scene: Scene, options: Options, secret: str) -> Rules:
        rules = _read_rules(options, None)
        return replace(rules, length=len(rules.words.read(secret)))

    def daily_rules(self, language: str, options: PuzzleOptions) -> Rules | None:
        pack = options.pack
        if pack and not pack.entries and pack.name not in lexicon(language).themes:
            return None
        if options.length and options.length not in secrets.lengths(pack):
            return None
        length = options.length or secrets.usual_length(words_of(language, pack))
        return Rules(language, length, hard=options.hard, pack=pack)


def _read_rules(options: Options, pack: Pack | None) -> Rules:
    length, tries = options.numbers(letters=secrets.lengths(pack), tries=TRIES)
    hard, mode, language = options.flag("hard"), options.choice(RACE), options.language()
    length = length or secrets.usual_length(words_of(language, pack))
    return Rules(language, length, tries=tries or 0, hard=hard, mode=mode or "", pack=pack)
