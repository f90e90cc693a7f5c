"""Memory, load time and look-up time of the accepted lists: `python -m benchmarks.words`."""

import tracemalloc
from time import process_time
from timeit import repeat

from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.lexicon import Lexicon


def measure(language: Language) -> str:
    load = min(repeat(lambda: Lexicon(language).accepted, timer=process_time, number=1))
    tracemalloc.start()
    accepted = Lexicon(language).accepted
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    words = Lexicon(language).chain[:5000]
    look_ups = min(repeat(lambda: [w in accepted for w in words], timer=process_time, number=1))
    return (
        f"| {language.english_name} | {kept / 1e6:.1f} MB | {peak / 1e6:.1f} MB "
        f"| {load * 1e3:.0f} ms | {look_ups / len(words) * 1e6:.0f} µs |"
    )


if __name__ == "__main__":
    print("| Language | Loaded | Peak while loading | Load | Look-up |\n|---|---|---|---|---|")
    for each in LANGUAGES.values():
        print(measure(each))
