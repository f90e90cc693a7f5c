"""/teach, with its votes, and /forget."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.chat import game_commands
from bot.chat.game_steps import state_of
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import Note, NoteType, User
from bot.games.chain import admission, vocabulary
from bot.games.chain.admission import Accepted, Doubted, NeedsVote
from bot.games.chain.asking import read_words
from bot.games.chain.buttons import CastBallot, TeachAnyway
from bot.games.chain.state import NAME
from bot.games.chain.wording import objection, word_list
from bot.locales.speaker import N_, lines
from bot.messages import Button, Keyboard, Message, Mode, keyboard
from bot.store import games, shared_words, word_ballots, words
from bot.store.word_ballots import Ballot
from bot.store.words import Grounds
from engines.chain.judge import Verdict, look_up
from engines.chain.opponents import Opponent
from wordlists.language import capitals
from wordlists.languages import LANGUAGES

routes = Routes()

BALLOT_SECONDS = 600
_BUTTON_BYTES = 64


@dataclass(frozen=True, kw_only=True)
class BallotDue:
    number: int


BALLOT_DUE = NoteType("ballot", BallotDue)


@routes.command("teach", N_("Teach me words: /teach WORD"), new_paragraph=True)
async def teach(scene: Scene, text: str) -> None:
    language, offered = read_words(scene, text, "teach")
    if len(offered) == 1 and _apprentice_waits_for(scene, language.code, offered[0]):
        await game_commands.move(scene, offered[0])
    else:
        _teach(scene, language.code, offered, insisted=False)


@routes.button(TeachAnyway)
async def insist(scene: Scene, pressed: TeachAnyway) -> None:
    """Made-up data can do no more than the presser could by typing /teach."""
    if pressed.language not in LANGUAGES:
        raise Refusal(scene._("That button is out of date."))
    _teach(scene, pressed.language, [pressed.word], insisted=True)


def _apprentice_waits_for(scene: Scene, code: str, word: str) -> bool:
    live = games.live(scene.db, scene.place)
    if not live or live[0].game != NAME:
        return False
    chain = state_of(scene, live[0])
    return chain.stuck and chain.code == code and not chain.demands.breach(LANGUAGES[code], word)


def _teach(scene: Scene, code: str, offered: list[str], *, insisted: bool) -> None:
    accepted: dict[str, Grounds] = {}
    remarks: list[str] = []
    buttons: list[list[Button]] = []
    disputed = []
    for word in offered:
        data = TeachAnyway(code, word)
        sure = insisted or len(str(data).encode()) > _BUTTON_BYTES
        try:
            outcome = admission.admit(scene, code, scene.chat.policy, word, insisted=sure)
        except Refusal as refusal:
            remarks.append(refusal.reason)
            continue
        match outcome:
            case Accepted(grounds):
                accepted[word] = grounds
            case Doubted(meant):
                remarks.append(admission.unknown(scene._, word, meant))
                label = scene._("Learn {word} anyway", word=capitals(word))
                buttons.append([data.button(label)])
            case NeedsVote():
                disputed.append(word)
    if report := lines(_learn(scene, code, accepted, scene.user), *dict.fromkeys(remarks)):
        scene.say(report, buttons)
    if disputed:
        _open_ballot(scene, Ballot(code, disputed, scene.user))


def _learn(scene: Scene, code: str, accepted: dict[str, Grounds], teacher: User) -> Markup:
    """Words are taught to the apprentice, which knows least, and so to every opponent."""
    _ = scene._
    vetoed = {word for word in accepted if shared_words.is_vetoed(scene.db, code, word)}
    new = [
        word
        for word, grounds in accepted.items()
        if vocabulary.learn(scene, code, word, grounds, teacher, Opponent.APPRENTICE)
    ]
    old = [word for word in accepted if word not in new and word not in vetoed]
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
    if not (ballot := word_ballots.find(scene.db, scene.chat.id, number)):
        raise Refusal(_("That button is out of date."))
    admission.require_other_voter(scene, ballot.teacher.id)
    name, shown = scene.user.name, word_list(ballot.words)
    verdict = _("👎 {name} turned down {words}.", name=name, words=shown)
    if pressed.answer == "yes":
        verdict = lines(
            _("👍 {name} vouches for {words}.", name=name, words=shown),
            _learn(scene, ballot.language, dict.fromkeys(ballot.words, "vote"), ballot.teacher),
        )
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
    scene.send(Message(scene.place, text, keyboard(buttons), slot=f"ballot/{number}", mode=mode))


@routes.command("forget", N_("Make me forget a word: /forget WORD"))
async def forget(scene: Scene, text: str) -> None:
    _, chat = scene._, scene.chat.id
    language, named = read_words(scene, text, "forget")
    remarks = []
    for word in named:
        lesson = words.find(scene.db, chat, language.code, word)
        verdict = look_up(language.code, word)
        if lesson and lesson.teacher != scene.user.id and not await scene.is_admin():
            raise Refusal(_("Only a word’s teacher, or an admin, can make me forget it."))
        if lesson:
            scene.write(*words.forget(chat, language.code, word))
        if verdict not in (Verdict.WORD, Verdict.UNKNOWN):
            remarks.append(objection(_, language, word, verdict))
        elif shared_words.is_shared(scene.db, language.code, word):
            shared = _(
                "Every chat has {word}, so only my owner can remove it.", word=capitals(word)
            )
            remarks.append(shared)
        elif lesson:
            remarks.append(_("🧹 I’ve forgotten {words}.", words=capitals(word)))
        else:
            remarks.append(_("Nobody here taught me {word}.", word=capitals(word)))
    scene.say(lines(*remarks))
