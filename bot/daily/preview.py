"""Shows an admin the next post of their chat's own puzzle, with its answer."""

from dataclasses import replace

from markupsafe import Markup

from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.daily import post, puzzles, schedule
from bot.daily.buttons import Preview
from bot.daily.target import managed_subscription
from bot.events import Pressed
from bot.locales.speaker import lines, paragraphs
from bot.messages import keyboard
from bot.store import daily_marks, packs
from bot.store.daily_posts import Post

routes = Routes()


@routes.button(Preview)
async def show(scene: Scene, pressed: Preview) -> None:
    _, db = scene._, scene.db
    each, _target = await managed_subscription(scene, pressed.token)
    if not (scene.private and each.has_own_puzzle):
        raise Refusal(_("That button is out of date."))
    day, _due = schedule.next_post(each, scene.now)
    edition = puzzles.next_edition(db, each, day)
    # Drawing again and again would list a pack that its maker gave only to be played.
    pack = packs.usable(db, each.chat_id).get(each.pack)
    may_redraw = not (pack and pack.secret)
    if pressed.instead_of and pressed.instead_of != edition.day:
        raise Refusal(_("That puzzle is posted already."))
    scene.charge_heavy_work()
    again = may_redraw and bool(pressed.instead_of)
    await puzzles.own_puzzle(scene.world, each, edition, another=again)
    scene.write(daily_marks.add(db, scene.place.chat, edition))
    # Without the look back, which would give away the puzzle that is running now.
    alone = replace(each, previous_day=None)
    message = await post.compose(scene, alone, Post(each.token, day, edition, scene.now), "send")
    word = _("👁 The answer will be: {answer}", answer=post.explained(scene.world, edition) or "")
    another = Preview(each.token, edition.day).button(_("🎲 Draw another"))
    message = replace(
        message,
        place=scene.place,
        html=paragraphs(Markup(message.html), lines(word, _("You’ll play this one as practice."))),
        buttons=keyboard([[another] if may_redraw else []]),
        slot="",
        broadcast=False,
    )
    if again and isinstance(scene.event, Pressed):
        shown = scene.event.message_id
        message = replace(message, mode="edit", slot=f"menu/{shown}", message_id=shown)
    scene.send(message)
