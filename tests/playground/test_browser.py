"""The playground's page in real Chromium, on the real bot."""

import re
from contextlib import AsyncExitStack
from random import Random

import pytest
from playwright.sync_api import expect

from bot.playground.browser import serve_page
from bot.playground.local_bot import local_bot
from bot.playground.terminal import background_loop

pytest_plugins = ["tests.chromium"]
expect.set_options(timeout=30_000)


@pytest.fixture
def language():
    return "en"


@pytest.fixture
def playground(tmp_path, language):
    running = AsyncExitStack()
    with background_loop() as run:
        bot = run(running.enter_async_context(local_bot(tmp_path / "play.db", language, Random(1))))
        url = run(running.enter_async_context(serve_page(bot, 0)))
        run(bot.settle())
        yield bot, url
        run(running.aclose())
    assert bot.server.refused == []


@pytest.fixture
def tab(browser, playground):
    """The page on a small phone. It may neither fail nor fetch anything from outside."""
    _, url = playground
    tab, trouble = browser.new_page(viewport={"width": 360, "height": 640}, color_scheme="dark"), []
    tab.on("pageerror", lambda error: trouble.append(error))
    tab.on("console", lambda line: line.type == "error" and trouble.append(line.text))
    tab.on("request", lambda request: request.url.startswith(url) or trouble.append(request))
    tab.goto(url)
    expect(tab.locator("#welcome")).to_be_visible()
    yield tab
    tab.close()
    assert not trouble


def open_chat(tab, name):
    tab.click("#show-chats")
    tab.locator("#chats b", has_text=name).click()


def say(tab, text, player=None):
    if player:
        tab.get_by_role("radio", name=player).check()
    tab.fill("#text", text)
    tab.press("#text", "Enter")


def send(tab, bot, chat, html, **fields):
    """As the bot."""
    message = {"chat_id": chat.id, "text": html, "parse_mode": "HTML", **fields}
    tab.request.post(f"{bot.server.url}/bot{bot.server.token}/sendMessage", data=message)


def last(tab):
    return tab.locator(".message.bot").last


def test_a_group_plays_wordle(tab, playground):
    bot, _ = playground
    open_chat(tab, "Game Night")
    tab.get_by_role("button", name="/wordle").click()
    expect(last(tab)).to_contain_text("0/12")
    say(tab, "crane", "Bob")
    expect(last(tab)).to_contain_text("CRANE · Bob")
    last(tab).get_by_label("Reply").click()
    say(tab, "moist", "Cleo")
    expect(last(tab)).to_contain_text(re.compile("CRANE · Bob.*MOIST · Cleo", re.DOTALL))
    expect(tab.locator(".message.mine .quote")).to_contain_text("Wordle")
    expect(last(tab).locator(".stamp")).to_be_in_viewport()
    say(tab, "plorf", "Bob")
    expect(tab.locator(".message.mine .reaction").last).to_have_text("🤔")
    say(tab, "/stop", "Ann")
    expect(tab.locator(".message.bot")).to_have_count(1)  # The bot deletes its old boards.
    send(tab, bot, bot.group, f"<blockquote expandable>{'word ' * 100}</blockquote>")
    expect(last(tab).locator("blockquote")).to_contain_text("word")
    folded = last(tab).bounding_box()["height"]
    tab.get_by_label("Show the whole quote").click()
    assert last(tab).bounding_box()["height"] > folded + 100
    tab.get_by_role("button", name="Play again").click()
    expect(last(tab)).to_contain_text("0/12")
    expect(last(tab).locator(".stamp")).to_be_in_viewport()
    tab.keyboard.type("plumb\n")
    expect(last(tab)).to_contain_text("PLUMB · Ann")


def test_the_bot_learns_a_word_in_a_chain(tab):
    say(tab, "/chain")
    expect(last(tab)).to_contain_text("Word chain")
    say(tab, "quizzle")
    expect(last(tab)).to_contain_text("learned QUIZZLE")
    say(tab, "/learned")
    expect(tab.locator(".message.bot")).to_have_count(3)
    expect(last(tab)).to_contain_text("QUIZZLE")


