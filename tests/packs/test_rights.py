"""Buttons that someone makes up, for packs that are not theirs to manage."""

from bot.store import packs
from tests.packs.test_editing import forged, words
from wordlists.words import Pack


async def store(telegram, chat, name, **details):
    pack, db = Pack(name, (("cat", ""), ("dog", ""))), telegram.app.db
    await db.commit(packs.save(chat, pack, language="en", maker=0, token=name, **details))
    return packs.of_chat(db, chat)[name]


async def test_no_chat_changes_a_pack_of_the_installation(telegram):
    ann = telegram.private_chat("Ann")
    for _ in range(2):
        pack = await store(telegram, packs.EVERY_CHAT, "pets")
    screen = await ann.says("/packs")
    for data in ("packdel:{}:1", "packdrop:{}:1:0", "packundo:{}:0", "packshare:{}"):
        await ann.presses(*forged(screen, data.format(pack.id)))
        assert "out of date" in ann.toast
    assert words(ann, "pets") == ["cat", "dog"]


async def test_a_given_list_is_shown_in_no_group(telegram):
    ann, _ben = telegram.group("Ann", "Ben")
    channel = telegram.server.channel("Learners", ann.person, "learners")
    given = await store(telegram, ann.chat.id, "given", source="elsewhere")
    channels = await store(telegram, channel.id, "channels")
    screen = await ann.says("/packs")
    for pack, reason in ((given, "secret"), (channels, "gone")):
        await ann.presses(*forged(screen, f"packwords:{pack.id}"))
        assert reason in ann.toast
    assert "private chat" in (await ann.says("/packs @learners")).text


async def test_a_secret_copy_stays_secret_when_it_is_passed_on(telegram):
    ann, _ben = telegram.group("Ann", "Ben")
    await store(telegram, 1, "pets")
    await ann.privately.says("/start pack_pets")
    await ann.says("/pack pets")
    assert packs.of_chat(telegram.app.db, ann.chat.id)["pets"].secret


async def test_the_key_of_an_anonymous_admins_sheet_goes_to_admins(telegram):
    ann, ben = telegram.group("Ann", "Ben")
    url = (await ann.says("/snake cat, dog, owl")).button("Get the key").url
    key = packs.find_key(telegram.app.db, url.rpartition("_")[2])
    await telegram.app.db.commit(packs.keep_key("anonymous", key._replace(user=0)))
    assert not (await ben.privately.says("/start key_anonymous")).document
    assert (await ann.privately.says("/start key_anonymous")).document
