"""Reads what follows /subscribe, and makes a subscription of it: in a chat or a terminal alike."""

import re
from dataclasses import replace

from bot.chat.options import BUILT_IN, PACK_MARK, SHORT, Asker, Options
from bot.chat.scene import Refusal
from bot.chat.times import read_when
from bot.locales.option_words import option_name, option_word
from bot.schedules import attempts, puzzles, timing
from bot.schedules.rights import Target
from bot.store import chats, daily, subscriptions
from bot.store.database import Database
from bot.store.subscriptions import NIGHT, WINNERS, Choices, Subscription
from wordlists.languages import LANGUAGES, find_language

_CHAT = re.compile(
    r"(?<![^\s,])(?:(?:@|(?:https?://)?t\.me/)([a-z]\w{3,31})|(-[0-9]{5,16}))(?![^\s,.!])",
    re.ASCII | re.IGNORECASE,
)
_PACKED = re.compile(r"~([0-9a-f]{1,4})(?:\.(\w+))?")


def read_wish(asker: Asker, text: str) -> tuple[int | str, Choices]:
    """The @name or id of the chat, if one is named, and what is asked for."""
    named = {int(number) if number else f"@{name.lower()}" for name, number in _CHAT.findall(text)}
    if len(named) > 1:
        one, other = sorted(map(str, named))[:2]
        raise Refusal(asker._("Choose either “{one}” or “{other}”.", one=one, other=other))
    when = read_when(_CHAT.sub(" ", text), asker._)
    choices = {"minute": when.minute, "zone": when.zone or None, "weekdays": when.weekdays or None}
    names = {word: option_name(word, asker.chat.language) for word in when.rest}
    weekly = (NIGHT, WINNERS, "winner", "weekly")
    if kinds := {*names.values()}.intersection(weekly):
        rest = " ".join(word for word in when.rest if names[word] not in weekly)
        choices |= {"game": NIGHT if NIGHT in kinds else WINNERS, "options": rest}
    else:
        choices |= _puzzle_choices(asker, when.rest, has_zone=bool(when.zone))
    return next(iter(named), ""), {key: one for key, one in choices.items() if one is not None}


def _puzzle_choices(asker: Asker, typed: list[str], *, has_zone: bool) -> Choices:
    pack, spoken = _take_value(asker, typed, "pack"), _take_value(asker, typed, "post")
    packed = _take_packed(typed)
    options = Options(asker, " ".join(typed))
    # "letters" is a game, but beside a number or after "=" it is a word's length.
    is_length = re.search(r"[\d=]", " ".join(typed))
    games = (name for name in puzzles.daily_games() if not (is_length and name == "letters"))
    game, theme = options.choice(*games), options.choice(*BUILT_IN)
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
    return choices | (words if chooses_words else {"in_order": ordered or None}) | packed


def _take_value(asker: Asker, typed: list[str], option: str) -> str:
    """Of `pack=NAME` or `post=LANGUAGE`. The pack may be another chat's, so `Options` can't."""
    for word in typed:
        name, value = word.lower().partition("=")[::2]
        if option == "pack" and word.startswith(PACK_MARK):
            name, value = option, {PACK_MARK + one[:SHORT]: one for one in BUILT_IN}.get(word, word)
        if option_name(name, asker.chat.language) != option:
            continue
        typed.remove(word)
        value = value.strip("\"'“”«»„")
        meant = option_name(value, asker.chat.language)
        if option == "pack" and value:
            return meant if meant in BUILT_IN else value
        if language := find_language(meant):
            return language.code
        own = (option_word(asker.chat.language, one) for one in (option, "animals", "en"))
        form = "{}={}" if option == "pack" else "{0}={2}"
        raise Refusal(asker._("Write that option like this: {example}", example=form.format(*own)))
    return ""


def _take_packed(typed: list[str]) -> Choices:
    """The buttons of release 1.1.0 hold the options as one number, and then the post's language."""
    if not (found := next(filter(None, map(_PACKED.fullmatch, typed)), None)):
        return {}
    typed.remove(found[0])
    bits, spoken = int(found[1], 16), found[2] if found[2] in LANGUAGES else ""
    choices = {"weekdays": bits >> 7 & 127, "length": bits >> 3 & 15, "post_language": spoken}
    choices |= {"hard": bool(bits & 4), "in_order": bool(bits & 2)}
    return {key: value for key, value in choices.items() if value}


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
    if not choices.get("pack") or choices["pack"] in BUILT_IN:
        return choices
    name, pack = puzzles.find_pack(asker.db, asker._, chat, admin, choices["pack"])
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
