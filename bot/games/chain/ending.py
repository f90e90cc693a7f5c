"""The last message of a game, and everyone's result."""

from collections.abc import Collection, Sequence

from markupsafe import Markup

from bot.chat.table import Table
from bot.games.chain import boards, wording
from bot.games.chain.state import BOT, HINT_PRICE, NAME, Chain
from bot.games.chain.whole_chain import whole_chain
from bot.locales.speaker import joined, lines, paragraphs
from bot.store import results
from bot.store.results import Result, Tally, tallies
from engines.chain.circle import Circle
from engines.chain.opponents import Opponent
from engines.chain.rules import Mode

WIN_BONUS = 10
MOVES_FOR_GLOBAL_POINTS = 5
_PLACES_SHOWN = 10
_MEDALS = ("🥇", "🥈", "🥉")


def stop(table: Table, chain: Chain) -> Chain:
    """Stopping concedes to the master, which plays to win. Other casual games are drawn."""
    _ = table._
    if chain.is_round:
        verdict = _("🏁 That’s the round. Well played!") if chain.moves else _("🏁 Game over.")
        return finish(table, chain, [], verdict)
    if chain.rules.mode.timed or not chain.moves:
        return finish(table, chain, [], _("🏁 Game over."))
    if chain.opponent is Opponent.MASTER:
        return finish(table, chain, [], _("🏁 I win this one!"))
    if chain.rules.mode is Mode.TEAM and len(chain.moves) > max(chain.record, 1):
        return finish(table, chain, [], _("🏆 A new record for this chat!"), chain.players)
    finish(table, chain, [], _("🏁 Well played, and thanks for the game!"))
    for player in chain.players:
        if player not in table.seating.erased:
            table.write(results.add_draw(player, NAME, tally(table, player).streak))
    return chain


def last_one_standing(table: Table, chain: Chain, news: Sequence[Markup]) -> Chain:
    winners = chain.circle.seats if chain.circle else ()
    if not winners:
        return finish(table, chain, news, table._("🏁 Game over."))
    if winners[0] == BOT:
        return finish(table, chain, news, table._("🏁 I win this one!"))
    if chain.is_round and winners[0] not in chain.moves.players:  # Outlasting is not playing.
        return finish(table, chain, news, table._("🏁 Game over."))
    verdict = table._("🏆 {name} wins!", name=boards.addressed(table, winners[0]))
    return finish(table, chain, news, verdict, winners)


def used_up(table: Table, chain: Chain, news: Sequence[Markup]) -> Chain:
    """Everyone wins; in a timed game, the best of those who are still in."""
    winners, scores = chain.players, chain.scores()
    if chain.circle:
        best = max(scores[seat] for seat in chain.circle.seats)
        winners = [seat for seat in chain.circle.seats if scores[seat] == best]
    return finish(table, chain, news, table._("🏆 We have played every word there is!"), winners)


def finish(
    table: Table,
    chain: Chain,
    news: Sequence[Markup],
    verdict: Markup,
    winners: Collection[int] = (),
) -> Chain:
    results = _results(chain, winners) if chain.moves or winners else []
    summary = paragraphs(lines(*news), verdict, _summary(table, chain))
    standings = _standings(table, chain, results)
    words = whole_chain(chain, beside=paragraphs(summary, standings))
    table.finish(paragraphs(summary, words, standings), results)
    return chain


def tally(table: Table, player: int) -> Tally:
    """The player's word chains before this one."""
    return tallies(table.db, player).get(NAME, Tally())


def _results(chain: Chain, winners: Collection[int]) -> list[Result]:
    """Best first: in a timed game of its own by who lasted longest, otherwise by points."""
    scores, proven = chain.scores(), chain.scores(trusted=False)
    ranking = sorted(chain.players, key=lambda player: -scores[player])
    if chain.circle and not chain.is_round:
        still_in = [player for player in ranking if player in chain.circle.seats]
        ranking = [*still_in, *(seat for seat in reversed(chain.circle.out) if seat != BOT)]
    results = []
    for player in ranking:
        bonus = _bonus(chain) if player in winners else 0
        counts = proven[player] and chain.moves.players.count(player) >= MOVES_FOR_GLOBAL_POINTS
        results.append(
            Result(
                player,
                won=player in winners,
                points=scores[player] + bonus,
                global_points=proven[player] + bonus if counts else 0,
                chain_length=len(chain.moves),
            )
        )
    return sorted(results, key=lambda result: -result.points) if chain.is_round else results


def _bonus(chain: Chain) -> int:
    """Stumping an apprentice takes three words, and earns nothing."""
    return 0 if chain.opponent is Opponent.APPRENTICE else WIN_BONUS


def _summary(table: Table, chain: Chain) -> Markup | None:
    if not chain.moves:
        return None
    _ = table._
    longest = max(chain.moves, key=lambda move: len(move.word))
    learned = [chain.shown(move.word) for move in chain.moves if move.learned]
    return lines(
        _("🔗 The chain: {length}", length=wording.word_count(_, len(chain.moves))),
        _personal_bests(table, chain),
        _(
            "📏 Longest: {word} ({name})",
            word=chain.shown(longest.word),
            name=boards.name(table, chain, longest.player),
        ),
        _("🧠 I learned: {words}", words=wording.word_list(learned)) if learned else None,
    )


def _personal_bests(table: Table, chain: Chain) -> Markup | None:
    if chain.rules.mode is not Mode.DUEL or chain.is_round:
        return None
    _ = table._
    bests = {player: tally(table, player).longest_chain for player in chain.players}
    names = [table.name(player) for player, best in bests.items() if len(chain.moves) > best]
    if not table.private:
        shown = joined(", ", names[:_PLACES_SHOWN])
        return _("🌟 A personal best for {names}!", names=shown) if names else None
    if names:
        return _("🌟 A new personal best!")
    return _("🌟 Your personal best: {length}", length=wording.word_count(_, max(bests.values())))


def _standings(table: Table, chain: Chain, results: Sequence[Result]) -> Markup:
    """Where points decide the order, equal points share a place."""
    points, for_words = [result.points for result in results], chain.word_points()
    rows = []
    for number, result in enumerate(results[:_PLACES_SHOWN]):
        place = points.index(result.points)
        if chain.circle and not chain.is_round:
            place = number + _outlasted_by_bot(chain.circle, result.user)
        mark = _MEDALS[place] if place < len(_MEDALS) else f"{place + 1}."
        name = table.name(result.user)
        total = table._.plural("{name}: {n} point", "{name}: {n} points", result.points, name=name)
        parts = _parts(table, chain, result, for_words[result.user])
        rows.append(joined(" ", [mark if len(results) > 1 else "⭐", total, parts]))
    return lines(*rows)


def _outlasted_by_bot(circle: Circle, player: int) -> bool:
    return player in circle.out and BOT in (*circle.out[circle.out.index(player) :], *circle.seats)


def _parts(table: Table, chain: Chain, result: Result, for_words: int) -> Markup | None:
    """What the points are made of, where it is more than the words."""
    _, bonus = table._, _bonus(chain) if result.won else 0
    price = min(chain.hints.count(result.user) * HINT_PRICE, for_words)
    if not bonus and not price:
        return None
    for_record = chain.sets_team_record
    reward = _("record +{n}", n=bonus) if for_record else _("win +{n}", n=bonus)
    parts = [
        _("words {n}", n=for_words),
        _("hints −{n}", n=price) if price else None,
        reward if bonus else None,
    ]
    return Markup("({})").format(joined(", ", parts))
