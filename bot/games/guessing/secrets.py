"""Choosing a secret: a code, or a word from the dictionary, a theme or someone's pack."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from bot.chat.puzzle import Draw
from bot.chat.scene import Refusal, Scene
from bot.games.guessing.round import Round, Rules
from bot.store import games
from wordlists.lexicon import ANSWER_LENGTHS
from wordlists.words import Pack, Words

PACK_LENGTHS = range(3, 10)
USUAL_LENGTH = 5
ANY_LENGTH = 0
"""In rules whose secret is yet to be drawn: any of `PACK_LENGTHS`."""
_ENOUGH_WORDS = 20


def lengths(pack: Pack | None) -> range:
    return PACK_LENGTHS if pack else ANSWER_LENGTHS


def usual_length(words: Words) -> int:
    """Every entry of someone's own pack gets its turn. Other lists need a length with many."""
    if words.pack and words.pack.entries:
        return ANY_LENGTH
    if len(words.secrets(USUAL_LENGTH)) >= _ENOUGH_WORDS:
        return USUAL_LENGTH
    return max(lengths(words.pack), key=lambda length: len(words.secrets(length)))


def every(rules: Rules) -> Sequence[str]:
    if rules.symbols:
        return ["".join(code) for code in product(rules.symbols, repeat=rules.length)]
    if rules.length == ANY_LENGTH:
        return [word for word in rules.words.chain if len(word) in PACK_LENGTHS]
    return rules.words.secrets(rules.length)


def require_some(scene: Scene, rules: Rules) -> None:
    if rules.symbols or every(rules):
        return
    _, others = scene._, [str(n) for n in lengths(rules.pack) if rules.words.secrets(n)]
    if not rules.pack:
        raise Refusal(_("I have no such word to hide in this language. Try another length."))
    if not others:
        raise Refusal(_("Wordle needs a word of 3 to 9 letters, and that pack has none."))
    raise Refusal(
        _.plural(
            "That pack has no word of {n} letter. Choose a length from: {lengths}",
            "That pack has no word of {n} letters. Choose a length from: {lengths}",
            rules.length,
            lengths=", ".join(others),
        )
    )


def draw(scene: Scene, rules: Rules) -> Round:
    """A chat gets no word twice until it has had them all."""
    if rules.symbols:
        return Round(rules, rules.codes.draw(scene.random))
    answers, chat, name = every(rules), scene.place.chat, f"{rules.words.key}{rules.length}"
    used = games.used_answers(scene.db, chat, name)
    unused = [word for word in answers if word not in used]
    word = scene.random.choice(unused or answers)
    scene.write(*games.use_answers(chat, name, [word], afresh=not unused))
    return Round(replace(rules, length=len(word)), word)


def daily_secret(rules: Rules, draw: Draw) -> str:
    """Once all have been used, any but the more recent half may come again."""
    secrets = every(rules)
    drawn = {rules.words.read(answer): at for at, answer in enumerate(draw.earlier)}
    stalest_first = sorted(secrets, key=lambda secret: drawn.get(secret, -1))
    free = [secret for secret in secrets if secret not in drawn]
    free = free or stalest_first[: (len(secrets) + 1) // 2]
    return free[0] if draw.options.in_order else draw.random.choice(free)
