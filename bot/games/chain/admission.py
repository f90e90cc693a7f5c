"""Whether a word gets in: the dictionary first, then the chat's policy. For moves and /teach."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.chat.scene import Refusal, Scene
from bot.games.chain.vocabulary import standing
from bot.games.chain.wording import objection
from bot.locales.speaker import Speaker, joined
from bot.store import shared_words
from bot.store.chats import Policy
from bot.store.words import Grounds
from engines.chain.judge import Verdict, judge, likely_meant, look_up
from wordlists.language import capitals
from wordlists.languages import LANGUAGES


@dataclass(frozen=True)
class Accepted:
    grounds: Grounds


@dataclass(frozen=True)
class Doubted:
    meant: str


@dataclass(frozen=True)
class NeedsVote:
    pass


def admit(
    scene: Scene, code: str, policy: Policy, word: str, *, insisted: bool = False
) -> Accepted | Doubted | NeedsVote:
    """Raises Refusal, with the reason, for a word that cannot get in."""
    _, language, verdict = scene._, LANGUAGES[code], look_up(code, word)
    if reason := objection(_, language, word, verdict):
        raise Refusal(reason)
    if grounds := standing(scene, code, word):
        # An earlier vote is not cast again by playing the word again.
        return Accepted("dictionary" if grounds == "vote" else grounds)
    if shared_words.is_vetoed(scene.db, code, word):
        verdict = Verdict.BLOCKED
    # A slip of the finger is often unpronounceable, so it is looked for before gibberish is.
    meant = next(iter(likely_meant(code, word)), "") if verdict is Verdict.UNKNOWN else ""
    if verdict is Verdict.UNKNOWN and not meant:
        verdict = judge(code, word)
    if reason := objection(_, language, word, verdict):
        raise Refusal(reason)
    if policy == "strict" or (policy == "vote" and scene.private):
        raise Refusal(unknown(_, word, meant))
    if meant and not insisted:
        return Doubted(meant)
    return Accepted("trust") if policy == "trust" else NeedsVote()


def unknown(_: Speaker, word: str, meant: str) -> Markup:
    guess = _("Did you mean {word}?", word=capitals(meant)) if meant else None
    return joined(" ", [_("{word} is not in my dictionary.", word=capitals(word)), guess])


def ask_for_vote(_: Speaker, name: str, words: str) -> Markup:
    return _(
        "🗳 {name} offers {words}, which my dictionary lacks. Can someone else vouch for it?",
        name=name,
        words=words,
    )


def require_other_voter(scene: Scene, proposer: int) -> None:
    if scene.user.id == proposer:
        raise Refusal(scene._("Another player has to decide that."))
