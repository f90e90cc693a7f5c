"""What follows an accepted word or a time-out: the bot's answer, and the next player's turn."""

from dataclasses import replace

from markupsafe import Markup

from bot.chat.table import Table
from bot.events import User
from bot.games.chain import boards, ending, vocabulary, wording
from bot.games.chain.state import BOT, Chain, Move
from bot.locales.speaker import bold, joined
from bot.store import team_records, words
from bot.store.words import Grounds
from engines.chain.circle import Circle
from engines.chain.index import chain_index
from engines.chain.opponents import Opponent, Position, words_left
from engines.chain.rules import Mode
from wordlists.language import capitals
from wordlists.languages import LANGUAGES

News = list[Markup]
"""The lines of the coming message, which each step adds to."""

_RUNNING_LOW = 4


async def accept(
    table: Table, chain: Chain, player: int, word: str, grounds: Grounds, news: News
) -> Chain:
    teacher, pupil = User(player, table.name(player)), chain.opponent or Opponent.NORMAL
    learned = vocabulary.learn(table, chain.code, word, grounds, teacher, pupil)
    move = Move(word, BOT if chain.stuck else player, learned, trusted=grounds == "trust")
    if chain.stuck:
        news.append(_spoken(table, pupil, word, teacher.name))
    else:
        who = None if table.private else f"{teacher.name}:"
        news.append(joined(" ", ["✅", who, capitals(word), f"+{chain.rules.points(word)}"]))
    if learned:
        news.append(_lesson(table, chain, word))
    if chain.vote and chain.vote.word != word:
        news.append(table._("🗳 The vote on {word} is off.", word=capitals(chain.vote.word)))
    table.stop_clock()
    chain = _extended(table, replace(chain, raced=chain.demands, moved_at=table.now), move)
    if circle := chain.circle:
        after = circle.after_word(chain.rules, chain.rules.points(word), table.random)
        return await pass_turn(table, chain, after, news)
    if chain.rules.mode is Mode.TEAM:
        chain = _hand_on(table, chain, news)
    elif move.player != BOT:
        return await _answer(table, chain, pupil, news)
    boards.post(table, chain, news)
    return chain


async def pass_turn(
    table: Table, chain: Chain, circle: Circle, news: News, lead: str = ""
) -> Chain:
    """In a timed game, goes on with `circle` until it is a person's turn or one is left."""
    while True:
        news += _departures(table, chain, circle)
        chain = replace(chain, circle=circle, doubt=None, vote=None, voted=False)
        if circle.over:
            return ending.last_one_standing(table, chain, news)
        if circle.up != BOT or not chain.opponent:
            table.start_clock(chain.rules.seconds(len(chain.moves)))
            boards.post(table, chain, news, lead)
            return chain
        if answered := await _bot_move(table, chain, chain.opponent, news):
            chain = answered
            circle = circle.after_word(
                chain.rules, chain.rules.points(chain.moves[-1].word), table.random
            )
        else:
            circle = circle.after_time_out(chain.rules, table.random)


async def _answer(table: Table, chain: Chain, opponent: Opponent, news: News) -> Chain:
    if answered := await _bot_move(table, chain, opponent, news):
        boards.post(table, answered, news)
        return answered
    chain = replace(chain, lives=chain.lives - 1, stuck=True)
    if not chain.lives:
        return ending.finish(table, chain, news, table._("🏆 You win!"), chain.players)
    boards.post(table, chain, news)
    return chain


async def _bot_move(table: Table, chain: Chain, opponent: Opponent, news: News) -> Chain | None:
    seen = vocabulary.position(table, chain)
    word = await vocabulary.think(table, opponent, seen)
    if not word:
        news.append(joined(" ", [wording.FACES[opponent], table._("I have no word for that!")]))
        return None
    lesson = words.find(table.db, table.place.chat, chain.code, word)
    news.append(_spoken(table, opponent, word, lesson.name if lesson else None))
    if opponent is Opponent.NORMAL and not chain.circle:
        news += _running_low(table, seen)
    return _extended(table, chain, Move(word, BOT))


def _lesson(table: Table, chain: Chain, word: str) -> Markup:
    learned = table._("🧠 I’ve learned {words}!", words=capitals(word))
    if chain.opponent is not Opponent.APPRENTICE:
        return learned
    size = vocabulary.apprentice_size(table, chain.code) + 1
    return joined(" ", [learned, wording.size_of_vocabulary(table._, size)])


def _spoken(table: Table, opponent: Opponent, word: str, teacher: str | None) -> Markup:
    said = joined(" ", [wording.FACES[opponent], bold(capitals(word))])
    if teacher is None:
        return said
    credit = table._("{name} taught me that", name=teacher or table._("Someone"))
    return joined(" · ", [said, credit])


def _running_low(table: Table, seen: Position) -> News:
    """Shows a player that the effort is paying off."""
    left = words_left(seen) - 1
    if left > _RUNNING_LOW or not seen.demands.start or seen.rules.twists:
        return []
    start = wording.letters(LANGUAGES[seen.code], seen.demands.start)
    if not left:
        return [table._("😰 That was my last word with {start}.", start=start)]
    return [
        table._.plural(
            "😅 I have only {n} more word with {start}.",
            "😅 I have only {n} more words with {start}.",
            left,
            start=start,
        )
    ]


def _extended(table: Table, chain: Chain, move: Move) -> Chain:
    demands = chain.rules.demands(chain_index(chain.code), [*chain.words, move.word], table.random)
    moves = (*chain.moves, move)
    return replace(
        chain, moves=moves, demands=demands, stuck=False, doubt=None, vote=None, hinted=()
    )


def _hand_on(table: Table, chain: Chain, news: News) -> Chain:
    """In a team game. The record is kept as it grows, since a chain may never be stopped."""
    length = len(chain.moves)
    if length > chain.record:
        table.write(team_records.reach(table.place.chat, chain.code, length))
    if chain.record and length == chain.record + 1:
        news.append(table._("🏆 A new record for this chat!"))
    others = [player for player in chain.players if player != chain.last_player]
    return replace(chain, called=table.random.choice(others) if chain.rules.chaos and others else 0)


def _departures(table: Table, chain: Chain, after: Circle) -> News:
    leavers = after.out[len(chain.circle.out) :] if chain.circle else ()
    names = joined(", ", (boards.name(table, chain, seat) for seat in leavers))
    return [table._("🚪 Out: {names}", names=names)] if leavers else []
