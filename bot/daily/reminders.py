"""Private reminders of a chat's own puzzle, which no personal subscription could bring."""

from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.daily import post, schedule, wording
from bot.daily.buttons import Follow
from bot.daily.notes import FOLLOWED_POST, PostDue
from bot.events import UNREACHABLE, Place, Unreachable
from bot.locales.speaker import joined, lines
from bot.messages import Button, Message, keyboard
from bot.store import daily, daily_members, subscriptions
from bot.store.daily_posts import Post
from bot.store.subscriptions import Subscription
from bot.store.timers import Timer

routes = Routes()


@routes.button(Follow)
async def follow(scene: Scene, pressed: Follow) -> None:
    _, me = scene._, scene.place.chat
    source = subscriptions.find(scene.db, pressed.token)
    if not (source and scene.private) or source.kind == "private":
        raise Refusal(_("That button is out of date."))
    if pressed.wanted:
        scene.write(daily_members.follow(source.token, me))
        done = _("🔔 I’ll tell you when {chat} has a new puzzle.", chat=source.name)
        scene.say(done, [[_stop_button(scene, source)]])
    else:
        scene.write(daily_members.unfollow(source.token, me))
        undo = Follow(source.token, 1).button(_("↩️ Undo"))
        scene.say(lines(_("🔕 Stopped:"), _label(scene, source)), [[undo]])


async def remind_followers(scene: Scene, subscription: Subscription, new: Post) -> None:
    """Through bulk timers, so that thousands go out a few at a time."""
    for user in await daily_members.followers(scene.db, subscription.token):
        note = FOLLOWED_POST.to(Place(user), token=new.token, day=new.day)
        scene.effects.timers.append((Timer(f"followed/{new.token}", scene.now, note), "bulk"))


@routes.note(FOLLOWED_POST)
async def remind(scene: Scene, note: PostDue) -> None:
    _, source = scene._, subscriptions.find(scene.db, note.token)
    new = source and schedule.ranked_post(scene.db, source, scene.now)
    if not (source and new) or daily.find_attempt(scene.db, scene.place.chat, new.edition):
        return
    text = lines(wording.heading(_, INSTALLED, new.edition), source.name)
    buttons = [[post.play_button(_, scene.world, source, new)], [_stop_button(scene, source)]]
    scene.send(Message(scene.place, text, keyboard(buttons), broadcast=True))


@routes.note(UNREACHABLE)
async def stop_when_blocked(scene: Scene, _note: Unreachable) -> None:
    for token in daily_members.followed_by(scene.db, scene.place.chat):
        scene.write(daily_members.unfollow(token, scene.place.chat))


def _followed(scene: Scene) -> list[tuple[str, Button]]:
    tokens = daily_members.followed_by(scene.db, scene.place.chat)
    sources = filter(None, (subscriptions.find(scene.db, token) for token in tokens))
    labels = {each.token: _label(scene, each) for each in sources if each.state != "ended"}
    return [("🔔 " + text, Follow(token, 0).button("🔕 " + text)) for token, text in labels.items()]


routes.other_subscriptions.append(_followed)


def _label(scene: Scene, source: Subscription) -> str:
    return joined(" · ", [wording.label(scene._, INSTALLED, source), source.name])


def _stop_button(scene: Scene, source: Subscription) -> Button:
    return Follow(source.token, 0).button(scene._("🔕 Stop reminding me"))
