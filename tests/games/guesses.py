"""Ways to play a guessing game whose secret the test can see."""

from itertools import islice

from wordlists.lexicon import lexicon
from wordlists.talk import is_talk


def wrong_words(player, count):
    """None that a group would take for talk."""
    state = player.state
    answers = lexicon(state.rules.language).answers(state.rules.length)
    misses = (word for word in answers if word != state.secret)
    return list(islice((word for word in misses if not is_talk(state.rules.language, word)), count))


async def challenged(telegram, secret):
    """A link to a game with this secret."""
    ready = await telegram.private_chat("Setter").says(f"/challenge {secret}")
    return ready.button("Copy link").copy_text


async def playing(telegram, secret, name="Ann"):
    player = telegram.private_chat(name)
    await player.follows(await challenged(telegram, secret))
    return player


def rows(message):
    return [line for line in message.text.split("\n") if line[:1] in tuple("🟩🟨⬛🟧🟦")]
