"""Word chain's messages: one for each turn, with what just happened and what is wanted next."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.table import Table
from bot.games.chain import vocabulary, wording
from bot.games.chain.admission import ask_for_vote
from bot.games.chain.state import BOT, Chain, Question
from bot.games.chain.wording import first_letters
from bot.locales.speaker import bold, joined, lines, link, paragraphs
from engines.chain.demands import SHORTEST
from engines.chain.opponents import Opponent
from engines.chain.rules import Mode
from engines.chain.stock import stock_of
from engines.chain.twists import START_TWISTS
from wordlists.language import capitals

_TRAIL = 8


def post(
    table: Table,
    chain: Chain,
    news: Sequence[Markup] = (),
    lead: str = "",
    *,
    quietly: bool = False,
) -> None:
    """`lead` is shown on this board alone; `news` also on a later one that replaces it.

    A board posted `quietly` is only a reaction to the player's word, where the chat allows one.
    """
    _drop_needless_tips(table, chain, quietly=quietly)
    happened = lines(*news)
    recap = Markup(str(happened).replace("<b>", "").replace("</b>", ""))
    if not chain.vote:
        text = paragraphs(lead, happened, _prompt(table, chain))
        table.board(text, recap=recap, reaction="👍" if quietly else "")
        return
    _, number = table._, chain.vote.number
    buttons = [
        table.button(_("👍 It’s a word"), f"yes:{number}", lasting=True),
        table.button(_("👎 It isn’t"), f"no:{number}", lasting=True),
    ]
    table.board(paragraphs(lead, happened, _ballot(table, chain, chain.vote)), [buttons])


def _drop_needless_tips(table: Table, chain: Chain, *, quietly: bool) -> None:
    """A board says how to play a word that was taken for talk, but only while that word would do.

    The tip is not worth a message where a reaction is enough.
    """
    for remark in table.seating.remarks.values():
        remark.explained |= quietly or not chain.would_do(remark.word)


def heading(table: Table, chain: Chain) -> Markup:
    mode = wording.MODES.get(chain.rules.mode)
    opponent = wording.OPPONENTS[chain.opponent] if chain.opponent else None
    return table.heading(*(table._(name) for name in (mode, opponent) if name), strong=False)


def rules(table: Table, chain: Chain) -> Markup:
    _, mode, language = table._, chain.rules.mode, chain.language
    twists = [wording.TWIST_RULES[twist.name] for twist in chain.rules.twists]
    plain_link = not any(twist.name in START_TWISTS for twist in chain.rules.twists)
    skipped = wording.each_letter(language, language.never_links)
    return lines(
        _("Each word begins with the last letter of the one before, and none may come twice.")
        if plain_link
        else _("No word may come twice."),
        _what_counts(table, chain),
        _("These last letters are skipped: {letters}", letters=skipped)
        if skipped and plain_link
        else None,
        _("When few words are left on a letter, the one before it will do too.")
        if chain.pack and plain_link
        else None,
        _about_opponent(table, chain) if mode is Mode.DUEL else _(wording.MODE_RULES[mode]),
        _("A 👍 from me means that your word counts.")
        if mode is Mode.TEAM and not twists
        else None,
        *(joined(" ", ["🌀", _(twist)]) for twist in twists),
    )


def _what_counts(table: Table, chain: Chain) -> Markup | None:
    if chain.source.is_closed:
        count = wording.word_count(table._, len(chain.index.words))
        return table._("Only this pack counts. It has {count}.", count=count)
    if chain.pack:
        return table._(wording.PLACE_RULES[chain.pack.name])
    nouns_only = chain.language.chain_nouns_only
    return table._("Only nouns count, in their dictionary form.") if nouns_only else None


def _about_opponent(table: Table, chain: Chain) -> Markup | None:
    """What normal and the master say of themselves is true of a dictionary alone."""
    if not chain.opponent or (chain.pack and chain.opponent is not Opponent.APPRENTICE):
        return None
    return table._(wording.OPPONENT_RULES[chain.opponent])


def opening(table: Table, chain: Chain) -> Markup:
    grown = None
    if chain.opponent is Opponent.APPRENTICE:
        size = vocabulary.apprentice_size(table, chain.source)
        first = len(stock_of(chain.source).first_words)
        grown = wording.size_of_vocabulary(table._, size) if size > first else None
    about = lines(rules(table, chain), grown, _ways_out(table, chain), table.reply_tip())
    return paragraphs(heading(table, chain), about)


def _ways_out(table: Table, chain: Chain) -> Markup:
    if chain.is_round:  # There, /stop would end the whole night.
        return table._("Stuck? Ask for a /hint.")
    if chain.rules.mode.timed or chain.opponent is Opponent.MASTER:
        return table._("Stuck? Ask for a /hint, or give up with /stop.")
    return table._("Stuck? Ask for a /hint. Had enough? /stop sums up the game.")


def so_far(table: Table, chain: Chain) -> Markup:
    """The heading and the chain's latest words."""
    trail: list[str] = [chain.shown(word) for word in chain.moves.words[-_TRAIL:]]
    if chain.moves and chain.moves.players[-1] == BOT:
        trail[-1] = bold(trail[-1])
    more = "…" if len(chain.moves) > _TRAIL else None
    return lines(heading(table, chain), joined(" → ", [more, *trail]))


