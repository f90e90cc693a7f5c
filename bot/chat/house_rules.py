"""What a group's admins have decided about who may play, where and when."""

from contextlib import suppress

from bot.chat.scene import Refusal, Scene
from bot.chat.times import USUAL_ZONE, clock_time, local_name, local_time
from bot.chat.world import Unanswered
from bot.store import chats
from bot.store.games import Record

CROWD = 50
IDLE_SECONDS = 1800


async def require_may_start(scene: Scene) -> None:
    _, chosen = scene._, scene.chat.preferences
    if chosen.topics and scene.place.topic not in chosen.topics:
        raise Refusal(_("Games are played in another topic here. Admins choose it in /settings."))
    if chosen.hours and not _is_within(scene, *chosen.hours):
        raise Refusal(_("🕒 Games start here only during {hours}.", hours=playing_hours(scene)))
    if chosen.admins_start and not await scene.is_admin():
        raise Refusal(_("Only admins start games here. Everyone may play them!"))


async def require_may_end(scene: Scene, record: Record) -> None:
    starter = record.seating.starter
    if scene.user.id == starter or scene.now - record.moved_at >= IDLE_SECONDS:
        return
    if not await scene.is_admin() and not await scene.has_left(scene.place.chat, starter):
        raise Refusal(scene._("Only the player who started this game, or an admin, can end it."))


def may_move_plainly(scene: Scene, record: Record) -> bool:
    movers, user = scene.chat.plain_movers, scene.user.id
    if movers != "players":
        return movers == "everyone"
    playing = user == record.seating.starter or user in record.seating.names
    return playing or chats.player_name(scene.db, scene.place.chat, user) is not None


async def count_members(scene: Scene) -> None:
    """Notes whether the group is large. Done once a game, to keep it off the path of a move."""
    with suppress(Unanswered):
        crowded = (
            not scene.private and await scene.world.telegram.member_count(scene.chat.id) > CROWD
        )
        if crowded != scene.chat.preferences.crowded:
            scene.change_preferences(crowded=crowded)


def time_zone(scene: Scene) -> str:
    return chats.time_zone(scene.db, scene.chat) or USUAL_ZONE


def playing_hours(scene: Scene) -> str:
    """Such as "18:00–23:00 (Berlin)"."""
    span = "–".join(map(clock_time, scene.chat.preferences.hours or ()))
    return f"{span} ({local_name(time_zone(scene), scene.chat.language)})"


def _is_within(scene: Scene, start: int, end: int) -> bool:
    """The hours may run past midnight."""
    now = local_time(time_zone(scene), scene.now)
    return (now.hour * 60 + now.minute - start) % 1440 < (end - start) % 1440
