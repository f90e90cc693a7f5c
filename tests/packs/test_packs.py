import csv
import io
import re
from dataclasses import replace

from bot.store import packs

KITCHEN = "Gabel; fork <b>\nLöffel; spoon\nMesser\nTeller; plate\nTasse; cup\nTopf; pot"


def stored(player, name):
    found = packs.usable(player.stage.app.db, player.chat.id).get(name)
    return found and (found.language, dict(packs.entries(player.stage.app.db, found)))


def labels(message):
    return " ".join(button.text for button in message.buttons)


def everything_said(player):
    return " ".join(f"{m.text} {m.document or ''}" for m in player.chat.bot_log)


async def test_a_pack_is_made_shown_exported_replaced_and_deleted(telegram):
    ann = telegram.private_chat("Ann")
    assert "None yet" in (await ann.says("/packs")).text
    listed = f"Spelling words:\n{KITCHEN}\ngabel\nкот\nArschloch\nGlas; holy shit\n-Ofen; =1+1, 'a'"
    card = await ann.says(f"/pack Week 3!\n{listed}")
    for said in ("week-3 · Deutsch · 8 entries", "“Spelling words:” for a heading", "3 entries"):
        assert said in card.text
    for named in ("Blocked: Arschloch", "letters: кот", "Repeated: gabel", "blocked word: Glas"):
        assert named in card.text
    made = stored(ann, "week-3")
    assert (made[1]["Gabel"], made[1]["Glas"]) == ("fork <b>", "")

    assert "Gabel — fork <b>\nLöffel — spoon\nMesser\n" in (await ann.presses("Show")).text
    file = (await ann.presses("Export")).document
    assert ["Ofen", "'=1+1, 'a'"] in csv.reader(io.StringIO(file.decode("utf-8-sig")))
    await ann.says("/pack again немецкий", document=("week-3.csv", file))
    assert stored(ann, "again") == made

    assert "replaced" in (await ann.says("/pack AGAIN en cat, dog, ice cream")).text
    assert stored(ann, "again") == ("en", {"cat": "", "dog": "", "ice cream": ""})
    await ann.presses("Delete")
    assert stored(ann, "again")
    await ann.presses("Yes")
    assert not stored(ann, "again")


async def test_what_cannot_be_a_pack_is_told_why(telegram):
    ann = telegram.private_chat("Ann")
    for text, cause in [
        ("/pack Tiere\ncat", "“tiere-2”"),
        ("/pack ???\ncat", "needs a name"),
        ("/pack fuck\ncat", "kinder name"),
        (f"/pack {'a' * 31}\ncat", "30 characters"),
        ("/pack pets ja\ncat", "en|ru|de|nl|hu"),
        ("/pack pets", "To make a pack"),
        ("/pack pets\n12\n34", "no words"),
    ]:
        assert cause in (await ann.says(text)).text
    assert "plain text" in (await ann.says("/pack x", document=("x.pdf", b"%PDF-1"))).text
    assert not list(packs.usable(telegram.app.db, ann.id))

    await ann.says("/pack p0\ncat")
    pack = packs.load(telegram.app.db, packs.usable(telegram.app.db, ann.id)["p0"])
    await telegram.app.db.commit(
        [
            write
            for n in range(1, 20)
            for write in packs.save(
                ann.id, replace(pack, name=f"p{n}"), language="en", maker=0, token=n
            )
        ]
    )
    assert "20 packs" in (await ann.says("/pack more\ncat")).text
    assert "replaced" in (await ann.says("/pack p7\ndog")).text


async def test_a_link_gives_a_copy_that_can_be_played_and_not_read(telegram):
    ann, ben = telegram.private_chat("Ann"), telegram.private_chat("Ben")
    await ann.says(f"/pack kitchen de\n{KITCHEN}")
    link = re.search(r"https://\S+", (await ann.presses("Share")).text)[0]
    await ben.says("/pack kitchen\npan")
    await ben.follows(link)
    card = await ben.follows(link)
    assert list(packs.usable(telegram.app.db, ben.id)) == ["kitchen", "kitchen-2"]
    assert stored(ben, "kitchen-2") == stored(ann, "kitchen")
    assert not re.search("Show|Export|PDF|Share", labels(card))

    for name in (ann.id, "kitchen"), (ben.id, "kitchen-2"):
        for action in ("packwords", "packcsv", "packshare"):
            forged = replace(
                card.buttons[0],
                data=f"{action}:{packs.usable(telegram.app.db, name[0])[name[1]].id}",
            )
            assert await ben.presses(forged, card) is None
    assert "secret" in (await ben.says("/snake pack=kitchen-2 pdf")).text
    assert b"kitchen-2" in (await ben.says("/mydata")).document
    assert "Gabel" not in everything_said(ben)
    assert b"Gabel" in (await ann.says("/mydata")).document

    await ann.says("/deleteme")
    await ann.presses("Yes")
    assert "gone" in (await ben.follows(link)).text
    assert (await ben.says("/snake easy pack=kitchen-2")).photo
    await ben.says("/deleteme")
    await ben.presses("Yes")
    await packs.prune(telegram.app.db)
    assert not telegram.app.db.all("SELECT id FROM packs UNION SELECT id FROM pack_versions")


async def test_only_admins_manage_a_groups_packs_and_a_given_list_stays_secret(telegram):
    ann, ben = telegram.group("Ann", "Ben")
    listed = ben.types("cat\ndog\nowl")
    assert "admins" in (await ben.says("/pack pets", reply_to=listed)).text
    card = await ann.says("/pack pets", reply_to=listed)
    for label in ("Show", "Add", "Share", "Delete", "PDF", "Other column"):
        assert await ben.presses(label, card) is None
        assert "admins" in ben.toast

    await ann.privately.says(f"/pack kitchen de\n{KITCHEN}")
    await ann.privately.presses("Share")
    await ann.privately.presses("Give it to Game night")
    assert stored(ann, "kitchen") == stored(ann.privately, "kitchen")
    assert not re.search("Show|Add|Share", labels(ann.last))
    assert "Gabel" not in everything_said(ann)
    await ann.privately.says("/pack tools\nsaw\naxe")
    assert "tools · English" in (await ann.says("/pack tools")).text

    channel = telegram.server.channel("Learners", ann.person, "learners")
    await ben.privately.says("/pack mine\nsaw")
    assert "Only an admin" in (await ben.privately.says("/pack mine @learners")).text
    assert "Learners now has" in (await ann.privately.says("/pack tools @learners")).text
    await ann.at(channel).says("/pack unheard-of")
    assert "make it here first" in ann.privately.last.text
    await ann.at(channel).says("/pack kitchen")
    await ann.privately.presses("Give it to Learners")
    await ann.privately.says("/packs @learners")
    for label in ("tools", "Delete", "Yes"):
        await ann.privately.presses(label)
    assert list(packs.usable(telegram.app.db, channel.id)) == ["kitchen"]
    assert not channel.bot_log


async def test_a_file_alone_gets_an_offer_of_a_sheet_or_a_pack(telegram):
    ann = telegram.private_chat("Ann", "ru")
    offer = await ann.says("", document=("Еда.txt", "хлеб\r\nсыр\r\nёрш".encode("cp1251")))
    assert (await ann.presses("PDF")).document.startswith(b"%PDF")
    assert "/wordle набор=еда-2" in (await ann.presses("Набор", offer)).text
    assert stored(ann, "еда-2") == ("ru", {"хлеб": "", "сыр": "", "ёрш": ""})
    assert "CSV" in (await ann.says("", document=("photo.jpg", b"x"))).text
