"""A player's word, from the keyboard to its acceptance: the turn, the rules and doubts."""

import math
from dataclasses import replace

from markupsafe import Markup

from bot.chat.group_talk import PUZZLED
from bot.chat.scene import NotAWord, Refusal
from bot.chat.table import Table
from bot.games.chain import (
    admission,
    anonymous,
    giving_up,
    lobby,
    turns,
    vocabulary,
    votes,
    wording,
)
from bot.games.chain.admission import Accepted, Doubted, NeedsVote
from bot.games.chain.offer import Offer, in_other_layout
from bot.games.chain.state import Chain, Question
from bot.locales.speaker import joined
from engines.chain.demands import Breach
from engines.chain.judge import Verdict
from engines.chain.rules import Mode

RACE_SECONDS = 20
"""For this long after a move, a word for the link before it is late and not wrong."""
CALL_SECONDS = 60
"""A team game has no clock, so it waits only this long for the player whom `chaos` picked."""
AGAIN_SECONDS = 15
"""In a game night's round, a player whom nobody has followed for this long may play again."""


def fits(table: Table, chain: Chain, text: str) -> bool:
    source = chain.source
    if giving_up.is_meant(chain, text):
        return table.user.id in (table.seating.starter, *chain.players)
    if chain.lobby is not None:
        return False
    if chain.circle and chain.circle.up != table.user.id and not anonymous.may_be_up(table, chain):
        needs_answer = table.user.id < 0 or lobby.is_latecomer(table, chain)
        return needs_answer and _is_known_link(table, chain, text)
    offer = Offer.read(source, text)
    if offer.verdict is Verdict.NOT_LETTERS:
        meant = in_other_layout(source, text) if chain.demands.start else None
        return bool(meant and _links(chain, meant))
    if offer.verdict is Verdict.TOO_SHORT:
        return False
    if vocabulary.standing(table, source, offer):
        return _links(chain, offer.word) or _is_late(table, chain, offer)
    may_be_new = not source.is_closed and not admission.is_talk(source, offer)
    return may_be_new and bool(chain.demands.start) and _links(chain, offer.word)


def takes_phrase(chain: Chain, text: str) -> bool:
    """Whatever its letter, since in a backlog earlier moves have yet to change the link."""
    return bool(chain.pack) and chain.source.is_entry(chain.source.letters(text))


async def play(table: Table, chain: Chain, text: str, *, insisted: bool = False) -> Chain:
    if giving_up.is_meant(chain, text):
        raise giving_up.offer_way_out(table, chain)
    await anonymous.recognise_writer(table, chain)
    if lobby.is_latecomer(table, chain):
        return await lobby.join(table, chain)
    require_turn(table, chain)
    source, player = chain.source, table.user.id
    offer = Offer.read(source, text)
    if offer.verdict is Verdict.NOT_LETTERS and (meant := in_other_layout(source, text)):
        return _ask_about_layout(table, chain, Offer.read(source, meant))
    if reason := _fault(table, chain, offer):
        raise (Refusal if vocabulary.standing(table, source, offer) else NotAWord)(reason)
    # Typing a doubted word again is as good as the button.
    insisted |= chain.puzzling.get(player) == offer.word
    if chain.doubt and chain.doubt.player == player:
        insisted |= source.letters(chain.doubt.word) == offer.word
    match admission.admit(table, source, offer, insisted=insisted, would_do=chain.would_do):
        case Accepted(grounds):
            return await turns.accept(table, chain, offer, player=player, grounds=grounds)
        case Doubted(is_nonsense=True) if table.overheard:
            # Raising NotAWord would undo this note too, and nobody could insist.
            table.react(PUZZLED)
            return replace(chain, puzzling=chain.puzzling | {player: offer.word})
        case Doubted() as doubt:
            return _ask(table, chain, offer, doubt)
        case NeedsVote():
            return votes.call(table, chain, offer)


