"""What holds for any game, a new one included, whatever people send it."""

import os

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from bot import features
from bot.chat.routes import INSTALLED
from bot.core.pacing import UNPACED
from bot.games import GAMES
from bot.playground.api.markup import Button
from bot.store.games import live
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

features.install()
NAMES = [game.name for game in GAMES]
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "20"))
OPTIONS = [
    "4",
    "6",
    "7",
    "10",
    "0",
    "-1",
    "99999999999999999999",
    "tries=30",
    "tries=1",
    "hard",
    "race",
    "reverse",
    "bulls",
    "words",
    "unique",
    "apprentice",
    "master",
    "team",
    "classic",
    "elimination",
    "chaos",
    "fixed",
    "random",
    "banned",
    "required",
    "two",
    "easy",
    "sado",
    "straight",
    "global",
    "week",
    "9:00",
    "berlin",
    "UTC+3",
    "@nowhere",
]
AWKWARD = ["<b>", "&amp;", "{n}", "%s", "'; --", "\u202e", "😀" * 2000, "a" * 4000, "²", "٣٣٣٣"]

words = st.sampled_from([*lexicon("en").chain[:400], *lexicon("ru").chain[:40], "rizzler"])
scraps = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12) | words
options = st.lists(st.sampled_from([*OPTIONS, *LANGUAGES, *NAMES]), max_size=3).map(" ".join)
codes = st.text("0123456", min_size=1, max_size=6)
commands = st.builds("/{} {}".format, st.sampled_from(sorted(INSTALLED.commands)), options | scraps)
fields = st.lists(st.sampled_from(["", "{game}", "1", *NAMES]) | options | scraps, max_size=3)
links = st.builds(
    "/start {}_{}".format, st.sampled_from(sorted(INSTALLED.links)), fields.map("_".join)
)
made_up = st.builds(
    "{}:{}".format, st.sampled_from(sorted(INSTALLED.buttons)), fields.map(":".join)
)
acts = st.one_of(
    st.tuples(st.just("say"), words | codes),
    st.tuples(st.just("say"), scraps | commands | links),
    st.tuples(st.just("press"), st.integers(0, 40)),
    st.tuples(st.just("forge"), made_up),
    st.tuples(st.just("wait"), st.integers(1, 70)),
)


@pytest.mark.parametrize("game", NAMES)
async def test_a_game_survives_a_restart_and_stops_cleanly(telegram, game):
    ann, bob = telegram.group("Ann", "Bob")
    await bob.says(f"/{game}")
    before, place = bob.state, bob.record.place

    await telegram.restart()
    assert await ann.says("/board")
    assert bob.state == before

    assert (await bob.says("/stop")).button("Play again")
    assert not live(telegram.app.db, place)


def scripts(number):
    """Drawn beforehand, since Hypothesis cannot drive a coroutine."""
    drawn = []

    @settings(
        max_examples=number,
        derandomize=True,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(options, st.lists(st.tuples(st.integers(0, 2), acts), min_size=12, max_size=12))
    def draw(opening, script):
        drawn.append((opening, script))

    draw()
    return drawn


async def act(player, kind, value):
    stage, buttons = player.stage, [b for b in player.last.buttons if b.data]
    if kind == "say" and value.strip():
        player.types(value, reply_to=player.last)
    elif kind == "press" and buttons:
        player.person.press(player.last, buttons[value % len(buttons)])
    elif kind == "forge":
        [(latest,)] = stage.app.db.all("SELECT max(id) FROM games")
        data = value.replace("{game}", str(latest)).encode()[:64].decode(errors="ignore")
        player.person.press(player.last, Button("", data))
    await stage.wait(value if kind == "wait" else 0)


@pytest.mark.parametrize("game", NAMES)
async def test_no_input_breaks_a_game_or_draws_a_refusal_from_telegram(telegram, game):
    telegram.pacing, telegram.server.flood.per_chat = UNPACED, False
    await telegram.restart()
    for number, (opening, script) in enumerate(scripts(EXAMPLES)):
        players = telegram.group("<Ann>", "B&b", "Ève", language=list(LANGUAGES)[number % 5])
        for player in players:
            await player.privately.says("/start")
        if number % 2:
            players = [players[0].privately] * 3
        await players[0].says(f"/{game} {opening}")
        await players[0].says(f"/{game}")
        for who, (kind, value) in script:
            await act(players[who], kind, value)

        assert not telegram.errors, (opening, script)
        # A made-up button can ask a picture to become a menu, which is then sent anew.
        telegram.server.refused[:] = [
            refused
            for refused in telegram.server.refused
            if "no text in" not in refused.description
        ]
        assert not telegram.server.refused, (opening, script)
