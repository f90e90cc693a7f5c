"""Decides whether a group's message without a command is a move, or only talk."""

import re
from typing import Any

from bot.chat import game_commands, house_rules
from bot.chat.game_steps import as_meant, make_move, state_of
from bot.chat.scene import Ignored, NotAWord, Scene
from bot.chat.table import Table
from bot.store import games
from bot.store.games import Record, Remark
from wordlists.talk import is_talk, undecorated
from wordlists.words import words_of

REPEAT_SECONDS = 90
"""A remark typed again within this time, of itself or of the board's tip, is a move."""
PUZZLED = "🤔"
_SENTENCE = re.compile(r"(?s)(?=.*\s)(?=.*[^\W\d]{2})")


async def overhear(scene: Scene, typed: str) -> None:
    """Plain text, which is talk unless everything about it says move."""
    record = _in_focus(scene)
    if not record or not house_rules.may_move_plainly(scene, record):
        return
    table, state, text = Table(scene, record), state_of(scene, record), as_meant(record, typed)
    if not table.game.fits(table, state, text):
        return
    if _is_talk(scene, record, text) and not table.game.is_secret(state, text):
        if not (word := _playable(record, text)):
            return
        if not _is_insisted(table, state, word):
            record.seating.remarks[scene.user.id] = Remark(word, scene.now)
            scene.write(games.update(record))
            return
    try:
        await make_move(scene, record, text, loaded=state, overheard=True)
    except NotAWord:
        raise Ignored(PUZZLED) from None


async def hear_reply(scene: Scene, typed: str) -> None:
    """A reply to the bot is a move if it could be one. Any other remark is not scolded."""
    record = _in_focus(scene)
    text = as_meant(record, typed) if record else undecorated(typed)
    talk = _is_talk(scene, record, text)
    if not (talk or _SENTENCE.match(text) or not any(map(str.isalnum, text))):
        await game_commands.move(scene, typed)
    elif record and (not talk or _playable(record, text)):
        table, state = Table(scene, record), state_of(scene, record)
        if table.game.fits(table, state, text):
            await make_move(scene, record, text, loaded=state)


def takes_phrase(scene: Scene, typed: str) -> bool:
    """Whether several plain words could be a move in this place's game."""
    record = _in_focus(scene)
    if not record or not house_rules.may_move_plainly(scene, record):
        return False
    game = scene.world.routes.games[record.game]
    return game.takes_phrase(state_of(scene, record), as_meant(record, typed))


def _in_focus(scene: Scene) -> Record | None:
    return next(iter(games.live(scene.db, scene.place)), None)


def _is_talk(scene: Scene, record: Record | None, text: str) -> bool:
    """People talk in the chat's language, and in the game's too."""
    codes = {scene.chat.language, record.seating.language if record else scene.chat.language}
    return any(is_talk(code, text) for code in codes)


def _playable(record: Record, text: str) -> str | None:
    """The remark as a word of the game's dictionary. A laugh or a stretched word is none."""
    words = words_of(record.seating.language)
    word = words.read(text)
    return word if words.accepts(word) and not words.blocks(word) else None


def _is_insisted(table: Table, state: Any, word: str) -> bool:
    earlier = table.seating.remarks.get(table.user.id)
    again = earlier and earlier.word == word and table.now - earlier.at <= REPEAT_SECONDS
    return bool(again) or table.game.awaits(table, state)