async def settle_doubt(table: Table, chain: Chain, doubt: Question, *, insisted: bool) -> Chain:
    await anonymous.recognise_presser(table, doubt.player)
    if table.user.id != doubt.player:
        raise Refusal(table._("That question is for {name}.", name=table.name(doubt.player)))
    return await play(table, chain, doubt.word if insisted else doubt.meant, insisted=insisted)


def require_turn(table: Table, chain: Chain) -> None:
    _, player = table._, table.user.id
    if chain.lobby is not None:
        raise Refusal(_("The game hasn’t begun yet. /join it!"))
    if chain.rules.mode is Mode.TEAM and player == chain.last_player:
        _require_long_silence(table, chain)
    up = chain.circle.up if chain.circle else player
    if chain.called and player in chain.players and table.now - chain.moved_at < CALL_SECONDS:
        up = chain.called
    if player < 0 < up:
        raise Refusal(
            _(
                "It’s {name}’s turn. If that’s you, write under your own name: I can’t tell who "
                "is behind a group or a channel.",
                name=table.name(up),
            )
        )
    if player != up:
        raise Refusal(_("Wait a moment: {name} is next.", name=table.name(up)))


def _require_long_silence(table: Table, chain: Chain) -> None:
    _, wait = table._, math.ceil(chain.moved_at + AGAIN_SECONDS - table.now)
    if not chain.is_round:
        raise Refusal(_("Nobody plays twice running. Let someone else go!"))
    if wait > 0:
        raise Refusal(
            _.plural(
                "Let someone else go! If nobody does, play again in {n} second.",
                "Let someone else go! If nobody does, play again in {n} seconds.",
                wait,
            )
        )


def _is_known_link(table: Table, chain: Chain, text: str) -> bool:
    offer = Offer.read(chain.source, text)
    return bool(vocabulary.standing(table, chain.source, offer)) and _links(chain, offer.word)


def _links(chain: Chain, word: str) -> bool:
    return chain.demands.breach(chain.language, word) is not Breach.WRONG_START


def _fault(table: Table, chain: Chain, offer: Offer) -> Markup | None:
    """The rule of this game that the word breaks."""
    _ = table._
    if offer.verdict in (Verdict.NOT_LETTERS, Verdict.BLOCKED, Verdict.TOO_LONG):  # Not quoted.
        return wording.explained(_, chain.source, offer.shown, offer.verdict)
    fault = wording.repeated(_, chain, offer) or wording.breached(_, chain, offer)
    if fault and _is_late(table, chain, offer):
        return _("Good one, but {name} was a moment quicker!", name=table.name(chain.last_player))
    return fault


def _is_late(table: Table, chain: Chain, offer: Offer) -> bool:
    """Whether the word would have done, had another player not just answered that link."""
    return (
        chain.raced is not None
        and not chain.circle
        and table.user.id != chain.last_player
        and table.now - chain.moved_at <= RACE_SECONDS
        and bool(chain.raced.start)
        and not chain.raced.breach(chain.language, offer.word)
        and vocabulary.standing(table, chain.source, offer) is not None
    )


def _ask_about_layout(table: Table, chain: Chain, meant: Offer) -> Chain:
    guess = table._("Did you mean {word}?", word=meant.shown)
    if reason := _fault(table, chain, meant):
        raise Refusal(joined(" ", [guess, reason]))
    return _ask(table, chain, meant, Doubted(guess, meant.word))


def _ask(table: Table, chain: Chain, offer: Offer, doubt: Doubted) -> Chain:
    _, number, text = table._, chain.questions + 1, doubt.reason
    labels = {}
    if not doubt.meant:
        text = joined(" ", [text, _("If you’re sure, send it again.")])
        labels["insist"] = _("Play {word} anyway", word=offer.shown)
    else:
        labels["meant"] = _("Yes, {word}", word=chain.source.shown(doubt.meant))
        if offer.word != doubt.meant:
            labels["insist"] = _("No, {word}", word=offer.shown)
    row = [table.button(label, f"{name}:{number}", lasting=True) for name, label in labels.items()]
    table.say(text, [row])
    question = Question(number, table.user.id, offer.shown, doubt.meant)
    return replace(chain, questions=number, doubt=question)
