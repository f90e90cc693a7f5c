"""Which rounds a night has, and the rules of each."""

from contextlib import suppress
from itertools import cycle, islice
from typing import Any, NamedTuple

from bot.chat.game import AnyListedGame, RoundPlan
from bot.chat.options import Options
from bot.chat.routes import INSTALLED
from bot.chat.scene import Refusal, Scene
from bot.games.night.state import Programme
from wordlists.lexicon import lexicon
from wordlists.places import KINDS
from wordlists.themes import THEMES
from wordlists.words import Pack

USUAL_ROUNDS = ("wordle", "snake", "mastermind", "chain", "cities")
ROUND_COUNTS = range(1, 13)


class RoundKind(NamedTuple):
    game: AnyListedGame
    plan: RoundPlan

    @property
    def title(self) -> str:
        return self.plan.title or self.game.title


def round_kinds() -> dict[str, RoundKind]:
    return {
        plan.name or game.name: RoundKind(game, plan)
        for game in INSTALLED.listed_games.values()
        for plan in game.rounds
    }


def read_programme(scene: Scene, options: Options) -> Programme:
    kinds = round_kinds()
    named = options.sequence(*kinds)
    if len(named) > ROUND_COUNTS[-1]:
        raise Refusal(scene._("A night has at most {most} rounds.", most=ROUND_COUNTS[-1]))
    [count] = options.numbers(rounds=ROUND_COUNTS)
    pack = options.pack(*THEMES)
    language = options.language()
    lacking = set(KINDS) - set(lexicon(language).places)
    if lacking.intersection(named):
        raise Refusal(scene._("I know no places in that language, so choose other rounds."))
    # Rounds beyond the usual ones bring in any further game before the first comes again.
    every = [name for name in dict.fromkeys([*USUAL_ROUNDS, *kinds]) if name in kinds]
    order = named or [name for name in every if name not in lacking]
    length = count or len(named or set(order).intersection(USUAL_ROUNDS))
    return Programme(language, tuple(islice(cycle(order), length)), pack)


async def rules_of(scene: Scene, programme: Programme, kind: RoundKind) -> tuple[Any, Pack | None]:
    """A round that cannot use the night's pack plays with the dictionary."""
    with suppress(Refusal):
        return await _read(scene, programme, kind, programme.pack)
    return await _read(scene, programme, kind, None)


async def require_use_for_pack(scene: Scene, programme: Programme) -> None:
    """Refuses a pack that no round could use, with what a round says that it lacks."""
    kinds = round_kinds()
    refusal = Refusal(scene._("None of those rounds can use that pack."))
    for name in reversed(programme.rounds):
        try:
            if (await _read(scene, programme, kinds[name], programme.pack))[1] == programme.pack:
                return
        except Refusal as lack:
            refusal = lack
    raise refusal


async def _read(
    scene: Scene, programme: Programme, kind: RoundKind, pack: Pack | None
) -> tuple[Any, Pack | None]:
    options = Options(scene, f"{kind.plan.options} {programme.language}", given_pack=pack)
    rules = kind.game.read_options(scene, options)
    await kind.game.require_playable(scene, rules)
    return rules, options.chosen_pack
