from tests.games.test_snake import printed


async def test_a_sheet_names_the_words_that_lie_twice(telegram):
    ann = telegram.private_chat("Ann")
    reply = await ann.says("/snake straight\ncat\ndog\ncow\npig\nhen\nrat\nbat\nant\nowl\nbee")
    assert "10 words" in reply.text
    assert "more than once" not in reply.text
    reply = await ann.says("/snake straight\ncattle\nbobcat\ncat")
    assert "more than once, though the key shows one place: CAT" in reply.text


async def test_a_sheet_hides_headwords_and_lists_them_back(telegram):
    ann = telegram.private_chat("Ann")
    reply = await ann.says("/snake\nder Kaffee\ndas Kind, -er\ndie Frau/Dame")
    assert "\n🇩🇪 Kaffee, Kind, Frau" in reply.text
    assert "\nfood, animals, water" in (await ann.says("/snake food, animals, water")).text
    assert "option “lowercase”" in (await ann.says("/snake lowercase cat, dog, bird")).text


async def test_a_groups_sheet_has_no_key_which_only_the_asker_gets(telegram):
    ann, ben = telegram.group("Ann", "Ben")
    sheet = await ben.says("/snake clues\ncat; it purrs\ndog; it barks")
    [page] = printed(sheet)
    assert "it purrs" in page
    assert "cat" not in f"{page} {sheet.text}".lower()
    url = sheet.button("Get the key").url
    assert not (await ann.privately.follows(url)).document
    assert not (await ben.says(f"/start {url.partition('=')[2]}")).document
    assert "1. CAT" in printed(await ben.privately.follows(url))[1]

    await ben.says("/snake owl, hen, bee")
    assert "Answers" in printed(ben.privately.last)[1]


async def test_the_sheet_of_a_pack_that_was_given_to_a_group_is_private(telegram):
    ann, ben = telegram.group("Ann", "Ben")
    await ann.privately.says("/pack pets\ncat\ndog\nowl")
    await ann.says("/pack pets")
    assert "admins" in (await ben.says("/snake pack=pets pdf")).text
    reply = await ann.says("/snake pack=pets pdf")
    assert (reply.document, "owl" in reply.text.lower()) == (None, False)
    assert "OWL" in printed(ann.privately.last)[0]


async def test_a_hint_prints_its_note_once_and_the_view_holds_no_secret(telegram):
    ann, _ben = telegram.group("Ann", "Ben")
    pets = ("cat", "dog", "owl", "hen", "bee", "fox")
    await ann.says("/pack pets\n" + "\n".join(f"{w}; clue {n}" for n, w in enumerate(pets)))
    await ann.says("/snake easy pack=pets")
    before = len(ann.chat.bot_log)
    for _ in range(5):
        ann.types("/hint")
    await telegram.deliver()
    boards = ann.chat.bot_log[before:]
    assert len(boards) < 5
    assert all(board.text.count(f"clue {n}") <= 1 for board in boards for n in range(6))
    assert boards[-1].text.count("clue ") == 5
    view = repr(ann.state.view())
    assert view.count("clue ") == 5
    assert not any(word.upper() in view.partition("words=")[2] for word in pets)
    assert not ann.state.view().grid.paths
