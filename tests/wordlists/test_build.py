"""The parts of the builder that need none of its sources."""

import hashlib
import os
import tarfile
from dataclasses import replace

import pytest

from wordlists.build.__main__ import main
from wordlists.build.hunspell import Affixes
from wordlists.build.lists import SHORTLIST, Corrections, Draft, finish, write_lists
from wordlists.build.packages import BUILD, BuildError, Packages
from wordlists.languages import LANGUAGES
from wordlists.lexicon import Lexicon

ENGLISH = LANGUAGES["en"]
COMMONNESS = {"while": 6, "house": 5, "crane": 4, "darn": 3, "zebra": 2, "cm": 7}
DRAFT = Draft(
    accepted={*COMMONNESS, "houses", "darned", "darning", "paris", "it's"},
    base_forms={*COMMONNESS, "paris"},
    secrets={"while", "house", "crane", "darn"},
    commonness=lambda word: COMMONNESS.get(word, 0),
)
CORRECTIONS = Corrections(
    block={"heck", "darn"},
    allow={"darning"},
    avoid={"while"},
    add={"ox"},
    answer={"zebra"},
    accept={"of"},
    drop={"paris"},
)
LEMMAS = {"darned": "darn", "darning": "darn", "houses": "house"}


def test_corrections_apply_to_a_draft():
    lists = finish(ENGLISH, DRAFT, CORRECTIONS, LEMMAS)
    assert " ".join(lists.accepted) == "of ox darn crane house while zebra darned houses darning"
    assert lists.answers == ["crane", "house", "zebra"]
    assert lists.chain == ["house", "crane", "zebra", "ox"]
    assert lists.blocked == ["darn", "darned", "heck"]


def test_an_avoided_noun_stays_playable_where_only_nouns_are():
    lists = finish(replace(ENGLISH, chain_nouns_only=True), DRAFT, CORRECTIONS, LEMMAS)
    assert lists.chain == ["house", "crane", "zebra", "ox", "while"]


def test_a_hyphenated_word_is_left_out_if_it_is_blocked_or_dropped():
    draft = replace(DRAFT, hyphenated={"x-ray", "darn-it", "he-ck", "par-is", "crane-fly"})
    assert finish(ENGLISH, draft, CORRECTIONS, LEMMAS).hyphenated == ["crane-fly", "x-ray"]


def test_striking_out_an_answer_lets_no_other_in(monkeypatch):
    monkeypatch.setitem(SHORTLIST, 5, 2)
    assert finish(ENGLISH, DRAFT, replace(CORRECTIONS, answer=set()), LEMMAS).answers == ["house"]


def test_the_lexicon_reads_what_the_builder_writes(tmp_path):
    lists = finish(ENGLISH, DRAFT, CORRECTIONS, LEMMAS)
    language = replace(ENGLISH, folder=tmp_path)
    write_lists(language, lists)
    words = Lexicon(language)
    assert list(words.accepted) == lists.accepted
    assert list(words.answers(5)) == lists.answers
    assert list(words.chain) == lists.chain
    assert sorted(words.blocked) == lists.blocked


def test_corrections_are_read_as_people_write_them(tmp_path):
    (tmp_path / "avoid.txt").write_text("# dull\r\n\r\n Ёлка  # why\r\n", "utf-8-sig")
    assert Corrections.read(LANGUAGES["ru"], tmp_path) == Corrections(avoid={"елка"})


def test_a_correction_that_is_no_word_is_named(tmp_path):
    (tmp_path / "block.txt").write_text("fine\ntwo words\n")
    with pytest.raises(BuildError, match=r"block\.txt: 'two words'"):
        Corrections.read(ENGLISH, tmp_path)


def test_every_language_has_a_recipe():
    assert {path.parent.name for path in BUILD.glob("*/words.*")} == set(LANGUAGES)


def test_an_unknown_language_gets_the_known_ones(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["ja"])
    assert "choose from en, ru" in capsys.readouterr().err


@pytest.fixture
def archive(tmp_path, monkeypatch):
    """A package that a stand-in for npm delivers."""
    (tmp_path / "words.txt").write_text("ox")
    path = tmp_path / "demo.tgz"
    with tarfile.open(path, "w:gz") as tar:
        tar.add(tmp_path / "words.txt", "package/words.txt")
    (tmp_path / "npm").write_text(f"#!/bin/sh\ncp '{path}' .\n")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    return path


def pinned(archive):
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    pins = archive.with_name("pins.toml")
    pins.write_text(f'[demo]\nclient = "npm"\nversion = "1"\nsha256 = "{digest}"')
    return Packages(archive.with_name("cache"), [pins])


def test_a_package_is_fetched_once(archive):
    packages = pinned(archive)
    assert packages.text("demo", "words.txt") == "ox"
    archive.unlink()
    assert packages.text("demo", "words.txt") == "ox"


def test_a_changed_package_is_refused_and_not_cached(archive):
    packages = pinned(archive)
    archive.write_bytes(b"something else")
    with pytest.raises(BuildError, match="SHA-256"):
        packages.file("demo", "words.txt")
    assert not list(archive.with_name("cache").iterdir())


def test_a_failed_download_names_the_command(archive):
    packages = pinned(archive)
    archive.unlink()
    with pytest.raises(BuildError, match="`npm pack demo@1` failed"):
        packages.file("demo", "words.txt")


def test_suffixes_follow_their_conditions_and_the_length_limit(tmp_path):
    (tmp_path / "x.aff").write_text(
        "AF 1\nAF P\nAM 2\nAM is:PLUR\nAM is:DAT\n"
        "SFX P Y 3\nSFX P a ák a 1\nSFX P 0 ok [^a] 1\nSFX P 0 nak [^a] 2\n",
        "utf-8",
    )
    (tmp_path / "x.dic").write_text("3\nalma/1\nbot/1\nmost\n")
    affixes = Affixes(tmp_path / "x.dic")

    def forms(wanted, longest):
        suffixed = affixes.suffixer(lambda suffix: suffix.description in wanted)
        return {form.word for entry in affixes.entries() for form in suffixed(entry, longest)}

    assert forms({"is:PLUR", "is:DAT"}, 6) == {"almák", "botok", "botnak"}
    assert forms({"is:PLUR", "is:DAT"}, 5) == {"almák", "botok"}
    assert forms({"is:DAT"}, 6) == {"botnak"}
