"""Memory, load time and look-up time of the large lists: `python -m benchmarks.words`.

The first load may have to make the cached table, so the best of five is that of mapping it.
"""

import tracemalloc
from collections.abc import Callable, Container, Sequence
from functools import partial
from time import process_time
from timeit import repeat

from wordlists.languages import LANGUAGES
from wordlists.lexicon import Lexicon


def measure(name: str, load: Callable[[], Container[str]], words: Sequence[str]) -> str:
    loading = min(repeat(load, timer=process_time, number=1))
    tracemalloc.start()
    loaded = load()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    look_ups = min(repeat(lambda: [w in loaded for w in words], timer=process_time, number=1))
    return (
        f"| {name} | {kept / 1e6:.2f} MB | {peak / 1e6:.2f} MB "
        f"| {loading * 1e3:.0f} ms | {look_ups / len(words) * 1e6:.0f} µs |"
    )


def _load(code: str, kind: str) -> Container[str]:
    loaded: Container[str] = getattr(Lexicon(LANGUAGES[code]), kind)
    return loaded


if __name__ == "__main__":
    print("| List | Held | Peak while loading | Load | Look-up |\n|---|---|---|---|---|")
    for code, language in LANGUAGES.items():
        sample = Lexicon(language).chain[:5000]
        for kind in ("accepted", "inflections") if language.chain_nouns_only else ("accepted",):
            print(measure(f"{language.english_name}, {kind}", partial(_load, code, kind), sample))
