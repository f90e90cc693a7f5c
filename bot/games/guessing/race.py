"""Everyone plays one secret in private, while the group watches the tiles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.buttons import whole_number
from bot.chat.game import Startable
from bot.chat.game_steps import game_of, live_game, open_game, play, resume, state_of
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.events import Place
from bot.games.guessing import ending, race_news
from bot.games.guessing.game import GuessingGame
from bot.games.guessing.race_state import (
    RACE,
    RACE_OVER,
    RACE_PROGRESS,
    Progress,
    RaceState,
    Runner,
    heading,
    scoreboard,
)
from bot.games.guessing.round import Round, Rules
from bot.locales.speaker import lines, paragraphs
from bot.messages import Button
from bot.store import challenges, chats, games
from bot.store.games import Record

routes = Routes()
routes.include(race_news.routes)

MINUTES = 10


class Race(Startable[Rules, RaceState]):
    state_type = RaceState

    def __init__(self, game: GuessingGame) -> None:
        self.game = game
        self.name, self.emoji, self.title = f"{game.name}-{RACE}", game.emoji, game.title

    async def start(self, table: Table, rules: Rules) -> RaceState:
        tries = rules.tries or self.game.usual_tries(rules, private=True)
        token = f"{table.random.getrandbits(48):012x}"
        drawn = self.game.draw(table, rules)
        ranked = self.game.is_ranked(rules)
        shared = RaceState(replace(drawn.rules, tries=tries), drawn.secret, token, {}, ranked)
        table.seating.caption = table._.plain("Race")
        table.start_clock(MINUTES * 60)
        self.show(table, shared)
        return shared

    def fits(self, table: Table, state: RaceState, text: str) -> bool:
        return False

    async def move(self, table: Table, state: RaceState, text: str) -> RaceState:
        raise Refusal(table._("Shh! Racers guess in private."), [[self._join(table, state)]])

    def show(self, table: Table, state: RaceState) -> None:
        rules = table._.plural(
            "🏁 Everyone gets the same secret, in private. Fewest tries wins, then time. "
            "The race lasts {n} minute.",
            "🏁 Everyone gets the same secret, in private. Fewest tries wins, then time. "
            "The race lasts {n} minutes.",
            MINUTES,
        )
        text = paragraphs(heading(table, state), rules, scoreboard(table, state))
        ended = paragraphs(heading(table, state), table._("🏁 The race is over."))
        table.panel("scores", text, [[self._join(table, state)]], ended=ended)

    def seats(self, state: RaceState) -> Sequence[int]:
        return list(state.runners)

    async def remove(self, table: Table, state: RaceState, player: int) -> RaceState:
        runners = {user: runner for user, runner in state.runners.items() if user != player}
        state = replace(state, runners=runners, removed=(*state.removed, player))
        return await self._go_on(table, state)

    async def stop(self, table: Table, state: RaceState) -> RaceState:
        _ = table._
        scores = state.scores()
        winners = [table.name(score.user) for score in scores if score.won]
        verdict = _("🏆 {name} wins!", name=winners[0]) if winners else _("Nobody solved it.")
        prizes = {score.user: (place, score.points) for place, score in enumerate(scores, 1)}
        for user in (*state.runners, *state.removed):
            place, points = prizes.get(user, (0, 0))
            table.tell(
                Place(user),
                RACE_OVER,
                race=table.record.id,
                winners=winners,
                points=points,
                place=place,
            )
        kind = self.game.kind(state.rules)
        table.finish(
            paragraphs(
                heading(table, state),
                scoreboard(table, state),
                lines(verdict, kind.explained(table, state.rules, state.secret)),
                ending.standings(table, scores),
            ),
            scores,
            buttons=[
                [ending.analyse_in_private_button(table, table.record.id)] if scores else [],
                kind.look_up(table, state.rules, state.secret),
            ],
        )
        return state

    async def advance(self, news: Progress, table: Table, state: RaceState) -> RaceState:
        user = news.user
        if user in state.removed:
            return state
        if user not in table.seating.erased:
            table.seating.names[user] = news.name
        started = state.runners[user].started if user in state.runners else table.now
        runner = Runner(
            started,
            seconds=table.now - started,
            tiles=news.tiles,
            tries=news.tries,
            solved=news.solved,
            done=news.done,
        )
        return await self._go_on(table, replace(state, runners={**state.runners, user: runner}))

    async def _go_on(self, table: Table, state: RaceState) -> RaceState:
        if state.is_decided:
            return await self.stop(table, state)
        self.show(table, state)
        return state

    def _join(self, table: Table, state: RaceState) -> Button:
        link = table.world.telegram.me.link(f"r_{table.record.id}_{state.token}")
        return Button(table._("🏁 Join the race"), url=link)


def secret_in_play(scene: Scene, record: Record) -> bool:
    """Whether others may still be playing for this finished game's secret in a race."""
    race = games.find(scene.db, int(record.tag)) if record.origin == RACE else None
    return bool(race and race.live)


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
        ending.report_to_race(race.game, table, state, done=False)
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


@routes.note(RACE_PROGRESS)
async def update_scoreboard(scene: Scene, news: Progress) -> None:
    record = live_game(scene, news.race)
    if record and isinstance(race := game_of(record), Race):
        await play(scene, record, partial(race.advance, news))
    elif not news.tries and not news.done:  # Joined just as it ended.
        scene.tell(Place(news.user), RACE_OVER, race=news.race)
