from wordlists.languages import LANGUAGES
from wordlists.lexicon import Lexicon, lexicon


def test_a_language_is_loaded_once():
    assert lexicon("en").accepted is lexicon("en").accepted


def test_a_list_is_read_only_when_it_is_first_used(tmp_path, monkeypatch):
    (tmp_path / "ru").mkdir()
    (tmp_path / "ru/answers.txt").write_bytes("мама\r\nкнига\r\n".encode())
    monkeypatch.setattr("wordlists.lexicon.DATA", tmp_path)
    assert Lexicon(LANGUAGES["ru"]).answers(5) == ("книга",)


def test_lengths_that_no_game_uses_have_no_answers():
    assert lexicon("en").answers(3) == lexicon("en").answers(8) == ()
