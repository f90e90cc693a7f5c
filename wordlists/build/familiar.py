"""`python -m wordlists.build.familiar` lists the common words that the chain lists leave out.

It reads the built lists, so it runs after `python -m wordlists.build`, in the same environment.
"""

from itertools import islice

from wordlists.build.output import write_text
from wordlists.build.sources.frequency import CREDIT, frequencies
from wordlists.familiar import BASE_FORMS, FAMILIAR
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

COMMONEST = 20_000


def common_forms(code: str) -> list[str]:
    lists, usage = lexicon(code), frequencies(code)
    common = set(islice(sorted(usage, key=usage.__getitem__, reverse=True), COMMONEST))
    nouns_only = lists.language.chain_nouns_only
    playable = lists.chain if nouns_only else lists.accepted
    # wordfreq's keys are case-folded: größe is under grösse.
    forms = {word for word in playable if word.casefold() in common}
    return sorted(forms.difference(lists.chain[:BASE_FORMS], lists.blocked))


def main() -> None:
    for code in LANGUAGES:
        write_text(FAMILIAR / f"{code}.txt.gz", "".join(f"{w}\n" for w in common_forms(code)))
    notice = (
        "These words are a selection from each language's lists, whose NOTICE applies to them.\n"
        f"They were chosen by their frequency in {CREDIT.work} (CC BY-SA 4.0). {CREDIT.makers}.\n"
    )
    write_text(FAMILIAR / "NOTICE", notice)


if __name__ == "__main__":
    main()
