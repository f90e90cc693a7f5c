"""Reads what follows /subscribe, and makes a subscription of it: in a chat or a terminal alike."""

import re
from dataclasses import replace

from bot.chat.options import BUILT_IN, Asker, Options
from bot.chat.scene import Refusal
from bot.chat.times import read_when
from bot.locales.speaker import option_name, option_word
from bot.schedules import attempts, puzzles, timing
from bot.schedules.rights import Target
from bot.store import chats, daily, subscriptions
from bot.store.database import Database
from bot.store.subscriptions import NIGHT, WINNERS, Choices, Subscription
from wordlists.languages import find_language

_CHAT = re.compile(
    r"(?<![^\s,])(?:(?:@|(?:https?://)?t\.me/)([a-z]\w{3,31})|(-[0-9]{5,16}))(?![^\s,.!])",
    re.ASCII | re.IGNORECASE,
)


def read_wish(asker: Asker, text: str) -> tuple[int | str, Choices]:
    """The @name or id of the chat, if one is named, and what is asked for."""
    named = {int(number) if number else f"@{name.lower()}" for name, number in _CHAT.findall(text)}
    if len(named) > 1:
        one, other = sorted(map(str, named))[:2]
        raise Refusal(asker._("Choose either “{one}” or “{other}”.", one=one, other=other))
    text, weekly = _CHAT.sub(" ", text), (NIGHT, WINNERS, "winner", "weekly")
    when = read_when(text, asker._, needs_zone=False)
    names = {word: option_name(word, asker.chat.language) for word in when.rest}
    kinds = {*names.values()}.intersection(weekly)
    if kinds or when.minute is not None:
        when = read_when(text, asker._, needs_day=bool(kinds))
    choices = {"minute": when.minute, "zone": when.zone or None, "weekdays": when.weekdays or None}
    if kinds:
        rest = " ".join(word for word in when.rest if names.get(word) not in weekly)
        choices |= {"game": NIGHT if NIGHT in kinds else WINNERS, "options": rest}
    else:
        choices |= _puzzle_choices(asker, when.rest, has_zone=bool(when.zone))
    return next(iter(named), ""), {key: one for key, one in choices.items() if one is not None}


def _puzzle_choices(asker: Asker, typed: list[str], *, has_zone: bool) -> Choices:
    pack, spoken = _take_value(asker, typed, "pack"), _take_value(asker, typed, "post")
    options = Options(asker, " ".join(typed))
    # "letters" is a game, but beside a number or another game it is a word's length.
    game = options.choice(*(name for name in puzzles.daily_games() if name != "letters"))
    if not (game or re.search(r"\d", " ".join(typed))):
        game = options.choice("letters")
    theme = options.choice(*BUILT_IN)
    language, [length] = options.named_language(), options.numbers(letters=puzzles.LENGTHS)
    hard, ordered, plain = map(options.flag, ("hard", "ordered", "normal"))
    unknown = [word for word in typed if word.lower() in options.unknown()]
    if unknown and not has_zone:
        raise Refusal(
            asker._(
                "I don’t know “{name}” as a time zone, a language or a daily game ({games}). "
                "For the zone, name its main city or an offset: Berlin, America/Chicago, UTC+3.",
                name=" ".join(unknown)[:40],
                games=", ".join(puzzles.daily_games()),
            )
        )
    options.finish()
    if pack and theme:
        raise Refusal(asker._("Choose either “{one}” or “{other}”.", one=theme, other=pack[:30]))
    words = {"pack": pack or theme or "", "length": length or 0, "hard": hard, "in_order": ordered}
    choices = {"game": game, "language": language, "post_language": spoken or None}
    # A new choice of words replaces the whole of the old one.
    chooses_words = pack or theme or length or hard or plain
    return choices | (words if chooses_words else {"in_order": ordered or None})


