"""A player who says "I give up", in any of the languages, is offered the way out."""

from bot.chat.scene import Refusal
from bot.chat.table import Table
from bot.games.chain import ending
from bot.games.chain.state import Chain

ACTION = "stop"

_PHRASES = """
i give up, give up, giving up, i give in, i quit, i surrender, i resign, i concede, you win
сдаюсь, я сдаюсь, сдаемся, сдаёмся, мы сдаемся, мы сдаёмся, все сдаюсь, всё сдаюсь, ладно сдаюсь
ich gebe auf, ich geb auf, ich gebs auf, ich gebe es auf, gebe auf, aufgeben, wir geben auf
ik geef op, ik geef het op, geef op, ik geef me over, opgeven, we geven het op, we geven op
feladom, én feladom, feladjuk, megadom magam, fel adom
"""
_LETTERS = {"".join(phrase.split()) for phrase in _PHRASES.strip().replace("\n", ",").split(",")}


def is_meant(chain: Chain, text: str) -> bool:
    """Not if it is also one of the bot's own words, and would do as the move: AUFGEBEN on A."""
    letters = "".join(filter(str.isalpha, text.lower()))
    return letters in _LETTERS and not (
        letters in chain.index
        and chain.demands.start
        and not chain.demands.breach(chain.language, letters)
    )


def offer_way_out(table: Table, chain: Chain) -> Refusal:
    """In a timed game for a group, that is to leave it to the others."""
    _, seats = table._, chain.circle.seats if chain.circle else chain.lobby or ()
    if table.user.id in seats and not table.private:
        leave = table.button(_("🚪 Leave"), "leave", lasting=True)
        return Refusal(_("Do you want to leave the game?"), [[leave]])
    stop = table.button(_("⏹ End the game"), ACTION, lasting=True)
    return Refusal(_("Shall we end the game? Or try a /hint."), [[stop]])


async def end_game(table: Table, chain: Chain) -> Chain:
    if table.user.id != table.seating.starter and not await table.is_admin():
        raise Refusal(table._("Only the player who started this game, or an admin, can end it."))
    return ending.stop(table, chain)
