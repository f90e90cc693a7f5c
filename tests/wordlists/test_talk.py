"""Talk is known however it is spelled, and ordinary words are never taken for it."""

import pytest

from wordlists.languages import LANGUAGES
from wordlists.talk import is_laugh, is_talk, undecorated
from wordlists.words import Pack, words_of

TALK = {
    "en": "Thanks! pleeease sooo yes-yes nonono ha-ha bwahaha :P XDD <3 ^_^ +1 Legend! c'mon",
    "es": "Graciaaas jajajaja siii vale-vale orale Porfa omg Suerte!",
    "fr": "Merciii ouiii mdr ptdr stp d'accord Bravo! désolé desole thanks",
    "ru": "СПАСИБО спасииибо да-да ну-ну ха-ха-ха пхахах лооол нуууу ok thx Победа! всё",
    "uk": "ДЯКУЮ дяяякую так-так ха-ха-ха нуууу будь-ласка ok Перемога!",
    "de": "Dankeee tschuss jajaja achsooo omg please Mensch! grossartig soooo",
    "nl": "dankjewel neenee doei-doei okeeee omg amazing zoooo",
    "hu": "koszonom udv persze-persze nemnem bocsiii omg thanks naaagyoooon Zsír!",
    "it": "Grazieee ciaooo ahahah vabbe boh d'accordo Forza! perche thanks",
    "pt": "Valeuuu obrigadooo kkkkkk rsrsrs parabens Eita! omg",
}
MOVES = {
    "en": "crane house water night world light god good-will legend mama yoyo appple zebra!",
    "es": "casa agua noche suerte papa mamá coco llave",
    "fr": "pomme maison nuit maman bonbon papa zèbre!",
    "ru": "слово огонь победа народ мама папа ухо эхо хохот пах зебра!",
    "uk": "слово вогонь перемога мама тато м’ясо сім'я зебра!",
    "de": "Apfel Hammer Mensch Höhe Schifffahrt Sauerstoffflasche Mama Bonbon Uhu",
    "nl": "appel water nacht zeeëgel bonbon mama",
    "hu": "alma cső zsír kar baba papa",
    "it": "casa acqua notte forza mamma papà cocco zebra!",
    "pt": "casa água noite sorte papai mamãe coco",
}


@pytest.mark.parametrize("code", LANGUAGES)
def test_talk_is_known_stretched_doubled_borrowed_and_without_accents(code):
    assert [text for text in TALK[code].split() if not is_talk(code, text)] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_ordinary_words_animals_and_food_are_no_talk(code):
    themes = [words_of(code, Pack(name)) for name in ("animals", "food")]
    words = [word for theme in themes for length in range(4, 8) for word in theme.secrets(length)]
    taken = {word for word in [*MOVES[code].split(), *words] if is_talk(code, word)}
    assert taken <= {"блин"}  # A pancake, and far more often a mild oath.


def test_only_a_laugh_is_a_laugh():
    texts = ["haha", "LOL!", "hello", "funny", "loll"]
    assert [text for text in texts if is_laugh("en", text)] == ["haha", "LOL!"]


def test_smileys_go_from_around_a_word_and_nowhere_else():
    forms = ["{} <3", "{} :/", "{} ^_^", "{} :D 😂", ":) {}", "{} :D :D", "— {}", "{} o_O", "{}:-)"]
    assert {undecorated(form.format("zebra")) for form in forms} == {"zebra"}
    for text in ("ice :) cream", "12:34", "boxD", ":D", "re:post"):
        assert undecorated(text) == text
