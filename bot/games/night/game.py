"""A game night as the host sees it: its options, its lobby and its buttons."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from bot.chat import lobby
from bot.chat.game import ListedGame
from bot.chat.game_steps import game_of, live_game, play, state_of
from bot.chat.options import Options
from bot.chat.scene import NotAMove, Refusal, Scene
from bot.chat.table import Table
from bot.games.night import boards, rounds
from bot.games.night.programme import NAME, Night, Programme, draw, read_programme, require_playable
from bot.games.night.rounds import BEGIN_ROUND, END_ROUND
from bot.locales.speaker import N_, Speaker, lines, option_name, paragraphs
from bot.messages import Button
from bot.store import games
from wordlists.words import words_of

SCHEDULED_LOBBY_SECONDS = 300
"""Nobody has just typed a command then, so people need longer to arrive."""
CONTROLS = ("skip", "pause", "resume", "stop")


class GameNight(ListedGame[Programme, Night], lobby.HasLobby):
    name, emoji, title = NAME, "🌙", N_("Game night")
    summary = N_("An evening of short rounds for a group, with a podium")
    state_type = Night
    needs_company = True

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
                "/night easy — for children\n/night de — another language"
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
        await require_playable(scene, programme)

    async def divert(self, scene: Scene, text: str) -> bool:
        """Such as /night skip."""
        if (action := option_name(text, scene.chat.language)) not in CONTROLS:
            return False
        nights = [game for game in games.live(scene.db, scene.place) if game.game == NAME]
        if not nights:
            raise Refusal(scene._("There is no game night here. /night opens one."))
        await play(scene, nights[0], partial(self.press, action=action))
        return True

    async def start(self, table: Table, programme: Programme) -> Night:
        seconds = lobby.SECONDS if table.seating.starter else SCHEDULED_LOBBY_SECONDS
        opened = lobby.open_lobby(table, seconds)
        night = Night(
            await draw(table, programme), opened.players, latest_start=opened.latest_start
        )
        boards.show_lobby(table, night)
        return night

    async def move(self, table: Table, night: Night, text: str) -> Night:
        """The night has the focus only in its lobby and between rounds."""
        words = words_of(night.programme.language)
        could_be_move = night.begun and (text.isdigit() or words.accepts(words.read(text)))
        raise (Refusal if could_be_move else NotAMove)(_why_no_moves(table, night))

    async def hint(self, table: Table, night: Night) -> Night:
        raise Refusal(_why_no_moves(table, night))

    def show(self, table: Table, night: Night) -> None:
        if night.round_id:
            rounds.step_back(table)
        if not night.begun:
            boards.show_lobby(table, night)
        elif night.round_id and not night.paused:
            boards.call_round(table, night)
        else:
            boards.standings(table, night)

    async def press(self, table: Table, night: Night, action: str) -> Night:
        action, _, number = action.partition(":")
        if running := live_game(table, night.round_id):
            rounds.step_back(table)
            # A host who has left the round's own game has handed over there.
            table.seating.starter = running.seating.starter
        if action == "leave":
            return await self.remove(table, night, table.user.id)
        if action in (*lobby.CHANGES, "go", "draw") and night.begun:
            raise Refusal(table._("The night has begun. Just play, and you’re in!"))
        if action in lobby.CHANGES:
            night = replace(night, players=lobby.change(table, night.lobby, action).players)
            boards.show_lobby(table, night)
            return night
        await lobby.require_host(table)
        match action:
            case "go":
                players = night.players or lobby.join(table, night.lobby).players
                return await rounds.begin_round(table, replace(night, players=players))
            case "draw":
                night = replace(night, programme=await draw(table, night.programme))
                boards.show_lobby(table, night)
                return night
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
        elif night.paused or (night.begun and not night.players):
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
        """Whoever leaves keeps their points. A host hands over to the next player."""
        running = live_game(table, night.round_id)
        if running and player in running.seating.active and player not in night.players:
            table.seat()  # A latecomer has no seat in the night until the round is scored.
            night = replace(night, players=(*night.players, player))
        night = replace(night, players=lobby.without(table, night.players, player))
        if not night.begun:
            boards.show_lobby(table, night)
            return night
        if running:
            night, game = replace(night, left=(*night.left, player)), game_of(running)
            running.seating.starter = table.seating.starter
            table.write(games.update(running))
            if not night.paused and player in game.seats(state_of(running)):
                await play(table, running, partial(game.remove, player=player))
        _, host = table._, table.seating.starter
        handed_over = _("{name} is the host.", name=table.name(host)) if host else None
        table.say(lines(_("👋 {name} has left the night.", name=table.name(player)), handed_over))
        return night


def _why_no_moves(scene: Scene, night: Night) -> Markup:
    if night.paused:
        return scene._("⏸ We’re on a break. /night resume goes on with the game.")
    return scene._("No round is on just now.")