def name(table: Table, chain: Chain, seat: int) -> str:
    if seat == BOT and chain.opponent:
        return table._(wording.OPPONENTS[chain.opponent])
    return table.name(seat)


def addressed(table: Table, player: int) -> str:
    """A mention links to the player's account, which an erased player's must not."""
    return table.name(player) if player in table.seating.erased else table.mention(player)


def _prompt(table: Table, chain: Chain) -> Markup:
    call = joined(" ", [_call(table, chain), _other_starts(table, chain)])
    return lines(call, _conditions(table, chain), _status(table, chain))


def _call(table: Table, chain: Chain) -> Markup:
    _, player = table._, chain.circle.up if chain.circle else chain.called
    mention = addressed(table, player) if player else None
    if not chain.demands.start:
        kind = chain.pack.name if chain.pack else ""
        to_all, to_one = wording.PLACE_OPENINGS.get(kind, wording.OPENING)
        return _(to_one, name=mention) if mention else _(to_all)
    start = first_letters(chain.language, chain.demands.start, chain.last_word)
    if chain.stuck:
        return _("🙏 Teach me a word that begins with {start}, and I’ll play it!", start=start)
    if mention:
        return _("👉 {name}, your word begins with {start}", name=mention, start=start)
    return _("👉 Next word begins with {start}", start=start)


def _other_starts(table: Table, chain: Chain) -> Markup | None:
    """Those too scarce to insist on. LL goes without saying where L will do."""
    starts = chain.demands.starts
    others = [one for one in starts[:-1] if len(one) == 1 or one[:1] not in starts][:3]
    letters = joined(", ", [first_letters(chain.language, one, chain.last_word) for one in others])
    return table._("({letters} will do too)", letters=letters) if letters else None


def _conditions(table: Table, chain: Chain) -> Markup:
    _, language, demands = table._, chain.language, chain.demands
    banned = wording.each_letter(language, demands.banned)
    required = wording.each_letter(language, filter(None, [demands.required]))
    return joined(
        " · ",
        [
            wording.at_least(_, demands.min_length) if demands.min_length > SHORTEST else None,
            _("without {letters}", letters=banned) if banned else None,
            _("containing {letter}", letter=required) if required else None,
        ],
    )


def _status(table: Table, chain: Chain) -> Markup:
    _, circle = table._, chain.circle
    parts: list[str] = [_seconds(table)] if circle else []
    if chain.moves:
        parts.append(joined(" ", ["🔗", wording.word_count(_, len(chain.moves))]))
    if circle:
        parts.append(f"👥 {len(circle.seats)}")
        if chain.rules.mode is Mode.ELIMINATION and circle.round_scores:
            lowest = min(score for _seat, score in circle.round_scores)
            parts.append(_("lowest this round: {score}", score=lowest))
    elif chain.opponent and chain.opponent.lives > 1:
        parts.append("❤️" * chain.lives + "🖤" * (chain.opponent.lives - chain.lives))
    elif chain.record:
        parts.append(_("record: {length}", length=max(chain.record, len(chain.moves))))
    return joined(" · ", parts)


def _seconds(table: Table) -> Markup:
    return table._.plural("⏱ {n} second", "⏱ {n} seconds", math.ceil(table.seconds_left()))


def _ballot(table: Table, chain: Chain, vote: Question) -> Markup:
    word = link(capitals(vote.word), chain.language.wiktionary(vote.word.lower()))
    paused = table._("the turn’s clock is paused") if vote.seconds_left else None
    return lines(
        ask_for_vote(table._, table.name(vote.player), word),
        joined(" · ", [_seconds(table), paused]),
    )
