"""Where a guess is judged: what a player typed either counts, or is refused with the reason.

`NotAMove` is for text that does not fit the game, and `NotAWord` for a word that fits but is
unknown. The host keeps quiet about both if it only overheard them in a group.
"""

import re
import unicodedata
from functools import cache
from itertools import islice, product

from markupsafe import Markup

from bot.chat.scene import NotAMove, NotAWord, Refusal, Scene
from bot.chat.table import Table
from bot.games.guessing.round import COLOURS, Round, Rules
from bot.locales.speaker import lines
from bot.store import words as learned
from bot.store.games import OWN
from engines import wordle
from wordlists.languages import LANGUAGES
from wordlists.words import Words

ACTIVE_SECONDS = 90
"""For this long after a guess, its player counts as still guessing."""
_LONGEST_RESPELT, _MOST_SPELLINGS = 18, 512
_AS_DIGITS = str.maketrans({colour: digit for digit, colour in COLOURS.items()})
_BETWEEN = re.compile(r"[\s,.!\-\u200b-\u200f\u2060\ufe0f\ufeff\u20e3]")
_WORD = re.compile(r"[^\W\d_]+")
_DIGITS_IN_GROUPS = re.compile(r"\d\d[\s,.\-]|[\s,.\-]\d\d|^-")


def judge(table: Table, state: Round, text: str) -> str:
    """Returns the guess, in the form that the state keeps."""
    _, me = table._, table.user.id
    # A chat's own words would be an advantage on a secret that other chats play for too.
    guess = read(table, state.rules, text, learned_too=table.record.origin == OWN)
    if any(earlier.text == guess for earlier in state.guesses):
        shown = state.rules.words.language.upper(guess)
        raise Refusal(_("{guess} is already on the board.", guess=shown))
    twice = [earlier.user for earlier in state.guesses[-2:]] == [me, me]
    if twice and any(g.user != me and table.now - g.at < ACTIVE_SECONDS for g in state.guesses):
        raise Refusal(_("That would be three in a row. Let someone else have a go first!"))
    if state.rules.hard and (breach := wordle.hard_mode_breach(state.tiles(), guess)):
        raise Refusal(_hard_mode_rule(table, state.rules, breach))
    return guess


def read(scene: Scene, rules: Rules, text: str, *, learned_too: bool = False) -> str:
    """The word or the code that the text stands for under these rules."""
    if rules.symbols:
        return _read_code(scene, rules, text)
    return _read_word(scene, rules, text, learned_too=learned_too)


def is_phrase(rules: Rules, text: str) -> bool:
    """Whether several words are one guess: colours, or a pack's entry such as ICE CREAM."""
    if rules.symbols:
        return len(from_names(rules.language, text)) >= max(rules.length - 1, 3)
    return rules.words.is_entry(rules.words.read(text))


def _read_code(scene: Scene, rules: Rules, text: str) -> str:
    _, code = scene._, from_names(rules.language, text) or digits_of(text)
    fits = len(code) == rules.length and set(code) <= set(rules.symbols)
    is_overheard = isinstance(scene, Table) and scene.overheard
    if not fits or (is_overheard and not is_typed_as_code(text)):
        raise (NotAWord if is_phrase(rules, text) else NotAMove)(
            _.plural(
                "A code is {n} digit from {low} to {high}, such as {example}.",
                "A code is {n} digits from {low} to {high}, such as {example}.",
                rules.length,
                low=rules.symbols[0],
                high=rules.symbols[-1],
                example=(rules.symbols * rules.length)[: rules.length],
            )
        )
    if not rules.codes.allows(code):
        raise Refusal(_("Nothing may repeat in this game’s codes."))
    return code


def digits_of(text: str) -> str:
    """1122 from "1 1 2 2", keycaps or coloured circles. Anything else stays as it is."""
    return _BETWEEN.sub("", unicodedata.normalize("NFKC", text)).translate(_AS_DIGITS)


def is_typed_as_code(text: str) -> bool:
    """Digits run together or all apart. Times, dates and prices, such as 12.34, are neither."""
    return not _DIGITS_IN_GROUPS.search(unicodedata.normalize("NFKC", text).strip(" .!"))


