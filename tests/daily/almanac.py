"""Moving through days, and reading what was posted. Tests start on 2027-01-15 at 12:00 UTC."""

from datetime import UTC, datetime

from tests.games.guesses import wrong_words

TODAY = 745


def utc(text):
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=UTC).timestamp()


async def skip_to(telegram, text):
    telegram.clock.move_to(utc(text))
    await telegram.wait(1)
    await telegram.deliver()


def posts(chat):
    return [message for message in chat.bot_log if message.photo and not message.is_edit]


def link(post):
    return post.button("▶️").url


async def subscribed(telegram, player, options="wordle 09:00 UTC"):
    """Today's post, for a time that has passed."""
    await player.says(f"/subscribe {options}")
    await telegram.wait(1)
    await telegram.deliver()
    return posts(player.chat)[-1]


async def channel_owner(telegram, name="Olga", username="puzzles"):
    """Someone who has met the bot, standing in their channel."""
    owner = telegram.private_chat(name)
    await owner.says("/start")
    return owner.at(telegram.server.channel("Puzzle <Post>", owner.person, username))


async def solve(player, tries=1):
    for word in wrong_words(player, tries - 1):
        await player.says(word)
    return await player.says(player.state.secret)
