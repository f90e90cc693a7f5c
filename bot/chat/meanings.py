"""What a word means: a line from the pack or the dictionary, or else a link."""

from markupsafe import Markup

from bot.chat.scene import Scene
from bot.locales.speaker import joined
from bot.messages import Button
from wordlists.languages import LANGUAGES
from wordlists.words import Words


def meaning_line(words: Words, word: str) -> Markup | None:
    """Without bold, so that it may follow a revealed secret."""
    meaning = words.meaning(word)
    return joined(" ", ["📖", meaning]) if meaning else None


def wiktionary(scene: Scene, word: str) -> str:
    """That of the chat's language, which explains foreign words to its readers too."""
    return LANGUAGES[scene.chat.language].wiktionary(word)


def look_up_button(scene: Scene, words: Words, word: str) -> list[Button]:
    """Only for a word that has no `meaning_line`."""
    label = scene._("📖 Look it up in Wiktionary")
    return [] if words.meaning(word) else [Button(label, url=wiktionary(scene, word))]
