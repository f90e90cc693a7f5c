from benchmarks.groups import never_answers
from bot.playground.api.faults import Fault
from tests.games.guesses import rows, wrong_words


async def test_a_group_guessing_once_a_second_sees_each_guess_within_five(telegram):
    players = telegram.group(*(f"Player {n}" for n in range(10)))
    waits = []
    for _ in range(3):
        await players[0].says("/wordle tries=30")
        shown_before, guessed = len(players[0].chat.bot_log), {}
        for number, word in enumerate(wrong_words(players[0], 30)):
            players[number % 10].types(word)
            players[(number + 5) % 10].types("zzzzz")
            guessed[word.upper()] = telegram.clock.now()
            await telegram.wait(1)
        await telegram.deliver()

        boards = [m for m in players[0].chat.bot_log[shown_before:] if rows(m)]
        sizes = [len(rows(board)) for board in boards]
        assert sizes == sorted(sizes)
        for word, at in guessed.items():
            waits.append(next(b.time for b in boards if f" {word} " in b.text) - at)

    assert max(waits) <= 5
    assert not telegram.server.refused


async def test_the_five_seconds_hold_from_one_game_into_the_next(telegram):
    players, guessed = telegram.group(*(f"Player {n}" for n in range(10))), {}
    for number, word in enumerate(never_answers()[:120]):
        if number % 30 == 0:
            players[0].types("/wordle tries=30")
        players[number % 10].types(word)
        guessed[f" {word.upper()} "] = telegram.clock.now()
        await telegram.wait(1)
    await telegram.deliver()

    log = players[0].chat.bot_log
    assert (
        max(next(m.time for m in log if word in m.text) - at for word, at in guessed.items()) <= 5
    )


async def test_a_notice_rides_on_the_next_board(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    for _ in range(3):
        await ann.says("/help")
    await ann.says("/wordle")

    bob.types("/g zzzzz")
    board = await ann.says(wrong_words(ann, 1)[0])

    assert board.text.startswith("Bob: ZZZZZ isn’t")
    assert len(rows(board)) == 1


async def test_a_busy_game_does_not_starve_a_command(telegram):
    players = telegram.group("Ann", "Bob")
    await players[0].says("/wordle tries=30")
    for number, word in enumerate(wrong_words(players[0], 22)):
        players[number % 2].types(word)
        if number == 6:
            players[0].types("/help")
        await telegram.wait(1)

    assert any("Tap a game" in message.text for message in players[0].chat.bot_log)


async def test_in_private_every_move_of_a_burst_gets_its_own_board(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle tries=30")
    for word in wrong_words(ann, 20):
        ann.types(word)
    await telegram.deliver()

    assert [len(rows(board)) for board in ann.chat.bot_log] == list(range(21))


async def test_a_flood_wait_holds_up_one_chat_only(telegram):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    telegram.server.faults.retry_after = 600
    telegram.server.faults.once(Fault.FLOOD, chat_id=ann.id)
    ann.types("/wordle")
    bob.types("/wordle")

    await telegram.wait(599)
    assert (len(ann.chat.bot_log), len(bob.chat.bot_log)) == (0, 1)
    await telegram.wait(2)
    assert len(ann.chat.bot_log) == 1
