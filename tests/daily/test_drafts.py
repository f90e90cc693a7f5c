"""Setting up by buttons, changing what runs, and who may do either."""

import pytest

from bot.playground.api.markup import Button
from bot.store import access, daily_puzzles, packs, subscriptions
from bot.store.database import Write
from bot.store.upkeep import note
from tests.daily.almanac import channel_owner, link, posts, skip_to, subscribed, utc
from tests.daily.test_choices import give_pack, settings
from wordlists.words import Pack


async def taps(player, *labels):
    for label in labels:
        screen = await player.presses(label)
    return screen


async def forges(player, data):
    await player.presses(Button("?", data=data), await player.says("/help"))
    return player.toast


def stored(player):
    return subscriptions.of_chat(player.stage.app.db, player.chat.id)


@pytest.mark.parametrize(("answer", "posted"), [("Post now", 1), ("tomorrow", 0)])
async def test_nothing_is_public_until_the_owner_confirms_and_says_when(telegram, answer, posted):
    olga = await channel_owner(telegram)
    me = olga.privately
    await me.says("/subscribe @puzzles")
    await taps(me, "Wordle", "English", "09:00", "UTC", "Words", "Animals", "Back", "Your text")
    await me.says("Morning!")
    await telegram.restart(downtime=60)
    previewed = (await me.presses("Preview")).spoilers[0]
    assert "has passed" in (await taps(me, "Back", "Confirm")).text
    await telegram.wait(60)
    assert not (stored(olga) or olga.chat.bot_log)

    await me.presses(answer)
    await skip_to(telegram, "01-15 23:00")
    assert len(posts(olga.chat)) == posted
    await skip_to(telegram, "01-16 09:00")
    assert len(posts(olga.chat)) == posted + 1
    first, ann = posts(olga.chat)[0], telegram.private_chat("Ann")
    assert "Wordle #1\nAnimals\nMorning!" in first.text
    await ann.follows(link(first))
    assert ann.state.secret == previewed.lower()


