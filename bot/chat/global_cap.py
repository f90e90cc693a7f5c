"""Tells a player that more games earn no more global points today."""

from markupsafe import Markup

from bot.chat.scene import Scene
from bot.store import standings
from bot.store.standings import DAILY_CAP


def cap_notice(scene: Scene) -> Markup | None:
    if not standings.has_reached_cap(scene.db, scene.user.id, scene.now):
        return None
    return scene._(
        "🌍 Today’s limit of global points is reached: {most}. "
        "Daily puzzles and group boards still count.",
        most=DAILY_CAP,
    )
