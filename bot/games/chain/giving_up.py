"""A player who says "I give up", in any of the languages, is offered the way out."""

import re

from bot.chat.scene import Refusal
from bot.chat.table import Table
from bot.games.chain import ending
from bot.games.chain.state import Chain

ACTION = "stop"

_PHRASES = """
give up, giving up, gave up, give in, i quit, i surrender, i resign, i concede, you win, you won
сдаюсь, сдаемся, сдаёмся, сдался, сдалась, ты победил, ты выиграл, твоя взяла
gebe auf, geb auf, gebs auf, geben auf, aufgeben, du hast gewonnen
geef op, geven op, geef me over, opgeven, jij wint, je hebt gewonnen
feladom, fel adom, feladjuk, megadom magam, te nyertél
"""
_PADDING = """
i m im we re ok okay oh well fine alright just now then
я мы ок ну ой да все всё ладно короче
ich wir es s na gut ach dann jetzt
ik het t oke oké nou goed dan maar
én mi jó hát akkor inkább
"""
"""Words that may stand around a phrase or within it. Both lists are model-written."""
_WORD = re.compile(r"[^\W\d_]+")
_PHRASE_WORDS = [set(phrase.split()) for phrase in re.split(r"[,\n]", _PHRASES.strip())]
_PADDING_WORDS = set(_PADDING.split())


def is_meant(chain: Chain, text: str) -> bool:
    """Not if it is also one of the bot's own words, and would do as the move: AUFGEBEN on A."""
    if not any(_is_phrase(clause) for clause in re.split(r"[,.!;]", text.lower())):
        return False
    letters = chain.source.letters(text)
    is_move = letters in chain.index and chain.would_do(letters)
    return not (is_move and (chain.pack or chain.demands.start))


def _is_phrase(clause: str) -> bool:
    said = set(_WORD.findall(clause))
    return any(words <= said <= words | _PADDING_WORDS for words in _PHRASE_WORDS)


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
