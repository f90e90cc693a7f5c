"""The page's own text. index.html names it as $key, and the scripts as TEXT.key."""

import json
from html import escape
from string import Template

from bot.locales.speaker import N_, speaker
from bot.playground.skip_goals import GOALS

_TEXTS = {
    "playground": N_("playground"),
    "chats": N_("Chats"),
    "all_chats": N_("All chats"),
    "to_channel": N_("Back to the channel"),
    "aside": N_(
        "The real bot on a stand-in for Telegram. "
        "Nothing leaves this computer, and nothing is kept."
    ),
    "switches": N_("As in a real group"),
    "paced": N_("Telegram’s pacing"),
    "paced_about": N_("The bot sends a group at most 20 messages a minute."),
    "privacy_mode": N_("Privacy mode"),
    "privacy_mode_about": N_("In a group, the bot sees only commands and replies to it."),
    "skip": N_("Skip the clock forward"),
    "skip_to": N_("Skip the clock to"),
    "messages": N_("Messages"),
    "to_newest": N_("Go to the newest message"),
    "commands": N_("Commands"),
    "command_menu": N_("Command menu"),
    "play_as": N_("Play as"),
    "message": N_("Message"),
    "message_as": N_("Message as {name}"),
    "comment_as": N_("Comment as {name}"),
    "post_as_channel": N_("Post as the channel"),
    "send": N_("Send"),
    "send_file": N_("Send a file"),
    "reply": N_("Reply"),
    "cancel_reply": N_("Cancel the reply"),
    "edited": N_("edited"),
    "picture": N_("Picture"),
    "spoiler": N_("Show the spoiler"),
    "unfold": N_("Show the whole quote"),
    "reaction": N_("The bot’s reaction"),
    "comments": N_("Comments"),
    "copied": N_("Copied."),
    "add_bot": N_("Add the bot to this channel"),
    "share": N_("Who gets the link? You’ll go on as that player, and open it."),
    "cancel": N_("Cancel"),
    "ok": N_("OK"),
    "no_answer": N_("The playground does not answer."),
    "stopped": N_("The playground has stopped. To start it again, run:"),
    "welcome_private": N_(
        "Word chain, Wordle, Mastermind and snake word search. Say hello, and pick a game."
    ),
    "welcome_group": N_(
        "Start a game for everyone, then switch players below to take each one’s turn."
    ),
    "welcome_channel": N_(
        "Subscribe this channel to a daily puzzle, then skip the clock to see tomorrow’s post."
    ),
    "welcome_new_channel": N_("The bot is not here yet. Add it, and see what it tells the owner."),
    "welcome_comments": N_("Each post can have its own game in the comments."),
    **{f"skip_{goal}": stop.label for goal, stop in GOALS.items()},
}


def in_language(html: str, language: str) -> str:
    # The page fills in {name} by itself, when the player changes.
    texts = {key: speaker(language).plain(text, name="{name}") for key, text in _TEXTS.items()}
    values = texts | {"language": language, "texts": json.dumps(texts, ensure_ascii=False)}
    return Template(html).substitute({key: escape(value) for key, value in values.items()})
