"""What a player does in a running game: a word, an answer to a question, a vote, /hint, /undo."""

import math
from dataclasses import replace
from functools import partial
from itertools import accumulate

from markupsafe import Markup

from bot.chat import game_steps
from bot.chat.routes import Routes
from bot.chat.scene import NotAMove, NotAWord, Refusal, Scene
from bot.chat.table import Table
from bot.events import Note, User
from bot.games.chain import boards, judging, turns, vocabulary, wording
from bot.games.chain.judging import Heard, Offer, Outcome, Ruling
from bot.games.chain.state import HINT_PRICE, NAME, Chain, Question
from bot.locales.speaker import joined, lines
from bot.store import games
from engines.chain import opponents
from engines.chain.judge import Verdict
from engines.chain.rules import Mode

routes = Routes()

MOST_PLAYERS = 50
AGAIN_SECONDS = 15
"""In a game night's round, a player whom nobody has followed for this long may play again."""
VOTE_SECONDS = 45
SECONDS_AFTER_VOTE = 5
"""What a paused turn gets at least when it goes on."""
MOST_UNDOS = 3
"""For each player in a game, since every one shows an answer of the bot's and draws another."""


async def play(table: Table, chain: Chain, text: str) -> Chain:
    """Judges the text once, and then accepts it, asks about it, calls a vote or refuses it."""
    _, source, doubt = table._, chain.source, chain.turn.doubt
    if judging.gives_up(chain, text):
        raise _way_out(table, chain)
    await _recognise_writer(table, chain)
    player, guess = table.user.id, None
    offer = judging.read(table, source, judging.without_article(chain, text))
    if offer.verdict is Verdict.NOT_LETTERS and (meant := judging.in_other_layout(source, text)):
        offer = judging.read(table, source, meant)
        guess = _("Did you mean {word}?", word=offer.shown)
    if table.overheard and not judging.could_be_move(chain, offer, player, table.now):
        raise NotAWord("") if judging.is_plainly_a_place(chain, offer) else NotAMove("")
    # Typing a doubted word again is as good as the button.
    again = doubt is not None and (doubt.player, source.letters(doubt.word)) == (player, offer.word)
    ruling = judging.rule_on(
        table, source, offer, insisted=table.insisted or again, would_do=chain.would_do
    )
    if table.overheard and not again:
        _require_meant(table, chain, offer, ruling)
    if is_latecomer(table, chain):
        return seat_latecomer(table, chain)
    _require_turn(table, chain)
    if fault := _fault(table, chain, offer):
        raise Refusal(joined(" ", [guess, fault]))
    if guess:
        return _ask(table, chain, offer, guess, meant=offer.word)
    match ruling.outcome:
        case Outcome.ACCEPTED:
            return await turns.accept(table, chain, offer, player, ruling.grounds, [])
        case Outcome.NEEDS_VOTE:
            return _call_vote(table, chain, offer)
        case Outcome.DOUBTED:
            reason = wording.objection(_, source, offer, ruling)
            return _ask(table, chain, offer, reason, meant=ruling.meant)
    raise Refusal(wording.objection(_, source, offer, ruling))


def _require_meant(table: Table, chain: Chain, offer: Offer, ruling: Ruling) -> None:
    player = table.user.id
    heard = judging.hear(chain, offer, ruling, player, table.seating.names.values())
    if heard is Heard.TALK:
        raise NotAMove("")
    # Those who wait for their turn think aloud. Anyone else is told why their word did not count.
    waits = chain.circle and chain.circle.up != player and player > 0
    if heard is Heard.DOUBTFUL or (waits and not is_latecomer(table, chain)):
        raise NotAWord("")


def _require_turn(table: Table, chain: Chain) -> None:
    _, player = table._, table.user.id
    if chain.lobby:
        raise Refusal(_("The game hasn’t begun yet. /join it!"))
    if chain.rules.mode is Mode.TEAM and player == chain.moves.last_person:
        if not chain.is_round:
            raise Refusal(_("Nobody plays twice running. Let someone else go!"))
        if (wait := math.ceil(chain.turn.began + AGAIN_SECONDS - table.now)) > 0:
            raise Refusal(
                _.plural(
                    "Let someone else go! If nobody does, play again in {n} second.",
                    "Let someone else go! If nobody does, play again in {n} seconds.",
                    wait,
                )
            )
    up = chain.whose_turn(player, table.now)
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


