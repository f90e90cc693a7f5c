import mmap
import os
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlists.cache import VERSIONS_KEPT, NotCachedError, cached, cached_parts, only_from_disk
from wordlists.packed import PackedWords
from wordlists.sequence import WordSequence, sequence_bytes


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    return tmp_path / "home/wordnight"


def never():
    raise AssertionError("made again")


@pytest.mark.parametrize("table", [b"table", b""])
def test_a_table_is_made_once(folder, table):
    assert cached("t", [], lambda: table)[:] == table
    assert cached("t", [], never)[:] == table


def test_a_changed_source_is_noticed_and_old_versions_go(folder, tmp_path):
    source = tmp_path / "source"
    cached("t-other", [], lambda: b"other")
    for number in range(VERSIONS_KEPT + 2):
        source.write_bytes(b"%d" % number)
        os.utime(source, (number, number))
        assert cached("t", [source], source.read_bytes)[:] == b"%d" % number
    assert len(list(folder.glob("t.*"))) == VERSIONS_KEPT
    assert cached("t-other", [], never)[:] == b"other"


@pytest.mark.parametrize("size", [0, 10, 1000])
def test_a_file_cut_short_is_made_again(folder, size):
    cached("t", [], lambda: b"x" * 1000)
    [file] = folder.iterdir()
    os.truncate(file, size)
    assert cached("t", [], lambda: b"x" * 1000)[:] == b"x" * 1000


def test_a_full_disk_leaves_no_file_and_the_table_in_memory(folder, tmp_path, monkeypatch):
    def full(_handle):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert cached("t", [], lambda: b"table") == b"table"
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_without_a_home_the_temporary_folder_serves_and_then_memory(folder, tmp_path):
    folder.parent.touch()
    (tmp_path / "tmp").touch()
    assert cached("t", [], lambda: b"table") == b"table"
    (tmp_path / "tmp").unlink()
    assert isinstance(cached("t", [], lambda: b"table"), mmap.mmap)


def test_a_folder_that_others_can_write_in_is_not_trusted(folder):
    cached("t", [], lambda: b"planted")
    folder.chmod(0o777)
    assert cached("t", [], lambda: b"table")[:] == b"table"


def test_parts_come_back_apart(folder):
    parts = {"я": b"a\nb", "": b"", "c": b"\0"}
    found = cached_parts("t", [], lambda: parts)
    assert {key: bytes(part.view()) for key, part in found.items()} == parts


def test_a_look_up_does_not_run_into_the_next_table(folder):
    words = PackedWords.cached("abc", "t", [], lambda: "a\naa\ncca\n")
    assert list(words) == ["a", "aa", "cca"]
    assert [word for word in ("a", "c", "aa", "cc", "cca", "ccc") if word in words] == list(words)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.text("aяő", min_size=1), max_size=6), st.sampled_from([1, 100]), st.data())
def test_a_word_sequence_behaves_as_a_list(some, times, data):
    words = some * times
    sequence = WordSequence(memoryview(sequence_bytes(words)))
    stretch = data.draw(st.slices(len(words)))
    assert list(sequence) == words
    assert sequence[stretch] == words[stretch]
    assert [sequence[at] for at in range(-len(words), len(words))] == words * 2
    with pytest.raises(IndexError):
        sequence[len(words)]


def test_making_can_be_left_to_another_process_unless_nothing_can_be_stored(folder, tmp_path):
    folder.parent.touch()
    (tmp_path / "tmp").touch()
    with only_from_disk():
        assert cached("t", [], lambda: b"table") == b"table"
        folder.parent.unlink()
        with pytest.raises(NotCachedError):
            cached("t", [], never)
    assert cached("t", [], lambda: b"table")[:] == b"table"
