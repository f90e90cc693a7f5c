"""Bytes to text, for files that do not say how they were saved."""

import codecs
import io
import re
from collections import Counter
from itertools import chain
from typing import IO

from wordlists.language import Language

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE = 1 << 20

# Each language's letters beyond ASCII. Detectors made for prose misread short lists (goût as
# goűt), but a list's accents nearly always fit one language only.
# Of two that fit equally well, the earlier wins.
_CODE_PAGES = {
    "ru": ("cp1251", "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґўђјљњћџ"),
    "de": ("cp1252", "äöüßé"),
    "hu": ("cp1250", "áéíóöőúüű"),
    "nl": ("cp1252", "áäéèêëíïóöúü"),
    "fr": ("cp1252", "àâæçéèêëîïôœùûüÿ"),
    "en": ("cp1252", "àâäçéèêëîïñôöûü"),
    "es": ("cp1252", "áéíñóúü"),
    "pt": ("cp1252", "áàâãçéêíóôõú"),
    "it": ("cp1252", "àèéìòù"),
    "sv": ("cp1252", "åäæéöø"),
    "is": ("cp1252", "áæðéíóöúýþ"),
    "pl": ("cp1250", "ąćęłńóśźż"),
    "cs": ("cp1250", "áäčďéěíĺľňóôŕřšťúůýž"),
    "hr": ("cp1250", "čćđšž"),
    "ro": ("cp1250", "ăâîşţ"),
}
_ACCENT_IN_LATIN_WORD = re.compile(
    rb"(?<=[A-Za-z])[\x80-\xff]+|(?<![\x80-\xff])[\x80-\xff]++(?=[A-Za-z])"
)


def decode(data: bytes, language: Language | None = None) -> tuple[str, str]:
    """The text and the name of its encoding. Bytes that fit no character become U+FFFD."""
    encoding = find_encoding(io.BytesIO(data), language)
    return data.decode(encoding, "replace"), encoding.removesuffix("-sig")


def find_encoding(file: IO[bytes], language: Language | None = None) -> str:
    """The codec for a file, which is read from its start, a megabyte at a time."""
    file.seek(0)
    start = file.read(_SAMPLE)
    if encoding := _marked(start) or _unmarked_utf16(start):
        return encoding
    file.seek(0)
    sound = damaged = 0
    accented = b""
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    for chunk in chain(iter(lambda: file.read(_SAMPLE), b""), [b""]):
        text = decoder.decode(chunk, final=not chunk)
        damaged += (here := text.count("\ufffd"))
        sound += len(text) - len(text.encode("ascii", "ignore")) - here
        if len(accented) < _SAMPLE and not chunk.isascii():
            accented += chunk
    return "utf-8" if sound >= damaged else _code_page(accented, language)


def _marked(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)


def _unmarked_utf16(sample: bytes) -> str | None:
    """In UTF-16, every second byte of Latin, Greek or Cyrillic text is below 5."""
    for encoding, high_bytes in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if high_bytes and sum(map(high_bytes.count, range(5))) > 0.8 * len(high_bytes):
            return encoding
    return None


def _code_page(data: bytes, language: Language | None) -> str:
    first = len(data) - len(data.lstrip(bytes(range(128))))
    sample = data[max(first - 1, 0) : first + _SAMPLE]
    everywhere = Counter(sample.translate(None, bytes(range(128))))
    beside_latin = Counter(b"".join(_ACCENT_IN_LATIN_WORD.findall(sample)))

    def fit(code: str) -> tuple[int, bool]:
        encoding, letters = _CODE_PAGES[code]
        counts = everywhere - beside_latin if encoding == "cp1251" else everywhere
        own = set((letters + letters.upper()).encode(encoding))
        return sum(counts[byte] for byte in own), language is not None and code == language.code

    return _CODE_PAGES[max(_CODE_PAGES, key=fit)][0]
