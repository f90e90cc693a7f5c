"""Russian: Wiktionary's definitions, which wiki-ru-wordnet keeps in their wiki markup."""

import html
import re
from collections import defaultdict

from wordlists.build.meanings import Dictionary, Sense, Senses
from wordlists.build.ru.dictionaries import definition_rows
from wordlists.languages import LANGUAGES

_TEMPLATE = re.compile(r"\{\{([^{}]*)\}\}")
_PHRASES = {"-": " — ", "итп": "и т. п.", "итд": "и т. д.", "l": "", "w": "", "выдел": ""}
_DERIVATIONS = {
    "действие": "действие по значению глагола",
    "свойство": "свойство по значению прилагательного",
    "состояние": "состояние по значению прилагательного",
    "соотн.": "связанный по значению с существительным",
    "женск.": "женская форма слова",
    "уменьш.": "уменьшительная форма слова",
    "умласк.": "уменьшительно-ласкательная форма слова",
    "ласк.": "ласкательная форма слова",
}
"""Templates that define a word by the one that it is made from."""
_DERIVED = re.compile(f"^(?:{'|'.join(_DERIVATIONS.values())}) [^;]*(;|$)")
_UNCOMMON = re.compile(r"устар|\bуст\.|старин|\bрег\.|\bобл\.|диал|местн|редк|жарг|сленг|церк\.-")
_RUDE = re.compile(
    r"вульг|обсц|\bмат\b|\bбранн?\.|\bбранн|\bгруб\.|презр\.|пренебр\.|унич(\.|иж)|оскорбительн|эвф\.|сниж\."
    r"|ругательн|ругательств|секс|\bэрот|\bполов(ой|ого|ому|ым|ом|ая|ую|ое|ые|ых|ыми)\b(?! зрел)"
    r"|пенис|влагалищ|совокупл|проститу|оргазм|мастурб|порногр|генитал|распутн|развратн|похот|сперм|мошонк|\bсоити"
    r"|лёгкого поведения|публичный дом|женск\w+ груд|\bнарк\."
    r"|глупец|\bдура(к|чок)?\b|негодя|мерзав|подлец|тупица|слабоум|олигофрен|дебил|дрянн|подонк"
    r"|\bблуд|изнасил|любовниц|наложниц|задниц|вагин|педераст|семяизв|девственност|разврат|гомосек"
    r"|пренебрежительн|презрительн|уничижительн|прозвище \w|труп животного"
    r"|\b(глуп|туп|ничтожн|подл|уродлив|толст|мерзк|бестолков)(ый|ая|ой|ий|ом)\b[^;]{0,40}"
    r"(человек|женщин|мужчин)"
)
_USELESS = re.compile(
    r"(?i)^(см\.|смотри\b|[а-я-]+\. |форма \w+ (падежа|числа)|(от|к) \w+$|в знач)"
    r"|(мужское|женское) имя|фамилия$"
    r"|\b(этого|этой|этих|такого|такой|таких) (растени|дерев|животн|рыб|птиц|кустарник)"
    r"|^(город|река|село|посёлок) (в|на) (?-i:[А-Я])|\?|\bзнач\.|:$"
    r"|^(?:\w+ ){0,2}(с )?так(ого|ой|ими?|ом) |^(?!действие).*такого (действия|испытания)"
    r"|разн\. знач"
)
_JOINING = (
    "и или а но в во на с со к по о об от из у за для при до без под над как что не либо также "
    "который которая которое которые обычно"
)


def read() -> Senses:
    """Wiktionary's own order, except that dated, slang and merely derived senses come last."""
    ranked = defaultdict(list)
    for headword, row in definition_rows():
        if headword.islower():
            sense = _sense(row.split("~", 4)[4].rsplit("~", 2)[0])
            is_derived = bool(_DERIVED.fullmatch(sense.text))
            rank = ("-" in headword, bool(_UNCOMMON.search(sense.labels)), is_derived)
            word = LANGUAGES["ru"].normalise(headword).replace("-", "")
            ranked[word].append((rank, sense))
    return {
        word: [sense for _, sense in sorted(found, key=lambda pair: pair[0])]
        for word, found in ranked.items()
    }


def _sense(markup: str) -> Sense:
    labels = []

    def expand(template: re.Match[str]) -> str:
        name, *arguments = (part.strip() for part in template[1].split("|"))
        words = [word for word in arguments if word not in ("", "ru") and "=" not in word]
        if name == "=":
            return "; ".join(words)
        if name == "lang":
            return words[-1] if words else ""
        if name == "хим-элем" and words:
            return f"химический элемент с атомным номером {words[0]}; {'; '.join(words[2:])}"
        if words and (derivation := _DERIVATIONS.get(name) or _DERIVATIONS.get(f"{name}.")):
            return f"{derivation} «{words[0]}»"
        if name in _PHRASES:
            return _PHRASES[name] or (words[-1] if words else "")
        labels.append(" ".join([name, *words]))
        return "\0"

    markup = re.sub(
        r"(?s)^\{\{значение\s*\|\s*определение\s*=(.*?)\n\s*\|\s*пометы\s*=([^\n]*).*",
        r"\2 \1",
        markup,
    )
    text = re.split(r"\{\{(?:пример|семантика)|◆|\n", markup)[0].lstrip("# ")
    text = re.sub(r"(?s)<!--.*?(-->|$)|<ref.*?(</ref>|/>|$)|</?\w+ ?/?>|'{2,}", "", text)
    text = re.sub(r"\[\[(?:[^][|]*\|)?([^][]*)\]\]", r"\1", html.unescape(text))
    # A derivation may be written out in part or in whole, as in "уменьш. к двор".
    text = re.sub(
        r"(?:\{\{)?(уменьш|женск|умласк|ласк)\.(?:\|ru)?(?:\}\})? (?:к|от) (\w+)",
        r"{{\1.|\2}}",
        text,
    )
    while _TEMPLATE.search(text):
        text = _TEMPLATE.sub(expand, text)
    # The words that joined labels, as in "dated or jocular", go with them.
    text = re.sub(r"^(?:\W|\b(?:или|и|также|часто|обычно|чаще|иногда)\b)*\0", "", text)
    text = re.sub(r"\s?\[[\d,\s–-]+\]|\0", "", text)
    # Some labels are written out, without a template.
    if written := re.match(r"\W*(?:[а-я-]{2,}\.,? )+(?:(?:к|от) \w+[;,] )?(?!к |от )", text):
        labels.append(written[0])
        text = text[written.end() :]
    text = re.sub(r"\bто же,? что(?: и)? ", "", text)
    text = re.sub(r"^\W*\((?:обычно|с |в |чаще|часто)[^()]*\)", "", text).strip(" ,;:")
    text = re.sub(
        r"^(?:от \w+; |(?:часто|обычно) (?:мн\. ч\.|с род\. п\.) |\([A-Z][^()]*\) )", "", text
    )
    text = re.sub(r" \(\d\)", "", text)
    # A full definition after "the action of …" says more than that opening does.
    rest = _DERIVED.sub("", text).strip()
    stands_alone = len(rest) > 10 and not re.search(r"\b(также|так(ого|ое|им)|это(го|му)?)\b", rest)
    return Sense(rest if stands_alone else text, " ".join(labels))


DICTIONARY = Dictionary(read, _RUDE, _USELESS, frozenset(_JOINING.split()))
