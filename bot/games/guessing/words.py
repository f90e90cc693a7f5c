"""Words as secrets and guesses."""

from bot.chat.scene import Refusal, Scene
from bot.games.guessing.round import Rules
from bot.store import secrets, words
from wordlists.language import capitals
from wordlists.languages import LANGUAGES
from wordlists.lexicon import ANSWER_LENGTHS, lexicon

USUAL_LENGTH = 5


def is_shaped(rules: Rules, text: str) -> bool:
    language = LANGUAGES[rules.language]
    word = language.normalise(text)
    return len(word) == rules.length and language.spells(word)


def read_word(scene: Scene, rules: Rules, text: str, *, taught_too: bool) -> str:
    _, known = scene._, lexicon(rules.language)
    language = known.language
    word = language.normalise(text)
    if not language.spells(word):
        raise Refusal(
            _(
                "Send one word, in the letters of this game’s language ({language}).",
                language=language.name,
            )
        )
    if word in known.blocked:
        raise Refusal(_("Let’s keep that word off the board."))
    if len(word) != rules.length:
        raise Refusal(
            _.plural(
                "That has {n} letter, and I need {length}.",
                "That has {n} letters, and I need {length}.",
                len(word),
                length=rules.length,
            )
        )
    if word in known.accepted or (
        taught_too and words.is_learned(scene.db, scene.place.chat, language.code, word)
    ):
        return word
    raise Refusal(_("{word} isn’t in my dictionary. Try another!", word=capitals(word)))


def fresh_word(scene: Scene, rules: Rules) -> str:
    """One that this chat has not had since it last had them all."""
    answers = lexicon(rules.language).answers(rules.length)
    chat, name = scene.place.chat, f"{rules.language}{rules.length}"
    used = secrets.used(scene.db, chat, name)
    unused = [word for word in answers if word not in used]
    if not unused:
        scene.write(secrets.forget_used(chat, name))
    word = scene.random.choice(unused or answers)
    scene.write(secrets.use(chat, name, word))
    return word


def secret_length(scene: Scene, language: str, typed: str) -> int:
    length = len(LANGUAGES[language].normalise(typed))
    if length not in ANSWER_LENGTHS:
        raise Refusal(scene._("A secret word has 4 to 7 letters."))
    return length
