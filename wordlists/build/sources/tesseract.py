"""The words that Tesseract, the text recogniser, collected from the web, in their own case.

They hold names and misspellings, so they show only that somebody has written a word.
"""

import struct
from collections.abc import Iterator

from wordlists.build.packages import Packages
from wordlists.build.recipe import Credit

CREDIT = Credit(
    "The word lists of Tesseract's language data",
    "Copyright Google Inc. and the Tesseract contributors",
    "Apache License 2.0 <https://www.apache.org/licenses/LICENSE-2.0>",
)
_WORD_GRAPH, _CHARACTERS = 19, 21
_LAST_EDGE, _ENDS_WORD, _FLAG_BITS = 1, 4, 3


def words(packages: Packages, language: str) -> set[str]:
    """`language` is Tesseract's code, such as "hun"."""
    path = f"usr/share/tesseract-ocr/5/tessdata/{language}.traineddata"
    content = packages.file(f"tesseract-ocr-{language}", path).read_bytes()
    (parts,) = struct.unpack_from("<i", content)
    starts = struct.unpack_from(f"<{parts}q", content, 4)

    size, _, table = content[starts[_CHARACTERS] :].partition(b"\n")
    characters = [row.split()[0].decode() for row in table.split(b"\n")[: int(size)]]
    _magic, alphabet, count = struct.unpack_from("<hii", content, starts[_WORD_GRAPH])
    edges = struct.unpack_from(f"<{count}Q", content, starts[_WORD_GRAPH] + 10)
    letter_bits = alphabet.bit_length()

    def below(node: int, start: str) -> Iterator[str]:
        # From its lowest bit, an edge holds a letter, the flags and the node that it leads to.
        for at in range(node, count):
            rest, letter = divmod(edges[at], 1 << letter_bits)
            word = start + characters[letter]
            if rest & _ENDS_WORD:
                yield word
            if following := rest >> _FLAG_BITS:
                yield from below(following, word)
            if rest & _LAST_EDGE:
                return

    return set(below(0, ""))
