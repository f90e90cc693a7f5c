"""The phrases that word chain's messages are made of.

Only the bot's own word is ever bold, so that the eye, or a program, finds it at once.
"""

import re
from collections.abc import Iterable, Sequence

from babel.numbers import format_decimal
from markupsafe import Markup

from bot.games.chain.judging import Offer, Outcome, Ruling
from bot.games.chain.state import Chain
from bot.locales.speaker import N_, Speaker, bold, joined, lines, link
from engines.chain.judge import Verdict
from engines.chain.opponents import Opponent
from engines.chain.rules import Breach, Mode, Start
from wordlists.language import Language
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
_ON_A_WORD = (
    N_("🗳 {name} offers {words}, which I don’t know. Can someone else vouch for it?"),
    N_("👍 It’s a word"),
)
_ON_A_PLACE = {
    "cities": (
        N_(
            "🗳 {name} offers {words}, which is not on my map. Can someone else vouch for this city?"
        ),
        N_("👍 It’s a city"),
    ),
    "countries": (
        N_(
            "🗳 {name} offers {words}, which is not on my map. "
            "Can someone else vouch for this country?"
        ),
        N_("👍 It’s a country"),
    ),
}
TWIST_RULES = {
    "chaos": N_("The next player is drawn at random."),
    "fixed": N_("Every word begins with the same letter."),
    "random": N_("The link is a random letter of the last word."),
    "two": N_("Each word begins with the last two letters of the one before."),
    "banned": N_("Some letters are forbidden."),
    "required": N_("Each word must contain a given letter."),
}

GAME_OVER = N_("🏁 Game over.")
ROUND_OVER = N_("🏁 That’s the round. Well played!")
NO_WORDS = N_("🏁 No word was played in this round.")
DRAWN = N_("🏁 Well played, and thanks for the game!")
BOT_WINS = N_("🏁 I win this one!")
USED_UP = N_("🏆 We have played every word there is!")
TEAM_RECORD = N_("🏆 A new record for this chat!")
PERSONAL_BEST = N_("🌟 A new personal best!")
OUT = N_("🚪 Out: {names}")
VOTE_IS_OFF = N_("🗳 The vote on {word} is off.")
LEARNED = N_("🧠 I’ve learned {words}!")
SEND_AGAIN = N_("If you’re sure, send it again.")

_RUNNING_LOW = 4
_FIRST_MILESTONES, _LATER_MILESTONES_EVERY = (10, 25, 50), 100


def first_letters(language: Language, start: Start, after: str = "") -> Markup:
    """A start as the prompt shows it: E or A/Ä; two letters as the word `after` spells them."""
    if len(start) == 1:
        ways = _spellings(language, start[0])
    else:
        ways = [after.rstrip(language.never_links)[-len("".join(start)) :]]
    # No word begins with ß.
    return _code(language, dict.fromkeys(re.sub("^ß", "s", way) for way in ways))


def each_letter(language: Language, some: Iterable[str]) -> Markup:
    return joined(", ", (_code(language, _spellings(language, letter)) for letter in some))


def _spellings(language: Language, letter: str) -> list[str]:
    """A link letter and those that link as it: a and ä."""
    return [letter, *(other for other, link in language.links_as.items() if link == letter)]


def _code(language: Language, letters: Iterable[str]) -> Markup:
    return Markup("<code>{}</code>").format(language.upper("/".join(letters)))


def word_list(shown: Sequence[str], most: int = 30) -> str:
    return ", ".join(shown[:most]) + (", …" if len(shown) > most else "")


def at_least(_: Speaker, length: int) -> Markup:
    return _.plural("at least {n} letter", "at least {n} letters", length)


def word_count(_: Speaker, count: int) -> Markup:
    return _.plural("{n} word", "{n} words", count)


def size_of_vocabulary(_: Speaker, count: int) -> Markup:
    return _.plural("I know {n} word now.", "I know {n} words now.", count)


def facts(_: Speaker, source: Words, word: str) -> Markup | None:
    """A place's flag, and its population to three figures."""
    if not isinstance(source, PlaceWords) or not (place := source.place(word)):
        return None
    number = format_decimal(float(f"{place.population:.3g}"), locale=_.locale)
    size = _("population {number}", number=number) if place.population else None
    return joined(" ", [place.flag, size])


