"""What any release stored opens, whole, and is played on."""

import shutil
from pathlib import Path

import pytest

from tests.daily.almanac import TODAY, skip_to
from tests.games.chain_play import answer, on_turn
from tests.releases.record import seat_everyone

RELEASES = sorted(Path(__file__).parent.glob("*.db"))


def test_the_first_release_is_kept():
    assert RELEASES[0].name == "1.0.0.db"


@pytest.mark.parametrize("stored", RELEASES, ids=lambda path: path.stem)
async def test_every_game_of_a_release_goes_on(telegram, stored):
    await telegram.stop()
    shutil.copy(stored, telegram.database)
    tables = seat_everyone(telegram)
    for players in tables.values():
        for player in players:
            player.person.open_chat()
    telegram.server.updates.restart_ids(10**6)
    await telegram.start()

    for name, earlier in (("wordle", "Bob"), ("mastermind", "11223"), ("bulls", "0123")):
        ann, _ = tables[name]
        end = await ann.says(ann.state.secret)
        assert (earlier in end.text, "Solved by Ann" in end.text) == (True, True), name
    ann, _ = tables["words"]
    assert "XYLEM" in (await ann.says(ann.state.secret)).text
    ann, _ = tables["snake"]
    assert "1/" in (await ann.says(ann.state.hunt.missing[0])).text
    assert "My guess" in (await tables["reverse"][0].privately.says("0 1")).text
    assert "is ready" in (await tables["question"][0].privately.says("plant")).text

    for name in ("chain", "apprentice", "team", "classic"):
        player = on_turn(tables[name]) if name == "classic" else tables[name][1]
        before, word = player.state.words, answer(player)
        await player.says(word)
        assert before
        assert player.state.words[: len(before) + 1] == [*before, word], name
    ann, bob = tables["lobby"]
    await bob.says("/join")
    assert set(ann.state.lobby.players) == {ann.id, bob.id}

    ann, bob = tables["race"]
    assert "XYLEM" in (await bob.privately.says(ann.state.secret)).text
    assert "Bob wins" in (await ann.says("/stop")).text
    assert "The code was" in (await tables["code race"][0].says("/stop")).text
    ann, bob = tables["challenge"]
    await bob.privately.says("crane")
    assert "cracked by Bob" in ann.privately.last.text

    if stored.stem != "1.0.0":
        ann, bob = tables["night"]
        assert "🥇 Bob" in (await bob.says(ann.state.secret)).text
        ann, _ = tables["pack"]
        assert ann.state.secret in ("gabel", "tasse")
        assert "📖" in (await ann.says(ann.state.secret)).text
        assert "DEN HAAG" in (await tables["cities"][0].says("/board")).text
        assert "Chicago" in (await tables["wizard"][0].privately.says("Chicago")).text
        assert "08:00" in (await tables["weekly"][0].says("/subscriptions")).text

    if stored.stem not in ("1.0.0", "1.1.0"):
        ann, _ = tables["quiz"]
        assert "✅" in (await ann.says(ann.state.course.questions[0].word)).text
        ann, _ = tables["letters"]
        assert "🏆" in (await ann.says(ann.state.deal.long_word)).text

    ann, bob = tables["daily"]
    secret = bob.privately.state.secret
    assert "Streak: 1 day" in (await bob.privately.says(secret)).text
    assert "Won: 1" in (await ann.privately.says("/stats")).text
    assert "QUIZZLE" in (await ann.privately.says("/learned")).text
    await skip_to(telegram, "01-16 09:00")
    assert f"#{TODAY + 1}" in ann.last.text
    assert ann.last.spoilers[0] == secret.upper()
    # This server never saw the messages that the stored bot would edit or delete.
    refused = telegram.server.refused
    refused[:] = [one for one in refused if not one.method.startswith(("edit", "delete"))]
