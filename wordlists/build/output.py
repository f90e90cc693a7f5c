"""Writes a language's data files, each whole or not at all."""

import gzip
from collections.abc import Iterable
from pathlib import Path

from wordlists.build.lists import Lists, by_length


def write_lists(folder: Path, lists: Lists) -> None:
    for name, words in {
        "accepted.txt.gz": lists.accepted,
        "answers.txt": lists.answers,
        "chain.txt.gz": lists.chain,
        "blocked.txt": lists.blocked,
        "hyphenated.txt.gz": lists.hyphenated,
    }.items():
        write_text(folder / name, "".join(f"{word}\n" for word in words))


def write_by_length(path: Path, words: Iterable[str]) -> None:
    write_text(path, "".join(f"{word}\n" for word in by_length(words)))


def write_text(path: Path, text: str) -> None:
    content = text.encode()
    if path.suffix == ".gz":
        # Builds of zlib compress differently, and that alone should not change a file.
        if path.exists() and gzip.decompress(path.read_bytes()) == content:
            return
        content = gzip.compress(content, mtime=0)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