async def test_a_cancelled_draft_leaves_nothing(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/subscribe wordle animals")
    await taps(ann, "English", "Back", "Deutsch", "Other times", "10:00", "Berlin", "Preview")
    await taps(ann, "Back", "Cancel")
    for table in ("subscriptions", "drafts", "daily_puzzles", "daily_marks"):
        assert not telegram.app.db.all(f"SELECT * FROM {table}")


async def test_a_language_can_be_changed_to_that_of_a_stopped_subscription(telegram):
    olga = await channel_owner(telegram)
    english = await subscribed(telegram, olga, "wordle 09:00 UTC en")
    await olga.says("/unsubscribe")
    await olga.says("/subscribe wordle 13:00 UTC de")
    await settings(olga)
    assert "🇬🇧" in (await taps(olga.privately, "Languages", "English")).text
    assert [each.language for each in stored(olga)] == ["en"]
    await skip_to(telegram, "01-15 13:00")
    assert posts(olga.chat) == [english]
    assert "Wordle" in (await telegram.private_chat("Ann").follows(link(english))).text
    await olga.says("/subscribe wordle 13:00 UTC nl")
    me = olga.privately
    await settings(olga)
    await taps(me, "Languages", "Nederlands")
    assert "already" in me.toast


async def test_a_change_that_cannot_be_saved_is_not_shown_as_saved(telegram):
    olga = await channel_owner(telegram)
    await subscribed(telegram, olga)
    await settings(olga)
    await olga.privately.presses("Time")
    failing = "CREATE TRIGGER no BEFORE UPDATE ON subscriptions BEGIN SELECT raise(ABORT, ''); END"
    await telegram.app.db.commit([Write(failing)])
    me = olga.privately
    assert await me.presses("18:00") is None
    assert "didn’t count" in me.toast
    await olga.says("/subscribe wordle 18:00 UTC")
    assert "didn’t count" in olga.privately.last.text
    telegram.errors.clear()


async def test_a_line_is_taken_only_while_it_is_asked_for_and_can_be_undone(telegram):
    olga = await channel_owner(telegram)
    me = olga.privately
    await subscribed(telegram, olga)
    for line in ("Good morning", "oops"):
        await settings(olga)
        await me.presses("Your text")
        await me.says(line)
    await taps(me, "Undo", "Your text")
    await telegram.wait(601)
    await me.says("thanks!")
    assert stored(olga)[0].line == "Good morning"


async def test_a_new_language_warns_of_new_numbers_and_can_be_undone(telegram):
    olga = await channel_owner(telegram)
    await subscribed(telegram, olga, "wordle 09:00 UTC animals")
    await settings(olga)
    for label in ("Languages", "Deutsch"):
        assert "start again" in (await olga.privately.presses(label)).text
    await olga.privately.presses("Undo")
    await skip_to(telegram, "01-16 09:00")
    assert "Daily Wordle #2" in olga.last.text


async def test_setting_up_afresh_starts_plain_but_undo_brings_all_back(telegram):
    olga = await channel_owner(telegram)
    done = await olga.privately.says("/subscribe @puzzles wordle 09:00 UTC animals sat sun")
    assert "will get a puzzle on these days: Saturday, Sunday." in done.text
    assert "Animals" in (await taps(olga.privately, "Settings", "Stop", "Undo")).text
    stopped = await olga.privately.presses("Stop")
    await olga.says("/subscribe wordle 09:00 UTC")
    assert [(each.pack, each.weekdays) for each in stored(olga)] == [("", 127)]
    assert "Stopped" in stopped.text


async def test_posts_and_nights_are_listed_paused_and_resumed_alike(telegram):
    (ann,) = telegram.group("Ann")
    for wish in ("wordle 18:00 UTC", "game night on Fridays at 7 p.m. UTC time"):
        await ann.says(f"/subscribe {wish}")
    for row in ("Wordle", "night"):
        listed = await ann.says("/subscriptions")
        assert "Paused" in (await taps(ann, row, "Pause")).text
    assert "Daily puzzles" not in listed.text
    before = len(ann.chat.bot_log)
    await skip_to(telegram, "01-15 19:00")
    assert len(ann.chat.bot_log) == before
    await skip_to(telegram, "01-22 12:00")
    for row in ("Wordle", "night"):
        await ann.says("/subscriptions")
        await taps(ann, row, "Resume")
    await skip_to(telegram, "01-22 19:00")
    assert (len(posts(ann.chat)), ann.record.game) == (1, "night")


async def test_words_that_do_not_fit_are_named_and_a_useless_pack_is_refused(telegram):
    me = (await channel_owner(telegram)).privately
    await give_pack(telegram, me, ("apple", "pomegranate", "ox"))
    done = await me.says("/subscribe @puzzles wordle 18:00 UTC pack=fruit")
    assert "3–9 letters fit, so I leave out 2 of 3.\npomegranate, ox" in done.text
    for game, cure in (("snake", "Add some"), ("mastermind", "uses no words")):
        assert cure in (await me.says(f"/subscribe @puzzles {game} 9am UTC pack=fruit")).text


async def test_the_next_post_follows_the_pack_while_its_maker_is_an_admin(telegram):
    olga, tom = await channel_owner(telegram), telegram.private_chat("Tom")
    ann, admin = telegram.private_chat("Ann"), telegram.server.admin(olga.chat)
    tom.person.join(olga.chat)
    admin.promote(tom.person)
    await give_pack(telegram, tom, ["apple"])
    await tom.says("/subscribe @puzzles wordle 09:00 UTC pack=fruit ordered")
    await telegram.wait(1)

    async def secret_after(words, day):
        await give_pack(telegram, tom, words)
        await skip_to(telegram, f"{day} 09:00")
        await ann.follows(link(olga.last))
        return ann.state.secret

    assert await secret_after(["apple", "banana", "cherry"], "01-16") == "banana"
    tom.person.leave(olga.chat)
    assert await secret_after(["spam"], "01-17") == "cherry"


async def test_the_emblem_has_a_tile_for_each_letter(telegram, monkeypatch):
    olga, cards, commit = await channel_owner(telegram), [], telegram.app.journal.commit

    async def noting(effects, **how):
        cards.extend(each.attachment.description for each in effects.messages if each.attachment)
        await commit(effects, **how)

    monkeypatch.setattr(telegram.app.journal, "commit", noting)
    await subscribed(telegram, olga, "wordle 09:00 UTC letters=7")
    assert cards[-1]["length"] == 7


async def test_a_post_that_may_have_gone_out_before_a_restore_is_not_sent_again(telegram):
    olga, db = await channel_owner(telegram), telegram.app.db
    await olga.says("/subscribe wordle 13:00 UTC")
    await db.commit([note("posted_until", utc("01-15 14:00"))])
    await skip_to(telegram, "01-15 15:00")
    assert not posts(olga.chat)
    assert daily_puzzles.days_posted(db, stored(olga)[0].token)
    await skip_to(telegram, "01-16 13:00")
    assert len(posts(olga.chat)) == 1


async def test_a_refusal_names_a_chat_by_its_title_or_not_at_all(telegram):
    (ann, bob), eve = telegram.group("Ann", "Bob"), telegram.private_chat("Eve")
    await ann.says("/subscribe wordle 18:00 UTC")
    assert "admin of Game night" in await forges(bob.privately, f"dpage:{stored(ann)[0].token}")
    refusal = (await eve.says(f"/subscribe {ann.chat.id} wordle 9am UTC")).text
    assert "admin of that chat" in refusal


@pytest.mark.parametrize("wish", ["wordle 18:00 UTC", "night friday 20:00 UTC", "winners"])
async def test_only_its_own_chats_admins_manage_a_subscription_or_a_draft(telegram, wish):
    (ann, bob), (eve,), db = telegram.group("Ann", "Bob"), telegram.group("Eve"), telegram.app.db
    await ann.says(f"/subscribe {wish}")
    await ann.says("/subscribe snake 09:00")
    await ann.presses("UTC")
    await eve.privately.says("/subscribe wordle 09:00")
    before = db.all("SELECT * FROM subscriptions"), db.all("SELECT * FROM drafts")
    forms = [
        "unsub:{}",
        "weeklyon:{}",
        "dpause:{}",
        "dset:{}:minute:0",
        "dok:{}:now",
    ]
    for stranger in (bob, bob.privately, eve, eve.privately):
        for token in (stored(ann)[0].token, before[1][0][0]):
            for form in (*forms, "dpage:{}", "dpreview:{}", "dreport:{}:csv"):
                assert await forges(stranger, form.format(token)), form
                await telegram.wait(10)
    assert await forges(bob.privately, f"dset:{before[1][1][0]}:minute:0")
    assert "admins" in (await bob.says("/unsubscribe")).text
    assert "admin" in (await bob.privately.says(f"/subscriptions {ann.chat.id}")).text
    assert (db.all("SELECT * FROM subscriptions"), db.all("SELECT * FROM drafts")) == before
    telegram.server.refused.clear()


async def test_only_a_member_is_reminded_of_a_groups_night(telegram):
    (ann,), (eve,) = telegram.group("Ann"), telegram.group("Eve")
    await ann.says("/subscribe night friday 20:00 UTC")
    token = stored(ann)[0].token
    assert "out of date" in await forges(eve, f"nightbell:{token}")
    assert "doesn’t lead" in (await eve.privately.says(f"/start nightbell_{token}")).text
    assert not subscriptions.followed_by(telegram.app.db, eve.id)


async def test_every_screen_has_at_most_ten_buttons_and_a_way_back(telegram):
    olga = await channel_owner(telegram)
    await give_pack(telegram, olga)
    await subscribed(telegram, olga, "wordle 09:00 UTC pack=fruit")
    token = stored(olga)[0].token
    for page in ("", "words", "length", "days", "time", "zone", "language", "line", "more"):
        await forges(olga.privately, f"dpage:{token}:{page}")
        labels = [button.text for button in olga.privately.last.buttons]
        assert (len(labels) <= 10, labels[-1]) == (True, "« Back"), page


async def test_a_group_is_shown_no_answer_and_no_report_and_names_no_other_chat(telegram):
    (ann,) = telegram.group("Ann")
    other = telegram.server.channel("Other", ann.person, "other")
    await subscribed(telegram, ann, "wordle 09:00 UTC animals")
    for form in ("dpreview:{}", "dreport:{}:csv", "dset:{}:game:snake"):
        assert "out of date" in await forges(ann, form.format(stored(ann)[0].token))
    assert "in a private chat" in (await ann.says("/subscribe @other wordle 9am UTC")).text
    assert not stored(ann.at(other))


async def test_a_pack_that_was_given_only_to_be_played_is_not_listed(telegram):
    ann = telegram.private_chat("Ann")
    given = Pack("quiz", (("apple", ""), ("pear", ""), ("pomegranate", "")))
    saving = packs.save(ann.id, given, language="en", maker=0, token="t", source="s", secret=True)
    await telegram.app.db.commit(saving)
    await ann.says("/subscribe wordle 18:00 pack=quiz")
    assert "pomegranate" not in (await ann.presses("UTC")).text
    assert not (await ann.presses("Preview")).spoilers
    first = await taps(ann, "Back", "Confirm", "Settings", "Preview")
    await forges(ann, f"dpreview:{stored(ann)[0].token}:1")
    assert ann.last.spoilers == first.spoilers != []
    telegram.server.refused.clear()


async def test_a_draft_is_not_confirmed_where_the_bot_may_not_post_or_is_banned(telegram):
    olga = await channel_owner(telegram)
    me, admin = olga.privately, telegram.server.admin(olga.chat)
    await me.says("/subscribe @puzzles wordle 18:00")
    draft = await me.presses("UTC")
    admin.promote_bot(without=["can_post_messages"])
    await me.presses("Confirm", draft)
    assert "may not post" in me.toast
    admin.promote_bot()
    await telegram.app.db.commit([access.ban(olga.chat.id, 0)])
    await me.presses("Confirm", draft)
    assert not stored(olga)


async def test_while_the_bot_is_out_only_the_subscriber_keeps_control(telegram):
    olga, eve = await channel_owner(telegram), telegram.private_chat("Eve")
    await olga.says("/subscribe wordle 18:00 UTC")
    stop = f"unsub:{stored(olga)[0].token}"
    telegram.server.admin(olga.chat).kick_bot()
    await telegram.deliver()
    assert "Puzzle <Post>" in await forges(eve, stop)
    await forges(olga.privately, stop)
    assert not stored(olga)
    telegram.server.refused.clear()


async def test_a_made_up_button_reaches_nothing_of_another_person(telegram):
    olga, eve = await channel_owner(telegram), telegram.private_chat("Eve")
    await olga.says("/subscribe wordle 18:00 UTC")
    await settings(olga)
    await olga.privately.presses("Your text")
    undo = (await olga.privately.says("Hello")).button("Undo").data
    for player in (olga.privately, eve):
        await player.says("/subscribe wordle 18:00 UTC")
    for data in (
        f"dundo:{stored(eve)[0].token}:{undo.split(':')[-1]}",
        f"follow:{stored(olga.privately)[0].token}:1",
        f"dname:{stored(olga)[0].token}:1",
    ):
        assert "out of date" in await forges(eve, data)


@pytest.mark.parametrize(("game", "has_hard"), [("Quiz", 0), ("Letters", 0), ("Snake", 1)])
async def test_every_word_game_offers_its_words_and_only_the_modes_it_has(telegram, game, has_hard):
    me = (await channel_owner(telegram)).privately
    await me.says("/subscribe @puzzles")
    page = await taps(me, game, "English", "09:00", "UTC", "Words", "Animals")
    assert sum("Hard mode" in button.text for button in page.buttons) == has_hard
    assert "Animals" in (await me.presses("Back")).text