def whereabouts(source: Words, word: str) -> str:
    """The flag and country of a city that is too little known for the bot to say."""
    if not isinstance(source, PlaceWords) or not (place := source.place(word)):
        return ""
    return "" if source.is_well_known(word) else f"{place.flag} {source.country_of(place)}".strip()


def spoken(_: Speaker, chain: Chain, word: str, shown: str, teacher: str | None) -> Markup:
    """The bot's own word."""
    said = joined(" ", [FACES[chain.opponent or Opponent.NORMAL], bold(shown)])
    credit = None if teacher is None else _("{name} taught me that", name=teacher or _("Someone"))
    return lines(joined(" · ", [said, facts(_, chain.source, word), credit]), note(chain, word))


def note(chain: Chain, word: str) -> Markup | None:
    return joined(" ", ["📖", text]) if (text := chain.source.note(word)) else None


def running_low(_: Speaker, chain: Chain, left: int) -> list[Markup]:
    """Shows a player that the effort is paying off."""
    if left > _RUNNING_LOW or not chain.demands.start:
        return []
    start = first_letters(chain.language, chain.demands.start)
    few = _.plural(
        "😅 I have only {n} more word with {start}.",
        "😅 I have only {n} more words with {start}.",
        left,
        start=start,
    )
    return [few if left else _("😰 That was my last word with {start}.", start=start)]


def milestones(_: Speaker, chain: Chain, before: int) -> list[Markup]:
    """For a game without a clock, which has just grown from `before` words."""
    lengths = range(before + 1, len(chain.moves) + 1)
    news = [
        _("🎉 A milestone: {length}!", length=word_count(_, length))
        for length in lengths
        if length in _FIRST_MILESTONES or length % _LATER_MILESTONES_EVERY == 0
    ]
    if chain.record and chain.record + 1 in lengths:
        news.append(_(TEAM_RECORD if chain.rules.mode is Mode.TEAM else PERSONAL_BEST))
    return news


def broken_rule(_: Speaker, chain: Chain, offer: Offer) -> Markup | None:
    """Why the word does not do for this turn, if it does not."""
    language, demands, word, shown = chain.language, chain.demands, offer.word, offer.shown
    if (earlier := chain.played_as(word)) == word:
        return _("{word} has been played already.", word=shown)
    if earlier:
        other = chain.shown(earlier)
        return _("{word} has been played already, as {other}.", word=shown, other=other)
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


def objection(_: Speaker, source: Words, offer: Offer, ruling: Ruling) -> Markup:
    """Why a word is doubted or refused."""
    if ruling.outcome is Outcome.TURNED_DOWN:
        return _("{word} was turned down a little while ago.", word=offer.shown)
    guess = _("Did you mean {word}?", word=source.shown(ruling.meant)) if ruling.meant else None
    return joined(" ", [explained(_, source, offer.shown, ruling.flaw or Verdict.UNKNOWN), guess])


def explained(_: Speaker, source: Words, shown: str, verdict: Verdict) -> Markup:
    """A verdict on a word, as a sentence."""
    language = source.language.name
    match verdict:
        case Verdict.WORD if source.pack:
            return _("📍 {word} is on my map.", word=shown)
        case Verdict.WORD:
            return _("📖 {word} is in my dictionary.", word=shown)
        case Verdict.UNKNOWN if source.is_closed:
            return _("{word} is not in this pack.", word=shown)
        case Verdict.UNKNOWN if source.pack:
            return _("{word} is not on my map.", word=shown)
        case Verdict.UNKNOWN:
            return _("{word} is not in my dictionary.", word=shown)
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


def ballot(
    _: Speaker, source: Words, name: str, shown: Sequence[str]
) -> tuple[Markup, dict[str, str]]:
    """The question, and the label of each answer's button."""
    question, yes = _ON_A_PLACE[source.pack.name] if source.pack else _ON_A_WORD
    links = (link(word, source.language.wiktionary(word.lower())) for word in shown)
    listed = joined(", ", shown if source.pack else links)
    return _(question, name=name, words=listed), {"yes": _(yes), "no": _("👎 It isn’t")}
