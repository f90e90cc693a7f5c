"""A game night as the host sees it: its options, its lobby and its buttons."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from bot.chat.game import ListedGame
from bot.chat.game_steps import live_game
from bot.chat.options import Options
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.events import Note
from bot.games.night import boards, rounds
from bot.games.night.programme import read_programme, require_use_for_pack
from bot.games.night.rounds import BEGIN_ROUND, END_ROUND
from bot.games.night.state import NAME, Night, Programme
from bot.locales.speaker import N_, Speaker, paragraphs
from bot.messages import Button

LOBBY_SECONDS = 60
SCHEDULED_LOBBY_SECONDS = 300
"""Nobody has just typed a command then, so people need longer to arrive."""
CONTROLS = ("skip", "pause", "resume", "stop")


class GameNight(ListedGame[Programme, Night]):
    name, emoji, title = NAME, "🌙", N_("Game night")
    summary = N_("An evening of short rounds for a group, with a podium")
    state_type = Night

    def help(self, _: Speaker) -> Markup:
        return paragraphs(
            _(
                "I host five short rounds for a group, about twenty minutes in all. A round’s "
                "places earn 10, 7, 5, 3 and 2 points, and taking part earns 1. Latecomers join "
                "just by playing."
            ),
            _(
                "<b>Options</b>\n/night wordle snake wordle — these rounds\n"
                "/night rounds=8 — up to 12\n/night animals — a theme, or a pack\n"
                "/night de — another language"
            ),
            _(
                "Whoever starts it, or an admin, can skip a round, pause, or /stop. For a night "
                "every week:\n<code>/subscribe night friday 20:00 Berlin</code>"
            ),
        )

    def read_options(self, scene: Scene, options: Options) -> Programme:
        return read_programme(scene, options)

    async def require_playable(self, scene: Scene, programme: Programme) -> None:
        if scene.private:
            link = scene.world.telegram.me.link("hi", group=True)
            raise Refusal(
                scene._("That works in a group."),
                [[Button(scene._("👥 Play in a group"), url=link)]],
            )
        if programme.pack:
            await require_use_for_pack(scene, programme)

    async def start(self, table: Table, programme: Programme) -> Night:
        night = Night(programme)
        if isinstance(table.event, Note):
            table.start_clock(SCHEDULED_LOBBY_SECONDS)
            boards.lobby(table, night)
            return night
        table.start_clock(LOBBY_SECONDS)
        return _join(table, night)

    def fits(self, table: Table, night: Night, text: str) -> bool:
        return False

    async def move(self, table: Table, night: Night, text: str) -> Night:
        raise Refusal(table._("No round is on just now."))

    def show(self, table: Table, night: Night) -> None:
        if not night.begun:
            boards.lobby(table, night)
        elif night.round_id and not night.paused:
            rounds.step_back(table)
            boards.call_round(table, night)
        else:
            boards.standings(table, night)

    async def press(self, table: Table, night: Night, action: str) -> Night:
        action, _, number = action.partition(":")
        if action in ("join", "leave", "go") and night.begun:
            raise Refusal(table._("The night has begun. Just play, and you’re in!"))
        match action:
            case "join":
                return _join(table, night)
            case "leave":
                return await self.remove(table, night, table.user.id)
        await _require_host(table)
        match action:
            case "go" if night.players:
                return await rounds.begin_round(table, night)
            case "go":
                return await rounds.begin_round(table, _seated(table, night))
            case "stop":
                return await self.stop(table, night)
            case "skip" | "pause" | "resume" if not night.begun:
                raise Refusal(table._("No round is on just now."))
            case "skip" if number in ("", str(night.number)):
                return await rounds.skip(table, night)
            case "pause":
                return rounds.pause(table, night)
            case "resume":
                return await rounds.resume(table, night)
        return await super().press(table, night, action)

    async def time_out(self, table: Table, night: Night) -> Night:
        """A round begins and ends by a note, so that its failure does not end the night."""
        place, night_id = table.place, table.record.id
        if night.round_id:
            table.tell(place, END_ROUND, night=night_id, round=night.round_id, stopped=night.paused)
        elif night.paused:
            boards.podium(table, night)
        elif night.players:
            table.tell(place, BEGIN_ROUND, night=night_id, number=night.number)
        else:
            table.lapse("lobby", table._("🌙 No game night this time."))
        return night

    async def stop(self, table: Table, night: Night) -> Night:
        # A running round is scored first, and its note then ends the night.
        if live_game(table, night.round_id):
            return await rounds.end_round(table, night, stopped=True)
        boards.podium(table, night)
        return night

    def seats(self, night: Night) -> Sequence[int]:
        return () if night.begun else night.players

    async def remove(self, table: Table, night: Night, player: int) -> Night:
        if player not in night.players:
            raise Refusal(table._("You have no seat in this game."))
        night = replace(night, players=tuple(one for one in night.players if one != player))
        boards.lobby(table, night)
        return night


def _join(table: Table, night: Night) -> Night:
    if table.user.id in night.players:
        raise Refusal(table._("You’re in already."))
    night = _seated(table, night)
    table.toast(table._("You’re in!"))
    boards.lobby(table, night)
    return night


def _seated(table: Table, night: Night) -> Night:
    """A scheduled night has no starter, so its first player is the host."""
    table.seat()
    table.seating.starter = table.seating.starter or table.user.id
    return replace(night, players=(*night.players, table.user.id))


async def _require_host(table: Table) -> None:
    if table.user.id != table.seating.starter and not await table.is_admin():
        raise Refusal(table._("Only the player who opened the lobby, or an admin, can do that."))
