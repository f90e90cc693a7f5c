"""The vote on words that the dictionary lacks, whether they were a move or came with /teach."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.scene import Refusal, Scene
from bot.games.chain import judging, wording
from bot.games.chain.judging import Offer, Outcome
from bot.locales.speaker import N_, Speaker, joined, lines, link
from bot.store import access, words
from bot.store.words import Grounds
from wordlists.words import Words

_ON_A_WORD = (
    N_("🗳 {name} offers {words}, which I don’t know. Can someone else vouch for it?"),
    N_("👍 It’s a word"),
)
_ON_A_PLACE = {
    "cities": (
        N_(
            "🗳 {name} offers {words}, which is not on my map. Can someone else vouch for this city?"
        ),
        N_("👍 It’s a city"),
    ),
    "countries": (
        N_(
            "🗳 {name} offers {words}, which is not on my map. "
            "Can someone else vouch for this country?"
        ),
        N_("👍 It’s a country"),
    ),
}


def ballot(
    _: Speaker, source: Words, name: str, shown: Sequence[str]
) -> tuple[Markup, dict[str, str]]:
    """The question, and the label of each answer's button."""
    question, yes = _ON_A_PLACE[source.pack.name] if source.pack else _ON_A_WORD
    links = (link(word, source.language.wiktionary(word.lower())) for word in shown)
    listed = joined(", ", shown if source.pack else links)
    return _(question, name=name, words=listed), {"yes": _(yes), "no": _("👎 It isn’t")}


def decide(
    scene: Scene, source: Words, proposer: int, shown: Sequence[str], answer: str | None
) -> tuple[dict[Offer, Grounds], Markup]:
    """Closes a vote on the presser's `answer`, or on None when its time is up.

    Returns the accepted words and a report. The words are judged again first, since a policy, a
    veto or a bar may have come meanwhile.
    """
    _, chat = scene._, scene.chat
    if is_barred(scene, proposer):
        return {}, _(wording.VOTE_IS_OFF, word=wording.word_list(shown))
    accepted: dict[Offer, Grounds] = {}
    disputed, report = [], []
    for offer in (judging.read(scene, source, word) for word in shown):
        ruling = judging.rule_on(scene, source, offer, insisted=True, would_do=lambda word: False)
        if ruling.outcome is Outcome.ACCEPTED:
            accepted[offer] = ruling.grounds
        elif ruling.outcome is Outcome.NEEDS_VOTE:
            disputed.append(offer)
        else:
            report.append(wording.objection(_, source, offer, ruling))
    if not disputed:
        return accepted, lines(*report)
    name, listed = scene.user.name, wording.word_list([offer.shown for offer in disputed])
    if answer is None:
        report.append(_("⌛ Nobody vouched for {words}.", words=listed))
    elif scene.user.id == proposer:
        raise Refusal(_("Another player has to decide that."))
    elif answer == "yes":
        accepted.update(dict.fromkeys(disputed, "vote"))
        report.append(_("👍 {name} vouches for {words}.", name=name, words=listed))
    else:
        refused = [offer.word for offer in disputed]
        scene.write(*words.turn_down(chat.id, source.key, refused, scene.now))
        report.append(_("👎 {name} turned down {words}.", name=name, words=listed))
    return accepted, lines(*report)


def is_barred(scene: Scene, player: int) -> bool:
    return player in scene.chat.preferences.barred or access.is_banned(scene.db, player)
