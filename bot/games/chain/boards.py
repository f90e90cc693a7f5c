"""Word chain's messages: the rules, a board for each turn, and the last one."""

import math
from collections.abc import Sequence
from itertools import accumulate

from markupsafe import Markup

from bot.chat.game import Screen
from bot.chat.table import Table
from bot.games.chain import wording
from bot.games.chain.state import BOT, HINT_PRICE, NAME, Chain, Question
from bot.games.chain.view import Standing, TurnView, chain_view, turn_view
from bot.games.chain.wording import first_letters, word_count
from bot.locales.speaker import Speaker, bold, folded, joined, lines, paragraphs
from bot.messages import Keyboard, plain_text
from bot.store import results
from bot.store.results import Tally
from engines.chain.opponents import Opponent
from engines.chain.rules import SHORTEST, START_TWISTS, Mode
from engines.ranking import medal
from wordlists.languages import LANGUAGES

_TRAIL = 8
_PLACES_SHOWN = 10
_MESSAGE_UNITS = 3800
"""Telegram allows 4,096 UTF-16 units, and the host may add a line or two."""


def heading(table: Table, chain: Chain) -> Markup:
    mode = wording.MODES.get(chain.rules.mode)
    opponent = wording.OPPONENTS[chain.opponent] if chain.opponent else None
    return table.heading(*(table._(name) for name in (mode, opponent) if name), strong=False)


def rules(_: Speaker, chain: Chain) -> Markup:
    mode, language, opponent = chain.rules.mode, chain.language, chain.opponent
    twists = [twist.name for twist in chain.rules.twists]
    said = [_("No word may come twice."), _what_counts(_, chain)]
    if set(twists).isdisjoint(START_TWISTS):
        said[0] = _(
            "Each word begins with the last letter of the one before, and none may come twice."
        )
        if skipped := wording.each_letter(language, language.never_links):
            said.append(_("These last letters are skipped: {letters}", letters=skipped))
        if chain.pack:
            said.append(_("When few words are left on a letter, the one before it will do too."))
    if mode is not Mode.DUEL:
        said.append(_(wording.MODE_RULES[mode]))
    # What normal and the master say of themselves is true of a dictionary alone.
    elif opponent and (opponent is Opponent.APPRENTICE or not chain.pack):
        said.append(_(wording.OPPONENT_RULES[opponent]))
    if mode is Mode.TEAM and not twists:
        said.append(_("A 👍 from me means that your word counts."))
    return lines(*said, *(joined(" ", ["🌀", _(wording.TWIST_RULES[name])]) for name in twists))


def _what_counts(_: Speaker, chain: Chain) -> Markup | None:
    if chain.source.is_closed:
        count = word_count(_, len(chain.index.words))
        return _("Only this pack counts. It has {count}.", count=count)
    if chain.pack:
        return _(wording.PLACE_RULES[chain.pack.name])
    nouns_only = chain.language.chain_nouns_only
    return _("Only nouns count, in their dictionary form.") if nouns_only else None


def opening(table: Table, chain: Chain, learned: Markup | None = None) -> Markup:
    _ = table._
    if chain.is_round:  # There, /stop would end the whole night.
        way_out = _("Stuck? Ask for a /hint.")
    elif chain.rules.mode.timed or chain.opponent is Opponent.MASTER:
        way_out = _("Stuck? Ask for a /hint, or give up with /stop.")
    else:
        way_out = _("Stuck? Ask for a /hint. Had enough? /stop sums up the game.")
    about = lines(rules(_, chain), learned, way_out, table.reply_tip())
    return paragraphs(heading(table, chain), about)


def so_far(table: Table, chain: Chain) -> Markup:
    """The heading and the chain's latest words."""
    trail: list[str] = [chain.shown(word) for word in chain.words[-_TRAIL:]]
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
    _, view, happened = table._, turn_view(chain, table.seconds_left()), lines(*news)
    if vote := view.vote:
        question, buttons = _ballot(table, chain, vote)
        paused = _("the turn’s clock is paused") if vote.seconds_left else None
        clock = joined(" · ", [_seconds(_, view), paused])
        table.board(paragraphs(lead, happened, lines(question, clock)), buttons)
        return
    call = _call(_, view, addressed(table, view.player) if view.player else None)
    table.board(
        paragraphs(lead, happened, lines(call, _conditions(_, view), _status(_, view))),
        recap=Markup(str(happened).replace("<b>", "").replace("</b>", "")),
        reaction="👍" if quietly else "",
    )


def screen(table: Table, chain: Chain) -> Screen:
    _, view = table._, chain_view(chain, table.seconds_left())
    turn, names = view.turn, {BOT: name(table, chain, BOT)}
    if turn.vote:
        return Screen(NAME, view, *_ballot(table, chain, turn.vote), names)
    call = _call(_, turn, table.name(turn.player) if turn.player else None)
    hint = table.hint_button(HINT_PRICE)
    return Screen(NAME, view, lines(call, _conditions(_, turn)), [[hint]], names)


def _ballot(table: Table, chain: Chain, vote: Question) -> tuple[Markup, Keyboard]:
    question, labels = wording.ballot(table._, chain.source, table.name(vote.player), [vote.word])
    row = [table.button(labels[one], f"{one}:{vote.number}", lasting=True) for one in labels]
    return question, [row]


