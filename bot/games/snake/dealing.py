"""A new grid, of the dictionary's common words, a theme's or a pack's."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from bot.chat.scene import Refusal
from bot.chat.world import World
from bot.games.snake.state import Choice, Search
from bot.locales.speaker import Speaker, lines
from engines.snake.hunt import Hunt
from engines.snake.levels import LEVELS, OWN_LENGTHS, deal, deal_own
from engines.snake.spelling import spell_list
from wordlists.language import capitals
from wordlists.letters import letters_of_each
from wordlists.words import Pack


def require_enough(_: Speaker, choice: Choice) -> None:
    if not (choice.pack and choice.pack.entries):
        return
    has, needed = len(_own_words(choice)), LEVELS[choice.level].word_count
    if has < needed:
        lack = _(
            "This grid needs {needed} words of {low} to {high} letters, and the pack has {has}.",
            needed=needed,
            low=OWN_LENGTHS[0],
            high=OWN_LENGTHS[-1],
            has=has,
        )
        easier = _("That is enough for /snake easy.") if has >= LEVELS["easy"].word_count else None
        raise Refusal(lines(lack, easier))


async def new_search(
    world: World,
    _: Speaker,
    choice: Choice,
    random: Random,
    used: Iterable[str],
    *,
    in_order: bool = False,
) -> Search:
    level, rng, run = LEVELS[choice.level], Random(random.getrandbits(64)), world.worker.run
    if not (choice.pack and choice.pack.entries):
        themed = pool(choice) if choice.pack else None
        puzzle = await run(deal, choice.language, level, rng, list(used), themed)
        return Search(choice, Hunt(puzzle, level.extra_points))
    require_enough(_, choice)
    if not (
        own := await run(
            deal_own, choice.language, _own_words(choice), level, rng, list(used), in_order=in_order
        )
    ):
        raise Refusal(_("Those words fit no grid at this level. Try an easier one."))
    entries = choice.pack.entries
    letters = letters_of_each(choice.words.language, [written for written, _note in entries])
    hidden = tuple(
        entry for entry, word in zip(entries, letters, strict=True) if capitals(word) in own.paths
    )
    return Search(
        replace(choice, pack=Pack(choice.pack.name, hidden)), Hunt(own, level.extra_points)
    )


def pool(choice: Choice) -> list[str]:
    """The words that a grid may hide."""
    if choice.pack and choice.pack.entries:
        return _own_words(choice)
    return [word for n in LEVELS[choice.level].lengths for word in choice.words.secrets(n)]


def _own_words(choice: Choice) -> list[str]:
    return spell_list((w for w in choice.words.chain if len(w) in OWN_LENGTHS), umlauts=True)
