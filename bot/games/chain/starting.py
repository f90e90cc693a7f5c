"""From a game's options to its first message: on its own, or as a round of a game night."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.chat.table import Table
from bot.games.chain import boards, ending, lobby, vocabulary
from bot.games.chain.state import Chain
from bot.store import team_records
from engines.chain.index import index_of
from engines.chain.opponents import Opponent
from engines.chain.rules import Mode, Rules
from wordlists.words import Pack, words_of

MOST_IN_A_TIMED_ROUND = 8
"""With more, a round of a few minutes could end before everyone has had a turn."""


@dataclass(frozen=True)
class Setup:
    code: str
    mode: Mode
    opponent: Opponent | None
    twists: frozenset[str]
    pack: Pack | None = None


async def start(table: Table, setup: Setup) -> Chain:
    chain = _new_chain(table, setup)
    if setup.mode.timed:
        table.seat()
        chain = replace(chain, lobby=(table.user.id,))
        if table.private:
            return await lobby.begin(table, chain)
        table.start_clock(lobby.SECONDS)
        return lobby.show(table, replace(chain, latest_start=table.now + lobby.LONGEST))
    if setup.mode is Mode.TEAM:
        record = team_records.length(table.db, table.chat.id, chain.source.key)
        chain = replace(chain, record=record)
    elif table.private:
        chain = replace(chain, record=ending.tally(table, table.user.id).longest_chain)
    boards.post(table, chain, lead=boards.opening(table, chain))
    return chain


async def start_round(table: Table, setup: Setup, players: Sequence[int]) -> Chain:
    if len(players) == 1:
        mode = setup.mode if setup.mode.timed else Mode.DUEL
        setup = replace(setup, mode=mode, opponent=lobby.usual_opponent(table))
    elif len(players) > MOST_IN_A_TIMED_ROUND:
        setup = replace(setup, mode=Mode.TEAM)
    chain = replace(_new_chain(table, setup), is_round=True)
    if setup.mode.timed:
        return await lobby.begin(table, replace(chain, lobby=tuple(players)))
    boards.post(table, chain, lead=boards.opening(table, chain))
    return chain


def _new_chain(table: Table, setup: Setup) -> Chain:
    source = words_of(setup.code, setup.pack)
    index = index_of(source)
    rules = Rules.drawn(setup.mode, setup.twists, index, table.random)
    rules = replace(rules, spares_letters=setup.pack is not None)
    return Chain(
        setup.code,
        rules,
        setup.opponent,
        pack=setup.pack,
        lives=setup.opponent.lives if setup.opponent else 0,
        recent=vocabulary.recent_words(table, source),
        demands=rules.demands(index, [], table.random),
    )
