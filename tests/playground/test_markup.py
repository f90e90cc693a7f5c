import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import escape

from bot.playground.api.markup import parse, typed
from bot.playground.api.wire import Refusal


def test_entities_count_utf16_units_of_the_trimmed_text():
    body = parse('\n 🟩 <b>a<i>🟨</i></b> <a href="https://x.test/?a=1&amp;b">b </a>', "HTML")
    assert body.text == "🟩 a🟨 b"
    assert body.wire_entities() == [
        {"type": "bold", "offset": 3, "length": 3},
        {"type": "italic", "offset": 4, "length": 2},
        {"type": "text_link", "offset": 7, "length": 1, "url": "https://x.test/?a=1&b"},
    ]


def test_only_telegrams_character_references_are_read():
    assert parse("&lt;&#39;&#x41;&quot; &nbsp; & >", "HTML").text == "<'A\" &nbsp; & >"


def test_both_spellings_of_a_spoiler():
    body = parse('<tg-spoiler>a</tg-spoiler><span class="tg-spoiler">b</span>', "HTML")
    assert body.texts_of("spoiler") == ["a", "b"]


@pytest.mark.parametrize(
    ("html", "detail"),
    [
        ("я<x>", 'Unsupported start tag "x" at byte offset 2'),
        ("1 < 2", 'Unsupported start tag "" at byte offset 2'),
        ("a<br>b", 'Unsupported start tag "br" at byte offset 1'),
        ("<b", "Unclosed start tag at byte offset 0"),
        ("<b>a", 'Can\'t find end tag corresponding to start tag "b"'),
        ("a</b>", "Unexpected end tag at byte offset 1"),
        ("<b>a</i>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ("<span>a</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'),
    ],
)
def test_bad_html_is_refused_with_its_place(html, detail):
    with pytest.raises(Refusal) as refusal:
        parse(html, "HTML")
    assert refusal.value.description == f"Bad Request: can't parse entities: {detail}"


@settings(derandomize=True, max_examples=60)
@given(st.text())
def test_escaped_text_comes_back_as_it_was(text):
    assert parse(f"<b>{escape(text)}</b>", "HTML").text == text.strip()


def test_commands_are_marked_as_an_app_marks_them():
    assert typed(" /g@wordnight_bot a/b /игра /top").texts_of("bot_command") == [
        "/g@wordnight_bot",
        "/top",
    ]


def test_a_moment_keeps_its_time_its_format_and_its_own_text():
    body = parse('at <tg-time unix="1800000000" format="wt">Fri 08:00</tg-time>', "HTML")
    moment = {"unix_time": 1_800_000_000, "date_time_format": "wt"}
    assert body.text == "at Fri 08:00"
    assert body.wire_entities() == [{"type": "date_time", "offset": 3, "length": 9, **moment}]


@pytest.mark.parametrize(
    ("attributes", "text"),
    [
        ('unix="1.5"', "x"),
        ('format="t"', "x"),
        ('unix="1" format="rt"', "x"),
        ('unix="1"', "x" * 32),
    ],
)
def test_a_malformed_or_wordy_moment_is_refused(attributes, text):
    with pytest.raises(Refusal):
        parse(f"<tg-time {attributes}>{text}</tg-time>", "HTML")
