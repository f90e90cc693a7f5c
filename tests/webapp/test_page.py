"""The app's pages in real Chromium, opened from the playground as a player opens them."""

import json
import re
from contextlib import AsyncExitStack
from random import Random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from bot.chat.game_steps import state_of
from bot.playground.browser import serve_page
from bot.playground.local_bot import local_bot
from bot.playground.terminal import background_loop
from bot.store import games

pytest_plugins = ["tests.chromium"]
expect.set_options(timeout=30_000)


class Phone:
    """Ann's view of the playground, with the app in its frame."""

    def __init__(self, bot, run, tab):
        self.bot, self.run, self.tab = bot, run, tab
        self.find = tab.frame_locator("iframe").locator

    def call(self, step):
        """In the bot's thread. It returns once the bot has answered."""

        async def settled():
            result = step()
            await self.bot.settle()
            return result

        return self.run(settled())

    def say(self, text, name="Ann", chat=None):
        self.call(lambda: self.bot.player(name).say(text, chat))

    def play(self, command, chat=None):
        """Starts a game in the chat, opens it by its board's button, and gives its state."""
        self.say(command, chat=chat)
        self.tab.evaluate("role => location.hash = role", "group" if chat else "private")
        self.tab.get_by_text("Play in the app").last.click()
        self.find("#heading h1").click()
        db = self.bot.app.db
        return self.call(lambda: state_of(games.find(db, games.last_id(db))))

    def tap(self, keys):
        for key in keys:
            self.find(f'[data-key="{key}"]').click()

    def drag(self, targets):
        for number, target in enumerate(targets):
            target.hover(force=True)
            if number == 0:
                self.tab.mouse.down()
        self.tab.mouse.up()

    def shows(self, selector, text):
        expect(self.find(selector)).to_contain_text(text)


@pytest.fixture
def language():
    return "en"


@pytest.fixture
def phone(browser, tmp_path, language):
    """320 pixels wide. No page may fail, break its content policy, or fetch from outside."""
    running, trouble = AsyncExitStack(), []
    with background_loop() as run:
        starting = local_bot(tmp_path / "play.db", language, Random(1), with_app=True)
        bot = run(running.enter_async_context(starting))
        url = run(running.enter_async_context(serve_page(bot, 0)))
        run(bot.settle())
        ours = (url, bot.server.world.main_app)
        tab = browser.new_page(viewport={"width": 320, "height": 568}, reduced_motion="reduce")
        tab.on("pageerror", lambda error: trouble.append(error))
        tab.on("console", lambda line: "Content Security" in line.text and trouble.append(line))
        tab.on("request", lambda request: request.url.startswith(ours) or trouble.append(request))
        tab.goto(url)
        yield Phone(bot, run, tab)
        tab.close()
        run(running.aclose())
    assert not trouble


def test_the_daily_wordle_is_played_from_the_home_screen(phone):
    phone.tab.click("#open-app")
    phone.find('.today [data-game="wordle"]').click()
    phone.tap([*"plorf", "Enter"])
    phone.shows("#toast", "PLORF isn’t in my dictionary")
    phone.shows(".current", "PLORF")
    phone.tap(["Backspace"] * 5)
    db = phone.bot.app.db
    secret = phone.call(lambda: state_of(games.find(db, games.last_id(db)))).secret
    phone.tab.frames[1].evaluate("setTimeout(() => location.reload())")
    phone.tab.wait_for_event("framenavigated")
    phone.tap([*secret, "Enter"])
    phone.shows(".result", re.compile(f"{secret.upper()} it is.*Streak: 1", re.DOTALL))
    expect(phone.find('.tile[data-mark="placed"]')).to_have_count(5)
    phone.tab.click("#app-back")
    expect(phone.find('.today [data-game="wordle"] .won')).to_be_visible()


def test_a_group_shares_a_board_between_the_chat_and_the_app(phone):
    group = phone.bot.group
    state = phone.play("/wordle", group)
    phone.tab.keyboard.type("mo")
    phone.say("crane", "<b>Eve</b>", group)
    phone.shows(".credit", "<b>Eve</b>")
    tile = {"G": "placed", "Y": "elsewhere", "B": "absent"}[state.feedback("crane")[0]]
    expect(phone.find('[data-key="c"]')).to_have_attribute("data-mark", tile)
    phone.tap("ist")
    phone.tab.keyboard.press("Enter")  # It is for the word, and not for the key last tapped.
    expect(phone.tab.locator(".message.bot").last).to_contain_text("MOIST · Ann")


def test_a_move_made_while_the_bot_is_down_counts_once_it_is_back(phone):
    phone.play("/wordle")
    phone.run(phone.bot.stop())
    phone.shows("#offline", "Connecting")
    phone.tab.keyboard.type("crane\n")
    phone.run(phone.bot.switch(privacy_mode=not phone.bot.privacy_mode))
    phone.shows(".progress", "1/6")
    expect(phone.find("#offline")).to_be_empty()


def test_mastermind_is_played_with_pegs(phone):
    state = phone.play("/mastermind")
    phone.tap([*"1122", "Enter"])
    exact, misplaced = state.feedback("1122")
    told = f"1122. {exact} in its place, {misplaced} in another place"
    expect(phone.find(".row").first).to_have_accessible_name(told)
    phone.tap([*state.secret, "Enter"])
    phone.shows(".result", "Solved in 2 tries")
    phone.find("text=Play again").click()
    phone.shows(".progress", "0/10")


