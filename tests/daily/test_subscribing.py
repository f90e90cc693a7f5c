from tests.daily.almanac import TODAY, channel_owner, posts, skip_to, subscribed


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
    for answer in ("Snake", "English", "18:00", "Berlin"):
        reply = await olga.privately.presses(answer)
    assert "Next post: 2027-01-15 18:00, in 5 h 0 min" in reply.text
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
    assert "Next post: 2027-01-16 09:00" in listed.text
    await bob.presses("🔕", listed)
    assert "admins" in bob.toast
    assert "Stopped" in (await ann.says("/unsubscribe")).text
    await skip_to(telegram, "01-16 10:00")
    assert posts(ann.chat) == [post]


async def test_a_bare_unsubscribe_in_private_asks_before_it_stops_a_channel(telegram):
    olga = await channel_owner(telegram)
    await subscribed(telegram, olga)
    assert "Which one" in (await olga.privately.says("/unsubscribe")).text
    await olga.privately.presses("Puzzle <Post>")
    assert "no such" in (await olga.privately.says("/subscriptions")).text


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
