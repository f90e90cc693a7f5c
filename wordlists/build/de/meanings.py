"""German: Wiktionary's definitions, each noun's with the article that goes with that sense."""

import csv
import re
from collections import Counter, defaultdict

from wordlists.build import wiktionary
from wordlists.build.de.words import DICTIONARIES, tagger
from wordlists.build.meanings import Dictionary, Sense, Senses
from wordlists.build.packages import installed_file
from wordlists.build.wiktionary import Entry
from wordlists.languages import LANGUAGES

_ARTICLES = {"m": "der", "f": "die", "n": "das"}
_DECLINED_LIKE_AN_ADJECTIVE = "ein"
"""Marks a noun such as "ein Beamter", which loses its last letter in "der Beamte"."""
_NAMES = re.compile("Toponym|Vorname|Nachname|Eigenname|Straßenname|Abkürzung|Buchstabe")
_LABELS = re.compile(
    r"^((?:[^\s:;,]+(?: [^\s:;,]+){0,3}[,;] )*[^\s:;,]+(?: [^\s:;,]+){0,3}): (?=.)"
)
_UNCOMMON = re.compile(
    r"veralte|selten|historisch|landschaftlich|regional|mundart|dialekt|schweiz|österreich"
    r"|(nord|süd)deutsch|jargon",
    re.IGNORECASE,
)
_SHORT_FOR = re.compile(r"(?i)^kurz(form|wort|bezeichnung)?:? (für|von):? ")
_REFERENCE = re.compile(r"([A-ZÄÖÜ]\w+ ?|\w)(?:\[\d[\d, a-z–]*\](?:, (?=\[))?)+")
"""A word with the number of one of its senses, as in "Stoff[1]"."""
_GRAMMAR_NOTE = re.compile(
    r" ?\((nur|kein|ohne|meist) (im )?(Plural|Singular)\)"
    r"|^(ohne Plural|kein Plural|Plural selten),? "
    r"|(?<=[a-zäöü]{4})[A-Z][a-z]+ .*"
)
"""Notes on the plural, and a footnote that the source has run into the definition's last word."""
_RUDE = re.compile(
    r"vulgär|\bderb\b|abwertend|pejorativ|schimpf(wort|name)|beleidigend|diskriminierend|abfällig"
    r"|verächtlich\b|(?<!a)sexu(?!alität$)|\bsex\b|\bsexy|eroti"
    r"|geschlechts(verkehr|akt|teil|organ|trieb)"
    r"|\bpenis|vagina|vulva|\bhoden|koit|beischlaf|prostitu|bordell|orgasm|masturb|porno"
    r"|ejakul|erektion|sperma|genital|obszön|wollust|lüstern|begatt"
    r"|weibliche brust|männliche. glied|skrotum|idiot|schwachsinn|dummkopf|lesbisch"
    r"|gutaussehende weibliche|geschlechtlich|brüste|\bbusen\b|vergewalt|unzucht|kopulier|samenerg"
    r"|(verächtlich|abschätzig|herabsetzend)e[rs]? (bez|ausdr)"
    r"|geringe[rn]* intelligenz|dunkelhäutig"
    r"|\b(dumm|hässlich|einfältig|widerlich|gemein|blöd|töricht|liederlich|dick)e[rs]?\b[^;]{0,40}"
    r"(mensch|person|frau|mann|kerl|mädchen)\b"
)
_USELESS = re.compile(
    r"(?i)^(siehe|vergleiche|abkürzung|plural (von|des)|(nominativ|genitiv|dativ|akkusativ) "
    r"|(alternative|andere|veraltete) schreib|nebenform|partizip|\d\. person|namensbestandteil)"
    r"|\b(vor|nach|familien)name\b|\b(dieser|dieses|diesem|dessen) (pflanze|baum|tier|strauch)"
    r"|^(\w+ )?(stadt|gemeinde|ortsteil|fluss|dorf|ort) (in|im) (?-i:[A-ZÄÖÜ])|:$|\.\.\.$"
    r"|\[\d|bedeutung \d|\bunter \d|bestandteil von eigennamen|wortbildungselement|ortsnamen"
    r"|^superlativ|^und |plural \d"
)
_JOINING = (
    "der die das den dem des ein eine einer eines einem einen und oder von vom in im an am auf aus "
    "bei mit für zu zum zur durch als wie sich um über nach beziehungsweise sowie meist"
)


