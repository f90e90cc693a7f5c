"""Seeing how a list was read, correcting it, and keeping a pack going."""

from dataclasses import replace

import pytest

from bot.store import packs

KITCHEN = "die Gabel, -n; fork\nder Löffel; spoon\ndas Messer; knife\nder Teller; plate"


def kitchen(player, name="kitchen"):
    found = packs.usable(player.stage.app.db, player.chat.id).get(name)
    return found and packs.load(player.stage.app.db, found)


def words(player, name="kitchen"):
    pack = kitchen(player, name)
    return pack and [word for word, _note in pack.entries]


def forged(message, data):
    return replace(message.buttons[0], data=data), message


@pytest.mark.parametrize("as_file", [False, True])
async def test_an_import_is_shown_and_corrected_without_a_second_upload(telegram, as_file):
    ann = telegram.private_chat("Ann")
    sending = {"document": ("k.csv", KITCHEN.encode())} if as_file else {}
    card = await ann.says("/pack kitchen" + f"\n{KITCHEN}" * (not as_file), **sending)
    assert "Deutsch · 4 entries\n\n• Gabel — die Gabel, -n: fork\n• Löffel" in card.text
    assert "Teller" not in card.text
    await telegram.restart()
    await ann.presses("Other column")
    card = await ann.presses("column 2: fork")
    assert "English · 4 entries\n\n• fork — die Gabel, -n" in card.text
    await ann.presses("Other column")
    assert "Nederlands · 4 entries" in (await ann.presses("Nederlands")).text
    assert words(ann) == ["fork", "spoon", "knife", "plate"]

    await ann.says("/pack kitchen add pan")
    assert await ann.presses("Other column", card) is None
    assert "changed since" in ann.toast


@pytest.mark.parametrize("listed", ["koira\nkissa\ntuoli\nikkuna", "кућа\nхвала\nљубав\nдрво"])
async def test_words_that_no_dictionary_knows_get_a_question(telegram, listed):
    ann = telegram.private_chat("Ann")
    question = await ann.says(f"/pack kitchen\n{listed}")
    assert "Few of these words" in question.text
    assert ("✅" in question.text, words(ann)) == (False, None)
    await ann.presses("English" if listed.isascii() else "Русский")
    assert words(ann) in (listed.split(), ["хвала", "дрво"])