def _fault(table: Table, chain: Chain, offer: Offer) -> Markup | None:
    _ = table._
    if offer.verdict in (Verdict.NOT_LETTERS, Verdict.BLOCKED, Verdict.TOO_LONG):  # Not quoted.
        return wording.explained(_, chain.source, offer.shown, offer.verdict)
    if chain.turn.stuck and chain.source.insults(offer.word):  # The apprentice would say it.
        return wording.explained(_, chain.source, offer.shown, Verdict.BLOCKED)
    fault = wording.broken_rule(_, chain, offer)
    if fault and judging.is_late(chain, offer, table.user.id, table.now):
        quicker = table.name(chain.moves.last_person)
        return _("Good one, but {name} was a moment quicker!", name=quicker)
    return fault


def _way_out(table: Table, chain: Chain) -> Refusal:
    """For "I give up". In a timed game for a group, the way out is to leave it to the others."""
    _ = table._
    if table.overheard and table.user.id not in (table.seating.starter, *chain.players):
        return NotAMove("")
    if table.user.id in chain.seated and not table.private:
        leave = table.button(_("🚪 Leave"), "leave", lasting=True, style="danger")
        return Refusal(_("Do you want to leave the game?"), [[leave]])
    stop = table.button(_("⏹ End the game"), "stop", lasting=True, style="danger")
    return Refusal(_("Shall we end the game? Or try a /hint."), [[stop]])


async def _recognise_writer(table: Table, chain: Chain) -> None:
    """An anonymous admin writes as the group. On an admin's turn, such a word is theirs."""
    chat, up = table.place.chat, chain.circle.up if chain.circle else 0
    if table.user.id != chat or chat in chain.players or up <= 0:
        return
    if up in table.seating.names and await table.administers(chat, up):
        table.seating.names.pop(chat, None)
        table.seating.active.discard(chat)
        table.user = User(up, table.name(up))
        table.seat()


def is_latecomer(table: Table, chain: Chain) -> bool:
    """Whether this is a game night's timed round, with room for a user who has had no seat."""
    is_new = table.user.id > 0 and table.user.id not in chain.players
    return chain.is_round and is_new and 0 < len(chain.seated) < MOST_PLAYERS


def seat_latecomer(table: Table, chain: Chain) -> Chain:
    table.seat()
    table.say(table._("You’re in! I’ll call you when it’s your turn."))
    return replace(chain, circle=chain.circle and chain.circle.joined_by(table.user.id))


def _ask(table: Table, chain: Chain, offer: Offer, reason: Markup, *, meant: str) -> Chain:
    _, number, labels = table._, _question_number(table), {}
    if meant:
        labels["meant"] = _("Yes, {word}", word=chain.source.shown(meant))
        if offer.word != meant:
            labels["insist"] = _("No, {word}", word=offer.shown)
    else:
        reason = joined(" ", [reason, _(wording.SEND_AGAIN)])
        labels["insist"] = _("Play {word} anyway", word=offer.shown)
    row = [table.button(label, f"{name}:{number}", lasting=True) for name, label in labels.items()]
    table.say(reason, [row])
    return chain.with_turn(doubt=Question(number, table.user.id, offer.shown, meant))


def _question_number(table: Table) -> int:
    """That of the message which led to it, so that an earlier question's buttons are stale."""
    return 0 if isinstance(table.event, Note) else table.event.message_id


async def answer_doubt(table: Table, chain: Chain, doubt: Question, *, insisted: bool) -> Chain:
    # Any admin may answer a question that was put to the group's name.
    if doubt.player == table.place.chat and await table.is_admin():
        table.user = User(doubt.player, table.name(doubt.player))
    if table.user.id != doubt.player:
        raise Refusal(table._("That question is for {name}.", name=table.name(doubt.player)))
    return await play(table, chain, doubt.word if insisted else doubt.meant)


def _call_vote(table: Table, chain: Chain, offer: Offer) -> Chain:
    """A timed turn has one vote, which pauses its clock unless this player has lost one before."""
    _, player, left = table._, table.user.id, table.seconds_left()
    if chain.turn.vote or chain.turn.voted:
        reason = (
            _("One vote at a time, please. Try a word that I know.")
            if chain.turn.vote
            else _("This turn has had its vote. Try a word that I know.")
        )
        unlisted = wording.explained(_, chain.source, offer.shown, Verdict.UNKNOWN)
        raise Refusal(joined(" ", [unlisted, reason]))
    timed, paused_at = chain.circle is not None, 0.0
    if timed and player not in chain.aids.pauses:
        paused_at = max(left, SECONDS_AFTER_VOTE)
        chain = chain.with_aids(pauses=(*chain.aids.pauses, player))
    table.start_clock(left if timed and not paused_at else VOTE_SECONDS)
    vote = Question(_question_number(table), player, offer.shown, seconds_left=paused_at)
    chain = chain.with_turn(vote=vote, doubt=None, voted=timed)
    boards.post(table, chain)
    return chain


