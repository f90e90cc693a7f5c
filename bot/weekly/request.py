"""Reads what follows /subscribe night or /subscribe winners: words in any order and language."""

import re
from dataclasses import dataclass

from bot.chat.options import FILLERS
from bot.chat.zones import clock_time, short_name, with_offsets_joined, zones_named
from bot.daily.request import read_wish
from bot.locales.option_words import option_name, option_table
from bot.locales.speaker import Speaker
from bot.store.weekly_plans import NIGHT, WINNERS
from bot.weekly.wording import weekday_name

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
LONGEST = 400

_FOR_WINNERS = (WINNERS, "winner", "weekly")
_TIME_SUFFIX = re.compile(
    r"(?<=[0-9])(?:\s*([ap])\.?m\b\.?(?!\s+[^\W\d]+tag)|\s*(?:uhr|uur|-?kor)\b)"
)


@dataclass(frozen=True, slots=True)
class Request:
    """Whatever was not named is empty."""

    weekday: int | None = None
    minute: int | None = None
    zone: str = ""
    options: str = ""
    """All the other words."""

    @property
    def when(self) -> str:
        """As `read_request` takes it."""
        day = "" if self.weekday is None else WEEKDAYS[self.weekday][:3]
        time = "" if self.minute is None else clock_time(self.minute)
        return " ".join(filter(None, (day, time, short_name(self.zone))))


def kind_named(text: str) -> str | None:
    """None if the command is about something else, such as a daily puzzle."""
    names = [option_name(word) for word in _words(text)]
    if NIGHT in names:
        return NIGHT
    return WINNERS if any(name in _FOR_WINNERS for name in names) else None


def read_request(text: str, _: Speaker) -> Request:
    said = (NIGHT, "week", *_FOR_WINNERS, *FILLERS)
    words = [word for word in _words(text) if option_name(word) not in said]
    zone = _take_zone(words, _.language)
    # Beside a clear time such as 20:00, a plain number is the number of rounds.
    time = min((word for word in words if word[0].isdigit()), key=str.isdigit, default="")
    if time:
        words.remove(time)
    days = {word: day for word in words if (day := _weekday(word, _.language)) is not None}
    # A second weekday stays among the other words, and is refused with them.
    weekday = next(iter(days.values()), None)
    rest = [word for word in words if word not in days or days[word] != weekday]
    wish = read_wish(f"{time} {zone}", (), _)
    return Request(weekday, wish.minute, wish.zone, " ".join(rest))


def _words(text: str) -> list[str]:
    """An option and its value are one word, so that a pack may be called "friday"."""
    text = _TIME_SUFFIX.sub(lambda half: f"{half[1]}m" if half[1] else "", text[:LONGEST].lower())
    words: list[str] = []
    for word in re.findall(r"[^\s,=]+", with_offsets_joined(text).rstrip(".!")):
        before = option_name(words[-1]) if words else ""
        if before == "pack" or (before == "rounds" and word.isdigit()):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


def _take_zone(words: list[str], language: str) -> str:
    for length in (3, 2, 1):
        for at in range(len(words) - length + 1):
            name = " ".join(words[at : at + length])
            # With a space in it, "utc+3 20" would be read as an offset of its own.
            is_whole = length == 1 or not any(letter.isdigit() for letter in name)
            if is_whole and zones_named(name, language):
                del words[at : at + length]
                return name
    return ""


def _weekday(word: str, language: str) -> int | None:
    """Also when it is cut short or has an ending: fri, пт, Fridays, пятницам, pénteken."""
    word = option_name(word.rstrip("."))
    for day, name in enumerate(WEEKDAYS):
        forms = [form for words in option_table()[name].values() for form in words]
        if word == weekday_name(day, language, short=True).lower().rstrip(".") or any(
            word.startswith(form[:-1]) or (len(word) >= 3 and form.startswith(word))
            for form in forms
        ):
            return day
    return None