def read() -> Senses:
    translated: dict[str, list[Entry]] = defaultdict(list)
    for entry in wiktionary.every_sense(*DICTIONARIES):
        if entry.part_of_speech not in ("pn", "suffix", "prefix", "abbreviation"):
            translated[entry.headword].append(entry)
    first_entries = {word: one for word, one in wiktionary.german_glosses().items() if any(one)}
    nouns = _nouns()
    spellings = defaultdict(list)
    for headword in sorted(first_entries.keys() | translated.keys()):
        if headword[1:].islower() or "-" in headword.strip("-"):
            spellings[LANGUAGES["de"].normalise(headword).replace("-", "")].append(headword)
    return {
        word: [
            sense
            for headword in _likeliest_first(headwords, translated)
            for sense in _senses(
                headword,
                first_entries.get(headword, []),
                translated[headword],
                nouns.get(headword, []),
            )
        ]
        for word, headwords in spellings.items()
    }


def _nouns() -> dict[str, list[str | None]]:
    """The article of each entry on a noun's page, or None for a name."""
    articles: dict[str, list[str | None]] = defaultdict(list)
    with installed_file("german-nouns", "german_nouns/nouns.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            article = _ARTICLES.get(row["genus"] or row["genus 1"])
            if "adjektivische" in row["pos"] and row["lemma"].endswith("er"):
                article = _DECLINED_LIKE_AN_ADJECTIVE
            elif not article and row["nominativ plural"]:
                article = "die"
            articles[row["lemma"]].append(None if _NAMES.search(row["pos"]) else article)
    return articles


def _senses(
    headword: str, first_entry: list[str], translated: list[Entry], articles: list[str | None]
) -> list[Sense]:
    """Senses in common use come first, and of those the ones that most dictionaries translate."""
    votes = Counter(_opening(entry.gloss) for entry in translated)
    genders = {_opening(entry.gloss): _ARTICLES.get(entry.gender[:1]) for entry in translated}
    known = set(filter(None, articles or genders.values()))
    only_article = known.pop() if len(known) == 1 else None
    # Where a page has nouns of several genders, the translated senses tell which comes first.
    seen = (genders.get(_opening(text)) for text in first_entry if only_article is None)
    first_article = next(filter(None, seen), articles[0] if articles else only_article)
    candidates = [(text, genders.get(_opening(text)) or first_article) for text in first_entry]
    candidates += [
        (entry.gloss, _ARTICLES.get(entry.gender[:1]) or only_article) for entry in translated
    ]
    ranked = []
    for place, (text, article) in enumerate(candidates):
        if headword[0].isupper() and not article:
            continue
        plain = _REFERENCE.sub(r"\1", _SHORT_FOR.sub("", text))
        match = _LABELS.match(plain)
        labels, plain = (match[1], plain[match.end() :]) if match else ("", plain)
        plain = _GRAMMAR_NOTE.sub("", plain)
        is_uncommon = bool(_UNCOMMON.search(labels) and "auch" not in labels)
        is_uncommon |= bool(_SHORT_FOR.match(text)) and " " not in plain
        # Wiktionary's first sense gives way only to one that is translated much more often.
        weight = min(votes[_opening(text)], len(DICTIONARIES)) + (3 if place == 0 else 0)
        heading = f"{article} {headword}" if headword[0].isupper() else ""
        if article == _DECLINED_LIKE_AN_ADJECTIVE or (
            article == "der" and articles == [_DECLINED_LIKE_AN_ADJECTIVE]
        ):
            heading = f"der {headword[:-1]}"
        ranked.append(((is_uncommon, -weight), Sense(_SHORT_FOR.sub("", plain), labels, heading)))
    return [sense for _, sense in sorted(ranked, key=lambda pair: pair[0])]


def _opening(text: str) -> str:
    """Enough of a definition to know it again in another year's Wiktionary."""
    return re.sub(r"\W", "", _LABELS.sub("", text))[:30]


def _likeliest_first(headwords: list[str], translated: dict[str, list[Entry]]) -> list[str]:
    """Settles whether "laufen" is "das Laufen" and whether "tisch" is "der Tisch"."""
    if len(headwords) == 1:
        return headwords
    tags = tagger().tag_word(headwords[0].lower(), casesensitive=False)
    is_noun = not tags or tags[0][0] in ("NN", "NE")
    # The tagger takes a word that it has not met for a noun, so that needs a second witness.
    noun, other = (
        sum(len(translated[word]) for word in headwords if word[0].isupper() == upper)
        for upper in (True, False)
    )
    is_noun &= noun * 3 >= other
    return sorted(headwords, key=lambda word: ("-" in word, word[0].isupper() != is_noun))


DICTIONARY = Dictionary(read, _RUDE, _USELESS, frozenset(_JOINING.split()))
