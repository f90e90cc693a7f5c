"""The phrases that word chain's messages are made of.

Only the bot's own word is ever bold, so that the eye, or a program, finds it at once.
"""

import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from bot.chat.options import pack_title
from bot.games.chain.offer import Offer
from bot.games.chain.state import Chain
from bot.locales.speaker import N_, Speaker, joined
from engines.chain.demands import Breach, Start
from engines.chain.judge import Verdict
from engines.chain.opponents import Opponent
from engines.chain.rules import Mode
from wordlists.language import Language, capitals
from wordlists.words import PlaceWords, Words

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
PLACE_RULES = {
    "cities": N_("Only cities and towns count."),
    "countries": N_("Only countries count."),
}
OPENING = N_("👉 Say any word"), N_("👉 {name}, say any word")
"""The first prompt: to everyone, and to one player."""
PLACE_OPENINGS = {
    "cities": (N_("👉 Name any city"), N_("👉 {name}, name any city")),
    "countries": (N_("👉 Name any country"), N_("👉 {name}, name any country")),
}
TWIST_RULES = {
    "chaos": N_("The next player is drawn at random."),
    "fixed": N_("Every word begins with the same letter."),
    "random": N_("The link is a random letter of the last word."),
    "two": N_("Each word begins with the last two letters of the one before."),
    "banned": N_("Some letters are forbidden."),
    "required": N_("Each word must contain a given letter."),
}


def spellings(language: Language, letter: str) -> list[str]:
    """A link letter and those that link as it: a and ä."""
    return [letter, *(other for other, link in language.links_as.items() if link == letter)]


def first_letters(language: Language, start: Start, after: str = "") -> Markup:
    """A start as the prompt shows it: E or A/Ä; two letters as the word `after` spells them."""
    if len(start) == 1:
        ways = spellings(language, start[0])
    else:
        ways = [after.rstrip(language.never_links)[-len("".join(start)) :]]
    # No word begins with ß.
    return _code("/".join(dict.fromkeys(re.sub("^ß", "s", way) for way in ways)))


def each_letter(language: Language, some: Iterable[str]) -> Markup:
    return joined(", ", (_code("/".join(spellings(language, letter))) for letter in some))


def _code(letters: str) -> Markup:
    return Markup("<code>{}</code>").format(capitals(letters))


def word_list(words: Sequence[str], most: int = 30) -> str:
    return ", ".join(map(capitals, words[:most])) + (", …" if len(words) > most else "")


def at_least(_: Speaker, length: int) -> Markup:
    return _.plural("at least {n} letter", "at least {n} letters", length)


def word_count(_: Speaker, count: int) -> Markup:
    return _.plural("{n} word", "{n} words", count)


def size_of_vocabulary(_: Speaker, count: int) -> Markup:
    return _.plural("I know {n} word now.", "I know {n} words now.", count)


def list_name(_: Speaker, source: Words) -> str:
    """Such as "🇷🇺", or "🇷🇺 Cities"."""
    flag = source.language.flag
    return f"{flag} {pack_title(_, source.pack.name)}" if source.pack else flag


def facts(_: Speaker, source: Words, word: str) -> Markup | None:
    """A place's flag, and its population to three figures."""
    if not isinstance(source, PlaceWords) or not (place := source.place(word)):
        return None
    people = f"{int(float(f'{place.population:.3g}')):,}"
    number = people if _.language == "en" else people.replace(",", "\N{NO-BREAK SPACE}")
    size = _("population {number}", number=number) if place.population else None
    return joined(" ", [place.flag, size])


def repeated(_: Speaker, chain: Chain, offer: Offer) -> Markup | None:
    if not (earlier := chain.played_as(offer.word)):
        return None
    if earlier == offer.word:
        return _("{word} has been played already.", word=offer.shown)
    other = chain.shown(earlier)
    return _("{word} has been played already, as {other}.", word=offer.shown, other=other)


def breached(_: Speaker, chain: Chain, offer: Offer) -> Markup | None:
    language, demands, word, shown = chain.language, chain.demands, offer.word, offer.shown
    match demands.breach(language, word):
        case Breach.WRONG_START:
            start = first_letters(language, demands.start, chain.last_word)
            return _("{word} doesn’t begin with {start}.", word=shown, start=start)
        case Breach.TOO_SHORT:
            length = at_least(_, demands.min_length)
            return _("{word} is too short: {length}, please.", word=shown, length=length)
        case Breach.BANNED_LETTER:
            found = language.link_letters(word)
            banned = each_letter(language, (one for one in demands.banned if one in found))
            return _("{word} has a forbidden letter ({letters}).", word=shown, letters=banned)
        case Breach.MISSING_LETTER:
            required = each_letter(language, [demands.required])
            return _("{word} must contain {letter}.", word=shown, letter=required)
        case None:
            return None


def unlisted(_: Speaker, source: Words, shown: str) -> Markup:
    if source.is_closed:
        return _("{word} is not in this pack.", word=shown)
    if source.pack:
        return _("{word} is not on my map.", word=shown)
    return _("{word} is not in my dictionary.", word=shown)


def explained(_: Speaker, source: Words, shown: str, verdict: Verdict) -> Markup:
    """A verdict on a word, as a sentence."""
    language = source.language.name
    match verdict:
        case Verdict.WORD if source.pack:
            return _("📍 {word} is on my map.", word=shown)
        case Verdict.WORD:
            return _("📖 {word} is in my dictionary.", word=shown)
        case Verdict.UNKNOWN:
            return unlisted(_, source, shown)
        case Verdict.NOT_LETTERS if isinstance(source, PlaceWords):
            return _("I need a name, in letters only ({language}).", language=language)
        case Verdict.NOT_LETTERS:
            return _("I need one word, in letters only ({language}).", language=language)
        case Verdict.BLOCKED:
            return _("Let’s keep that word out of the game.")
        case Verdict.TOO_SHORT:
            return _("One letter is not enough for a word.")
        case Verdict.TOO_LONG:
            return _("That’s too long to be a word.")
        case Verdict.NOT_A_NOUN:
            return _("{word} is not a noun in its dictionary form.", word=shown)
        case Verdict.GIBBERISH:
            return _("{word} doesn’t look like a word to me.", word=shown)
