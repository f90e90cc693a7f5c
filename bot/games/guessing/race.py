"""A race: everyone plays one secret in private, while the group watches the tiles.

The race is a game in the group, and each runner has an ordinary round in their own chat. The
two tell each other their news by notes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from bot.chat.buttons import new_token, whole_number
from bot.chat.game import Startable
from bot.chat.game_steps import game_of, live_game, open_game, play, resume, state_of
from bot.chat.routes import Routes
from bot.chat.scene import NotAMove, Refusal, Scene
from bot.chat.table import Table
from bot.events import NoteType, Place
from bot.games.guessing import board, secrets
from bot.games.guessing.game import AFTER_TURN, RACE, GuessingGame, analyse_button
from bot.games.guessing.round import Round, Rules, usual_tries
from bot.locales.speaker import lines, minutes_and_seconds, paragraphs
from bot.messages import Button, Rank
from bot.store import challenges, chats, games
from bot.store.results import Result, Scoring
from engines.ranking import MEDALS, places

MINUTES = 10
PRIZES = (20, 15, 12, 10)
"""By place; the last is for anyone else who solves it."""
_RUNNERS_SHOWN = 30

routes = Routes()
# A runner is scored by the race, and not by their own round.
routes.scoring(RACE, Scoring.NOWHERE)


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A runner's news, for the group."""

    race: int
    user: int
    name: str
    tiles: str
    tries: int
    solved: bool
    done: bool


@dataclass(frozen=True, kw_only=True)
class RaceOver:
    """The group's news, for a runner."""

    race: int
    winners: Sequence[str] = ()
    points: int = 0
    place: int = 0


RACE_PROGRESS = NoteType("race_progress", Progress)
RACE_OVER = NoteType("race_over", RaceOver)


@dataclass(frozen=True, slots=True)
class Runner:
    started: float
    seconds: float = 0
    tiles: str = ""
    tries: int = 0
    solved: bool = False
    done: bool = False


@dataclass(frozen=True, slots=True)
class RaceState:
    rules: Rules
    secret: str
    token: str
    """In the link, so that a stranger cannot join by counting game ids."""
    runners: dict[int, Runner]
    ranked: bool = True
    """Whether its rules allow global points."""
    removed: tuple[int, ...] = ()
    """Runners whom an admin has taken out."""

    @property
    def is_contested(self) -> bool:
        """Someone who joins and never guesses is no rival."""
        return sum(bool(runner.tries) for runner in self.runners.values()) > 1

    def places(self) -> dict[int, int]:
        """Of those who solved it: fewest tries first, and then fewest seconds as they are shown."""
        solvers = {user: runner for user, runner in self.runners.items() if runner.solved}
        return places({user: -r.tries * 1e6 - round(r.seconds) for user, r in solvers.items()})

    def order(self) -> list[int]:
        """Those who solved it, those who are still running, and those who are out."""
        others = [user for user, runner in self.runners.items() if not runner.solved]
        return [*self.places(), *sorted(others, key=lambda user: self.runners[user].done)]

    def scores(self) -> list[Result]:
        """For those who guessed at all."""
        placed, scores = self.places(), []
        for user in self.order():
            if tries := self.runners[user].tries:
                points = PRIZES[min(placed[user], len(PRIZES)) - 1] if user in placed else 0
                won, counts = placed.get(user) == 1, self.ranked and self.is_contested
                scores.append(Result(user, won, points, points * counts, tries * won))
        return scores


