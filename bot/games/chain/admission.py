"""Whether a word gets in: the dictionary first, then the chat's policy. For moves and /teach."""

from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from bot.chat.scene import NotAWord, Refusal, Scene
from bot.games.chain.offer import Offer
from bot.games.chain.vocabulary import standing
from bot.games.chain.wording import explained, unlisted
from bot.locales.speaker import Speaker, joined
from bot.store import shared_words, word_doubts
from bot.store.words import Grounds
from engines.chain.judge import Verdict, judge_in, likely_meant_in
from wordlists.words import Words

_LONGEST_NAME = 3
"""In words, of a place that the lists lack."""


@dataclass(frozen=True)
class Accepted:
    grounds: Grounds


@dataclass(frozen=True)
class Doubted:
    """The player may insist."""

    reason: Markup
    meant: str = ""
    is_nonsense: bool = False
    """Whether it is neither a likely typo nor a real word in another form."""


@dataclass(frozen=True)
class NeedsVote:
    pass


def admit(
    scene: Scene,
    source: Words,
    offer: Offer,
    *,
    insisted: bool,
    would_do: Callable[[str], bool] = bool,
) -> Accepted | Doubted | NeedsVote:
    """Raises Refusal for a word that cannot get in. Only a word that `would_do` is suggested."""
    _, chat, policy = scene._, scene.chat.id, scene.chat.policy
    if offer.is_impossible:
        raise NotAWord(explained(_, source, offer.shown, offer.verdict))
    if grounds := standing(scene, source, offer):
        # An earlier vote is not cast again by playing the word again.
        return Accepted("dictionary" if grounds == "vote" else grounds)
    if shared_words.is_vetoed(scene.db, source.language.code, offer.word):
        raise NotAWord(explained(_, source, offer.shown, Verdict.BLOCKED))
    doubt = _doubt(_, source, offer, would_do)
    if source.is_closed or policy == "strict" or (policy == "vote" and scene.private):
        if doubt and not doubt.is_nonsense:
            raise Refusal(doubt.reason)
        raise NotAWord(unlisted(_, source, offer.shown))
    if policy == "vote" and word_doubts.is_turned_down(
        scene.db, chat, source.key, offer.word, scene.now
    ):
        raise Refusal(_("{word} was turned down a little while ago.", word=offer.shown))
    if doubt and not insisted:
        return doubt
    return Accepted("trust") if policy == "trust" else NeedsVote()


def is_talk(source: Words, offer: Offer) -> bool:
    """Whether what a pack lacks is a sentence or ordinary words, and so hardly a place's name."""
    parts = source.language.normalise(offer.shown).split()
    ordinary = len(parts) > _LONGEST_NAME or all(part in source.lists.accepted for part in parts)
    return bool(source.pack) and ordinary


def _doubt(
    _: Speaker, source: Words, offer: Offer, would_do: Callable[[str], bool]
) -> Doubted | None:
    if offer.verdict is Verdict.NOT_A_NOUN:
        return Doubted(explained(_, source, offer.shown, offer.verdict))
    # A slip of the finger is often unpronounceable, so it is looked for before gibberish is.
    if meant := next(filter(would_do, likely_meant_in(source, offer.word)), None):
        guess = _("Did you mean {word}?", word=source.shown(meant))
        return Doubted(joined(" ", [unlisted(_, source, offer.shown), guess]), meant)
    if judge_in(source, offer.word) is Verdict.GIBBERISH or is_talk(source, offer):
        verdict = Verdict.UNKNOWN if source.pack else Verdict.GIBBERISH
        return Doubted(explained(_, source, offer.shown, verdict), is_nonsense=True)
    return None


def ask_for_vote(_: Speaker, name: str, words: str) -> Markup:
    return _(
        "🗳 {name} offers {words}, which I don’t know. Can someone else vouch for it?",
        name=name,
        words=words,
    )


def require_other_voter(scene: Scene, proposer: int) -> None:
    if scene.user.id == proposer:
        raise Refusal(scene._("Another player has to decide that."))
