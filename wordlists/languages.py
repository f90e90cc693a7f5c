"""The languages that Wordnight plays in."""

from string import ascii_lowercase

from wordlists.language import Language

_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")

LANGUAGES = {
    language.code: language
    for language in (
        Language("en", "English", "English", "🇬🇧", ascii_lowercase, _QWERTY),
        Language(
            "ru",
            "Русский",
            "Russian",
            "🇷🇺",
            "абвгдежзийклмнопрстуфхцчшщъыьэюя",
            ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"),
            look_alikes=dict(zip("abcehkmoptxy", "авсенкмортху", strict=True)),
            links_as={"й": "и"},
            never_links="ьъы",
            chain_nouns_only=True,
            latin_keys="qwertyuiop[]asdfghjkl;'zxcvbnm,.",
        ),
        Language(
            "de",
            "Deutsch",
            "German",
            "🇩🇪",
            ascii_lowercase + "äöüß",
            ("qwertzuiopü", "asdfghjklöä", "yxcvbnmß"),
            links_as=dict(zip("äöüß", "aous", strict=True)),
        ),
        Language("nl", "Nederlands", "Dutch", "🇳🇱", ascii_lowercase, _QWERTY),
        Language(
            "hu",
            "Magyar",
            "Hungarian",
            "🇭🇺",
            "aábcdeéfghiíjklmnoóöőpqrstuúüűvwxyz",
            ("öüó", "qwertzuiopőú", "asdfghjkléáű", "íyxcvbnm"),
            tries=8,
            # What Western fonts and keyboards offer in place of the double acute.
            respellings=dict(zip("õôũû", "őőűű", strict=True)),
            digraphs=("cs", "dz", "dzs", "gy", "ly", "ny", "sz", "ty", "zs"),
            links_as=dict(zip("áéíóőúű", "aeioöuü", strict=True)),
        ),
    )
}


def find_language(name: str) -> Language | None:
    """The language with this code, IETF tag (de-AT), own name or English name."""
    wanted = name.strip().lower()
    code = wanted.replace("_", "-").partition("-")[0]
    for language in LANGUAGES.values():
        if code == language.code or wanted in (
            language.name.lower(),
            language.english_name.lower(),
        ):
            return language
    return None
