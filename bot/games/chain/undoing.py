"""/undo: takes back a player's own last word, with all that followed from it."""

from dataclasses import replace

from bot.chat.game_steps import play
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.games.chain import boards
from bot.games.chain.history import Move
from bot.games.chain.state import NAME, Chain, LastTurn
from bot.locales.speaker import N_
from bot.store import games, shared_words, team_records, words
from engines.chain.judge import Verdict, look_up_in
from engines.chain.opponents import Opponent

routes = Routes()

MOST_UNDOS = 3
"""For each player in a game, since every one shows an answer of the bot's and draws another."""


@routes.command("undo", N_("Take back your last word in a word chain"), in_menu=False)
async def undo(scene: Scene, _text: str) -> None:
    live = games.live(scene.db, scene.place)
    if not live or live[0].game != NAME:
        raise Refusal(scene._("/undo takes back your last word in a word chain, and none is on."))
    await play(scene, live[0], _take_back)


async def _take_back(table: Table, chain: Chain) -> Chain:
    _, player, turn = table._, table.user.id, chain.last_turn
    if chain.rules.mode.timed:
        raise Refusal(_("In a timed game, a word cannot be taken back."))
    if chain.vote and chain.vote.player == player:
        table.stop_clock()
        news = _("🗳 The vote on {word} is off.", word=chain.vote.word.upper())
        chain = replace(chain, vote=None)
    elif chain.vote or not turn or turn.player != player:
        raise Refusal(_("You can take back only your own word, while it is the last one played."))
    elif chain.undos.count(player) >= MOST_UNDOS:
        raise Refusal(_("You have no more take-backs in this game."))
    else:
        move = list(chain.moves)[turn.length]
        news = _("↩️ {name} took back {word}.", name=table.user.name, word=chain.shown(move.word))
        _unrecord(table, chain, turn, move)
        chain = _before(chain, turn)
    boards.post(table, chain, [news])
    return chain


def _unrecord(table: Table, chain: Chain, turn: LastTurn, move: Move) -> None:
    chat, key = table.place.chat, chain.source.key
    if move.learned:
        table.write(words.unlearn(chat, key, move.word, turn.player))
    if turn.spread:
        in_dictionary = look_up_in(chain.source, move.word) is Verdict.WORD
        table.write(*shared_words.withdraw(key, move.word, chat, turn.player, in_dictionary))
    if turn.played_back:
        apprentice = chain.opponent is Opponent.APPRENTICE
        fresh_for: words.FreshFor = "apprentice" if apprentice else "anyone"
        table.write(words.refresh(chat, key, turn.played_back, fresh_for))
    if chain.sets_team_record:
        table.write(team_records.step_back(chat, key, len(chain.moves)))


def _before(chain: Chain, turn: LastTurn) -> Chain:
    """Hints stay paid for, since they have been read."""
    moves = chain.moves.first(turn.length)
    return replace(
        chain,
        moves=moves,
        spellings={word: shown for word, shown in chain.spellings.items() if moves.has(word)},
        aliases={usual: word for usual, word in chain.aliases.items() if moves.has(word)},
        demands=turn.demands,
        lives=turn.lives,
        stuck=turn.stuck,
        called=turn.called,
        hinted=turn.hinted,
        raced=None,
        doubt=None,
        last_turn=None,
        undos=(*chain.undos, turn.player),
    )