def _call(_: Speaker, view: TurnView, mention: str | None) -> Markup:
    language, starts = LANGUAGES[view.code], view.demands.starts
    if not view.demands.start:
        to_all, to_one = wording.PLACE_OPENINGS.get(view.pack, wording.OPENING)
        return _(to_one, name=mention) if mention else _(to_all)
    start = first_letters(language, view.demands.start, view.last_word)
    if view.wants_lesson:
        call = _("🙏 Teach me a word that begins with {start}, and I’ll play it!", start=start)
    elif mention:
        call = _("👉 {name}, your word begins with {start}", name=mention, start=start)
    else:
        call = _("👉 Next word begins with {start}", start=start)
    # These were too scarce to insist on. LL goes without saying where L will do.
    others = [one for one in starts[:-1] if len(one) == 1 or one[:1] not in starts][:3]
    letters = joined(", ", [first_letters(language, one, view.last_word) for one in others])
    return joined(" ", [call, _("({letters} will do too)", letters=letters) if letters else None])


def _conditions(_: Speaker, view: TurnView) -> Markup:
    language, demands = LANGUAGES[view.code], view.demands
    banned = wording.each_letter(language, demands.banned)
    required = wording.each_letter(language, filter(None, [demands.required]))
    parts = [
        wording.at_least(_, demands.min_length) if demands.min_length > SHORTEST else None,
        _("without {letters}", letters=banned) if banned else None,
        _("containing {letter}", letter=required) if required else None,
    ]
    return joined(" · ", parts)


def _status(_: Speaker, view: TurnView) -> Markup:
    parts: list[str] = [joined(" ", ["🔗", word_count(_, view.length)])] if view.length else []
    if view.seats:
        parts = [_seconds(_, view), *parts, f"👥 {view.seats}"]
        if view.lowest is not None:
            parts.append(_("lowest this round: {score}", score=view.lowest))
    elif view.hearts:
        parts.append("❤️" * view.hearts[0] + "🖤" * view.hearts[1])
    elif view.record:
        parts.append(_("record: {length}", length=view.record))
    return joined(" · ", parts)


def _seconds(_: Speaker, view: TurnView) -> Markup:
    return _.plural("⏱ {n} second", "⏱ {n} seconds", math.ceil(view.seconds))


def last(table: Table, chain: Chain, standings: Sequence[Standing], lead: Markup) -> Markup:
    """For a game in which at least one word was played."""
    _, longest = table._, max(chain.moves, key=lambda move: len(move.word))
    learned = wording.word_list([chain.shown(move.word) for move in chain.moves if move.learned])
    by = name(table, chain, longest.player)
    summary = lines(
        _("🔗 The chain: {length}", length=word_count(_, len(chain.moves))),
        _personal_bests(table, chain),
        _("📏 Longest: {word} ({name})", word=chain.shown(longest.word), name=by),
        _("🧠 I learned: {words}", words=learned) if learned else None,
    )
    places = lines(*(_standing(table, chain, one) for one in standings[:_PLACES_SHOWN]))
    words = whole_chain([*map(chain.shown, chain.words)], beside=paragraphs(lead, summary, places))
    return paragraphs(lead, summary, words, places)


def tally(table: Table, player: int) -> Tally:
    """The player's word chains before this one."""
    return results.tallies(table.db, player).get(NAME, Tally())


def _personal_bests(table: Table, chain: Chain) -> Markup | None:
    if chain.rules.mode is not Mode.DUEL or chain.is_round:
        return None
    _, bests = table._, {player: tally(table, player).longest_chain for player in chain.players}
    names = [table.name(player) for player, best in bests.items() if len(chain.moves) > best]
    if not table.private:
        shown = joined(", ", names[:_PLACES_SHOWN])
        return _("🌟 A personal best for {names}!", names=shown) if names else None
    if names:
        return _(wording.PERSONAL_BEST)
    return _("🌟 Your personal best: {length}", length=word_count(_, max(bests.values())))


def _standing(table: Table, chain: Chain, one: Standing) -> Markup:
    _, name, is_record = table._, table.name(one.player), chain.sets_team_record
    mark = medal(one.place) if len(chain.players) > 1 else "⭐"
    total = _.plural("{name}: {n} point", "{name}: {n} points", one.points, name=name)
    reward = _("record +{n}", n=one.bonus) if is_record else _("win +{n}", n=one.bonus)
    parts = [
        _("words {n}", n=one.for_words),
        _("hints −{n}", n=one.for_hints) if one.for_hints else None,
        reward if one.bonus else None,
    ]
    made_of = Markup("({})").format(joined(", ", parts)) if one.bonus or one.for_hints else None
    return joined(" ", [mark, total, made_of])


def whole_chain(words: Sequence[str], beside: Markup) -> Markup | None:
    """Folded. If it cannot share a message with `beside`, its middle is left out."""
    if len(words) < 2:
        return None
    room = _MESSAGE_UNITS - _units(plain_text(beside))
    for separator in (" → ", ", "):
        if _units(text := separator.join(words)) <= room:
            return folded(text)
    pairs = zip(words, reversed(words), strict=True)
    sizes = accumulate(_units(f"{first}, {final}, ") for first, final in pairs)
    kept = sum(size <= room for size in sizes)
    return folded(", ".join([*words[:kept], "…", *words[-kept:]])) if kept else None


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
