"""/stats: one player's record in every game, as text and as a card."""

import math
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from bot.chat.buttons import ButtonData, back_to_menu
from bot.chat.game import AnyListedGame
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import cap_notice
from bot.chat.welcome import game_buttons
from bot.locales.speaker import Speaker, bold, joined, lines, paragraphs
from bot.messages import Attachment
from bot.stats.leaderboard import ShowStats, ShowTop
from bot.store import daily, results, standings
from bot.store.results import Tally

routes = Routes()

FEWEST_BARS, MOST_BARS, BAR_WIDTH = 6, 10, 8


class SendCard(ButtonData, prefix="card"):
    pass


@dataclass(frozen=True, slots=True)
class _Record:
    game: AnyListedGame
    tally: Tally
    daily_streaks: tuple[int, int]
    """The current and the best."""

    def figures(self, _: Speaker) -> list[tuple[str, str]]:
        tally = self.tally
        figures = [
            (tally.played, _.plain("Played")),
            (tally.won, _.plain("Won")),
            (tally.streak, _.plain("Streak")),
            (tally.best_streak, _.plain("Best streak")),
        ]
        return [(str(value), label) for value, label in figures]

    def aside(self, _: Speaker) -> str:
        current, best = self.daily_streaks
        if best:
            return _.plain("Daily streak: {current} (best {best})", current=current, best=best)
        longest, draws = self.tally.longest_chain, self.tally.draws
        parts = [
            _.plain("Draws: {count}", count=draws) if draws else "",
            _.plain("Longest chain: {length}", length=longest) if longest else "",
        ]
        return " · ".join(filter(None, parts))

    def bars(self) -> list[tuple[str, int]]:
        """Wins by tries. The last bar takes all that would not fit."""
        tries = self.tally.tries
        last = min(max(FEWEST_BARS, *tries), MOST_BARS) if tries else 0
        bars = [(str(count), tries.get(count, 0)) for count in range(1, last + 1)]
        if beyond := sum(wins for count, wins in tries.items() if count > last):
            bars[-1] = (f"{last}+", bars[-1][1] + beyond)
        return bars


@routes.command("stats", button=ShowStats)
async def stats(scene: Scene, _text: str) -> None:
    _ = scene._
    records, taught = await _gather(scene)
    crowned = _crowns(scene)
    # In a group the pressed message may be another player's leaderboard, which must stay.
    show = scene.menu if scene.private else scene.say
    show(
        paragraphs(
            lines(_heading(scene), joined(" ", ["👑", crowned]) if crowned else None),
            *(_describe(_, record) for record in records),
            joined(" ", ["📖", taught]),
            cap_notice(scene),
        ),
        [
            [SendCard().button(_("🖼 As a card")), ShowTop().button(_("🏆 Leaderboard"))],
            [back_to_menu(_)],
        ],
    )


@routes.button(SendCard)
async def send_card(scene: Scene, _pressed: SendCard) -> None:
    _ = scene._
    records, taught = await _gather(scene)
    scene.charge_heavy_work()
    points = sum(record.tally.points for record in records)
    card: dict[str, Any] = {
        "title": scene.user.name,
        "crowns": _crowns(scene),
        "subtitle": str(_.plural("{n} point", "{n} points", points)),
        "footer": taught,
        "panels": [
            {
                "title": _.plain(record.game.title),
                "aside": record.aside(_),
                "figures": record.figures(_),
                "bars": record.bars(),
            }
            for record in records
        ],
    }
    scene.say(_heading(scene), attachment=Attachment("stats", card))


def _heading(scene: Scene) -> Markup:
    return joined(" ", ["📊", bold(scene.user.name)])


def _crowns(scene: Scene) -> str:
    count = standings.crowns_of(scene.db, scene.user.id)
    return str(scene._.plural("{n} weekly crown", "{n} weekly crowns", count)) if count else ""


async def _gather(scene: Scene) -> tuple[list[_Record], str]:
    db, user = scene.db, scene.user.id
    tallies, taught = results.tallies(db, user), await results.words_taught(db, user)
    records = [
        _Record(game, tallies[name], daily.streaks(db, user, name, scene.now))
        for name, game in INSTALLED.listed_games.items()
        if name in tallies
    ]
    if not (records or taught):
        buttons = [
            *game_buttons(scene),
            [ShowTop().button(scene._("🏆 Leaderboard")), back_to_menu(scene._)],
        ]
        raise Refusal(scene._("Finish a game, and your statistics begin."), buttons)
    return records, scene._.plain("Words taught: {count}", count=taught)


def _describe(_: Speaker, record: _Record) -> Markup:
    figures = [f"{label}: {value}" for value, label in record.figures(_)]
    bars = [(label, wins) for label, wins in record.bars() if wins]
    most = max((wins for _label, wins in bars), default=0)
    width = max((len(label) for label, _wins in bars), default=0)
    chart = [
        f"{label:>{width}} {'█' * math.ceil(wins * BAR_WIDTH / most)} {wins}"
        for label, wins in bars
    ]
    return lines(
        joined(" ", [record.game.emoji, bold(_(record.game.title))]),
        joined(" · ", figures[:2]),
        joined(" · ", figures[2:]),
        record.aside(_),
        _("Wins by tries:") if chart else None,
        *(Markup("<code>{}</code>").format(row) for row in chart),
    )
