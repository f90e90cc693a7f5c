"""What the bot says between two turns: its word, what it has learned, and how the game stands."""

from markupsafe import Markup

from bot.chat.table import Table
from bot.games.chain import vocabulary, wording
from bot.games.chain.state import Chain
from bot.locales.speaker import bold, joined, lines
from engines.chain.opponents import Opponent, Position, words_left
from engines.chain.rules import Mode
from wordlists.languages import LANGUAGES

_RUNNING_LOW = 4
_FIRST_MILESTONES = (10, 25, 50)
_LATER_MILESTONES_EVERY = 100


def spoken(table: Table, chain: Chain, word: str, shown: str, teacher: str | None) -> Markup:
    _, note = table._, chain.source.note(word)
    said = joined(" ", [wording.FACES[chain.opponent or Opponent.NORMAL], bold(shown)])
    credit = None if teacher is None else _("{name} taught me that", name=teacher or _("Someone"))
    return lines(
        joined(" · ", [said, wording.facts(_, chain.source, word), credit]),
        joined(" ", ["📖", note]) if note else None,
    )


def lesson(table: Table, chain: Chain, shown: str) -> Markup:
    learned = table._("🧠 I’ve learned {words}!", words=shown)
    if chain.opponent is not Opponent.APPRENTICE:
        return learned
    size = vocabulary.apprentice_size(table, chain.source) + 1
    return joined(" ", [learned, wording.size_of_vocabulary(table._, size)])


def running_low(table: Table, seen: Position) -> list[Markup]:
    """Shows a player that the effort is paying off."""
    left = words_left(seen) - 1
    if left > _RUNNING_LOW or not seen.demands.start:
        return []
    start = wording.first_letters(LANGUAGES[seen.code], seen.demands.start)
    if not left:
        return [table._("😰 That was my last word with {start}.", start=start)]
    return [
        table._.plural(
            "😅 I have only {n} more word with {start}.",
            "😅 I have only {n} more words with {start}.",
            left,
            start=start,
        )
    ]


def milestones(table: Table, chain: Chain, before: int) -> list[Markup]:
    """For a game without a clock, which has just grown from `before` words."""
    _, lengths = table._, range(before + 1, len(chain.moves) + 1)
    news = [
        _("🎉 A milestone: {length}!", length=wording.word_count(_, length))
        for length in lengths
        if length in _FIRST_MILESTONES or length % _LATER_MILESTONES_EVERY == 0
    ]
    if chain.record and chain.record + 1 in lengths:
        team = chain.rules.mode is Mode.TEAM
        news.append(_("🏆 A new record for this chat!") if team else _("🌟 A new personal best!"))
    return news
