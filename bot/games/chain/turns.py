"""What follows an accepted word or a time-out: the bot's answer, and the next player's turn."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from bot.chat.table import Table
from bot.events import User
from bot.games.chain import boards, ending, remarks, vocabulary, wording
from bot.games.chain.history import Move
from bot.games.chain.offer import Offer
from bot.games.chain.state import BOT, Chain
from bot.locales.speaker import joined
from bot.store import team_records, words
from bot.store.names import shown_name
from bot.store.words import Grounds
from engines.chain.circle import Circle
from engines.chain.opponents import Opponent
from engines.chain.rules import Mode
from wordlists.talk import is_listed

News = list[Markup]
"""The lines of the coming message, which each step adds to."""


async def accept(
    table: Table,
    chain: Chain,
    offer: Offer,
    *,
    player: int,
    grounds: Grounds,
    news: Sequence[Markup] = (),
) -> Chain:
    news = list(news)
    teacher, pupil = User(player, table.name(player)), chain.opponent or Opponent.NORMAL
    source, points = chain.source, chain.rules.points(offer.word)
    learned = spread = False
    # A player may have had their data erased while their word waited for a vote.
    if player not in table.seating.erased and not _is_small_talk(table, chain, offer):
        learned, spread = vocabulary.learn(
            table, source, offer, grounds=grounds, teacher=teacher, pupil=pupil
        )
    move = Move(offer.word, BOT if chain.stuck else player, learned, trusted=grounds == "trust")
    if chain.stuck:
        news.append(remarks.spoken(table, chain, offer.word, offer.shown, teacher.name))
    else:
        who = None if table.private else f"{teacher.name}:"
        news.append(joined(" ", ["✅", who, offer.shown, f"+{points}"]))
    if learned:
        news.append(remarks.lesson(table, chain, offer.shown))
    if chain.vote and source.letters(chain.vote.word) != offer.word:
        news.append(table._("🗳 The vote on {word} is off.", word=chain.vote.word.upper()))
    table.stop_clock()
    # Only a new board takes away the buttons of a vote or a question.
    is_routine = len(news) == 1 and not (chain.vote or chain.doubt)
    chain = chain.before_word(player, spread=spread)
    chain = replace(chain, raced=chain.demands, moved_at=table.now)
    before, chain = len(chain.moves), _extended(table, chain, move, offer.shown)
    if circle := chain.circle:
        after = circle.after_word(chain.rules, points, table.random)
        return await pass_turn(table, chain, after, news)
    if chain.rules.mode is Mode.TEAM:
        chain = _hand_on(table, chain)
    elif move.player != BOT and not _is_used_up(chain):
        answered = await _bot_move(table, chain, pupil, news)
        chain = answered or replace(chain, lives=chain.lives - 1, stuck=True)
        if not answered and not chain.lives:
            return ending.finish(table, chain, news, table._("🏆 You win!"), chain.players)
    if _is_used_up(chain):
        return ending.used_up(table, chain, news)
    news += remarks.milestones(table, chain, before)
    boards.post(table, chain, news, quietly=is_routine and _goes_without_saying(chain))
    return chain


def _is_small_talk(table: Table, chain: Chain, offer: Offer) -> bool:
    """A plain THANKS may count as a move, but is no lesson."""
    return table.overheard and not chain.pack and is_listed(chain.code, offer.word)


def _goes_without_saying(chain: Chain) -> bool:
    """Whether a team needs no more than the last word's last letter, and has set no record."""
    is_plain = chain.rules.mode is Mode.TEAM and not chain.rules.twists
    is_record = bool(chain.record) and len(chain.moves) == chain.record + 1
    return is_plain and not is_record and chain.demands.starts == ((chain.last_word[-1],),)


async def time_out(table: Table, chain: Chain, circle: Circle, news: News) -> Chain:
    news.append(table._("⌛ Time’s up, {name}!", name=table.name(circle.up)))
    return await pass_turn(table, chain, circle.after_time_out(chain.rules, table.random), news)


async def pass_turn(
    table: Table, chain: Chain, circle: Circle, news: News, lead: str = ""
) -> Chain:
    """In a timed game, goes on with `circle` until it is a person's turn or one is left."""
    while True:
        earlier = len(chain.circle.out) if chain.circle else 0
        if len(circle.out) > earlier:
            circle = circle.ranked(earlier, chain.scores())
            names = joined(", ", (boards.name(table, chain, seat) for seat in circle.out[earlier:]))
            news.append(table._("🚪 Out: {names}", names=names))
        if chain.is_round and len(circle.seats) == 1 and not (chain.moves or chain.opponent):
            # Only a move earns night points, and the one who is left has had no turn yet.
            chain, circle = replace(chain, opponent=Opponent.NORMAL), circle.joined_by(BOT)
            news.append(table._("🤖 I’ll take a seat, so that the round goes on."))
        chain = replace(chain, circle=circle, doubt=None, vote=None, voted=False)
        if circle.over:
            return ending.last_one_standing(table, chain, news)
        if _is_used_up(chain):
            return ending.used_up(table, chain, news)
        if circle.up != BOT or not chain.opponent:
            table.start_clock(chain.rules.seconds(len(chain.moves)))
            boards.post(table, chain, news, lead)
            return chain
        if answered := await _bot_move(table, chain, chain.opponent, news):
            chain, points = answered, chain.rules.points(answered.last_word)
            circle = circle.after_word(chain.rules, points, table.random)
        else:
            circle = circle.after_time_out(chain.rules, table.random)


async def _bot_move(table: Table, chain: Chain, opponent: Opponent, news: News) -> Chain | None:
    seen, source, chat = vocabulary.position(table, chain), chain.source, table.place.chat
    word = await vocabulary.think(table, opponent, seen)
    if not word:
        news.append(joined(" ", [wording.FACES[opponent], table._("I have no word for that!")]))
        return None
    lesson = None
    if word in seen.fresh:
        table.write(words.played_back(chat, source.key, word))
        if chain.last_turn:
            chain = replace(chain, last_turn=replace(chain.last_turn, played_back=word))
    if word in seen.fresh or (word in seen.taught and not opponent.has(source, word)):
        lesson = words.find(table.db, chat, source.key, word)
    shown = (lesson and lesson.spelling) or source.shown(word)
    teacher = shown_name(lesson.name) if lesson else None
    news.append(remarks.spoken(table, chain, word, shown, teacher))
    if opponent is Opponent.NORMAL and chain.rules.runs_dry:
        news += remarks.running_low(table, seen)
    return _extended(table, chain, Move(word, BOT), shown)


def _extended(table: Table, chain: Chain, move: Move, shown: str) -> Chain:
    chain = chain.after(move, shown)
    demands = chain.rules.demands(chain.index, chain.moves.words, table.random, chain.aliases)
    return replace(
        chain, demands=demands, stuck=False, doubt=None, vote=None, hinted=(), puzzling={}
    )


def _is_used_up(chain: Chain) -> bool:
    """Whether a pack has no word left for the bot to say or to hint at."""
    return bool(chain.pack) and set(chain.spent).issuperset(chain.index.words)


def _hand_on(table: Table, chain: Chain) -> Chain:
    """In a team game. The record is kept as it grows, since a chain may never be stopped."""
    if chain.sets_team_record:
        table.write(team_records.reach(table.place.chat, chain.source.key, len(chain.moves)))
    if not chain.rules.chaos:
        return chain
    others = [player for player in chain.players if player != chain.last_player]
    return replace(chain, called=table.random.choice(others) if others else 0)
