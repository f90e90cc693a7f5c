"""What people call the parts of a word list, in the five languages. Model-labelled."""

import re


def _terms(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).split())


WORD = _terms(
    "word words term terms vocabulary vocab wordlist",
    "слово слова термин термины лексика словарь",
    "wort wörter worte begriff begriffe vokabel vokabeln wortschatz wortliste lernwörter",
    "woord woorden woordjes begrip begrippen woordenlijst woordenschat dicteewoorden",
    "szó szavak kifejezés fogalom szókincs szólista szószedet",
)
"""These name a column of words, and also mark a title."""

WORD_COLUMN = WORD | _terms(
    "entry answer answers solution front phrase expression spelling",
    "ответ отгадка фраза выражение понятие",
    "antwort lösung lösungswort ausdruck vorderseite",
    "antwoord oplossing uitdrukking voorkant",
    "válasz megoldás megfejtés",
)
NOTE_COLUMN = _terms(
    "note notes clue clues hint hints definition definitions meaning meanings translation",
    "translations description explanation question comment back synonym opposite",
    "перевод значение определение подсказка описание заметка примечание вопрос толкование",
    "пояснение комментарий загадка",
    "bedeutung übersetzung hinweis tipp erklärung beschreibung notiz anmerkung frage rückseite",
    "betekenis vertaling omschrijving definitie aanwijzing uitleg notitie opmerking vraag tip",
    "jelentés jelentése fordítás meghatározás definíció leírás megjegyzés magyarázat kérdés",
    "segítség jegyzet",
)
OTHER_COLUMN = _terms(
    "no nr num number id count frequency category topic level type example sentence language",
    "номер п частота тема категория уровень пример транскрипция язык",
    "nummer anzahl thema kategorie wortart artikel beispiel beispielsatz sprache",
    "aantal categorie niveau lidwoord voorbeeld taal",
    "sorszám ssz szám téma kategória szint példa szófaj nyelv",
)
LANGUAGE_NAMES = {
    name: code
    for code, names in {
        "en": "en english английский englisch engels angol angolul",
        "ru": "ru russian русский russisch orosz oroszul",
        "de": "de german немецкий deutsch duits német németül",
        "nl": "nl dutch нидерландский голландский niederländisch nederlands holland hollandul",
        "hu": "hu hungarian венгерский ungarisch hongaars magyar magyarul",
        "fr": "french французский französisch frans francia français",
        "es": "spanish испанский spanisch spaans spanyol español",
        "it": "italian итальянский italienisch italiaans olasz italiano",
        "la": "latin латынь latein latijn",
        "uk": "ukrainian украинский ukrainisch oekraïens ukrán",
    }.items()
    for name in names.split()
}
TITLE = (WORD - _terms("word term слово термин wort begriff woord begrip szó")) | _terms(
    "spellings homework слов диктант hausaufgabe hausaufgaben diktat huiswerk dictee szavai"
)
"""A first line of several words is a title if it has one of these."""

TOPIC = _terms("topic theme title category тема название thema titel onderwerp téma cím")
"""Before a colon, these introduce a title."""

SECTION = _terms(
    "week unit lesson chapter list part day grade year level group set module section test page",
    "неделя урок глава список часть день класс тема раздел модуль группа",
    "woche lektion kapitel liste teil tag klasse einheit thema gruppe seite",
    "les hoofdstuk lijst deel dag groep blok",
    "hét lecke fejezet lista rész nap osztály óra",
)
"""Beside a number, these make a heading."""

ARTICLES = _terms("a an the to der die das ein eine einen de het een az egy")
IN_NAMES = _terms("de del da di la le of on upon am an aan den der van von на")
LINKING_WORDS = ARTICLES | _terms(
    "of in on at up out off for and with it is you your my i",
    "в во на не и с со по за из у к о от как",
    "und von zu im am auf mit den dem sich ist ich",
    "van en op met te zich aan ik",
    "és nem meg la le del",
)
"""These tell phrases from rows of separate words."""


def tokens(text: str) -> list[str]:
    """The runs of letters and the runs of digits, in lower case."""
    return re.findall(r"[^\W\d_]+|\d+", text.lower())
