"""A subscription's settings, as pages of buttons in an admin's private chat."""

from collections.abc import Callable
from dataclasses import replace

from markupsafe import Markup

from bot.chat import questions
from bot.chat.options import pack_title
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.daily import days, pack_choice, post, wizard, wording
from bot.daily.buttons import Choose, ListSubscriptions, OpenPage, Preview, Report, Unsubscribe
from bot.daily.pack_choice import THEMES, Chosen
from bot.daily.target import managed_subscription, may_post
from bot.locales.speaker import bold, joined, lines, paragraphs
from bot.messages import Button, Keyboard, in_rows
from bot.store.subscriptions import EVERY_DAY, Subscription
from wordlists.languages import LANGUAGES

routes = Routes()

LENGTHS = range(3, 10)
LONGEST_LINE = 200
_MOST_PACKS_SHOWN = 40

Page = tuple[Markup, Keyboard]


def button(scene: Scene, subscription: Subscription) -> Button:
    label = scene._("⚙️ Settings")
    if scene.private:
        return OpenPage(subscription.token).button(label)
    return Button(label, url=scene.world.telegram.me.link(f"ds_{subscription.token}"))


async def outlook(scene: Scene, subscription: Subscription) -> Markup:
    """When it posts next, or what keeps it from posting."""
    _, each = scene._, subscription
    if each.state == "active" and each.kind != "private":
        if not await may_post(scene.world.telegram, each.chat_id, each.kind):
            return _("⚠️ I may not post there. Give me that right, and I’ll go on.")
        day = each.last_day
        if day and each.missed_day == day and not post.is_out(scene.world, each, day):
            return _("⚠️ The last post didn’t get through. Is the topic closed?")
    return wording.next_post(_, each, scene.now)


@routes.button(OpenPage)
async def open_page(scene: Scene, pressed: OpenPage) -> None:
    if not scene.private:
        raise Refusal(scene._("That button is out of date."))
    subscription, _target = await managed_subscription(scene, pressed.token)
    await show(scene, subscription, pressed.page)


@routes.link("ds")
async def open_by_link(scene: Scene, token: str) -> None:
    await open_page(scene, OpenPage(token))


async def show(scene: Scene, subscription: Subscription, page: str = "") -> None:
    _, each = scene._, subscription
    if page in _PAGES:
        text, rows = _PAGES[page](scene, each)
        rows = [*rows, [OpenPage(each.token).button(_("« Back"))]]
    else:
        text, rows = lines(_summary(scene, each), await outlook(scene, each)), _front(scene, each)
    title = joined(" ", ["⚙️", bold(each.title or _("Your reminder"))])
    scene.menu(paragraphs(lines(title, wording.label(_, INSTALLED, each)), text), rows)
    if page in ("time", "zone", "line"):
        questions.ask(scene, "line" if page == "line" else "time", each.token)


def _summary(scene: Scene, each: Subscription) -> Markup:
    _ = scene._
    return lines(
        "🔤 " + (wording.words_choice(_, each) or _("The puzzle that everyone gets")),
        "📆 " + (wording.weekdays(_, each.weekdays) or _("Every day")),
        f"🌐 {LANGUAGES[each.spoken].name}" if each.spoken != each.language else None,
        f"✏️ {each.line}" if each.line else None,
    )


def _front(scene: Scene, each: Subscription) -> Keyboard:
    _, token = scene._, each.token
    has_words = _can(scene, each, pack="", hard=True)
    pages = [
        *([("words", _("🔤 Words"))] if has_words else []),
        ("days", _("📆 Days")),
        ("time", _("🕘 Time")),
        ("language", _("🌐 Languages")),
        ("line", _("✏️ Your text")),
    ]
    buttons = [OpenPage(token, page).button(label) for page, label in pages]
    if each.has_own_puzzle:
        buttons.append(Preview(token).button(_("👁 Preview")))
    switches = []
    if each.kind != "private":
        buttons.append(Report(token, "picture").button(_("📈 Players")))
        switches.append([_switch(each, "weekly", _("Weekly summary"))])
    if each.kind == "channel":
        switches.append([_switch(each, "link_in_caption", _("Link, not button: keeps comments"))])
    leaving = [ListSubscriptions().button(_("« Back")), Unsubscribe(token).button(_("🔕 Stop"))]
    return [*in_rows(buttons, 2), *switches, leaving]