def from_names(language: str, text: str) -> str:
    """1155 from "red, red, blue and blue", in any language. "" if anything else is in it."""
    words, code = _WORD.findall(unicodedata.normalize("NFC", text).lower()), ""
    if not words or any(map(str.isdigit, text)):
        return ""
    names = _names(language)
    while words:
        # A name may have two words, as "light blue" has.
        length = 2 if " ".join(words[:2]) in names else 1
        if (digit := names.get(" ".join(words[:length]))) is None:
            return ""
        code, words = code + digit, words[length:]
    return code


@cache
def _names(first: str) -> dict[str, str]:
    """Each name's digit, and "" for a word such as "and". The `first` language wins a clash."""
    return {
        name: key if key in COLOURS else ""
        for language in (*LANGUAGES.values(), LANGUAGES[first])
        for key in language.table("colours")
        for name in language.words("colours", key)
    }


def _read_word(scene: Scene, rules: Rules, text: str, *, learned_too: bool) -> str:
    _, words = scene._, rules.words
    language, word = words.language, words.read(text)
    if meant := from_latin_keyboard(words, text):
        question = _("Did you mean {word}?", word=words.shown(meant))
        raise (Refusal if len(meant) == rules.length else NotAMove)(question)
    if not language.spells(word):
        raise NotAMove(
            _(
                "Send one word, in the letters of this game’s language ({language}).",
                language=language.name,
            )
        )
    fits = len(word) == rules.length
    if words.blocks(word):
        raise (NotAWord if fits else NotAMove)(_("Let’s keep that word off the board."))
    is_known = words.accepts(word) or (
        learned_too and learned.is_learned(scene.db, scene.place.chat, language.code, word)
    )
    if fits and is_known:
        return word
    if fits:
        reason = _("{word} isn’t in my dictionary. Try another!", word=language.upper(word))
    else:
        reason = _.plural(
            "That has {n} letter, and I need {length}.",
            "That has {n} letters, and I need {length}.",
            len(word),
            length=rules.length,
        )
    meant = with_accents(words, word, rules.length) or ""
    would_fit = len(meant) == rules.length
    if not meant or (is_known and not would_fit):
        raise (NotAWord if fits else NotAMove)(reason)
    # Spelt out, an umlaut makes a word longer than the board: GRUEN for GRÜN.
    is_attempt = not is_known and (fits or would_fit)
    raise (Refusal if is_attempt else NotAMove)(lines(reason, _accent_tip(scene, words, meant)))


def from_latin_keyboard(words: Words, typed: str) -> str | None:
    """A final dot or comma may be punctuation, or the letter on that key."""
    meant = map(words.language.from_latin_keyboard, (typed, typed.rstrip(".,")))
    return next((word for word in meant if word and _may_be_said(words, word)), None)


def with_accents(words: Words, word: str, length: int) -> str | None:
    """Of the words that it could stand for, one of this length if there is any."""
    may_mean = words.language.table("accents")
    if not may_mean or len(word) > _LONGEST_RESPELT:
        return None
    pieces = re.findall("|".join([*sorted(may_mean, key=len, reverse=True), "."]), word)
    choices = [[piece, *may_mean.get(piece, "")] for piece in pieces]
    spellings = map("".join, islice(product(*choices), 1, _MOST_SPELLINGS))
    found = [spelling for spelling in spellings if _may_be_said(words, spelling)]
    return min(found, key=lambda spelling: len(spelling) != length, default=None)


def _may_be_said(words: Words, word: str) -> bool:
    return words.accepts(word) and not words.blocks(word)


def _accent_tip(scene: Scene, words: Words, meant: str) -> Markup:
    _, language = scene._, words.language
    accented = sorted(set("".join(language.table("accents").values())), key=language.alphabet.find)
    # A letter whose usual capital is two letters, as ß's is, stays small.
    letters = " ".join(language.upper(one) if len(one.upper()) == 1 else one for one in accented)
    return lines(
        _("💡 Each of these is one letter of its own: {letters}", letters=letters),
        _("Did you mean {word}?", word=words.shown(meant)),
    )


def _hard_mode_rule(scene: Scene, rules: Rules, breach: wordle.Breach) -> Markup:
    _, letter = scene._, rules.words.language.upper(breach.letter)
    if breach.place:
        return _("Hard mode: {letter} must stay in place {n}.", letter=letter, n=breach.place)
    if breach.needed == 1:
        return _("Hard mode: the word must have {letter}.", letter=letter)
    return _.plural(
        "Hard mode: the word must have {letter} {n} time.",
        "Hard mode: the word must have {letter} {n} times.",
        breach.needed,
        letter=letter,
    )