async def close_vote(table: Table, chain: Chain, vote: Question, answer: str | None) -> Chain:
    """On a button's `answer`, or on None when the time is up."""
    if answer and chain.circle and len(chain.players) > 1 and table.user.id not in chain.players:
        raise Refusal(table._("Only those who have a seat in this game can vote."))
    accepted, report = vocabulary.decide_vote(table, chain.source, vote.player, [vote.word], answer)
    news = [report] if report else []
    for offer, grounds in accepted.items():
        if vote.seconds_left:
            pauses = tuple(one for one in chain.aids.pauses if one != vote.player)
            chain = chain.with_aids(pauses=pauses)
        return await turns.accept(table, chain, offer, vote.player, grounds, news)
    if chain.circle and not answer and not vote.seconds_left:  # It ran on the turn's own clock.
        return await turns.time_out(table, chain, chain.circle, news)
    left = vote.seconds_left or max(table.seconds_left(), 1)
    table.stop_clock()
    if chain.circle:
        table.start_clock(left)
    chain = chain.with_turn(vote=None)
    boards.post(table, chain, news)
    return chain


def sell_hint(table: Table, chain: Chain) -> Chain:
    """The start of a word that would do. Of someone's own pack, one with a note if there is one."""
    _require_turn(table, chain)
    source, spent = chain.source, {*chain.spent, *chain.turn.hinted}
    bare = {word for word in source.chain if not source.note(word)} if source.is_closed else set()
    pick = partial(opponents.hint, source, chain.demands, random=table.random)
    if not (word := pick(spent | bare) or pick(spent)):
        raise Refusal(table._("I can’t think of one myself. /stop ends the game."))
    given = min(len(word) - 1, max(len(word) // 2 + 1, len("".join(chain.demands.start)) + 1))
    offer = table._.plural(
        "💡 How about {start}? That costs {n} point.",
        "💡 How about {start}? That costs {n} points.",
        HINT_PRICE,
        start=Markup("<code>{}</code>").format(_begun(source.shown(word), given)),
    )
    table.seat()
    table.say(lines(offer, wording.note(chain, word)))
    chain = chain.with_aids(hints=(*chain.aids.hints, table.user.id))
    return chain.with_turn(hinted=(*chain.turn.hinted, word))


def _begun(shown: str, given: int) -> str:
    """With a dot for each letter after the first `given`. Spaces and hyphens stay."""
    counts = accumulate(map(str.isalpha, shown), initial=0)
    signs = zip(shown, counts, strict=False)
    return "".join("·" if sign.isalpha() and before >= given else sign for sign, before in signs)


@routes.command("undo")
async def undo(scene: Scene, _text: str) -> None:
    live = games.live(scene.db, scene.place)
    if not live or live[0].game != NAME:
        raise Refusal(scene._("/undo takes back your last word in a word chain, and none is on."))
    await game_steps.play(scene, live[0], _take_back)


async def _take_back(table: Table, chain: Chain) -> Chain:
    _, player, vote, last = table._, table.user.id, chain.turn.vote, chain.undo
    if chain.rules.mode.timed:
        raise Refusal(_("In a timed game, a word cannot be taken back."))
    if vote and vote.player == player:
        table.stop_clock()
        news = _(wording.VOTE_IS_OFF, word=vote.word)
        chain = chain.with_turn(vote=None)
    elif vote or not last or last.player != player:
        raise Refusal(_("You can take back only your own word, while it is the last one played."))
    elif chain.aids.undos.count(player) >= MOST_UNDOS:
        raise Refusal(_("You have no more take-backs in this game."))
    else:
        word = chain.shown(chain.words[last.length])
        news = _("↩️ {name} took back {word}.", name=table.user.name, word=word)
        vocabulary.take_back(table, chain, last)
        chain = chain.taken_back(last)
    boards.post(table, chain, [news])
    return chain
