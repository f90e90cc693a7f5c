"""Decides whether a group's message without a command is a move, or only talk."""

import re
from typing import Any

from bot.chat import game_commands, house_rules
from bot.chat.game_steps import as_meant, game_of, is_installed, make_move, state_of, table_of
from bot.chat.scene import Ignored, NotAWord, Scene
from bot.chat.table import Table
from bot.store import games
from bot.store.games import Record, Remark
from wordlists.talk import is_laugh, is_listed, is_talk, undecorated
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
    table, state, text = table_of(scene, record), state_of(record), as_meant(record, typed)
    if not game_of(table.record).fits(table, state, text):
        return
    if _is_remark(table, state, typed):
        if not (word := _playable(table, state, text)):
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
    talk = any(is_talk(code, typed) for code in _languages(scene, record))
    if not (talk or _SENTENCE.match(text) or not any(map(str.isalnum, text))):
        await game_commands.move(scene, typed)
    elif record:
        table, state = table_of(scene, record), state_of(record)
        is_meant = not _is_remark(table, state, typed) or _playable(table, state, text)
        if is_meant and game_of(table.record).fits(table, state, text):
            await make_move(scene, record, text, loaded=state)


def takes_phrase(scene: Scene, typed: str) -> bool:
    """Whether several plain words could be a move in this place's game.

    Who may move is asked later, since the writer's first /g may still be waiting in the inbox.
    """
    record = _in_focus(scene)
    if not record or not is_installed(record):
        return False
    game = game_of(record)
    return game.takes_phrase(state_of(record), as_meant(record, typed))


def _in_focus(scene: Scene) -> Record | None:
    return next(iter(games.live(scene.db, scene.place)), None)


def _languages(scene: Scene, record: Record | None) -> set[str]:
    """People talk in the chat's language, and in the game's too."""
    return {scene.chat.language, record.seating.language if record else scene.chat.language}


def _is_remark(table: Table, state: Any, typed: str) -> bool:
    text = as_meant(table.record, typed)
    if game_of(table.record).is_secret(state, text):
        return False
    # A city or a pack's entry is in no dictionary, and may only happen to look like talk.
    test = is_listed if game_of(table.record).takes_phrase(state, text) else is_talk
    return any(test(code, typed) for code in _languages(table, table.record))


def _playable(table: Table, state: Any, text: str) -> str | None:
    """The remark as a word that the game knows. A laugh or a stretched word is none."""
    code = table.seating.language
    words = words_of(code)
    word = words.read(text)
    is_known = words.accepts(word) or game_of(table.record).takes_phrase(state, text)
    return word if is_known and not (words.blocks(word) or is_laugh(code, text)) else None


def _is_insisted(table: Table, state: Any, word: str) -> bool:
    earlier = table.seating.remarks.get(table.user.id)
    again = earlier and earlier.word == word and table.now - earlier.at <= REPEAT_SECONDS
    return bool(again) or game_of(table.record).awaits(table, state)