class Race(Startable[Rules, RaceState]):
    state_type = RaceState

    def __init__(self, game: GuessingGame) -> None:
        self.game = game
        self.name, self.emoji, self.title = f"{game.name}-{RACE}", game.emoji, game.title

    async def start(self, table: Table, rules: Rules) -> RaceState:
        drawn = secrets.draw(table, replace(rules, pegs=self.game.pegs))
        shared = replace(drawn.rules, tries=rules.tries or usual_tries(drawn.rules, alone=True))
        state = RaceState(shared, drawn.secret, new_token(table.random), {}, rules.are_ranked)
        table.seating.caption = table._.plain("Race")
        table.start_clock(MINUTES * 60)
        self.show(table, state)
        return state

    async def move(self, table: Table, state: RaceState, text: str) -> RaceState:
        raise NotAMove(table._("Shh! Racers guess in private."), [[_join_button(table, state)]])

    def show(self, table: Table, state: RaceState) -> None:
        rules = table._.plural(
            "🏁 Everyone gets the same secret, in private. Fewest tries wins, then time. "
            "The race lasts {n} minute.",
            "🏁 Everyone gets the same secret, in private. Fewest tries wins, then time. "
            "The race lasts {n} minutes.",
            MINUTES,
        )
        heading = table.heading(board.special_rule(table, state.rules))
        table.panel(
            "scores",
            paragraphs(heading, rules, _scoreboard(table, state, unfinished="🏃")),
            [[_join_button(table, state)]],
            ended=paragraphs(heading, table._("🏁 The race is over.")),
        )

    def seats(self, state: RaceState) -> Sequence[int]:
        return list(state.runners)

    async def remove(self, table: Table, state: RaceState, player: int) -> RaceState:
        runners = {user: runner for user, runner in state.runners.items() if user != player}
        state = replace(state, runners=runners, removed=(*state.removed, player))
        return await self._go_on(table, state)

    async def advance(self, news: Progress, table: Table, state: RaceState) -> RaceState:
        user = news.user
        if user in state.removed:
            return state
        if user not in table.seating.erased:
            table.seating.names[user] = news.name
        since = state.runners[user].started if user in state.runners else table.now
        runner = Runner(since, table.now - since, news.tiles, news.tries, news.solved, news.done)
        return await self._go_on(table, replace(state, runners={**state.runners, user: runner}))

    async def _go_on(self, table: Table, state: RaceState) -> RaceState:
        """A runner without a rival waits for one, or for the clock."""
        if state.is_contested and all(runner.done for runner in state.runners.values()):
            return await self.stop(table, state)
        self.show(table, state)
        return state

    async def stop(self, table: Table, state: RaceState) -> RaceState:
        _, scores, placed = table._, state.scores(), state.places()
        winners = [table.name(score.user) for score in scores if score.won]
        points = {score.user: score.points for score in scores}
        for user in (*state.runners, *state.removed):
            table.tell(
                Place(user),
                RACE_OVER,
                race=table.record.id,
                winners=winners,
                points=points.get(user, 0),
                place=placed.get(user, 0),
            )
        played = Round(state.rules, state.secret)
        text = paragraphs(
            table.heading(board.special_rule(table, state.rules)),
            _scoreboard(table, state, unfinished="⌛"),
            lines(_wins(table, winners) or _("Nobody solved it."), board.revealed(table, played)),
            board.earnings(table, scores),
        )
        analyse = [analyse_in_private_button(table, table.record.id)] if scores else []
        table.finish(text, scores, buttons=[analyse, board.look_up(table, played)])
        return state


def analyse_in_private_button(scene: Scene, game_id: int) -> Button:
    return Button(scene._("🔬 Analyse"), url=scene.world.telegram.me.link(f"a_{game_id}"))


def _join_button(table: Table, state: RaceState) -> Button:
    link = table.world.telegram.me.link(f"r_{table.record.id}_{state.token}")
    return Button(table._("🏁 Join the race"), url=link, style="primary")


def _scoreboard(table: Table, state: RaceState, *, unfinished: str) -> Markup:
    placed, rows = state.places(), []
    for user in state.order()[:_RUNNERS_SHOWN]:
        runner, time = state.runners[user], ""
        badge = "❌" if runner.done else unfinished
        if runner.solved:
            badge = MEDALS.get(placed[user], "✅")
            time = f" · {minutes_and_seconds(runner.seconds)}"
        parts = [badge, board.marks(table, runner.tiles), f"{runner.tries}/{state.rules.tries}"]
        rows.append(board.Credited(" ".join(filter(None, parts)), table.name(user), time))
    hidden = len(state.runners) - _RUNNERS_SHOWN
    return lines(*board.credited_rows(rows), f"… +{hidden}" if hidden > 0 else None)


