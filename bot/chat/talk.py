"""The one rule for what people type: a message is a move, talk, or doubtful.

Filler around a word is cut off first. In a group, a word that fits the game is then a move,
unless it is a remark such as "great", or the game has its doubts. A doubtful word costs nothing,
gets a 🤔, and counts when it is typed again, sent with /g, or sent as a reply.
"""

import zlib
from typing import Any

from bot.chat import game_steps
from bot.chat.game_steps import game_of, is_installed, make_move, state_of, table_of
from bot.chat.scene import Ignored, NotAMove, NotAWord, Refusal, Scene
from bot.chat.table import Table
from bot.chat.welcome import no_game
from bot.core.journal import Effects
from bot.store import games
from bot.store.games import Record
from wordlists import talk
from wordlists.languages import LANGUAGES
from wordlists.words import words_of

REPEAT_SECONDS = 120
"""How long a doubtful word waits to be typed again."""
PUZZLED = "🤔"


async def move_as_meant(scene: Scene, record: Record, typed: str) -> None:
    """For /g and for private chats, where everything is a move."""
    state = state_of(record)
    text = _undecorated(record, _move_in(scene, record, state, typed) or typed)
    await make_move(_table_for(scene, record, text), state, text)


async def overhear(scene: Scene, typed: str, *, is_reply: bool = False) -> None:
    """A group's message without a command. `is_reply` says that it answers the bot."""
    record = games.in_focus(scene.db, scene.place)
    if not record and is_reply and typed.isalpha() and not talk.is_talk(scene.chat.language, typed):
        raise no_game(scene)
    if not record or not (is_reply or game_steps.may_move_plainly(scene, record)):
        return
    game, state = game_of(record), state_of(record)
    if not (said := _move_in(scene, record, state, typed)):
        return
    text = _undecorated(record, said)
    table = _table_for(scene, record, text)
    is_remark = _is_remark(table, state, said)
    is_addressed = is_reply and not is_remark and any(map(str.isalnum, text))
    table.overheard = not (is_addressed or table.insisted)
    if table.overheard and not game.fits(table, state, text):
        return
    try:
        if is_remark and not table.insisted:
            await _try_remark(table, state, said, is_meant=is_reply or game.awaits(table, state))
        else:
            await make_move(table, state, text)
    except (NotAMove, NotAWord) as refusal:
        if not table.overheard:
            raise
        if isinstance(refusal, NotAMove) or record.seating.paused:
            raise Ignored from None
        _note_doubt(scene, text)
        if record.seating.seconds and game.awaits(table, state):
            # A reaction may be turned off, and a clock must not run out on silence.
            scene.say(
                scene._("🤔 Was that your move? Then send it again."), lifetime=REPEAT_SECONDS
            )
        elif not refusal.silent:
            scene.react(PUZZLED)


def could_be_move(scene: Scene, typed: str) -> bool:
    """Asked before a group's message is stored, so that its sentences never are.

    Who may move is asked later, since the writer's first /g may still be waiting in the inbox.
    """
    if (record := games.in_focus(scene.db, scene.place)) and is_installed(record):
        return _move_in(scene, record, state_of(record), typed) is not None
    # The command that starts a game may be waiting there too.
    readings = talk.without_filler([scene.chat.language], typed)
    return any(talk.is_one_word(talk.undecorated(reading)) for reading in (typed, *readings))


def _move_in(scene: Scene, record: Record, state: Any, typed: str) -> str | None:
    """The part of a message that may be a move: one word, or a name that the game knows."""
    if typed.isalpha():
        return typed
    languages = _languages(scene, record)
    for reading in (typed, *talk.without_filler(languages, typed)):
        text = _undecorated(record, reading)
        if talk.is_one_word(text) or game_of(record).takes_phrase(state, text):
            return reading
        if any(talk.is_listed(code, reading) for code in languages):
            return None
    return None if len(typed.split()) > 1 else typed


def _is_remark(table: Table, state: Any, said: str) -> bool:
    game, text = game_of(table.record), _undecorated(table.record, said)
    # A city or a pack's entry is in no dictionary, and may only happen to look like talk.
    test = talk.is_listed if game.takes_phrase(state, text) else talk.is_talk
    is_remark = any(test(code, said) for code in _languages(table, table.record))
    return is_remark and not game.is_secret(state, text)


async def _try_remark(table: Table, state: Any, said: str, *, is_meant: bool) -> None:
    """A remark that would do as a move is one only where it is meant, and otherwise in doubt."""
    code, text = table.seating.language, _undecorated(table.record, said)
    words = words_of(code)
    is_known = words.accepts(words.read(text)) or game_of(table.record).takes_phrase(state, text)
    if not is_known or talk.is_laugh(code, text):
        raise Ignored
    silent = not any(talk.is_doubtful(each, said) for each in _languages(table, table.record))
    try:
        await make_move(table, state, text)
    except Refusal:
        if silent or not is_meant:
            raise Ignored from None
        raise
    if not is_meant:
        raise NotAWord("", silent=silent)


def _note_doubt(scene: Scene, text: str) -> None:
    """Undoes whatever the game did with the text, and remembers only that it was sent."""
    scene.effects = Effects()
    if record := games.in_focus(scene.db, scene.place):
        record.seating.doubts[scene.user.id] = (_checksum(record, text), scene.now)
        scene.write(games.update(record))


def _table_for(scene: Scene, record: Record, text: str) -> Table:
    table = table_of(scene, record)
    if doubt := record.seating.doubts.get(scene.user.id):
        checksum, at = doubt
        table.insisted = checksum == _checksum(record, text) and scene.now - at < REPEAT_SECONDS
    return table


def _checksum(record: Record, text: str) -> int:
    return zlib.crc32(ascii(LANGUAGES[record.seating.language].letters_of(text)).encode())


def _undecorated(record: Record, typed: str) -> str:
    # On a Latin keyboard, Russian letters lie on the keys of commas and brackets.
    is_mistyped = LANGUAGES[record.seating.language].from_latin_keyboard(typed)
    return typed if is_mistyped else talk.undecorated(typed)


def _languages(scene: Scene, record: Record) -> set[str]:
    """People talk in the chat's language, and in the game's too."""
    return {scene.chat.language, record.seating.language}
