"""Lists as teachers type them below the command."""


async def test_a_list_right_below_the_command_does_not_name_the_pack(telegram):
    ann = telegram.private_chat("Ann")
    assert "needs a name" in (await ann.says("/pack\napple\npear\nplum")).text
    assert "3 words" in (await ann.says("/snake\nhard\npear\nplum")).text


async def test_notes_on_a_few_lines_are_still_notes(telegram):
    ann = telegram.private_chat("Ann")
    saved = await ann.says("/pack kitchen\nfork; eat\nspoon; soup\nplate\nkettle\nteapot")
    assert "5 entries" in saved.text
