"""What follows an accepted word or a time-out: the bot's answer, the next turn, or the end."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from markupsafe import Markup

from bot.chat.table import Table
from bot.events import User
from bot.games.chain import boards, view, vocabulary, wording
from bot.games.chain.judging import Offer
from bot.games.chain.state import BOT, NAME, Chain, Move, Undo
from bot.games.chain.vocabulary import Learning
from bot.locales.speaker import joined, lines, paragraphs
from bot.store import results, words
from bot.store.names import shown_name
from bot.store.results import Result
from bot.store.words import Grounds
from engines.chain.opponents import Opponent, reply, words_left
from engines.chain.rules import Circle, Mode
from wordlists.talk import is_listed

SHORTEST_PAID_RECORD = 10
"""In words. A team's shorter record is announced, but is no win."""

News = list[Markup]
"""The lines of the coming message, which each step adds to."""


async def accept(
    table: Table, chain: Chain, offer: Offer, player: int, grounds: Grounds, news: News
) -> Chain:
    """Plays a word that has been judged, and goes on until a person is asked for the next."""
    learning = _learn(table, chain, offer, player, grounds)
    news += _announce(table, chain, offer, player, learning)
    # Only a new board takes away the buttons of a vote or a question.
    is_routine = len(news) == 1 and not (chain.turn.vote or chain.turn.doubt)
    mover = BOT if chain.turn.stuck else player
    move = Move(offer.word, mover, learning.is_new, trusted=grounds == "trust")
    undo = Undo(player, len(chain.moves), chain.turn, learning.spread)
    chain = chain.after_person(move, offer.shown, table.now, table.random, undo)
    table.stop_clock()
    if chain.circle:
        circle = chain.circle.after_word(chain.rules, chain.rules.points(move.word), table.random)
        return await pass_turn(table, chain, circle, news)
    if chain.sets_team_record:  # It is kept as it grows, since a chain may never be stopped.
        table.write(words.reach_team_record(table.chat.id, chain.source.key, len(chain.moves)))
    if chain.opponent and mover != BOT and not chain.is_used_up:
        answered = await _bot_move(table, chain, chain.opponent, news)
        chain = answered or chain.with_turn(lives=chain.turn.lives - 1, stuck=True)
        if not answered and not chain.turn.lives:
            return finish(table, chain, news, table._("🏆 You win!"), chain.players)
    if chain.is_used_up:
        return finish(table, chain, news, table._(wording.USED_UP), chain.players)
    news += wording.milestones(table._, chain, undo.length)
    boards.post(table, chain, news, quietly=is_routine and _goes_without_saying(chain))
    return chain


def _learn(table: Table, chain: Chain, offer: Offer, player: int, grounds: Grounds) -> Learning:
    """THANKS may count as a move, but is no lesson. Nor is the word of an erased player."""
    is_talk = not chain.pack and offer.grounds and is_listed(chain.code, offer.word)
    if player in table.seating.erased or (is_talk and not table.private):
        return Learning()
    teacher, pupil = User(player, table.name(player)), chain.opponent or Opponent.NORMAL
    return vocabulary.learn(
        table, chain.source, offer, grounds=grounds, teacher=teacher, pupil=pupil
    )


def _announce(table: Table, chain: Chain, offer: Offer, player: int, learning: Learning) -> News:
    _, source, name, vote = table._, chain.source, table.name(player), chain.turn.vote
    if chain.turn.stuck:
        news = [wording.spoken(_, chain, offer.word, offer.shown, name)]
    else:
        points, where = chain.rules.points(offer.word), wording.whereabouts(source, offer.word)
        accepted = joined(
            " ", ["✅", None if table.private else f"{name}:", offer.shown, f"+{points}"]
        )
        news = [joined(" · ", [accepted, where])]
    if learning.is_new:
        size = None
        if chain.opponent is Opponent.APPRENTICE:
            size = wording.size_of_vocabulary(_, vocabulary.apprentice_size(table, source) + 1)
        news.append(joined(" ", [_(wording.LEARNED, words=offer.shown), size]))
    if vote and source.letters(vote.word) != offer.word:
        news.append(_(wording.VOTE_IS_OFF, word=vote.word))
    return news


def _goes_without_saying(chain: Chain) -> bool:
    """Whether a team needs no more than the last word's last letter, and there is no news."""
    is_plain = chain.rules.mode is Mode.TEAM and not chain.rules.twists
    is_record = bool(chain.record) and len(chain.moves) == chain.record + 1
    # After a little-known place, or a short form such as NYC, players need the next letter named.
    is_unusual = bool(chain.pack) and chain.last_word not in chain.index
    return (
        is_plain
        and not (is_record or is_unusual)
        and chain.demands.starts == ((chain.last_word[-1],),)
    )


