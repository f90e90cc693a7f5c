"""A game night as it is stored: which rounds it has, the rules of each, and what they earn."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Any, NamedTuple

from bot.chat.game import AnyListedGame, Feat, RoundPlan
from bot.chat.lobby import Lobby
from bot.chat.options import Options, packs_of
from bot.chat.routes import INSTALLED
from bot.chat.scene import Refusal, Scene
from bot.store import games, packs
from engines.ranking import places
from wordlists.places import KINDS
from wordlists.themes import THEMES
from wordlists.words import Pack

NAME = "night"
"""The game's name, and the origin of its rounds."""
PRIZES = (10, 7, 5, 3, 2)
"""By place. Anyone lower, and anyone who played without scoring, gets `FOR_PLAYING`."""
FOR_PLAYING = 1
USUAL_COUNT, ROUND_COUNTS = 5, range(1, 13)
EASY = "easy"
PACK_CHANCE = 1 / 3
"""How often a drawn round is offered a theme or one of the chat's packs."""


@dataclass(frozen=True)
class Round:
    name: str
    mode: str = ""
    """One of its plan's `modes`, or none for its usual options."""
    pack: str = ""
    """The name of a theme, or of one of the chat's packs."""


@dataclass(frozen=True)
class Programme:
    language: str
    rounds: tuple[str, ...]
    """Those that were named."""
    pack: Pack | None = None
    easy: bool = False
    to_draw: int = 0
    """How many rounds are drawn, if none were named."""
    drawn: tuple[Round, ...] = ()

    @property
    def plan(self) -> tuple[Round, ...]:
        return self.drawn or tuple(map(Round, self.rounds))


@dataclass(frozen=True)
class Night:
    programme: Programme
    players: tuple[int, ...] = ()
    left: tuple[int, ...] = ()
    """Who has left during the running round, and so is not seated for having played in it."""
    begun: bool = False
    prizes: tuple[dict[int, int], ...] = ()
    """The night points of each round that is over. One in which nobody moved has none."""
    round_id: int = 0
    """The game that is being played; 0 in the lobby and between rounds."""
    paused: bool = False
    seconds_left: float = 0
    """What was on the clock when the night was paused."""
    skipping: bool = False
    """Whether the running round was skipped, so that nobody is blamed for its silence."""
    silent_rounds: int = 0
    """How many in a row had no move."""
    feats: tuple[Feat, ...] = ()
    """The best for each honour."""
    latest_start: float = 0

    @property
    def lobby(self) -> Lobby:
        return Lobby(self.players, self.latest_start)

    @property
    def totals(self) -> Counter[int]:
        return sum(map(Counter, self.prizes), Counter[int]())

    @property
    def number(self) -> int:
        """Of the round that is being played, or comes next."""
        return len(self.prizes) + 1

    @property
    def round(self) -> Round:
        return self.programme.plan[len(self.prizes)]


def prizes(scores: Mapping[int, int]) -> dict[int, int]:
    """The night points for one round. Only places count, so that no game outweighs another."""
    return {
        player: PRIZES[place - 1] if scores[player] > 0 and place <= len(PRIZES) else FOR_PLAYING
        for player, place in places(scores).items()
    }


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
    named = options.sequence(*round_kinds())
    if len(named) > ROUND_COUNTS[-1]:
        raise Refusal(scene._("A night has at most {most} rounds.", most=ROUND_COUNTS[-1]))
    [count] = options.numbers(rounds=ROUND_COUNTS)
    easy, pack = options.flag(EASY), options.pack(*THEMES)
    easy = easy or pack == Pack(EASY)
    rounds = tuple(islice(cycle(named), count or len(named)))
    return Programme(options.language(), rounds, pack, easy, 0 if named else count or USUAL_COUNT)


async def require_playable(scene: Scene, programme: Programme) -> None:
    """Refuses a named round that cannot be played, and a pack that no round could use."""
    for one in dict.fromkeys(programme.plan):
        await rules_of(scene, programme, one)
    if not programme.pack:
        return
    refusal = Refusal(scene._("None of those rounds can use that pack."))
    for name in reversed(programme.rounds or list(round_kinds())):
        try:
            if (await _read(scene, programme, Round(name), programme.pack))[1] == programme.pack:
                return
        except Refusal as lack:
            refusal = lack
    raise refusal


async def draw(scene: Scene, programme: Programme) -> Programme:
    """Takes every game before any comes again, and quick and slow rounds by turns.

    It avoids the modes of the plan that it replaces, or else those of the chat's last night.
    """
    if not programme.to_draw:
        return programme
    kinds, offers = round_kinds(), await _offers(scene, programme)
    last = set(map(_key, programme.drawn)) or games.used_answers(scene.db, scene.place.chat, NAME)
    plan: list[Round] = []

    def faults(one: Round) -> tuple[int, ...]:
        kind = kinds[one.name]
        return (
            sum(kinds[other.name].game is kind.game for other in plan),
            bool(programme.pack) and not one.pack,
            bool(plan) and kinds[plan[-1].name].plan.minutes == kind.plan.minutes,
            one in plan or _key(one) in last,
        )

    for _ in range(programme.to_draw):
        plan.append(min(scene.random.sample(offers, len(offers)), key=faults))
    return replace(programme, drawn=tuple(plan))


def remember(scene: Scene, plan: Collection[Round]) -> None:
    """As the chat's last night, for `draw`."""
    scene.write(*games.use_answers(scene.place.chat, NAME, map(_key, plan), afresh=True))


async def rules_of(scene: Scene, programme: Programme, one: Round) -> tuple[Any, Pack | None]:
    """A round that cannot use its pack plays with the dictionary, or with easy words."""
    own = packs.usable(scene.db, scene.place.chat).get(one.pack)
    drawn = (
        packs.load(scene.db, own) if own and own.language == programme.language else Pack(one.pack)
    )
    for pack in filter(None, [programme.pack or drawn, Pack(EASY) if programme.easy else None]):
        if pack.entries or pack.name in packs_of(programme.language):
            with suppress(Refusal):
                return await _read(scene, programme, one, pack)
    return await _read(scene, programme, one, None)


def _key(one: Round) -> str:
    return f"{one.name} {one.mode}"


async def _offers(scene: Scene, programme: Programme) -> list[Round]:
    """Each mode of each round that can be played here, with the pack that it would have."""
    own = packs.usable(scene.db, scene.place.chat).values()
    names = [theme for theme in THEMES if theme != EASY]
    names += [one.name for one in own if one.language == programme.language and not programme.easy]
    offers = []
    for name, kind in round_kinds().items():
        if programme.easy and kind.plan.easy is None:
            continue
        for mode in ("", *(() if programme.easy else kind.plan.modes)):
            wish = scene.random.choice(names) if scene.random.random() < PACK_CHANCE else ""
            with suppress(Refusal):
                _rules, pack = await rules_of(scene, programme, Round(name, mode, wish))
                offers.append(
                    Round(name, mode, pack.name if pack and pack.name not in KINDS else "")
                )
    return offers


async def _read(
    scene: Scene, programme: Programme, one: Round, pack: Pack | None
) -> tuple[Any, Pack | None]:
    game, plan = round_kinds()[one.name]
    if one.name in KINDS and one.name not in packs_of(programme.language):
        raise Refusal(scene._("I know no places in that language, so choose other rounds."))
    mode = (programme.easy and plan.easy) or one.mode or plan.options
    options = Options(scene, f"{mode} {programme.language}", given_pack=pack)
    rules = game.read_options(scene, options)
    await game.require_playable(scene, rules)
    return rules, options.chosen_pack
