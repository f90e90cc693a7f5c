import pytest

from tests.games.guesses import challenged, rows, wrong_words


async def start_race(telegram, game, *names):
    players = telegram.group(*names)
    link = (await players[0].says(f"/{game} race")).button("Join").url
    for player in players:
        await player.privately.follows(link)
    return players, link


@pytest.mark.parametrize("game", ["wordle", "mastermind"])
async def test_fewest_tries_wins_a_race_and_then_time(telegram, game):
    (ann, bob, eve), _ = await start_race(telegram, game, "Ann", "Bob", "Eve")
    secret = ann.state.secret
    miss = wrong_words(ann, 1)[0] if game == "wordle" else "1111"

    await ann.privately.says(miss)
    await ann.privately.says(secret)
    await eve.privately.says(secret)
    watched = " ".join(message.text for message in ann.chat.bot_log)
    await bob.privately.says(secret)

    assert secret.upper() not in watched
    assert miss.upper() not in watched
    assert len({message.id for message in ann.chat.bot_log}) == 2
    board = ann.last.text
    assert board.index("Eve") < board.index("Bob") < board.index("Ann")
    assert "Eve wins" in board
    assert "⭐ Eve +20 · Bob +15 · Ann +12" in board
    assert "Eve wins!\n⭐ You get +15 points for place 2." in bob.privately.last.text


async def test_the_scoreboard_names_the_rules_and_puts_those_who_are_out_last(telegram):
    (ann, bob), _ = await start_race(telegram, "wordle hard", "Ann", "Bob")
    await ann.privately.says("/stop")
    await bob.privately.says(*wrong_words(bob, 1))

    assert "Race · hard mode" in ann.last.text
    assert ann.last.text.index("Bob") < ann.last.text.index("Ann")


async def test_a_racer_learns_the_secret_only_when_time_is_up(telegram):
    (ann, bob), link = await start_race(telegram, "wordle", "Ann", "Bob")
    secret = ann.state.secret.upper()

    assert secret not in (await ann.privately.says("/stop")).html
    assert "have run this race" in (await ann.privately.follows(link)).text
    assert "no hints" in (await bob.privately.says("/hint")).text
    await telegram.wait(601)

    assert [p.last.bold[-1] for p in (ann, ann.privately, bob.privately)] == [secret] * 3
    assert "The race is over" in bob.privately.chat.bot_log[-2].text
    assert "race is over" in (await bob.privately.follows(link)).text


async def test_a_race_parks_the_players_own_game(telegram):
    ann, _ = telegram.group("Ann", "Bob")
    own = ann.privately
    await own.says("/wordle")
    [mine] = wrong_words(own, 1)
    await own.says(mine)

    await own.follows((await ann.says("/wordle race")).button("Join").url)
    await own.says(ann.state.secret)

    assert [row.split()[1] for row in rows(await own.presses("↩️"))] == [mine.upper()]


async def test_a_made_up_race_link_is_refused(telegram):
    ann, _ = telegram.group("Ann", "Bob")
    link = (await ann.says("/wordle race")).button("Join").url
    assert "doesn’t lead anywhere" in (await ann.privately.follows(link[:-1] + "x")).text


async def test_the_setter_hears_how_a_challenge_went(telegram):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    await ann.says("/challenge")
    assert "isn’t in my dictionary" in (await ann.says("zzzzz")).text
    ready = await ann.says("Crane")
    link = ready.button("Copy link").copy_text
    assert "crane" not in ready.html.lower()
    assert "You set this one" in (await ann.follows(link)).text

    assert "Challenge by Ann" in (await bob.follows(link)).text
    await bob.says("crate")
    await bob.says("crane")

    assert ann.last.text.endswith("cracked by Bob!\n🟩🟩🟩⬛🟩\n🟩🟩🟩🟩🟩")
    assert "already" in (await bob.follows(link)).text


async def test_the_setter_cannot_play_in_the_group(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    assert "in private" in (await ann.says("/challenge crane")).text
    ready = await ann.privately.says("/challenge 1 2 8 8")

    await bob.says("/wordle")
    await bob.follows(ready.button("Play in a group").url)
    await bob.presses("End it")

    assert "You set this one" in (await ann.says("1288")).text
    assert "Solved by Bob" in (await bob.says("1288")).text


async def test_a_question_gives_way_to_a_game(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/challenge")
    await ann.follows(await challenged(telegram, "crane"))
    await ann.says("crane")
    assert "No game is going on" in (await ann.says("house")).text


@pytest.mark.parametrize(
    ("said", "secret", "heading"),
    [
        (["/challenge hard", "crane"], "crane", "Wordle · Challenge by Ann · hard mode · 0/6"),
        (["/challenge", "hard"], "hard", "Wordle · Challenge by Ann · 0/6"),
        (["/challenge de tries=3", "Größe"], "größe", "Wordle · Challenge by Ann · 🇩🇪 · 0/3"),
        (["/challenge", "hard en"], "hard", "Wordle · Challenge by Ann · 0/6"),
        (["/challenge 6 9 112233"], "112233", "Mastermind · Challenge by Ann · 0/12"),
        (["/challenge words crane"], "crane", "Mastermind · Challenge by Ann · 0/15"),
        (["/challenge 1 2 3 unique"], "123", "Mastermind · Challenge by Ann · no repeats · 0/10"),
        (["/challenge tries 4 🔴 🔴 🩷"], "118", "Mastermind · Challenge by Ann · 0/4"),
    ],
)
async def test_a_challenge_takes_options_before_or_with_its_secret(telegram, said, secret, heading):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    for line in said:
        ready = await ann.says(line)

    assert heading in (await bob.follows(ready.button("Copy link").copy_text)).text
    assert bob.state.secret == secret


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1122 hard", "the option “hard”"),
        ("zzzzz hard", "ZZZZZ isn’t in my dictionary"),
        ("кошка", "add its code"),
        ("crane race", "can’t be played as “race”"),
        ("1122 unique", "Nothing may repeat"),
        ("12", "3 to 6 digits"),
        ("?", "3 to 6 digits"),
    ],
)
async def test_a_faulty_challenge_is_told_its_real_fault(telegram, text, reason):
    assert reason in (await telegram.private_chat("Ann").says(f"/challenge {text}")).text


async def test_the_setter_takes_no_hints_for_the_group(telegram):
    ann, _ = telegram.group("Ann", "Bob")
    ready = await ann.privately.says("/challenge crane")
    await ann.follows(ready.button("Play in a group").url)

    assert "You set this one" in (await ann.says("/hint")).text


async def test_racers_who_tie_share_a_medal_and_a_time_out_leaves_nobody_running(telegram):
    players = telegram.group("Ann", "Bob", "Cy")
    link = (await players[0].says("/wordle race")).button("Join").url
    secret, racers = players[0].state.secret, [player.privately for player in players]
    for racer in racers:
        racer.person.follow(link)
    await telegram.wait(20)
    for racer in racers[:2]:
        racer.types(secret)
    await telegram.wait(10)
    assert "🏃" in players[0].last.text
    await telegram.wait(600)
    result = players[0].last.text
    assert [line[0] for line in result.splitlines()[2:5]] == ["🥇", "🥇", "⌛"]
    assert "Ann +20 · Bob +20" in result


async def test_a_race_link_works_neither_in_a_group_nor_for_a_removed_runner(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    link = (await ann.says("/wordle race")).button("Join").url
    assert "in private" in (await bob.says(f"/start {link.partition('=')[2]}")).text

    await bob.privately.follows(link)
    await ann.says("/remove", reply_to=bob.types("I am in"))
    assert "taken you out" in (await bob.privately.follows(link)).text
