"""The packs that ship with the bot, and what any pack is called on a board."""

from bot.locales.speaker import N_, Speaker

BUILT_IN = {
    "cities": N_("Cities"),
    "countries": N_("Countries"),
    "animals": N_("Animals"),
    "food": N_("Food"),
    "easy": N_("Easy words"),
}
"""No chat's own pack may have one of these names, in any language."""


def pack_title(_: Speaker, name: str) -> str:
    return _.plain(BUILT_IN[name]) if name in BUILT_IN else f"📦 {name}"
