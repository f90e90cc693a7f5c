"""/teach, with its votes."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.chat import game_commands
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import Note, NoteType, User
from bot.games.chain import admission, vocabulary
from bot.games.chain.admission import Accepted, Doubted, NeedsVote
from bot.games.chain.asking import read_words, running_chain, source_of
from bot.games.chain.buttons import CastBallot, TeachAnyway
from bot.games.chain.offer import Offer
from bot.games.chain.state import NAME
from bot.games.chain.wording import word_list
from bot.locales.speaker import N_, joined, lines
from bot.messages import Button, Keyboard, Message, Mode, keyboard
from bot.store import games, shared_words, word_ballots, word_doubts
from bot.store.word_ballots import Ballot
from bot.store.words import Grounds
from wordlists.words import Words

routes = Routes()

BALLOT_SECONDS = 600
VERDICT_SECONDS = 120
"""How long a decided ballot stays in a group that is kept tidy."""
_BUTTON_BYTES = 64


@dataclass(frozen=True, kw_only=True)
class BallotDue:
    number: int


BALLOT_DUE = NoteType("ballot", BallotDue)


@routes.command("teach", N_("Teach me words: /teach WORD"), new_paragraph=True)
async def teach(scene: Scene, text: str) -> None:
    source, offered = read_words(scene, text, "teach")
    if len(offered) == 1 and _apprentice_waits_for(scene, source, offered[0]):
        await game_commands.move(scene, offered[0].shown)
    else:
        _teach(scene, source, offered, insisted=False)


@routes.button(TeachAnyway)
async def insist(scene: Scene, pressed: TeachAnyway) -> None:
    """Made-up data can do no more than the presser could by typing /teach."""
    if not (source := source_of(pressed.key)):
        raise Refusal(scene._("That button is out of date."))
    _teach(scene, source, [Offer.read(source, pressed.word)], insisted=True)


def _apprentice_waits_for(scene: Scene, source: Words, offer: Offer) -> bool:
    chain = running_chain(scene)
    if not chain or not chain.stuck or games.live(scene.db, scene.place)[0].game != NAME:
        return False
    same_list = chain.source is source or chain.source.is_entry(offer.word)
    return same_list and not chain.demands.breach(chain.language, offer.word)


def _teach(scene: Scene, source: Words, offered: list[Offer], *, insisted: bool) -> None:
    _, asker = scene._, (scene.chat.id, scene.user.id, source.key)
    doubted_before = word_doubts.doubted(scene.db, *asker)
    accepted: dict[Offer, Grounds] = {}
    remarks: list[str] = []
    buttons: list[list[Button]] = []
    doubted, disputed = [], []
    for offer in offered:
        sure = insisted or offer.word in doubted_before
        try:
            outcome = admission.admit(scene, source, offer, insisted=sure)
        except Refusal as refusal:
            remarks.append(refusal.reason)
            continue
        match outcome:
            case Accepted(grounds):
                accepted[offer] = grounds
            case Doubted(reason):
                doubted.append(offer.word)
                data = TeachAnyway(source.key, offer.shown.lower())
                if len(str(data).encode()) <= _BUTTON_BYTES:
                    buttons.append([data.button(_("Learn {word} anyway", word=offer.shown))])
                else:
                    reason = joined(" ", [reason, _("If you’re sure, send it again.")])
                remarks.append(reason)
            case NeedsVote():
                disputed.append(offer.shown)
    if doubted != doubted_before and not insisted:
        scene.write(word_doubts.set_doubted(*asker, doubted))
    if report := lines(_learn(scene, source, accepted, scene.user), *dict.fromkeys(remarks)):
        scene.say(report, buttons, lifetime=BALLOT_SECONDS if buttons else 0)
    if disputed:
        _open_ballot(scene, Ballot(source.key, disputed, scene.user))


def _learn(scene: Scene, source: Words, accepted: dict[Offer, Grounds], teacher: User) -> Markup:
    _, new, old, vetoed = scene._, [], [], False
    for offer, grounds in accepted.items():
        if vocabulary.learn(
            scene, source, offer, grounds=grounds, teacher=teacher, pupil=None
        ).is_new:
            new.append(offer.shown)
        elif shared_words.is_vetoed(scene.db, source.key, offer.word):
            vetoed = True
        else:
            old.append(offer.shown)
    return lines(
        _("🧠 I’ve learned {words}!", words=word_list(new)) if new else None,
        _("I know {words} already.", words=word_list(old)) if old else None,
        _("Let’s keep that word out of the game.") if vetoed else None,
    )


def _open_ballot(scene: Scene, ballot: Ballot) -> None:
    _, number = scene._, 0 if isinstance(scene.event, Note) else scene.event.message_id
    if word_ballots.find(scene.db, scene.chat.id, number):
        raise Refusal(_("One vote at a time, please. Try a word that I know."))
    scene.write(word_ballots.add(scene.chat.id, number, ballot))
    scene.schedule(f"ballot/{number}", scene.now + BALLOT_SECONDS, BALLOT_DUE, number=number)
    buttons = [
        CastBallot("yes", number).button(_("👍 It’s a word")),
        CastBallot("no", number).button(_("👎 It isn’t")),
    ]
    question = admission.ask_for_vote(_, ballot.teacher.name, word_list(ballot.words))
    _post_ballot(scene, number, question, [buttons], "post")


@routes.button(CastBallot)
async def vote(scene: Scene, pressed: CastBallot) -> None:
    _, number = scene._, pressed.number
    ballot = word_ballots.find(scene.db, scene.chat.id, number)
    if not ballot or not (source := source_of(ballot.language)):
        raise Refusal(_("That button is out of date."))
    admission.require_other_voter(scene, ballot.teacher.id)
    name, shown = scene.user.name, word_list(ballot.words)
    offers = [Offer.read(source, word) for word in ballot.words]
    if pressed.answer == "yes":
        verdict = lines(
            _("👍 {name} vouches for {words}.", name=name, words=shown),
            _learn(scene, source, dict.fromkeys(offers, "vote"), ballot.teacher),
        )
    else:
        verdict = _("👎 {name} turned down {words}.", name=name, words=shown)
        refused = [offer.word for offer in offers]
        scene.write(*word_doubts.turn_down(scene.chat.id, source.key, refused, scene.now))
    _close_ballot(scene, number, verdict)


@routes.note(BALLOT_DUE)
async def lapse(scene: Scene, note: BallotDue) -> None:
    if ballot := word_ballots.find(scene.db, scene.chat.id, note.number):
        verdict = scene._("⌛ Nobody vouched for {words}.", words=word_list(ballot.words))
        _close_ballot(scene, note.number, verdict)


def _close_ballot(scene: Scene, number: int, verdict: Markup) -> None:
    scene.write(word_ballots.remove(scene.chat.id, number))
    scene.unschedule(f"ballot/{number}")
    _post_ballot(scene, number, verdict, [], "edit")


def _post_ballot(scene: Scene, number: int, text: Markup, buttons: Keyboard, mode: Mode) -> None:
    # An open ballot gets a lifetime too, since one whose teacher is erased is never decided.
    lifetime = VERDICT_SECONDS + (BALLOT_SECONDS if buttons else 0)
    slot = f"ballot/{number}"
    scene.send(
        Message(scene.place, text, keyboard(buttons), slot=slot, mode=mode, lifetime=lifetime)
    )
