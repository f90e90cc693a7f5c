"""The last message of a game, and everyone's result."""

from collections.abc import Collection, Sequence

from markupsafe import Markup

from bot.chat.table import Table
from bot.games.chain import boards, wording
from bot.games.chain.state import BOT, Chain
from bot.locales.speaker import joined, lines, paragraphs
from bot.store.results import Result
from engines.chain.circle import Circle
from engines.chain.rules import Mode
from wordlists.language import capitals

WIN_BONUS = 10
_PLACES_SHOWN = 10
_MEDALS = ("🥇", "🥈", "🥉")


def stop(table: Table, chain: Chain) -> Chain:
    _ = table._
    if chain.rules.mode is Mode.TEAM and len(chain.moves) > max(chain.record, 1):
        return finish(table, chain, [], _("🏆 A new record for this chat!"), chain.players)
    gave_up = chain.rules.mode is Mode.DUEL and chain.moves and not chain.stuck
    return finish(table, chain, [], _("🏁 I win this one!") if gave_up else _("🏁 Game over."))


def last_one_standing(table: Table, chain: Chain, news: Sequence[Markup]) -> Chain:
    winners = chain.circle.seats if chain.circle and chain.moves else ()
    if not winners:
        return finish(table, chain, news, table._("🏁 Game over."))
    if winners[0] == BOT:
        return finish(table, chain, news, table._("🏁 I win this one!"))
    verdict = table._("🏆 {name} wins!", name=table.mention(winners[0]))
    return finish(table, chain, news, verdict, winners)


def finish(
    table: Table,
    chain: Chain,
    news: Sequence[Markup],
    verdict: Markup,
    winners: Collection[int] = (),
) -> Chain:
    results = _results(chain, winners)
    text = paragraphs(
        lines(*news), verdict, _summary(table, chain), _standings(table, chain, results)
    )
    table.finish(text, results)
    return chain


def _results(chain: Chain, winners: Collection[int]) -> list[Result]:
    """Best first: in a timed game by who lasted longest, otherwise by points."""
    scores, proven = chain.scores(), chain.scores(trusted=False)
    ranking = sorted(chain.players, key=lambda player: -scores[player])
    if chain.circle:
        still_in = [player for player in ranking if player in chain.circle.seats]
        ranking = [*still_in, *(seat for seat in reversed(chain.circle.out) if seat != BOT)]
    # Stumping an apprentice takes three words.
    earned = chain.opponent is None or chain.opponent.lives == 1
    bonus = dict.fromkeys(winners, WIN_BONUS if earned else 0)
    return [
        Result(
            player,
            won=player in winners,
            points=scores[player] + bonus.get(player, 0),
            global_points=proven[player] + (bonus.get(player, 0) if proven[player] else 0),
            chain_length=len(chain.moves),
        )
        for player in (ranking if chain.moves else ())
    ]


def _summary(table: Table, chain: Chain) -> Markup | None:
    if not chain.moves:
        return None
    _ = table._
    longest = max(chain.moves, key=lambda move: len(move.word))
    learned = [move.word for move in chain.moves if move.learned]
    return lines(
        _("🔗 The chain: {length}", length=wording.word_count(_, len(chain.moves))),
        _(
            "📏 Longest: {word} ({name})",
            word=capitals(longest.word),
            name=boards.name(table, chain, longest.player),
        ),
        _("🧠 I learned: {words}", words=wording.word_list(learned)) if learned else None,
    )


def _standings(table: Table, chain: Chain, results: Sequence[Result]) -> Markup:
    """Where points decide the order, equal points share a place."""
    points = [result.points for result in results]
    rows = []
    for number, result in enumerate(results[:_PLACES_SHOWN]):
        place = points.index(result.points)
        if chain.circle:
            place = number + _outlasted_by_bot(chain.circle, result.user)
        mark = _MEDALS[place] if place < len(_MEDALS) else f"{place + 1}."
        rows.append(joined(" ", [mark if len(results) > 1 else "⭐", _points(table, result)]))
    return lines(*rows)


def _outlasted_by_bot(circle: Circle, player: int) -> bool:
    return player in circle.out and BOT in (*circle.out[circle.out.index(player) :], *circle.seats)


def _points(table: Table, result: Result) -> Markup:
    name = table.name(result.user)
    return table._.plural("{name}: {n} point", "{name}: {n} points", result.points, name=name)
