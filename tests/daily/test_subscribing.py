from bot.chat.game_commands import routes_for
from bot.chat.routes import INSTALLED
from bot.games.mastermind import Mastermind
from tests.daily.almanac import TODAY, channel_owner, link, posts, skip_to, solve, subscribed


async def test_a_channel_subscribes_and_its_readers_see_only_the_post(telegram):
    olga = await channel_owner(telegram)
    post = await subscribed(telegram, olga, "wordle 09:00 Europe/Berlin de")
    assert list(olga.chat.messages.values()) == [post]
    assert f"#{TODAY}" in post.text
    assert "Daily" not in post.text
    assert "Puzzle <Post> will get a puzzle" in olga.privately.last.text


async def test_a_mistake_in_a_channel_is_explained_in_private(telegram):
    olga = await channel_owner(telegram)
    assert await olga.says("/subscribe wordle 9:00 Atlantis") is None
    assert not olga.chat.messages
    assert "“Atlantis”" in olga.privately.last.text


async def test_a_channel_is_set_up_even_if_no_admin_can_be_reached(telegram):
    stranger = telegram.private_chat("Olga")
    olga = stranger.at(telegram.server.channel("Quiet", stranger.person))
    post = await subscribed(telegram, olga)
    assert list(olga.chat.messages.values()) == [post]
    assert {refusal.status for refusal in telegram.server.refused} == {403}
    telegram.server.refused.clear()


async def test_a_bare_command_in_a_channel_goes_on_with_buttons_in_private(telegram):
    olga = await channel_owner(telegram)
    await olga.says("/subscribe")
    for answer in ("Snake", "English", "18:00", "Berlin", "Confirm"):
        reply = await olga.privately.presses(answer)
    assert "Next post: Fri, Jan 15, 18:00, in 5 h." in reply.text
    assert not olga.chat.messages
    await skip_to(telegram, "01-15 17:00")
    assert [post.bold for post in posts(olga.chat)] == [[f"Daily Snake #{TODAY}"]]


async def test_adding_the_bot_to_a_channel_offers_the_set_up(telegram):
    olga = await channel_owner(telegram)
    telegram.server.admin(olga.chat).remove_bot()
    telegram.server.admin(olga.chat).add_bot()
    await telegram.deliver()
    assert "Which game?" in (await olga.privately.presses("Set up")).text


async def test_only_an_admin_names_a_channel_and_only_where_the_bot_may_post(telegram):
    olga, eve = await channel_owner(telegram), telegram.private_chat("Eve")
    command = "/subscribe @puzzles wordle 20:00 UTC"
    assert "Only an admin" in (await eve.says(command)).text
    assert "can’t see @nowhere" in (await eve.says("/subscribe @nowhere")).text
    telegram.server.admin(olga.chat).promote_bot(without=["can_post_messages"])
    assert "may not post" in (await olga.privately.says(command)).text
    telegram.server.admin(olga.chat).promote_bot()
    await telegram.deliver()
    assert "Done!" in (await olga.privately.says(command)).text
    await skip_to(telegram, "01-15 20:00")
    assert len(posts(olga.chat)) == 1
    telegram.server.refused.clear()


async def test_in_a_group_admins_subscribe_a_topic(telegram):
    ann, bob = telegram.group("Ann", "Bob", forum=True)
    topic = telegram.server.admin(ann.chat).open_topic("Puzzles")
    assert "admins" in (await bob.says("/subscribe wordle 9am UTC")).text
    post = await subscribed(telegram, ann.at(ann.chat, topic), "mastermind 9am UTC")
    assert post.topic == topic
    listed = await bob.says("/subscriptions")
    assert "Next post: Sat, Jan 16, 09:00" in listed.text
    await bob.presses("⚙️", listed)
    assert "admins" in bob.toast
    assert "Stopped" in (await ann.at(ann.chat, topic).says("/unsubscribe")).text
    await skip_to(telegram, "01-16 10:00")
    assert posts(ann.chat) == [post]


async def test_a_bare_unsubscribe_in_private_asks_before_it_stops_a_channel(telegram):
    olga = await channel_owner(telegram)
    await subscribed(telegram, olga)
    assert "Which one" in (await olga.privately.says("/unsubscribe")).text
    await olga.privately.presses("Puzzle <Post>")
    assert "No daily puzzle" in (await olga.privately.says("/subscriptions")).text


async def test_unsubscribe_works_in_the_channel_unseen(telegram):
    olga = await channel_owner(telegram)
    post = await subscribed(telegram, olga)
    await olga.says("/unsubscribe")
    await skip_to(telegram, "01-16 10:00")
    assert list(olga.chat.messages.values()) == [post]
    assert "Stopped" in olga.privately.last.text


async def test_a_reader_cannot_unsubscribe_with_the_token_in_the_link(telegram):
    olga, eve = await channel_owner(telegram), telegram.private_chat("Eve")
    token = (await subscribed(telegram, olga)).button("▶️").url.split("_")[-2]
    menu = await eve.says("/start")
    await eve.presses(type(menu.buttons[0])("Stop", data=f"unsub:{token}"), menu)
    assert "Only an admin" in eve.toast


