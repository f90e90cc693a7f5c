"""Keeps the import paths of earlier releases working after their modules have moved.

Stored messages name their painters by module, so a painter that moves needs a row here too.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import InspectLoader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType


def _into(package: str, old_package: str, names: str) -> dict[str, str]:
    return {f"{old_package}.{name}": f"{package}.{name}" for name in names.split()}


MOVED = {
    **_into("bot.core", "bot", "bucket clock journal pacing tasks worker"),
    **_into("bot.core", "bot.chat", "dispatcher timekeeper"),
    **_into("bot.core", "bot.operating", "health timings"),
    **_into(
        "bot.playground.api",
        "bot.playground",
        "access admin faults flood keyboard markup messaging model params people queries "
        "receiving refusal server updates webhook wire world",
    ),
    **_into("bot.playground.terminal_chat", "bot.playground", "console printing terminal"),
    "bot.playground.browser": "bot.playground.browser_chat.browser",
    "bot.playground.skipping": "bot.playground.skipping_clock",
    "bot.chat.playing": "bot.chat.game_commands",
    "bot.chat.sitting": "bot.chat.game_steps",
    "bot.daily.zones": "bot.chat.zones",
    "bot.daily.wish": "bot.daily.request",
    "bot.games.guessing.setting": "bot.games.guessing.challenge_input",
    "bot.games.guessing.track": "bot.games.guessing.race_state",
    "bot.has_token": "bot.cli.has_token",
    "bot.logs": "bot.operating.logs",
    "bot.reviews": "engines.solver.jobs",
    "bot.store.secrets": "bot.store.used_answers bot.store.challenges",
}
"""Each old path and its new one. A module that was split names all of its parts."""


class _OldPaths(MetaPathFinder, InspectLoader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        parts = [import_module(name) for name in MOVED[module.__name__].split()]
        if len(parts) == 1:
            # The very same module, so that its classes and settings exist only once.
            sys.modules[module.__name__] = parts[0]
            return
        for part in parts:
            vars(module).update({k: v for k, v in vars(part).items() if not k.startswith("_")})

    def get_source(self, fullname: str) -> str:
        """What `python -m` runs for an old path."""
        return f"import runpy; runpy.run_module({MOVED[fullname]!r}, run_name='__main__')"


def keep_old_paths() -> None:
    sys.meta_path.append(_OldPaths())