def test_a_daily_puzzle_is_opened_from_the_channel(tab):
    open_chat(tab, "Puzzle Post")
    say(tab, "/subscribe wordle 00:00 UTC")
    expect(last(tab)).to_contain_text("Daily Wordle")
    expect(last(tab).locator("img")).to_have_js_property("naturalWidth", 1280)
    expect(tab.locator(".message")).to_have_count(1)
    last(tab).get_by_text("Play puzzle").click()
    expect(last(tab)).to_contain_text("Daily #")
    say(tab, "xylem")
    expect(last(tab)).to_contain_text("XYLEM")
    say(tab, "/stop")
    last(tab).locator(".keys a", has_text="Puzzle Post").click()
    expect(tab.locator("#chat-title")).to_have_text("Puzzle Post")
    tab.get_by_label("Skip the clock").click()
    tab.get_by_role("button", name="daily post").click()
    expect(last(tab)).to_contain_text("Yesterday’s answer")
    expect(tab.locator(".message.bot").first).to_contain_text("1 player")


def test_a_lobby_is_edited_in_place_and_a_turn_can_be_skipped(tab):
    open_chat(tab, "Game Night")
    say(tab, "/chain classic")
    tab.get_by_role("radio", name="Bob").check()
    last(tab).get_by_role("button", name="Join").click()
    expect(tab.get_by_role("status")).not_to_be_empty()
    expect(tab.locator(".message.bot")).to_contain_text([re.compile("Ann, Bob.*edited", re.DOTALL)])
    for news in ("40 seconds", "Time’s up"):
        tab.get_by_label("Skip the clock").click()
        tab.get_by_role("button", name="The end of the turn").click()
        expect(last(tab)).to_contain_text(news)


