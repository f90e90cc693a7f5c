"""A game night's messages: the lobby, each round's call, the standings and the podium."""

import math
from collections.abc import Mapping

from markupsafe import Markup

from bot.chat import lobby
from bot.chat.options import pack_title
from bot.chat.table import Table
from bot.games.night.programme import Night, Round, round_kinds
from bot.locales.speaker import bold, joined, lines, option_word, paragraphs
from bot.messages import Attachment, Button
from bot.store.results import Result
from engines.ranking import MEDALS, medal, places

PLACES_SHOWN = 10


def show_lobby(table: Table, night: Night) -> None:
    _, kinds, rounds = table._, round_kinds(), night.programme.plan
    minutes = sum(kinds[one.name].plan.minutes for one in rounds if one.name in kinds)
    about = paragraphs(
        table.heading(
            _("Easy") if night.programme.easy else None, _("{minutes} min", minutes=minutes)
        ),
        lines(*(_round_title(table, one) for one in rounds)),
    )
    draw = table.button(_("🎲 Other rounds"), "draw", lasting=True)
    lobby.show(table, night.lobby, about, buttons=[draw] if night.programme.drawn else [])


def call_round(table: Table, night: Night) -> None:
    _ = table._
    minutes = math.ceil(table.seconds_left() / 60)
    text = joined(
        " · ",
        [
            joined(" ", ["🌙", round_caption(table, night)]),
            _round_title(table, night.round),
            joined(" ", ["⏱", _("{minutes} min", minutes=minutes)]),
        ],
    )
    skip = table.button(_("⏭ Skip"), f"skip:{night.number}", lasting=True)
    table.board(text, [[skip, *_controls(table)]])


def standings(table: Table, night: Night) -> None:
    _, gains = table._, night.prizes[-1] if night.prizes else {}
    if night.paused:
        outlook = _("⏸ Paused. I’ll wait for half an hour.")
        go_on = table.button(_("▶️ Go on"), "resume", lasting=True, style="primary")
        buttons = [go_on, _controls(table)[-1]]
    else:
        outlook = _.plural(
            "Next, in {n} second: {game}",
            "Next, in {n} seconds: {game}",
            math.ceil(table.seconds_left()),
            game=_round_title(table, night.round),
        )
        buttons = _controls(table)
    silence = _("It’s quiet here. If nobody plays the next round, I’ll call it a night.")
    progress = f"{len(night.prizes)}/{len(night.programme.plan)}"
    table.board(
        paragraphs(
            table.heading(progress),
            _places(table, night.totals, {} if night.round_id else gains),
            lines(silence if night.silent_rounds and not night.paused else None, outlook),
        ),
        [buttons],
    )


def podium(table: Table, night: Night, farewell: Markup | None = None) -> None:
    """Ends the night. It is won only against someone, and its points count in this chat alone."""
    _, totals = table._, night.totals
    ranks = places(totals)
    results = [
        Result(player, won=place == 1 and len(ranks) > 1, points=totals[player], global_points=0)
        for player, place in ranks.items()
    ]
    honours = (
        _(feat.honour, name=table.name(feat.player), detail=feat.detail) for feat in night.feats
    )
    thanks = _("Thanks for playing!") if totals else _("That’s it for tonight. Until next time!")
    text = paragraphs(
        table.heading(), _places(table, totals, {}), lines(*honours), farewell or thanks
    )
    steps = [
        {
            "place": place,
            "names": [table.name(one) for one in sharers],
            "points": totals[sharers[0]],
        }
        for place in MEDALS
        if (sharers := [player for player in ranks if ranks[player] == place])
    ]
    picture = Attachment("podium", {"title": _.plain(table.game.title), "steps": steps})
    table.finish(text, results, attachment=picture if steps else None)


def round_caption(table: Table, night: Night) -> str:
    total = len(night.programme.plan)
    return table._.plain("Round {number}/{total}", number=night.number, total=total)


def _round_title(table: Table, one: Round) -> Markup:
    """Such as "🔤 Wordle (hard) · Animals"."""
    _, kind = table._, round_kinds().get(one.name)
    if not kind:
        return joined("", [one.name])
    unusual = [word for word in one.mode.split() if word not in kind.plan.options.split()]
    mode = " ".join(option_word(table.chat.language, word) for word in unusual)
    if mode.isdigit():
        mode = _.plural("{n} letter", "{n} letters", int(mode))
    title = joined("\xa0", [kind.game.emoji, _(kind.title), mode and f"({mode})"])
    return joined(" · ", [title, one.pack and pack_title(_, one.pack)])


def _places(table: Table, totals: Mapping[int, int], gains: Mapping[int, int]) -> Markup:
    rows = [
        joined(
            " ",
            [
                medal(place),
                table.name(player),
                "—",
                bold(totals[player]),
                f"(+{gains[player]})" if player in gains else None,
            ],
        )
        for player, place in list(places(totals).items())[:PLACES_SHOWN]
    ]
    hidden = len(totals) - PLACES_SHOWN
    return lines(*rows, f"… +{hidden} 👥" if hidden > 0 else None)


def _controls(table: Table) -> list[Button]:
    return [
        table.button(table._("⏸ Pause"), "pause", lasting=True),
        table.button(table._("⏹ End"), "stop", lasting=True, style="danger"),
    ]
