"""Words as secrets and guesses."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.meanings import look_up_button, meaning_line
from bot.chat.scene import NotAWord, Refusal, Scene
from bot.games.guessing import spelling_tips
from bot.games.guessing.packs import ANY_LENGTH, PACK_LENGTHS
from bot.games.guessing.round import Rules
from bot.games.guessing.secret_kind import SecretKind
from bot.locales.speaker import bold, lines
from bot.messages import Button
from bot.store import games, words
from wordlists.language import capitals
from wordlists.languages import LANGUAGES
from wordlists.lexicon import ANSWER_LENGTHS

MOST_SPELT_OUT = 2


class SecretWords(SecretKind):
    def is_shaped(self, rules: Rules, text: str) -> bool:
        known = rules.words
        word = spelling_tips.from_latin_keyboard(known, text) or known.read(text)
        # Spelt out, an umlaut makes a word longer than the board: GRUEN for GRÜN.
        if 0 < len(word) - rules.length <= MOST_SPELT_OUT and not known.accepts(word):
            word = spelling_tips.with_accents(known, word, rules.length) or word
        return len(word) == rules.length and known.language.spells(word)

    def read(self, scene: Scene, rules: Rules, text: str, *, taught_too: bool) -> str:
        _, known = scene._, rules.words
        language, word = known.language, known.read(text)
        if meant := spelling_tips.from_latin_keyboard(known, text):
            raise Refusal(_("Did you mean {word}?", word=capitals(meant)))
        if not language.spells(word):
            raise NotAWord(
                _(
                    "Send one word, in the letters of this game’s language ({language}).",
                    language=language.name,
                )
            )
        if known.blocks(word):
            raise NotAWord(_("Let’s keep that word off the board."))
        if len(word) != rules.length:
            reason = _.plural(
                "That has {n} letter, and I need {length}.",
                "That has {n} letters, and I need {length}.",
                len(word),
                length=rules.length,
            )
        elif known.accepts(word) or (
            taught_too and words.is_learned(scene.db, scene.place.chat, language.code, word)
        ):
            return word
        else:
            reason = _("{word} isn’t in my dictionary. Try another!", word=capitals(word))
        if tip := _accent_tip(scene, rules, word):
            raise Refusal(lines(reason, tip))
        raise NotAWord(reason)

    def draw(self, scene: Scene, rules: Rules) -> str:
        """One that this chat has not had since it last had them all."""
        answers = self.every(rules)
        chat, name = scene.place.chat, f"{rules.words.key}{rules.length}"
        used = games.used_answers(scene.db, chat, name)
        unused = [word for word in answers if word not in used]
        if not unused:
            scene.write(games.forget_answers(chat, name))
        word = scene.random.choice(unused or answers)
        scene.write(games.use_answer(chat, name, word))
        return word

    def every(self, rules: Rules) -> Sequence[str]:
        if rules.length == ANY_LENGTH:
            return [word for word in rules.words.chain if len(word) in PACK_LENGTHS]
        return rules.words.secrets(rules.length)

    def task(self, scene: Scene, rules: Rules) -> Markup:
        return scene._.plural(
            "I’m thinking of a word of {n} letter. What’s your first guess?",
            "I’m thinking of a word of {n} letters. What’s your first guess?",
            rules.length,
        )

    def still_fit(self, scene: Scene, count: int) -> Markup:
        return scene._.plural("🔎 {n} answer still fits", "🔎 {n} answers still fit", count)

    def revealed(self, scene: Scene, rules: Rules, secret: str) -> Markup:
        return scene._("The word was {secret}.", secret=bold(self.shown(rules, secret)))

    def shown(self, rules: Rules, secret: str) -> str:
        return rules.words.shown(secret)

    def meaning(self, rules: Rules, secret: str) -> Markup | None:
        return meaning_line(rules.words, secret)

    def look_up(self, scene: Scene, rules: Rules, secret: str) -> list[Button]:
        return look_up_button(scene, rules.words, secret)


def _accent_tip(scene: Scene, rules: Rules, word: str) -> Markup | None:
    _, known = scene._, rules.words
    meant = spelling_tips.with_accents(known, word, rules.length)
    if not meant or (known.accepts(word) and len(meant) != rules.length):
        return None
    letters = " ".join(spelling_tips.accented_letters(known)).upper().replace("SS", "ß")
    return lines(
        _("💡 Each of these is one letter of its own: {letters}", letters=letters),
        _("Did you mean {word}?", word=capitals(meant)),
    )


def secret_length(scene: Scene, language: str, typed: str) -> int:
    length = len(LANGUAGES[language].normalise(typed))
    if length not in ANSWER_LENGTHS:
        raise Refusal(scene._("A secret word has 4 to 7 letters."))
    return length