def _words(scene: Scene, each: Subscription) -> Page:
    _, db = scene._, scene.db
    sources = [_option(each, "pack", "", _("Everyday words"), not each.pack)]
    for theme in THEMES:
        if _can(scene, each, pack=theme):
            sources.append(_option(each, "pack", theme, pack_title(_, theme), each.pack == theme))
    known = pack_choice.available(db, each.chat_id, scene.place.chat)
    for name, pack in [*known.items()][:_MOST_PACKS_SHOWN]:
        flag = LANGUAGES[pack.language].flag if pack.language != each.language else None
        label = joined(" ", [pack_title(_, name), flag])
        sources.append(_option(each, "pack", f"#{pack.id}", label, each.pack == name))
    chosen = Chosen(each.pack, known.get(each.pack))
    lengths = [
        _option(
            each,
            "length",
            0 if each.length == length else length,
            str(length),
            each.length == length,
        )
        for length in LENGTHS
        if pack_choice.is_playable(db, INSTALLED, replace(each, length=length), chosen)
    ]
    switches = [_switch(each, "hard", _("Hard mode"))]
    if chosen.stored:
        switches.append(_switch(each, "in_order", _("In order")))
    text = paragraphs(
        lines(
            _("Which words? The numbers choose their length.") if lengths else _("Which words?"),
            _("For a list of your own, see /packs."),
        ),
        _("Any choice makes the puzzle this chat’s own, with its own numbers and streak."),
    )
    return text, [*in_rows(sources, 2), lengths, switches]


def _days(scene: Scene, each: Subscription) -> Page:
    _ = scene._
    week = [
        _option(each, "weekdays", each.weekdays ^ 1 << day, name, bool(each.weekdays >> day & 1))
        for day, name in enumerate(wording.weekday_names(_))
    ]
    usual = [
        Choose(each.token, "weekdays", str(chosen)).button(label)
        for chosen, label in ((EVERY_DAY, _("Every day")), (0b11111, _("Monday to Friday")))
    ]
    return _("On which days? A day off breaks nobody’s streak."), [*in_rows(week, 4), usual]


def _time(scene: Scene, each: Subscription) -> Page:
    _ = scene._
    hours = [
        _option(each, "minute", hour * 60, days.clock_time(hour * 60), each.minute == hour * 60)
        for hour in wizard.HOURS
    ]
    zone = OpenPage(each.token, "zone").button(_("🌍 Time zone"))
    return _("At what time? Tap one, or type your own, like 08:30."), [*in_rows(hours, 4), [zone]]


def _zone(scene: Scene, each: Subscription) -> Page:
    zones = [
        _option(each, "zone", zone, label, each.zone == zone)
        for label, zone in wizard.offered_zones(scene, each.chat_id).items()
    ]
    asked = scene._("In which time zone? Each shows its time now. Or type a big city, or UTC+3.")
    return asked, in_rows(zones, 2)


def _language(scene: Scene, each: Subscription) -> Page:
    rows = [
        [
            _option(each, "language", code, f"🔤 {language.name}", each.language == code),
            _option(each, "post_language", code, f"💬 {language.name}", each.spoken == code),
        ]
        for code, language in LANGUAGES.items()
    ]
    return scene._("🔤 is the language of the words.\n💬 is the language of the post."), rows


def _line(scene: Scene, each: Subscription) -> Page:
    _ = scene._
    asked = _("Send me a line for every post, of up to {most} characters.", most=LONGEST_LINE)
    removal = [Choose(each.token, "line", "").button(_("🗑 Remove my text"))] if each.line else []
    return lines(asked, f"✏️ {each.line}" if each.line else None), [removal]


_PAGES: dict[str, Callable[[Scene, Subscription], Page]] = {
    "words": _words,
    "days": _days,
    "time": _time,
    "zone": _zone,
    "language": _language,
    "line": _line,
}


def _can(scene: Scene, each: Subscription, *, pack: str, hard: bool = False) -> bool:
    tried = replace(each, pack=pack, length=0, hard=hard)
    return pack_choice.is_playable(scene.db, INSTALLED, tried, None)


def _option(each: Subscription, setting: str, value: object, label: str, chosen: bool) -> Button:
    return Choose(each.token, setting, str(value)).button("✅ " + label if chosen else label)


def _switch(each: Subscription, setting: str, label: str) -> Button:
    is_on = getattr(each, setting)
    return Choose(each.token, setting, str(int(not is_on))).button(
        ("✅ " if is_on else "⬜ ") + label
    )
