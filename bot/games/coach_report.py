"""How the coach's verdicts read, as text and as a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from markupsafe import Markup

from bot.chat.table import Table
from bot.games.guessing import board
from bot.games.guessing.game import GuessingGame
from bot.games.guessing.round import Round
from bot.locales.speaker import joined, lines, paragraphs
from bot.messages import Attachment
from engines import wordle
from engines.solver import Verdict
from wordlists.language import capitals


@dataclass(frozen=True)
class Report:
    table: Table
    game: GuessingGame
    state: Round
    verdicts: Sequence[Verdict]

    @property
    def skill(self) -> int:
        return round(fmean(verdict.skill for verdict in self.verdicts))

    @property
    def luck(self) -> int:
        return round(fmean(verdict.luck for verdict in self.verdicts))

    def averages(self) -> Markup:
        return self.table._("🧠 Skill {skill} · 🍀 Luck {luck}", skill=self.skill, luck=self.luck)

    def text(self) -> Markup:
        return paragraphs(
            lines(board.heading(self.table, self.state), self.averages()),
            *map(self._guess, self.verdicts),
            self._notes(),
        )

    def picture(self) -> Attachment:
        _ = self.table._
        tries = self.state.tries + self.state.extra_tries
        return Attachment(
            "analysis",
            {
                "title": _.plain("Analysis"),
                "subtitle": f"{_.plain(self.game.title)} · {len(self.verdicts)}/{tries}",
                "skill_label": _.plain("Skill"),
                "luck_label": _.plain("Luck"),
                "skill": self.skill,
                "luck": self.luck,
                "colour_blind": self.table.chat.preferences.colour_blind,
                "rows": [self._card(verdict) for verdict in self.verdicts],
            },
        )

    def _guess(self, verdict: Verdict) -> Markup:
        choice = "✓" if verdict.best == verdict.guess else capitals(verdict.best)
        figures = [
            f"{verdict.before} → {verdict.after}",
            f"🧠 {verdict.skill}",
            f"🍀 {verdict.luck}",
            f"🤖 {choice}",
        ]
        return lines(self.game.row(self.table, self.state, verdict.guess), joined(" · ", figures))

    def _card(self, verdict: Verdict) -> dict[str, object]:
        _ = self.table._
        return {
            "guess": capitals(verdict.guess),
            "tiles": wordle.score(self.state.secret, verdict.guess),
            "left": _.plain(
                "Possible: {before} → {after}", before=verdict.before, after=verdict.after
            ),
            "advice": _.plain("My choice too")
            if verdict.best == verdict.guess
            else _.plain("My choice: {guess}", guess=capitals(verdict.best)),
            "skill": verdict.skill,
            "luck": verdict.luck,
        }

    def _notes(self) -> Markup:
        _ = self.table._
        notes = [
            _(
                "→ the possibilities before and after\n🧠 skill: 99 is the best guess there was\n"
                "🍀 luck: 50 is a usual outcome\n🤖 what I would have played"
            )
        ]
        if any(verdict.sampled for verdict in self.verdicts):
            notes.append(_("There were too many possibilities to try, so I used a sample."))
        if any(verdict.narrowed for verdict in self.verdicts):
            notes.append(_("There were too many guesses to try, so I narrowed them down."))
        if self.state.hints:
            notes.append(_("These figures leave out what the hints told you."))
        return lines(*notes)