def _take_value(asker: Asker, typed: list[str], option: str) -> str:
    """Of `pack=NAME` or `post=LANGUAGE`. The pack may be another chat's, so `Options` can't."""
    for word in typed:
        name, value = word.lower().partition("=")[::2]
        if option_name(name, asker.chat.language) != option:
            continue
        typed.remove(word)
        value = value.strip("\"'“”«»„")
        if option == "pack" and value:
            return value
        if language := find_language(option_name(value, asker.chat.language)):
            return language.code
        own = (option_word(asker.chat.language, one) for one in (option, "animals", "en"))
        form = "{}={}" if option == "pack" else "{0}={2}"
        raise Refusal(asker._("Write that option like this: {example}", example=form.format(*own)))
    return ""


def covers(choices: Choices, plan: Subscription) -> bool:
    named = (key for key in ("game", "language") if key in choices)
    return all(getattr(plan, key) == choices[key] for key in named)


def steps(choices: Choices) -> list[str]:
    """What has to be chosen before it can start, in the order in which it is asked."""
    is_weekly = choices.get("game") in (NIGHT, WINNERS)
    return ["game", "weekdays" if is_weekly else "language", "minute", "zone"]


def lacking(choices: Choices) -> list[str]:
    """Whoever has named a time but no language is not asked for one."""
    named = {*choices, "language"} if "minute" in choices else {*choices}
    return [step for step in steps(choices) if step not in named]


def with_pack(asker: Asker, chat: int, admin: int, choices: Choices) -> Choices:
    """Gives a pack the name that it has in the chat. It settles the language, if none is named."""
    if not (typed := choices.get("pack")):
        return choices
    theme = option_name(typed, asker.chat.language)
    # A pack may have been called "animales" before that word named a theme.
    if theme in BUILT_IN and typed not in puzzles.usable_packs(asker.db, chat, admin):
        return choices | {"pack": theme}
    name, pack = puzzles.find_pack(asker.db, asker._, chat, admin, typed)
    return {"language": pack.language, **choices, "pack": name}


def shaped(
    db: Database, target: Target, choices: Choices, *, token: str, admin: int, language: str
) -> Subscription:
    """The subscription that these choices would make. `language` serves if nothing else names one.

    One that is running keeps what they do not name. One that has ended lends only its history.
    """
    game, (chat, topic) = choices.get("game", ""), (target.place.chat, target.place.topic)
    new = Subscription(token, chat, topic, target.kind, target.title, admin, game, "", 0, "UTC")
    new = replace(new, link_in_caption=target.has_comments)
    if new.is_puzzle:
        new = replace(new, language=choices.get("language") or _usual_language(db, new) or language)
    else:  # The comments under one post of a channel are no place for something that recurs.
        new = replace(new, topic=max(topic, 0))
    old = subscriptions.find_like(db, new) or new
    if old.state == "ended":
        waits_until = old.not_before if old.last_day else 0
        old = replace(new, token=old.token, first_day=old.first_day, not_before=waits_until)
    return replace(
        old,
        **choices,
        topic=new.topic,
        title=target.title or old.title,
        username=target.username or old.username,
        user_id=admin or old.user_id,
        state="active",
        lapses=0,
    )


def settled(db: Database, plan: Subscription, now: float) -> Subscription:
    """Keeps a change from repeating a post, or a reminder from bringing back a day that is over."""
    me, game = plan.chat_id, plan.game
    if plan.kind == "private" and daily.latest_day(db, me, game, timing.newest_day(now)):
        plan = replace(plan, first_day=max(plan.first_day, attempts.own_day(db, me, game, now)))
    return timing.renewed(db, plan, now)


def _usual_language(db: Database, new: Subscription) -> str | None:
    """So that a new time moves the subscription that is there, and adds no second one."""
    chat = chats.find(db, new.chat_id)
    spoken = chat.language if chat and chat.kind != "channel" else None
    found = subscriptions.of_chat(db, new.chat_id)
    used = [each.language for each in found if (each.topic, each.game) == (new.topic, new.game)]
    return used[0] if used and spoken not in used else spoken