async def _bot_move(table: Table, chain: Chain, opponent: Opponent, news: News) -> Chain | None:
    """None if the bot is stuck."""
    _, source, seen = table._, chain.source, vocabulary.position(table, chain)
    if opponent is Opponent.MASTER:
        word = await table.world.worker.run(reply, opponent, seen, Random(table.random.random()))
    else:
        word = reply(opponent, seen, table.random)
    if not word:
        news.append(joined(" ", [wording.FACES[opponent], _("I have no word for that!")]))
        return None
    lesson = None
    if word in seen.fresh or (word in seen.taught and not opponent.has(source, word)):
        lesson = words.find(table.db, table.chat.id, source.key, word)
    shown = (lesson and lesson.spelling) or source.shown(word)
    news.append(wording.spoken(_, chain, word, shown, shown_name(lesson.name) if lesson else None))
    if opponent is Opponent.NORMAL and chain.rules.runs_dry:
        news += wording.running_low(_, chain, words_left(seen) - 1)
    if word in seen.fresh:
        table.write(words.set_fresh(table.chat.id, source.key, word, ""))
        chain = replace(chain, undo=chain.undo and replace(chain.undo, played_back=word))
    return chain.after(Move(word, BOT), shown, table.random)


async def time_out(table: Table, chain: Chain, circle: Circle, news: News) -> Chain:
    news.append(table._("⌛ Time’s up, {name}!", name=table.name(circle.up)))
    return await pass_turn(table, chain, circle.after_time_out(chain.rules, table.random), news)


async def pass_turn(
    table: Table, chain: Chain, circle: Circle, news: News, lead: str = ""
) -> Chain:
    """In a timed game, goes on with `circle` until it is a person's turn or one is left."""
    _ = table._
    while True:
        earlier = len(chain.circle.out) if chain.circle else 0
        if len(circle.out) > earlier:
            circle = circle.ranked(earlier, chain.scores())
            names = joined(", ", (boards.name(table, chain, seat) for seat in circle.out[earlier:]))
            news.append(_(wording.OUT, names=names))
        if chain.is_round and len(circle.seats) == 1 and not (chain.moves or chain.opponent):
            # Only a move earns night points, and the one who is left has had no turn yet.
            chain, circle = replace(chain, opponent=Opponent.NORMAL), circle.joined_by(BOT)
            news.append(_("🤖 I’ll take a seat, so that the round goes on."))
        chain = replace(chain, circle=circle).with_turn(doubt=None, vote=None, voted=False)
        if circle.over:
            return _last_one_standing(table, chain, circle, news)
        if chain.is_used_up:
            scores = chain.scores()
            best = max(scores[seat] for seat in circle.seats)
            winners = [seat for seat in circle.seats if scores[seat] == best]
            return finish(table, chain, news, _(wording.USED_UP), winners)
        if circle.up != BOT or not chain.opponent:
            table.start_clock(chain.rules.seconds(len(chain.moves)))
            boards.post(table, chain, news, lead)
            return chain
        if answered := await _bot_move(table, chain, chain.opponent, news):
            chain, points = answered, chain.rules.points(answered.last_word)
            circle = circle.after_word(chain.rules, points, table.random)
        else:
            circle = circle.after_time_out(chain.rules, table.random)


def _last_one_standing(table: Table, chain: Chain, circle: Circle, news: News) -> Chain:
    """To outlast the others without playing a word is no win."""
    if not circle.seats or circle.up not in chain.moves.movers:
        return finish(table, chain, news, table._(wording.GAME_OVER))
    if circle.up == BOT:
        return finish(table, chain, news, table._(wording.BOT_WINS))
    verdict = table._("🏆 {name} wins!", name=boards.addressed(table, circle.up))
    return finish(table, chain, news, verdict, circle.seats)


def stop(table: Table, chain: Chain) -> Chain:
    """Stopping concedes to the master, which plays to win. Other casual games are drawn."""
    _ = table._
    if chain.is_round:
        return finish(table, chain, [], _(wording.ROUND_OVER if chain.moves else wording.NO_WORDS))
    if chain.rules.mode.timed or not chain.moves:
        return finish(table, chain, [], _(wording.GAME_OVER))
    if chain.opponent is Opponent.MASTER:
        return finish(table, chain, [], _(wording.BOT_WINS))
    is_record = chain.sets_team_record and len(chain.moves) > 1
    if is_record and len(chain.moves) >= SHORTEST_PAID_RECORD:
        return finish(table, chain, [], _(wording.TEAM_RECORD), chain.players)
    finish(table, chain, [], _(wording.TEAM_RECORD if is_record else wording.DRAWN))
    for player in set(chain.players) - table.seating.erased:
        table.write(results.add_draw(player, NAME, boards.tally(table, player).streak))
    return chain


def finish(
    table: Table,
    chain: Chain,
    news: Sequence[Markup],
    verdict: Markup,
    winners: Collection[int] = (),
) -> Chain:
    lead, length = paragraphs(lines(*news), verdict), len(chain.moves)
    standings = view.standings(chain, winners) if length else []
    scores = [
        Result(one.player, one.won, one.points, one.global_points, chain_length=length)
        for one in standings
    ]
    table.finish(boards.last(table, chain, standings, lead) if length else lead, scores)
    return chain
