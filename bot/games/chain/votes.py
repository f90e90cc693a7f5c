"""The vote on a move that the dictionary lacks, and what it does to the turn's clock."""

from dataclasses import replace

from markupsafe import Markup

from bot.chat.scene import Refusal
from bot.chat.table import Table
from bot.games.chain import admission, boards, turns, wording
from bot.games.chain.offer import Offer
from bot.games.chain.state import Chain, Question
from bot.locales.speaker import joined
from bot.store import word_doubts

VOTE_SECONDS = 45
_LEAST_SECONDS = 5


def call(table: Table, chain: Chain, offer: Offer) -> Chain:
    _, player = table._, table.user.id
    if chain.vote or chain.voted:
        reason = (
            _("One vote at a time, please. Try a word that I know.")
            if chain.vote
            else _("This turn has had its vote. Try a word that I know.")
        )
        raise Refusal(joined(" ", [wording.unlisted(_, chain.source, offer.shown), reason]))
    left, timed = table.seconds_left(), chain.circle is not None
    pauses = timed and player not in chain.paused
    table.start_clock(VOTE_SECONDS if pauses or not timed else left)
    number = chain.questions + 1
    paused_at = max(left, _LEAST_SECONDS) if pauses else 0
    chain = replace(
        chain,
        questions=number,
        vote=Question(number, player, offer.shown, seconds_left=paused_at),
        doubt=None,
        voted=timed,
        paused=(*chain.paused, player) if pauses else chain.paused,
    )
    boards.post(table, chain)
    return chain


async def cast(table: Table, chain: Chain, vote: Question, *, agreed: bool) -> Chain:
    _, name, offer = table._, table.user.name, Offer.read(chain.source, vote.word)
    admission.require_other_voter(table, vote.player)
    if chain.circle and len(chain.players) > 1 and table.user.id not in chain.players:
        raise Refusal(_("Only those who have a seat in this game can vote."))
    if not agreed:
        key = chain.source.key
        table.write(*word_doubts.turn_down(table.chat.id, key, [offer.word], table.now))
        reason = _("👎 {name} turned down {words}.", name=name, words=offer.shown)
        return _drop(table, chain, vote, reason)
    if vote.seconds_left:
        chain = replace(chain, paused=tuple(one for one in chain.paused if one != vote.player))
    news = [_("👍 {name} vouches for {words}.", name=name, words=offer.shown)]
    return await turns.accept(table, chain, offer, player=vote.player, grounds="vote", news=news)


async def lapse(table: Table, chain: Chain, vote: Question) -> Chain:
    """A vote that ran on the turn's own clock takes the turn with it."""
    reason = table._("⌛ Nobody vouched for {words}.", words=vote.word.upper())
    if chain.circle and not vote.seconds_left:
        return await turns.time_out(table, chain, chain.circle, [reason])
    return _drop(table, chain, vote, reason)


def _drop(table: Table, chain: Chain, vote: Question, reason: Markup) -> Chain:
    """The turn goes on with the time that it has left."""
    left = vote.seconds_left or max(table.seconds_left(), 1)
    table.stop_clock()
    if chain.circle:
        table.start_clock(left)
    chain = replace(chain, vote=None)
    boards.post(table, chain, [reason])
    return chain
