"""The phrases that word chain's messages are made of.

Only the bot's own word is ever bold, so that the eye, or a program, finds it at once.
"""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from bot.games.chain.state import Chain
from bot.games.chain.vocabulary import spellings
from bot.locales.speaker import N_, Speaker, joined
from engines.chain.demands import Breach, Start
from engines.chain.judge import Verdict
from engines.chain.opponents import Opponent
from engines.chain.rules import Mode
from wordlists.language import Language, capitals
from wordlists.languages import LANGUAGES

OPPONENTS = {
    Opponent.APPRENTICE: N_("🐣 Apprentice"),
    Opponent.NORMAL: N_("🤖 Normal"),
    Opponent.MASTER: N_("🧙 Master"),
}
FACES = {Opponent.APPRENTICE: "🐣", Opponent.NORMAL: "🤖", Opponent.MASTER: "🧙"}
MODES = {
    Mode.TEAM: N_("Team"),
    Mode.CLASSIC: N_("Classic"),
    Mode.HARD: N_("Hard"),
    Mode.ELIMINATION: N_("Elimination"),
}
MODE_RULES = {
    Mode.TEAM: N_("Build the longest chain together. Nobody plays twice running."),
    Mode.CLASSIC: N_(
        "Every five words, less time and longer words. Run out of time and you’re out."
    ),
    Mode.HARD: N_("Ten letters or more, in twenty seconds. Run out of time and you’re out."),
    Mode.ELIMINATION: N_("A word scores its length, and each round’s lowest leave."),
}
OPPONENT_RULES = {
    Opponent.APPRENTICE: N_(
        "I start with ten words, and learn the rest from you. I have three lives."
    ),
    Opponent.NORMAL: N_("I know the everyday words. Find the letter that I run out of!"),
    Opponent.MASTER: N_("I know tens of thousands of words, and I play to win."),
}
TWIST_RULES = {
    "chaos": N_("The next player is drawn at random."),
    "fixed": N_("Every word begins with the same letter."),
    "random": N_("The link is a random letter of the last word."),
    "two": N_("Each word begins with the last two letters of the one before."),
    "banned": N_("Some letters are forbidden."),
    "required": N_("Each word must contain a given letter."),
}


def letters(language: Language, start: Start, after: str = "") -> Markup:
    """A start as the prompt shows it: E or A/Ä; two letters as the word `after` spells them."""
    if len(start) == 1:
        text = "/".join(spellings(language, start[0]))
    else:
        text = after.rstrip(language.never_links)[-len("".join(start)) :]
    return Markup("<code>{}</code>").format(capitals(text))


def each_letter(language: Language, some: Iterable[str]) -> Markup:
    return joined(", ", (letters(language, (letter,)) for letter in some))


def word_list(words: Sequence[str], most: int = 30) -> str:
    return ", ".join(map(capitals, words[:most])) + (", …" if len(words) > most else "")


def at_least(_: Speaker, length: int) -> Markup:
    return _.plural("at least {n} letter", "at least {n} letters", length)


def word_count(_: Speaker, count: int) -> Markup:
    return _.plural("{n} word", "{n} words", count)


def size_of_vocabulary(_: Speaker, count: int) -> Markup:
    return _.plural("I know {n} word now.", "I know {n} words now.", count)


def breached(_: Speaker, chain: Chain, word: str) -> Markup | None:
    language, demands, shown = LANGUAGES[chain.code], chain.demands, capitals(word[:45])
    match demands.breach(language, word):
        case Breach.WRONG_START:
            start = letters(language, demands.start, chain.last_word)
            return _("{word} doesn’t begin with {start}.", word=shown, start=start)
        case Breach.TOO_SHORT:
            length = at_least(_, demands.min_length)
            return _("{word} is too short: {length}, please.", word=shown, length=length)
        case Breach.BANNED_LETTER:
            found = language.link_letters(word)
            banned = each_letter(language, (one for one in demands.banned if one in found))
            return _("{word} has a forbidden letter ({letters}).", word=shown, letters=banned)
        case Breach.MISSING_LETTER:
            required = letters(language, (demands.required,))
            return _("{word} must contain {letter}.", word=shown, letter=required)
        case None:
            return None


def objection(_: Speaker, language: Language, word: str, verdict: Verdict) -> Markup | None:
    """Why no chat can have this as a word, if none can."""
    match verdict:
        case Verdict.NOT_LETTERS:
            return _("I need one word, in letters only ({language}).", language=language.name)
        case Verdict.BLOCKED:
            return _("Let’s keep that word out of the game.")
        case Verdict.TOO_SHORT:
            return _("One letter is not enough for a word.")
        case Verdict.TOO_LONG:
            return _("That’s too long to be a word.")
        case Verdict.NOT_A_NOUN:
            return _("{word} is not a noun in its dictionary form.", word=capitals(word))
        case Verdict.GIBBERISH:
            return _("{word} doesn’t look like a word to me.", word=capitals(word))
        case Verdict.WORD | Verdict.UNKNOWN:
            return None