def test_a_game_by_keyboard_alone(tab):
    tab.keyboard.insert_text("/mas")  # At once, since each letter asks for the menu anew.
    expect(tab.get_by_role("option")).to_have_count(1)
    for key in ("ArrowDown", "Enter"):
        tab.keyboard.press(key)
    expect(last(tab)).to_contain_text("0/10")
    for _ in range(6):  # Past the menu, the players, Reply, Guess and the eraser, to the 6.
        tab.keyboard.press("Shift+Tab")
    for _ in range(4):
        with tab.expect_response("**/press"):
            tab.keyboard.press("Enter")
    for key in ("Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    expect(last(tab)).to_contain_text("1/10")
    expect(last(tab)).to_contain_text("6666")
    tab.keyboard.type("1122\n")
    expect(last(tab)).to_contain_text("2/10")


def test_a_key_counts_while_its_board_is_redrawn_and_is_not_left_for_enter(tab, playground):
    bot, _ = playground
    say(tab, "/mastermind")
    last(tab).get_by_role("button", name="2").hover()
    tab.mouse.down()
    last(tab).get_by_role("button", name="1").dispatch_event("click")
    expect(last(tab)).to_contain_text("edited")
    tab.mouse.up()
    last(tab).get_by_role("button", name="3").click()
    tab.keyboard.press("Enter")
    for label in ("4", "Guess"):
        last(tab).get_by_role("button", name=label).click()
    expect(last(tab)).to_contain_text("1234")
    assert bot.server.calls["answerCallbackQuery"] == 5
    expect(last(tab).locator(".dark-shape, .dark-sign").first).not_to_have_css("filter", "none")


def test_a_reload_and_back_keep_the_player_the_chat_and_each_draft(tab):
    tab.fill("#text", "for the bot")
    tab.go_back()
    tab.locator("#chats b", has_text="Game Night").click()
    expect(tab.locator("#text")).to_have_value("")
    say(tab, "/snake", "Cleo")
    tab.fill("#text", "for the group")
    tab.reload()
    expect(tab.locator("#chat-title")).to_have_text("Game Night")
    expect(tab.get_by_role("radio", name="Cleo")).to_be_checked()
    expect(tab.locator("#text")).to_have_value("for the group")
    expect(last(tab).locator(".photo")).to_be_in_viewport(ratio=0.99)
    tab.go_back()
    tab.set_viewport_size({"width": 1280, "height": 800})
    expect(last(tab)).to_be_in_viewport(ratio=0.99)
    tab.get_by_role("radio", name="Ann").check()
    tab.locator("#chats b", has_text="Wordnight").click()
    expect(tab.locator("#text")).to_have_value("for the bot")


@pytest.mark.parametrize("language", ["ru"])
def test_the_page_speaks_russian_through_an_invitation_and_a_shared_link(tab):
    labels = tab.evaluate("[...document.all].flatMap((one) => [one.ariaLabel, one.placeholder])")
    markup = re.sub("<code>.*</code>", "", tab.inner_html("body"))
    text = " ".join([re.sub("<[^>]*>", " ", markup), *filter(None, labels)])
    names = "Wordnight Telegram Wordle Mastermind Ann Bob Cleo Dan"
    assert set(re.findall(r"(?<![/\w])[A-Za-z]{2,}", text)) == set(names.split())
    open_chat(tab, "Книжный клуб")
    tab.get_by_role("button", name="Добавить бота").click()
    expect(last(tab)).to_contain_text("Книжный клуб")
    say(tab, "/challenge слово")
    tab.get_by_text("Отправить другу").click()
    expect(tab.locator("#friends button")).to_contain_text(["Bob", "Cleo", "Dan"])
    tab.get_by_role("button", name="Cleo").click()
    expect(tab.get_by_role("radio", name="Cleo")).to_be_checked()
    expect(last(tab)).to_contain_text(re.compile("Ann.*0/6"))


def test_each_post_has_its_own_comments_and_privacy_mode_reaches_them(tab):
    open_chat(tab, "Puzzle Post")
    for post in ("First post", "Second post"):
        say(tab, post)
    tab.locator(".message", has_text="First post").get_by_text("Comments").click()
    tab.get_by_role("button", name="/wordle").click()
    say(tab, "crane", "Bob")
    expect(last(tab)).to_contain_text("CRANE · Bob")
    tab.get_by_label("Back to the channel").click()
    expect(tab.locator(".comments .count")).to_have_text(["4", ""])
    tab.click("#show-chats")
    with tab.expect_response("**/switch"):
        tab.get_by_role("switch", name="Privacy mode").check()
    tab.locator("#chats b", has_text="Puzzle Post").click()
    tab.locator(".comments").first.click()
    expect(tab.locator("#privacy-note")).to_be_visible()
    for text in ("moist", "/g plumb"):
        say(tab, text)
    expect(last(tab)).to_contain_text(re.compile("2/12.*CRANE.*PLUMB", re.DOTALL))


def test_text_stays_text_and_a_spoiler_stays_hidden(tab, playground):
    bot, _ = playground
    markup = "<img src=x onerror=alert(1)> " + "w" * 200
    say(tab, markup)
    expect(tab.locator(".message.mine .text")).to_have_text(markup)
    expect(last(tab)).to_be_visible()
    html = '<a href="javascript:alert(1)">link</a> <b>a <tg-spoiler>SECRET</tg-spoiler></b>'
    send(tab, bot, bot.owner.chat, html)
    expect(last(tab)).to_contain_text("link")
    expect(tab.locator("#log img, #log a")).to_have_count(0)
    expect(tab.locator("#chats")).not_to_contain_text("SECRET")
    expect(tab.get_by_text("SECRET")).to_be_hidden()
    tab.get_by_label("Show the spoiler").press("Enter")
    expect(tab.get_by_text("SECRET")).to_be_visible()
    assert tab.evaluate("scroller.scrollWidth") <= 360


def test_a_file_goes_up_and_comes_down_after_a_reload(tab):
    file = {"name": "слова.txt", "mimeType": "text/plain", "buffer": b"cat\ndog"}
    tab.set_input_files("#upload", file)
    expect(tab.locator(".document")).to_contain_text("слова.txt")
    tab.reload()
    with tab.expect_download() as download:
        tab.locator(".mine .document").click()
    assert download.value.path().read_bytes() == file["buffer"]


def test_each_player_has_their_own_draft(tab):
    open_chat(tab, "Game Night")
    tab.fill("#text", "from Ann")
    for player, draft in ("Bob", ""), ("Ann", "from Ann"):
        tab.get_by_role("radio", name=player).check()
        expect(tab.locator("#text")).to_have_value(draft)


@pytest.mark.parametrize("language", ["de", "ru"])
def test_no_header_is_cut_on_the_narrowest_phone(tab):
    tab.set_viewport_size({"width": 320, "height": 568})
    for place in range(4):
        tab.click("#show-chats")
        tab.locator("#chats button").nth(place).click()
        expect(tab.locator("#clock")).to_be_in_viewport(ratio=1)
        for line in tab.locator(".heading > *").all():
            assert line.evaluate("(line) => line.scrollWidth <= line.clientWidth")


def test_a_moment_is_in_the_readers_zone_and_a_button_has_its_colour(browser, playground):
    bot, url = playground
    tab = browser.new_page(timezone_id="Asia/Tokyo")
    tab.goto(url)
    soon = f'<tg-time unix="{int(bot.clock.now()) + 7200}" format="r">later</tg-time>'
    html = f'<tg-time unix="1800000000" format="t">08:00 UTC</tg-time>, {soon}'
    keys = {"inline_keyboard": [[{"text": "Stop", "url": url, "style": "danger"}]]}
    send(tab, bot, bot.owner.chat, html, reply_markup=keys)
    expect(last(tab).locator(".text")).to_have_text("17:00, in 2 hours")
    expect(last(tab).locator(".keys a")).to_have_css("background-color", "rgb(201, 60, 70)")
    tab.close()
