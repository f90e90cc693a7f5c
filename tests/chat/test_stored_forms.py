"""Buttons and notes keep the forms that release 1.0.0 posted and stored."""

import pytest

from bot.chat.buttons import BuyHint, ChangeSetting, GameAction, Help, NewGame, SwapGame
from bot.chat.table import TIME_OUT, TimeOut
from bot.events import JOINED, Note, Place
from bot.games.chain.teaching import CastBallot
from bot.stats.scores import SendCard


@pytest.mark.parametrize(
    ("posted", "data"),
    [
        ("new:wordle", NewGame("wordle")),
        ("new:wordle:", NewGame("wordle", "")),
        ("g:7::key:3", GameAction(7, "", "key:3")),
        ("swap:7:new:chain:hard de", SwapGame(7, "new:chain:hard de")),
        ("set:language", ChangeSetting("language")),
        ("ballot:yes:12", CastBallot("yes", 12)),
        ("help:", Help()),
        ("card:", SendCard()),
    ],
)
def test_button_data_is_written_and_read_as_it_was_posted(posted, data):
    assert str(data) == posted
    assert type(data).read(posted.partition(":")[2]) == data


@pytest.mark.parametrize(
    ("kind", "text"), [(BuyHint, "x"), (BuyHint, "9" * 30), (CastBallot, "yes")]
)
def test_made_up_button_data_reads_as_nothing(kind, text):
    assert kind.read(text) is None


def test_a_note_stores_only_the_fields_that_were_named():
    note = TIME_OUT.to(Place(1), game=7, turn=2)
    assert note == Note(place=Place(1), name="time_out", data={"game": 7, "turn": 2})
    assert TIME_OUT.read(note) == TimeOut(game=7, turn=2, interrupted=False)
    assert JOINED.read(note) is None
