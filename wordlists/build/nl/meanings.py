"""Dutch: Wiktionary's short definitions, by way of WikDict, which gives no Dutch genders."""

import re
from collections import Counter, defaultdict

from wordlists.build import wiktionary
from wordlists.build.meanings import Dictionary, Sense, Senses
from wordlists.build.nl import DICTIONARIES
from wordlists.languages import LANGUAGES

_RUDE = re.compile(
    r"\bse(ks|x)(?!e\b|t)|erotis|geslachts(deel|delen|orga|gemeenschap|daad|verkeer|drift)|\bpenis"
    r"|vagina|vulva|teelbal|prostitu|bordeel|scheld(woord|naam)|vulgair|pejoratief|beledigend"
    r"|denigrerend|minachtend|orgasme|masturb|porno|coïtus|copul|\bgeil|wellust|ontucht|\bvrijen"
    r"|homose|sperma|zaadlozing|erectie|vrouwenborst|mannelijk lid|schaam(lip|haar|streek)"
    r"|\b(dom|lelijk|dik|vervelend|gemeen|gemene|verachtelijk|onnozel|slecht|dwaas|dwaze|nare)"
    r"\w* (\w+ )?(persoon|vrouw|man|mens|iemand|meisje|vent|kerel)\b|zwakzinnig"
    r"|domoor|sukkel|stommeling|lesbi|verkracht|bespottelijk iemand|ordinaire? (vrouw|man)|minnares"
)
_USELESS = re.compile(
    r"(?i)^(zie\b|meervoud|verkleinwoord|afkorting|te controleren|nog toe te|spelwoord)"
    r"|(verleden|tegenwoordige) tijd van|deelwoord van|(voor|jongens|meisjes|achter)naam\b"
    r"|vorm van de (stellende|vergrotende|overtreffende)|\?|\d\.|\bbetekenis \d|\.\.|…"
    r"|vertalingen|na te kijken"
    r"|^(\w+ )?(hoofd)?stad (in|van) (?-i:[A-Z])"
)
_JOINING = "de het een en of van in op aan met voor door die dat om te bij als uit tot naar is"


def read() -> Senses:
    votes: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    for entry in wiktionary.every_sense(*DICTIONARIES):
        if entry.headword.islower() and entry.part_of_speech not in ("pn", "suffix", "prefix"):
            number = re.match(r"(\d+)[a-z]?(?:[.,-] ?\d+)*[.:]? *", entry.gloss)
            sense = (int(number[1]), entry.gloss[number.end() :]) if number else (1, entry.gloss)
            votes[LANGUAGES["nl"].normalise(entry.headword).replace("-", "")][sense] += 1
    return {word: _ranked(found) for word, found in votes.items()}


def _ranked(votes: Counter[tuple[int, str]]) -> list[Sense]:
    """Wiktionary's first sense gives way only to one that many more dictionaries translate."""

    def rank(sense: tuple[int, str]) -> tuple[int, int]:
        return -votes[sense] - (2 if sense[0] == 1 else 0), sense[0]

    return [Sense(text) for _, text in sorted(votes, key=rank)]


DICTIONARY = Dictionary(read, _RUDE, _USELESS, frozenset(_JOINING.split()))
