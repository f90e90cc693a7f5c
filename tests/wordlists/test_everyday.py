"""The dictionary knows what people say."""

import pytest

from benchmarks.everyday.__main__ import is_known, listed


@pytest.mark.parametrize(
    ("code", "target"), [("en", 0.97), ("de", 0.97), ("nl", 0.97), ("ru", 0.95), ("hu", 0.9)]
)
def test_everyday_words_that_were_written_blind_are_known(code, target):
    words = listed(f"{code}.txt")
    assert len(words) == 300
    assert sum(is_known(code, word) for word in words) >= target * len(words)