def _wins(scene: Scene, winners: Sequence[str]) -> Markup:
    return lines(*(scene._("🏆 {name} wins!", name=name) for name in winners))


@routes.link("r")
async def join(scene: Scene, payload: str) -> None:
    _ = scene._
    race_id, token = payload.partition("_")[::2]
    record = games.find(scene.db, whole_number(race_id) or 0)
    race = game_of(record) if record else None
    if not (record and record.live and isinstance(race, Race)):
        raise Refusal(_("That race is over."))
    shared: RaceState = state_of(record)
    if token != shared.token:
        raise Refusal(_("That link doesn’t lead anywhere."))
    if not scene.private:
        raise Refusal(_("Shh! Racers guess in private."))
    me, tag, group = scene.user.id, f"{RACE}/{record.id}", chats.find(scene.db, record.place.chat)
    if me in shared.removed or (group and me in group.preferences.barred):
        raise Refusal(_("An admin of that group has taken you out of this race."))
    mine = games.tagged(scene.db, scene.place.chat, RACE, str(record.id))
    if mine and mine.live:
        await resume(scene, mine)
        return
    # The mark remembers a runner whose game /deleteme has erased.
    if mine or me in shared.runners or challenges.has_played(scene.db, tag, me):
        raise Refusal(_("You have run this race. The group will see how it ends."))

    async def start(table: Table) -> Round:
        table.seat()
        table.write(challenges.mark_played(table.db, tag, me, table.record.id, table.now))
        state = race.game.begin(table, Round(shared.rules, shared.secret, race=record.place))
        _tell_group(table, state)
        return state

    await open_game(
        scene,
        race.game,
        start,
        language=shared.rules.language,
        origin=RACE,
        tag=str(record.id),
        caption=_.plain("Race"),
    )


def _tell_group(table: Table, state: Round) -> None:
    if state.race:
        last = state.feedback(state.guesses[-1].text) if state.guesses else ""
        table.tell(
            state.race,
            RACE_PROGRESS,
            race=int(table.record.tag),
            user=table.place.chat,
            name=table.name(table.place.chat),
            tiles=board.marks(table, last),
            tries=len(state.guesses),
            solved=state.solved,
            done=not table.record.live,
        )


AFTER_TURN[RACE] = _tell_group


@routes.note(RACE_PROGRESS)
async def update_scoreboard(scene: Scene, news: Progress) -> None:
    record = live_game(scene, news.race)
    if record and isinstance(race := game_of(record), Race):
        await play(scene, record, partial(race.advance, news))
    elif not news.tries and not news.done:  # The runner joined just as it ended.
        scene.tell(Place(news.user), RACE_OVER, race=news.race)


@routes.note(RACE_OVER)
async def tell_runner(scene: Scene, news: RaceOver) -> None:
    _ = scene._
    prize = _.plural(
        "⭐ You get +{n} point for place {place}.",
        "⭐ You get +{n} points for place {place}.",
        news.points,
        place=news.place,
    )
    if not news.place:  # The note was written by release 1.0.0.
        prize = _.plural("⭐ +{n} point", "⭐ +{n} points", news.points)
    text = lines(_("🏁 The race is over."), _wins(scene, news.winners), prize * bool(news.points))

    async def step(table: Table, state: Round) -> Round:
        state = replace(state, race=None)
        if table.record.live:
            table.say(text, rank=Rank.RESULT)
            await game_of(table.record).stop(table, state)
        else:
            buttons = [analyse_button(table, state), board.look_up(table, state)]
            table.say(lines(text, board.revealed(table, state)), buttons, rank=Rank.RESULT)
        return state

    if record := games.tagged(scene.db, scene.place.chat, RACE, str(news.race)):
        await play(scene, record, step)
