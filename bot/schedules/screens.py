"""The screens of a subscription or a draft: its front, and a page for each setting."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from bot.chat import questions, times
from bot.chat.buttons import Pages
from bot.chat.options import pack_title
from bot.chat.scene import Scene
from bot.chat.times import EVERY_DAY, WORKING_DAYS, ticked
from bot.locales.speaker import N_, Speaker, bold, joined, lines, paragraphs, with_own_options
from bot.messages import Button, Keyboard, in_rows
from bot.schedules import posts, puzzles, rights, signals, wishes, wording
from bot.schedules.signals import Choose, ListSubscriptions, OpenPage, Unsubscribe
from bot.store import subscriptions
from bot.store.packs import Summary
from bot.store.subscriptions import NIGHT, WINNERS, Draft, Subscription
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

LONGEST_LINE = 200
RENUMBERED = N_("⚠️ In a new language, the puzzles’ numbers and the streaks start again from 1.")

_MORNINGS, _EVENINGS = (6, 7, 8, 9, 12, 18, 20, 21), range(15, 23)

Page = tuple[Markup, Keyboard]


@dataclass(frozen=True)
class Editor:
    """What an admin has open. With a draft, `plan` is what it would become."""

    scene: Scene
    plan: Subscription
    draft: Draft | None = None

    @property
    def token(self) -> str:
        return (self.draft or self.plan).token

    @property
    def packs(self) -> dict[str, Summary]:
        return puzzles.usable_packs(self.scene.db, self.plan.chat_id, rights.asker(self.scene))

    @property
    def pack(self) -> Summary | None:
        return self.packs.get(self.plan.pack)

    @property
    def left_out(self) -> Markup | None:
        return puzzles.left_out(self.scene.db, self.scene._, self.plan, self.pack)

    def chosen(self, setting: str) -> object:
        """None for a step of the set-up that is still to be answered."""
        choices = self.draft.choices if self.draft else None
        is_open = choices is not None and setting in wishes.lacking(choices)
        return None if is_open else getattr(self.plan, setting)

    def choose(self, setting: str) -> Callable[[object], Choose]:
        return lambda value: Choose(self.token, setting, str(value))

    def turn(self, page: str) -> Callable[[int], OpenPage]:
        return lambda number: OpenPage(self.token, page, number)

    def option(self, setting: str, value: object, label: str) -> Button:
        return ticked(self.choose(setting)(value), label, self.chosen(setting) == value)

    def switch(self, setting: str, label: str) -> Button:
        is_on = getattr(self.plan, setting)
        return self.choose(setting)(int(not is_on)).button(("✅ " if is_on else "⬜ ") + label)

    def opens(self, page: str, label: str) -> Button:
        return OpenPage(self.token, page).button(label)

    def can(self, **choices: Any) -> bool:
        plan = replace(self.plan, **choices)
        return puzzles.is_playable(self.scene.db, plan, self.pack if plan.pack else None)


async def show(
    editor: Editor, page: str = "", number: int = 0, undo: Button | None = None, news: str = ""
) -> None:
    """An unfinished draft shows its next question in place of its front."""
    scene, plan, _ = editor.scene, editor.plan, editor.scene._
    choices = editor.draft.choices if editor.draft else None
    lacking = wishes.lacking(choices) if choices is not None else []
    back = OpenPage(editor.token, _PARENTS.get(page, "")).button(_("« Back"))
    if choices is not None and lacking:
        order = [_STEPS[step] for step in wishes.steps(choices)]
        page = page if page in order[: order.index(_STEPS[lacking[0]])] else _STEPS[lacking[0]]
        at = order.index(page)
        back = (OpenPage(editor.token, order[at - 1]) if at else ListSubscriptions()).button(
            _("« Back")
        )
    if page in _PAGES and (plan.is_puzzle or page in ("game", "days", "time", "zone")):
        text, rows = _PAGES[page](editor, number)
        rows = [*rows, [back]]
    else:
        text, rows = await _front(editor, undo)
    if not lacking:
        name = bold(plan.title or _("Your reminder"))
        heading = lines(("📝 " if editor.draft else "⚙️ ") + name, wording.label(_, plan))
    elif not plan.is_puzzle:
        heading = bold(wording.title(_, plan.game))
    elif plan.kind == "private":
        heading = _("🔔 <b>A daily reminder for you</b>")
    else:
        heading = _("🔔 <b>A daily puzzle for {chat}</b>", chat=plan.name)
    scene.menu(paragraphs(heading, news, text), rows)
    if page in ("time", "zone", "line"):
        questions.ask(scene, "line" if page == "line" else "time", editor.token)


async def outlook(scene: Scene, plan: Subscription) -> Markup:
    """When it is due next, or what keeps it from posting."""
    _, day = scene._, plan.last_day
    if plan.state == "active" and plan.kind != "private":
        if not await rights.may_post(scene.world.telegram, plan.chat_id, plan.kind):
            return _("⚠️ I may not post there. Give me that right, and I’ll go on.")
        if day and plan.missed_day == day and not posts.message_id(scene.db, plan, day):
            return _("⚠️ The last post didn’t get through. Is the topic closed?")
    return wording.next_turn(_, plan, scene.now)


async def _front(editor: Editor, undo: Button | None) -> Page:
    scene, plan, token, _ = editor.scene, editor.plan, editor.token, editor.scene._
    buttons = [editor.opens("days", _("📆 Days")), editor.opens("time", _("🕘 Time"))]
    summary = None
    if plan.is_puzzle:
        has_words = puzzles.daily_games()[plan.game].pack_lengths
        buttons += [editor.opens("words", _("🔤 Words"))] if has_words else []
        buttons.append(editor.opens("language", _("🌐 Languages")))
        words = wording.words(_, plan) or _("The puzzle that everyone gets")
        summary = lines(
            ("" if editor.pack else "🔤 ") + words,
            "📆 " + (wording.days(_, plan) or _("Every day")),
            f"💬 {LANGUAGES[plan.spoken].name}" if plan.spoken != plan.language else None,
            f"✏️ {plan.line}" if plan.line else None,
        )
    if plan.is_puzzle and scene.private:
        buttons += [
            editor.opens("line", _("✏️ Your text")),
            signals.Preview(token).button(_("👁 Preview")),
        ]
    if not plan.is_puzzle or plan.kind == "private":
        buttons.append(editor.opens("zone", _("🌍 Time zone")))
    elif scene.private:
        buttons.append(editor.opens("more", _("⚙️ More")))
    else:
        link = scene.world.telegram.me.link(f"ds_{token}")
        buttons.append(Button(_("⚙️ More in private"), url=link))
    if editor.draft:
        old = subscriptions.find(scene.db, plan.token)
        is_change = old and old.state != "ended"
        status = _("This is a draft. Nothing changes until you confirm it.")
        status = lines(_("It replaces the one that is there now.") if is_change else None, status)
        cancel = Unsubscribe(token).button(_("✖️ Cancel"), style="danger")
        last = [[cancel, signals.Confirm(token).button(_("✅ Confirm"), style="primary")]]
    else:
        status, pause = await outlook(scene, plan), signals.Pause(token).button(_("⏸ Pause"))
        if plan.state == "held":
            pause = signals.Resume(token).button(_("▶️ Resume"), style="primary")
        stop = Unsubscribe(token).button(_("🔕 Stop"), style="danger")
        last = [[undo] if undo else [pause, stop], [ListSubscriptions().button(_("« Back"))]]
    return paragraphs(summary, editor.left_out, status), [*in_rows(buttons, 2), *last]


def _game(editor: Editor, _number: int) -> Page:
    _, in_group = editor.scene._, not editor.scene.private
    games = [editor.option("game", name, wording.title(_, name)) for name in puzzles.daily_games()]
    weekly = [[editor.option("game", name, wording.title(_, name))] for name in (NIGHT, WINNERS)]
    tip = _("For a channel, add me there as an admin and send me /subscribe @yourchannel.")
    text = paragraphs(_("Which game?"), tip if editor.plan.kind == "private" else None)
    return text, [*in_rows(games, 2), *(weekly if in_group else [])]


def _words(editor: Editor, number: int) -> Page:
    _, plan = editor.scene._, editor.plan
    sources = [editor.option("pack", "", _("Everyday words"))]
    for name, pack in editor.packs.items():
        flag = LANGUAGES[pack.language].flag if pack.language != plan.language else None
        label = joined(" ", [pack_title(_, name), flag])
        sources.append(ticked(editor.choose("pack")(f"#{pack.id}"), label, plan.pack == name))
    for theme in lexicon(plan.language).themes:
        if puzzles.is_playable(editor.scene.db, replace(plan, pack=theme, length=0), None):
            sources.append(editor.option("pack", theme, pack_title(_, theme)))
    has_lengths = any(editor.can(length=length) for length in puzzles.LENGTHS)
    details = [editor.opens("length", _("📏 Length"))] if has_lengths else []
    details += [editor.switch("hard", _("Hard mode"))] if plan.hard or editor.can(hard=True) else []
    details += [editor.switch("in_order", _("In order"))] if editor.pack else []
    text = paragraphs(
        lines(_("Which words?"), _("For a list of your own, see /packs.")),
        editor.left_out,
        _("Any choice makes the puzzle this chat’s own, with its own numbers and streak."),
    )
    pages = Pages(len(sources), 6 if len(sources) <= 6 else 4, number)
    turns = pages.buttons(editor.turn("words"))
    return text, [*in_rows(sources[pages.shown], 2), turns, *in_rows(details, 2)]


def _length(editor: Editor, _number: int) -> Page:
    _, lengths = editor.scene._, (each for each in puzzles.LENGTHS if editor.can(length=each))
    buttons = [editor.option("length", length, str(length)) for length in lengths]
    return _("How many letters?"), [buttons, [editor.option("length", 0, _("As usual"))]]


def _days(editor: Editor, _number: int) -> Page:
    _, plan, choose = editor.scene._, editor.plan, editor.choose("weekdays")
    if not plan.is_puzzle:
        chosen = plan.weekdays if editor.chosen("weekdays") else 0
        return _("On which day?"), times.day_buttons(_.language, choose, chosen)
    week = times.day_buttons(_.language, lambda day: choose(plan.weekdays ^ day), plan.weekdays)
    usual = [choose(EVERY_DAY).button(_("Every day")), choose(WORKING_DAYS).button(_("Mon–Fri"))]
    return _("On which days? A day off breaks nobody’s streak."), [*week, usual]


def _time(editor: Editor, number: int) -> Page:
    _, plan = editor.scene._, editor.plan
    first = _EVENINGS if plan.game == NIGHT else _MORNINGS
    chosen = None if editor.chosen("minute") is None else plan.minute
    choose, turn = editor.choose("minute"), editor.turn("time")
    rows = times.hour_buttons(editor.scene, choose, turn, number, first=first, chosen=chosen)
    if editor.scene.private:
        return _("At what time? Tap one, or type your own, like 08:30."), rows
    return _("At what time? For another, send one like {example}", example=_example(_, plan)), rows


def _zone(editor: Editor, number: int) -> Page:
    scene, plan, _ = editor.scene, editor.plan, editor.scene._
    known = subscriptions.of_chat(scene.db, plan.chat_id)
    known += subscriptions.made_elsewhere_by(scene.db, scene.place.chat)
    first = [*dict.fromkeys(each.zone for each in known)][:2]
    choose, chosen = editor.choose("zone"), plan.zone if editor.chosen("zone") else ""
    rows = times.zone_buttons(
        scene, choose, editor.turn("zone"), number, first=first, chosen=chosen
    )
    if scene.private:
        return _("In which time zone? Each shows its time now. Or type a big city, or UTC+3."), rows
    asked = _(
        "In which time zone? Each shows its time now. For another, name its main city or an "
        "offset: {example}",
        example=_example(_, plan),
    )
    return asked, rows


def _example(_: Speaker, plan: Subscription) -> Markup:
    """A group is asked no typed questions, so there the whole command has to be typed."""
    when = "08:30 Tokyo" if plan.is_puzzle else "friday 19:30 Tokyo"
    command = with_own_options(_.language, f"/subscribe {plan.game} {when}")
    return Markup("<code>{}</code>").format(command)


def _language(editor: Editor, number: int) -> Page:
    _, plan = editor.scene._, editor.plan
    rows = _languages(editor, "language", number)
    if editor.draft and wishes.lacking(editor.draft.choices):
        return _("In which language?"), rows
    is_begun = plan.has_own_puzzle and plan.last_day
    text = paragraphs(_("In which language are the words?"), _(RENUMBERED) if is_begun else None)
    return text, [*rows, [editor.opens("post_language", _("💬 Language of the post"))]]


def _post_language(editor: Editor, number: int) -> Page:
    spoken = replace(editor, plan=replace(editor.plan, post_language=editor.plan.spoken))
    asked = editor.scene._("In which language is the post?")
    return asked, _languages(spoken, "post_language", number)


def _languages(editor: Editor, setting: str, number: int) -> Keyboard:
    pages, every = Pages(len(LANGUAGES), 6, number), LANGUAGES.items()
    buttons = [editor.option(setting, code, f"{each.flag} {each.name}") for code, each in every]
    return [*in_rows(buttons[pages.shown], 2), pages.buttons(editor.turn(setting))]


def _line(editor: Editor, _number: int) -> Page:
    _, line = editor.scene._, editor.plan.line
    asked = _("Send me a line for every post, of up to {most} characters.", most=LONGEST_LINE)
    removal = editor.choose("line")("").button(_("🗑 Remove my text"), style="danger")
    return lines(asked, line and f"✏️ {line}"), [[removal] if line else []]


def _more(editor: Editor, _number: int) -> Page:
    _, is_channel = editor.scene._, editor.plan.kind == "channel"
    players = (
        [] if editor.draft else [signals.Report(editor.token, "picture").button(_("📈 Players"))]
    )
    link = editor.switch("link_in_caption", _("Link: keeps comments"))
    text = lines(
        _("The weekly summary follows each week’s first post."),
        _("A post with a button gets no comments. With a link, it does.") if is_channel else None,
    )
    return text, [
        [editor.opens("zone", _("🌍 Time zone")), *players],
        [editor.switch("weekly", _("Weekly summary"))],
        [link] if is_channel else [],
    ]


_PAGES: dict[str, Callable[[Editor, int], Page]] = {
    "game": _game,
    "words": _words,
    "length": _length,
    "days": _days,
    "time": _time,
    "zone": _zone,
    "language": _language,
    "post_language": _post_language,
    "line": _line,
    "more": _more,
}
_PARENTS = {"length": "words", "post_language": "language"}
_STEPS = {
    "game": "game",
    "language": "language",
    "weekdays": "days",
    "minute": "time",
    "zone": "zone",
}
