import pytest

from bot.store.names import shown_name


@pytest.mark.parametrize("name", ["Ann", "J.R.", "Анна-Мария 🌙", "<b>Ann</b>", "AC/DC", "M@x", ""])
def test_an_ordinary_name_is_unchanged(name):
    assert shown_name(name) == name


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Buy at https://spam.example/x now", "Buy at now"),
        ("Ann T.ME/spam", "Ann"),
        ("Ann | @cheap_coins", "Ann |"),
        ("Казино выигрыш.рф", "Казино"),
        ("Win www.big.casino 10.0.0.1/x", "Win"),
        ("Dr.Who win.casino", "Dr. Who win. casino"),
        ("Tap /deleteme", "Tap deleteme"),
        ("@annie", "annie"),
        ("https://spam.com", "spam"),
        ("tg://", "🦉"),
    ],
)
def test_a_name_holds_no_link_mention_or_command(name, shown):
    assert shown_name(name) == shown_name(shown) == shown


async def test_a_players_own_move_and_challenge_show_no_link(telegram):
    ann, spammer = telegram.group("Ann", "Cy t.me/spam")
    link = (await spammer.privately.says("/challenge crane")).button("Copy link").copy_text
    assert "Challenge by Cy ·" in (await ann.privately.follows(link)).text
    await ann.says("/wordle")
    result = await spammer.says(ann.state.secret)
    assert ("Solved by Cy." in result.text, "t.me" in result.text) == (True, False)
