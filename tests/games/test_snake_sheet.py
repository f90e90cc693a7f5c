async def test_a_sheet_names_the_words_that_lie_twice(telegram):
    ann = telegram.private_chat("Ann")
    reply = await ann.says("/snake straight\ncat\ndog\ncow\npig\nhen\nrat\nbat\nant\nowl\nbee")
    assert "10 words" in reply.text
    assert "more than once" not in reply.text
    reply = await ann.says("/snake straight\ncattle\nbobcat\ncat")
    assert "more than once, though the key shows one place: CAT" in reply.text