async def test_a_new_time_without_a_language_adds_no_second_subscription(telegram):
    olga = await channel_owner(telegram)
    await subscribed(telegram, olga, "wordle 09:00 UTC de")
    await subscribed(telegram, olga, "wordle 10:00 UTC")
    await skip_to(telegram, "01-16 09:30")
    assert len(posts(olga.chat)) == 1


async def test_a_group_named_in_private_keeps_its_own_language(telegram):
    (ann,) = telegram.group("Ann")
    await ann.says("/language nl")
    assert "🇳🇱" in (await ann.privately.says(f"/subscribe {ann.chat.id} wordle 8pm UTC")).text


async def test_a_channel_may_name_itself_but_no_other(telegram):
    olga = await channel_owner(telegram)
    other = telegram.server.channel("Other", olga.person, "puzzles2")
    await olga.says("/subscribe @puzzles2 wordle 09:00 UTC")
    assert "didn’t work" in olga.privately.last.text
    await subscribed(telegram, olga, "@Puzzles wordle 09:00 UTC")
    assert not posts(other)
    await olga.says("/unsubscribe @puzzles")
    assert "Stopped" in olga.privately.last.text


async def test_a_bare_unsubscribe_asks_before_it_stops_another_topic(telegram):
    (ann,) = telegram.group("Ann", forum=True)
    topic = telegram.server.admin(ann.chat).open_topic("Puzzles")
    await subscribed(telegram, ann.at(ann.chat, topic))
    question = (await ann.says("/unsubscribe")).text
    assert "Which one" in question
    assert f"topic {topic}" in question


async def test_a_stop_can_be_undone(telegram):
    olga = await channel_owner(telegram)
    await subscribed(telegram, olga)
    await olga.privately.says("/unsubscribe @puzzles")
    await olga.privately.presses("Undo")
    await skip_to(telegram, "01-16 09:00")
    assert len(posts(olga.chat)) == 2


async def test_a_channels_empty_list_offers_to_set_up_that_channel(telegram):
    olga = await channel_owner(telegram)
    await olga.says("/subscriptions")
    assert "for Puzzle <Post>" in (await olga.privately.presses("Set up")).text


async def test_start_and_help_lead_to_every_puzzle_and_to_subscribing(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/start")
    for label in ("More", "Subscriptions"):
        await ann.presses(label)
    assert "Which game?" in (await ann.presses("Set up")).text
    await ann.says("/help")
    page = await ann.presses("Daily puzzles")
    assert page.text == (await ann.says("/help subscribe")).text
    assert f"Mastermind · Daily #{TODAY}" in (await ann.presses("Mastermind")).text
    example = next(line for line in page.text.splitlines() if line.startswith("/subscribe"))
    await ann.says(example)
    assert "09:00 Berlin" in (await ann.says("/subscriptions")).text


async def test_an_invited_bot_greets_the_group_once(telegram):
    (ann,) = telegram.group("Ann")
    invitation = (await ann.privately.says("/start")).button("Play in a group").url
    telegram.server.admin(ann.chat).remove_bot()
    telegram.server.admin(ann.chat).add_bot()
    await telegram.deliver()
    await ann.follows(invitation)
    assert sum("Welcome" in message.text for message in ann.chat.bot_log) == 1
    telegram.server.refused.clear()


async def test_cities_are_named_in_the_chats_language(telegram):
    ann = telegram.private_chat("Ann", "ru")
    await ann.says("/subscribe wordle 23:00")
    assert "23:00 Москва" in (await ann.presses("Москва 15:00")).text
    assert "23:00 Нью-Йорк" in (await ann.says("/subscribe snake 23:00 Нью-Йорк")).text


async def test_a_new_game_gets_dailies_by_being_installed(telegram):
    class Locks(Mastermind):
        name, emoji, title, variants = "locks", "🔐", "Locks", ()

    INSTALLED.include(routes_for(Locks()))
    olga, ann = await channel_owner(telegram), telegram.private_chat("Ann")
    assert (await olga.privately.says("/subscribe @puzzles")).button("Locks")
    await ann.follows(link(await subscribed(telegram, olga, "locks 09:00 UTC")))
    assert "Streak: 1 day" in (await solve(ann)).text


async def test_a_long_list_has_pages(telegram):
    ann = telegram.private_chat("Ann")
    for game in ("wordle", "mastermind", "snake"):
        for language in ("en", "de", "ru", "nl", "hu"):
            await ann.says(f"/subscribe {game} 20:00 UTC {language}")
    pages = [await ann.says("/subscriptions"), await ann.presses("›"), await ann.presses("›")]
    rows = {button.data for page in pages for button in page.buttons if "⚙️" in button.text}
    assert (len(rows), max(len(page.buttons) for page in pages)) == (15, 10)
