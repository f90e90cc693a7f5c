"""Cities known, other text taken for a city, and the cost: `python -m benchmarks.places`."""

import tracemalloc
from pathlib import Path
from random import Random
from time import process_time
from timeit import repeat

from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.places import Gazetteer

_SAMPLE = 2000
_EVERYDAY_WORDS = 5000


def mashing(language: Language, random: Random) -> str:
    """Three to eight presses on one row of the keyboard, or anywhere on it."""
    keys = random.choice([*language.keyboard, language.alphabet])
    return "".join(random.choices(keys, k=random.randint(3, 8)))


def measure(language: Language) -> tuple[str, list[str]]:
    """A row of the table, and the listed cities that are unknown."""
    listed = Path(__file__).with_name(f"{language.code}.txt").read_text("utf-8").splitlines()

    def first_look_up() -> None:
        Gazetteer(language, "cities").find(listed[0])

    loading = min(repeat(first_look_up, timer=process_time, number=1))
    tracemalloc.start()
    cities = Gazetteer(language, "cities")
    cities.find(listed[0])
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    started = process_time()
    unknown = [name for name in listed if not cities.find(name)]
    look_up = (process_time() - started) / len(listed)
    random = Random(0)
    words = random.sample(lexicon(language.code).chain[:_EVERYDAY_WORDS], _SAMPLE)
    mashed = [mashing(language, random) for _ in range(_SAMPLE)]
    passing = [
        sum(bool(cities.find(text)) for text in texts) / _SAMPLE for texts in (words, mashed)
    ]
    row = (
        f"| {language.english_name} | {len(listed) - len(unknown)} of {len(listed)} "
        f"| {passing[0]:.1%} | {passing[1]:.2%} | {loading * 1e3:.0f} ms "
        f"| {look_up * 1e3:.1f} ms | {kept / 1e6:.1f} MB |"
    )
    return row, unknown


def main() -> None:
    results = {code: measure(language) for code, language in LANGUAGES.items()}
    print("| Language | Known | Words pass | Mashing passes | First look-up | Later | Memory |")
    print("|---|---|---|---|---|---|---|")
    for row, _ in results.values():
        print(row)
    for code, (_, unknown) in results.items():
        print(f"Unknown in {code}: {', '.join(unknown) or 'none'}")


if __name__ == "__main__":
    main()