async def test_replacing_can_be_undone_or_turned_into_adding(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says(f"/pack kitchen\n{KITCHEN}")
    before = words(ann)
    first = await ann.says("/pack kitchen\ndie Tasse; cup")
    assert "which had 4 entries" in first.text
    assert len(first.buttons) <= 10
    assert "added 1 word" in (await ann.presses("Add to it instead")).text
    assert words(ann) == [*before, "Tasse"]
    await ann.presses("Undo")
    assert words(ann) == before

    for slip in ("Topf", "Glas"):
        await ann.says(f"/pack kitchen\n{slip}")
    await packs.prune(telegram.app.db)
    undone = await ann.presses("Undo", first)
    assert "4 entries" in undone.text
    assert words(ann) == before
    articles = kitchen(ann).articles
    assert articles[0] == ("Gabel", "die")
    await ann.presses("Redo", undone)
    assert words(ann) == ["Glas"]


async def test_a_teacher_adds_and_removes_words(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/pack kitchen de\nGabel; fork\nLöffel")
    await ann.says("/packs kitchen")
    await ann.presses("Add words")
    assert "added 1 word" in (await ann.says("die Tasse - cup\nLöffel - spoon\ngabel")).text
    await ann.presses("Show")
    await ann.presses("Add words")
    await ann.says("", document=("week 2.txt", b"Topf\nGlas"))
    await ann.says("/pack kitchen hinzufügen Messer, Teller")
    entries = kitchen(ann).entries
    assert entries[:3] == (("Gabel", "fork"), ("Löffel", "spoon"), ("Tasse", "die Tasse: cup"))

    for label in ("Show", "Remove a word", "Topf"):
        await ann.presses(label)
    assert "no “Topf”" in (await ann.says("/pack kitchen remove Glas, Topf")).text
    await ann.says("/pack kitchen remove")
    assert "removed GLAS" in (await ann.says("glas")).text
    await ann.says("/pack remove kitchen Messer")
    await ann.presses("Undo")
    assert words(ann) == ["Gabel", "Löffel", "Tasse", "Messer", "Teller"]
    everything = f"/pack kitchen remove {', '.join(words(ann))}"
    assert "at least one" in (await ann.says(everything)).text


async def test_only_a_chats_admins_change_its_pack(telegram):
    ann, ben = telegram.group("Ann", "Ben")
    await ann.says(f"/pack kitchen\n{KITCHEN}")
    card = await ann.says("/pack kitchen\nTasse\nTopf")
    pack = packs.of_chat(telegram.app.db, ann.chat.id)["kitchen"]
    changes = [f"packundo:{pack.id}:0", f"packdrop:{pack.id}:1:0", f"packadd:{pack.id}"]
    changes += [f"packless:{pack.id}", f"packcsv:{pack.id}", f"packdel:{pack.id}:1"]
    for data in [*changes, card.button("Add to it instead").data]:
        assert await ben.presses(*forged(card, data)) is None
        assert "admins" in ben.toast
    for text in ("add Glas", "remove Topf"):
        assert "admins" in (await ben.says(f"/pack kitchen {text}")).text
    elsewhere = await ben.privately.says("/packs")
    for data in changes:
        assert await ben.privately.presses(*forged(elsewhere, data)) is None
        assert ben.privately.last.text == elsewhere.text
    assert words(ann) == ["Tasse", "Topf"]


async def test_changing_a_secret_copy_never_shows_its_list(telegram):
    ann, ben = telegram.private_chat("Ann"), telegram.private_chat("Ben")
    await ann.says(f"/pack kitchen\n{KITCHEN}")
    token = packs.of_chat(telegram.app.db, ann.id)["kitchen"].token
    await ben.says(f"/start pack_{token}")
    assert "is a copy" in (await ben.says("/pack kitchen add Topf")).text
    card = await ben.says("/pack kitchen\nTopf\nTasse")
    pack = packs.of_chat(telegram.app.db, ben.id)["kitchen"]
    adding = card.button("Other column").data.replace(":0:0:", ":1:0:")
    for data in (adding, f"packdrop:{pack.id}:0:0"):
        await ben.presses(*forged(card, data))
        assert "out of date" in ben.toast
    assert "stays secret" in (await ben.presses("Undo", card)).text
    assert packs.of_chat(telegram.app.db, ben.id)["kitchen"].secret
    assert not any("Gabel" in message.text for message in ben.chat.bot_log)


async def test_a_member_is_told_to_send_the_link_to_an_admin(telegram):
    _ann, ben = telegram.group("Ann", "Ben")
    await ben.privately.says(f"/pack kitchen\n{KITCHEN}")
    share = await ben.privately.presses("Share")
    for reply in (
        await ben.says("/pack kitchen"),
        await ben.follows(share.button("Give it to a group").url),
        await ben.privately.says(f"/pack kitchen {ben.chat.id}"),
    ):
        assert "link to an admin" in reply.text
    assert not words(ben)


@pytest.mark.parametrize("game", ["wordle 5", "snake easy", "chain"])
@pytest.mark.parametrize("in_group", [False, True])
async def test_an_entry_may_be_typed_as_the_teacher_wrote_it(telegram, game, in_group):
    ann = telegram.group("Ann", "Ben")[0] if in_group else telegram.private_chat("Ann")
    listed = ["die Gabel, -n", "die Tasse", "der Lachs", "der Essig", "die Sahne", "der Lauch"]
    more = "\nder Liebstöckel\ndas Lorbeerblatt\ndie Erdbeertorte\ndas Gewürzregal\nder Senfsamen"
    await ann.says("/pack kitchen\n" + "\n".join(listed) + more * (game == "chain"))
    await ann.says(f"/{game} pack=kitchen")
    if game == "chain":
        await ann.says(listed[0])
        assert "gabel" in ann.state.words
        return
    for typed in listed:
        await ann.says(typed)
        if "🔁" in " ".join(button.text for button in ann.last.buttons):
            break
    assert telegram.app.db.all("SELECT won FROM results") == [(1,)]


async def test_a_pack_outlives_an_admin_who_only_added_to_it(telegram):
    ann, ben = telegram.group("Ann", "Ben")
    telegram.server.admin(ann.chat).promote(ben.person)
    await ann.says("/pack kitchen\nfork\nspoon")
    await ben.says("/pack kitchen add knife, plate")
    await ben.says("/pack kitchen remove fork")
    await ben.privately.says("/deleteme")
    await ben.privately.presses("Yes")
    assert words(ann) == ["spoon", "knife", "plate"]
