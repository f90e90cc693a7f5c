"""Turns a recipe's draft into the lists, by rules that hold for every language."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from wordlists.build.corrections import Corrections
from wordlists.build.recipe import Draft
from wordlists.language import Language

# The sources' two-letter entries are mostly abbreviations, so those words come from corrections.
SOURCE_LENGTHS = range(3, 33)
SHORTLIST = {4: 700, 5: 1400, 6: 1200, 7: 1200}


@dataclass(frozen=True)
class Lists:
    accepted: list[str]
    answers: list[str]
    chain: list[str]
    blocked: list[str]
    hyphenated: list[str] = field(default_factory=list)


def finish(language: Language, draft: Draft, corrections: Corrections) -> Lists:
    def well_formed(words: Iterable[str]) -> set[str]:
        return {word for word in words if len(word) in SOURCE_LENGTHS and language.spells(word)}

    blocked = (well_formed(draft.blocked) | corrections.block) - corrections.allow
    accepted = well_formed(draft.accepted).union(
        corrections.add, corrections.accept, corrections.extra
    )
    accepted -= corrections.drop
    base_forms = well_formed(draft.base_forms).union(corrections.add, corrections.answer) & accepted
    base_forms -= blocked | corrections.accept
    preferred = base_forms - corrections.avoid
    chain = _commonest_first(preferred, draft)
    if language.chain_nouns_only:
        # Players may chain only what is on this list, so an avoided noun stays, at its end.
        chain += _commonest_first(base_forms - preferred, draft)
    answers = preferred & _shortlist(well_formed(draft.secrets), draft).union(corrections.answer)
    hyphenated = sorted(
        word
        for word in draft.hyphenated
        if word and word.replace("-", "") not in corrections.drop
        if blocked.isdisjoint([word.replace("-", ""), *word.split("-")])
    )
    return Lists(by_length(accepted), by_length(answers), chain, sorted(blocked), hyphenated)


def _shortlist(secrets: set[str], draft: Draft) -> set[str]:
    """Cut before corrections apply, so that striking out an answer lets no unread word in."""
    ranked = _commonest_first(secrets, draft)
    return {
        word
        for length, size in SHORTLIST.items()
        for word in [word for word in ranked if len(word) == length][:size]
    }


def _commonest_first(words: Iterable[str], draft: Draft) -> list[str]:
    # Rounding keeps the order the same where a platform's logarithm differs in its last digit.
    return sorted(words, key=lambda word: (-round(draft.commonness(word), 3), word))


def by_length(words: Iterable[str]) -> list[str]:
    return sorted(sorted(words), key=len)
