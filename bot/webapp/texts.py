"""The page's own texts. All else that it shows comes worded from the bot."""

from bot.locales.speaker import N_, speaker

_TEXTS = {
    "running": N_("Your games"),
    "today": N_("Today’s puzzles"),
    "fresh": N_("New game"),
    "new": N_("new"),
    "begun": N_("still playing"),
    "won": N_("Won"),
    "lost": N_("not solved"),
    "placed": N_("in its place"),
    "elsewhere": N_("in another place"),
    "absent": N_("not in the word"),
    "send": N_("Send"),
    "erase": N_("Erase"),
    "clear": N_("Clear"),
    "close": N_("Close"),
    "trace": N_("Drag along a word, or tap its letters."),
    "shuffle": N_("🔀 Shuffle"),
    "paused": N_("⏸ Paused"),
    "end": N_("End the game"),
    "go_on": N_("▶️ Go on"),
    "share": N_("📨 Share"),
    "copied": N_("Copied."),
    "connecting": N_("Connecting…"),
    "reopen": N_("Please open the app again from Telegram."),
}


def texts(language: str) -> dict[str, str]:
    return {name: speaker(language).plain(text) for name, text in _TEXTS.items()}
