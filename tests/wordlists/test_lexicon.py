from dataclasses import replace

from wordlists.languages import LANGUAGES
from wordlists.lexicon import Lexicon, lexicon


def test_a_language_is_loaded_once():
    assert lexicon("en").accepted is lexicon("en").accepted


def test_a_plain_list_is_read_as_people_write_it(tmp_path):
    (tmp_path / "answers.txt").write_text("# mine\r\nмама\r\n Книга\r\nдва-а\r\n", "utf-8-sig")
    assert Lexicon(replace(LANGUAGES["ru"], folder=tmp_path)).answers(5) == ("книга",)


def test_lengths_that_no_game_uses_have_no_answers():
    assert lexicon("en").answers(3) == lexicon("en").answers(8) == ()