def test_reverse_mastermind_takes_pegs_and_then_the_typed_code(phone):
    phone.play("/mastermind reverse")
    for question in ("→", "No code fits"):
        phone.find(".actions button").first.click()
        phone.shows(".plain", question)
    phone.find("input").fill("1234")
    phone.find(".enter").click()
    phone.shows(".result", "For the code 1234")


def test_snakes_are_dragged_tapped_and_typed(phone):
    dragged, tapped, *typed = phone.play("/snake easy").hunt.puzzle.paths.items()
    phone.drag(map(phone.find(".cell").nth, dragged[1]))
    phone.shows("li[data-found]", dragged[0])
    for cell in tapped[1]:
        phone.find(".cell").nth(cell).click()
    phone.find(".entry .enter").click()
    phone.tab.keyboard.type("".join(f"{word}\n" for word, _path in typed))
    phone.shows(".result", "Every word is found")


def test_a_chain_grows_and_is_ended(phone):
    phone.play("/chain")
    phone.tap([*"apple", "Enter"])
    expect(phone.find(".links li")).to_have_text(["APPLE", re.compile("^E")])
    phone.find(".hint").click()
    phone.shows(".links .caption", "How about")
    phone.find(".flag").click()
    phone.find("#sheet .buttons button").click()
    phone.shows(".result", "The chain: 2 words")


def test_letters_are_swiped_on_a_shuffled_wheel(phone):
    deal = phone.play("/letters").deal
    phone.find(".shuffle").click()
    free, path = list(deal.letters), []
    for letter in deal.long_word:
        path.append(free.index(letter))
        free[path[-1]] = None
    phone.drag(map(phone.find(".letter").nth, path))
    phone.shows("li[data-found]", deal.long_word.upper())
    for word in deal.goals[1:-1]:  # Once the game is won, the chat's board offers to end it.
        phone.say(word)
    expect(phone.find("li[data-found]")).to_have_count(len(deal.goals) - 1)
    expect(phone.find("button", has_text="End the game")).to_have_count(0)


def test_a_quiz_keeps_a_wrong_answer_to_be_corrected(phone):
    first, second, *_ = phone.play("/quiz").course.questions
    phone.tab.keyboard.type(f"{first.word}x\n")
    phone.shows(".question .caption", "Very close")
    phone.tap(["Backspace", "Enter"])
    phone.shows(".clue", second.clue)


@pytest.mark.parametrize("language", ["ru"])
def test_russian_fits_and_is_typed_on_a_latin_keyboard(phone):
    phone.tab.click("#open-app")
    phone.find('.fresh [data-game="wordle"]').click()
    for part in ('[data-key="й"]', '[data-key="ъ"]', '[data-key="Enter"]', ".row >> nth=-1"):
        expect(phone.find(part)).to_be_in_viewport(ratio=0.95)
    phone.tab.keyboard.type("ckjdj")
    phone.shows(".current", "СЛОВО")
    expect(phone.find('[data-key="Backspace"]')).to_have_accessible_name("Стереть")


def test_a_native_client_sets_the_theme_and_feels_a_touch(phone, browser):
    bot, heard = phone.bot, []
    tab = browser.new_page(viewport={"width": 320, "height": 568}, has_touch=True)
    tab.expose_function("hear", lambda name, data: heard.append((name, json.loads(data))))
    tab.add_init_script("window.TelegramWebviewProxy = { postEvent: (...all) => hear(...all) }")
    launch = bot.server.launch_data(bot.owner)
    tab.goto(f"{bot.server.world.main_app}#{urlencode({'tgWebAppData': launch})}")
    tab.tap('.fresh [data-game="wordle"]')
    tab.tap('[data-key="q"]')
    expect(tab.locator(".current")).to_have_text("Q")
    tell = "([name, data]) => Telegram.WebView.receiveEvent(name, data)"
    night = {"bg_color": "#000000", "text_color": "#ffffff"}
    tab.evaluate(tell, ["theme_changed", {"theme_params": night}])
    tab.evaluate(tell, ["safe_area_changed", {"top": 40}])
    expect(tab.locator("html")).to_have_css("background-color", "rgb(0, 0, 0)")
    assert tab.locator("#heading").bounding_box()["y"] == 40
    tab.evaluate(tell, ["back_button_pressed", {}])
    expect(tab.locator(".running")).to_contain_text("Wordle")
    assert ("web_app_trigger_haptic_feedback", {"type": "selection_change"}) in heard
    tab.goto(f"{bot.server.world.main_app}?forged#tgWebAppData=forged")
    expect(tab.locator(".notice")).to_contain_text("open the app again")
    tab.close()


@pytest.mark.parametrize("language", ["it"])
def test_a_link_stands_out_though_it_has_an_accent(phone):
    phone.tab.click("#open-app")
    phone.find('.fresh [data-game="chain"]').click()
    phone.tap([*"bambu", "Enter"])
    expect(phone.find(".links li").first.locator("mark")).to_have_text("Ù")
