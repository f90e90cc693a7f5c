"""One game, two ways in."""

from bot.store import results
from tests.daily.almanac import channel_owner, subscribed
from tests.games.guesses import wrong_words


def guesses(phone):
    return [row["guess"] for row in phone.page["view"]["rows"]]


async def test_a_private_game_is_in_both_and_the_chat_gets_only_the_result(telegram, app):
    ann = telegram.private_chat("Ann")
    board = await ann.says("/wordle")
    phone, tablet = await app(ann, board), await app(ann, board)
    first, second = wrong_words(ann, 2)
    refusal = await phone.ask("move", "qqqqq")
    assert refusal["refused"]
    assert "QQQQQ" in refusal["toast"]
    await phone.ask("move", first)
    await tablet.hear()
    await telegram.deliver()
    assert (guesses(tablet), ann.last) == ([first], board)

    assert first.upper() in (await ann.says(second)).text
    assert not ann.last.buttons
    await phone.hear()
    assert guesses(phone) == [first, second]
    await phone.ask("move", ann.state.secret)
    await telegram.deliver()
    assert phone.page["result"]["html"] == ann.last.html


async def test_a_button_that_the_app_has_left_behind_brings_the_board_back(telegram, app):
    ann = telegram.private_chat("Ann")
    board = await ann.says("/mastermind reverse")
    phone = await app(ann, board)
    await phone.ask("press", phone.page["buttons"][1][1]["data"])
    assert len(ann.state.rows) == 1
    assert ann.state.guess in (await ann.presses(board.buttons[0], board)).text
    assert not await ann.presses(board.buttons[0], board)


async def test_a_move_names_its_game_and_spends_no_try_of_the_daily(telegram, app):
    ann = telegram.private_chat("Ann")
    phone = await app(ann, await ann.says("/wordle"))
    await ann.says("/daily wordle")
    await phone.ask("move", "xylem")
    await phone.ask("home")
    rows = {}
    for game in phone.page["running"]:
        await phone.ask("open", game=game["id"])
        rows[game["id"]] = guesses(phone)
    assert rows == {1: ["xylem"], 2: []}


async def test_a_group_shares_its_board_with_the_app(telegram, app):
    ann, bob = telegram.group("Ann", "<b>Bob")
    phone = await app(bob, await ann.says("/wordle"))
    [word] = wrong_words(ann, 1)
    await phone.ask("move", word)
    await telegram.deliver()
    assert word.upper() in ann.last.text
    await ann.says(ann.state.secret)
    await phone.ask("open")
    assert "&lt;b&gt;Bob" in phone.page["result"]["html"]


async def test_a_race_is_run_in_the_app_without_sight_of_a_rivals_letters(telegram, app):
    ann, bob = telegram.group("Ann", "Bob")
    panel = await ann.says("/wordle race")
    race, secret = ann.record.id, ann.state.secret
    phone = await app(bob, panel)
    mine = phone.page["id"]
    assert phone.page["next"] == race
    await ann.privately.follows(panel.button("Join").url)
    await ann.privately.says("xylem")
    await phone.ask("open", game=race)
    assert "Ann" in phone.page["text"]
    assert (await phone.ask("open", game=ann.privately.record.id))["refused"]
    assert not any(word in str(phone.heard).lower() for word in ("xylem", secret))

    await phone.ask("move", secret, game=mine)
    await ann.privately.says(secret)
    assert any("Bob wins" in message.text for message in ann.chat.bot_log)
    telegram.server.refused.clear()  # Bob has never started the bot, so it cannot write to him.


async def test_a_challenge_is_played_in_the_app(telegram, app):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    link = (await ann.says("/challenge crane")).button("Copy").copy_text
    phone = await app(bob, await bob.follows(link))
    assert "crane" not in str(phone.heard).lower()
    await phone.ask("move", "crane")
    await telegram.deliver()
    assert "Bob" in ann.last.text


async def test_a_night_is_joined_in_the_app_and_leads_to_its_round(telegram, app):
    ann, bob = telegram.group("Ann", "Bob")
    phone = await app(bob, await ann.says("/night wordle"))
    [join] = [key for row in phone.page["buttons"] for key in row if "Join" in key["label"]]
    await phone.ask("press", join["data"])
    await ann.says("/go")
    await phone.ask("open")
    await phone.ask("open", game=phone.page["next"])
    assert phone.page["ticking"]
    await phone.ask("move", ann.state.secret)
    await telegram.wait(60)
    assert "🥇 Bob" in ann.last.text


async def test_a_channels_daily_is_ranked_for_someone_who_never_started_the_bot(telegram, app):
    post = await subscribed(telegram, await channel_owner(telegram))
    reader = telegram.private_chat("Rita")
    phone = await app(reader, post)
    for word in (*wrong_words(reader, 2), reader.state.secret):
        await phone.ask("move", word)
        await telegram.deliver()
    await phone.ask("home")
    assert (phone.page["dailies"][0]["status"], phone.page["dailies"][0]["streak"]) == ("won", 1)
    assert results.tallies(telegram.app.db, reader.id)
    assert {refused.status for refused in telegram.server.refused} == {403}
    telegram.server.refused.clear()


async def test_a_post_that_keeps_its_comments_links_to_the_app(telegram, app):
    olga = await channel_owner(telegram)
    telegram.server.admin(olga.chat).link(telegram.server.group("Comments", olga.person))
    post = await subscribed(telegram, olga)
    assert not post.buttons
    assert "?startapp=d_" in post.html


async def test_the_ways_in_follow_the_setting_and_botfather(telegram, app, monkeypatch):
    world, [ann] = telegram.server.world, telegram.group("Ann")
    assert world.menu_button["web_app"]["url"] == world.main_app
    assert "?startapp=" in (await ann.says("/wordle")).button("📱").url

    world.main_app = ""
    await telegram.restart()
    assert not (await ann.says("/board")).buttons
    assert (await ann.privately.says("/wordle")).button("📱").web_app

    monkeypatch.delenv("WORDNIGHT_APP_URL")
    await telegram.restart()
    assert not (await ann.privately.says("/board")).buttons
    assert world.menu_button == {"type": "default"}
