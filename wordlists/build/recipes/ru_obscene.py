"""Finds the obscene words among Wiktionary's, which has far more of them than OpenCorpora."""

import re

from wordlists.build.sources.russian_wiktionary import definitions

_OBSCENE_LABEL = re.compile(r"\{\{(мат|обсц|вульг|табу)\.?[|}]")
_OBSCENE_PART = re.compile(
    "ху[ейяи]с|хуе|хуй|[ъь]еб|[оае]еб(уч|ат|абел|ств|ин|к|ля|ел|ыр|от|ен|ищ|ан|$)|^(за|по|на|вы|у)?еб|бляд|жоп"
    "|^бзд|^перд[аеуь]|^(за)?ссы[кх][ау]|^дерьм[ео]|^гомосе[кч](?!с)|^(либер|толер|пиар|флудер)аст"
    "|говн|дроч|(?<![сла])пид[оа]?р|^педри|^муд[аиоея]|залуп|шлюх|^дрис|^ссак|^ссан|минетч|^жид[оеяю]"
    "|сра(ч|нь|ль|нец|нк|тк)|^сра[кл]|^хер[ноа][вятб]|^манд[ае]($|во)|^(за|пере|по|недо)?трах(ан|ал|ар|$)"
)


def is_obscene(word: str) -> bool:
    senses = definitions().get(word, [])
    is_labelled = bool(senses) and all(map(_OBSCENE_LABEL.search, senses))
    return is_labelled or bool(_OBSCENE_PART.search(word))
