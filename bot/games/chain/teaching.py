"""/teach with its votes, and how the words after a command are read."""

import re
from dataclasses import dataclass

from markupsafe import Markup

from bot.chat import game_commands
from bot.chat.buttons import ButtonData, CommandButton
from bot.chat.game_steps import state_of
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import Note, NoteType, User
from bot.games.chain import judging, vocabulary, wording
from bot.games.chain.judging import Offer, Outcome
from bot.games.chain.state import NAME, Chain
from bot.games.chain.wording import explained, word_list
from bot.locales.speaker import joined, lines, option_name
from bot.messages import Button, Keyboard, Message, Mode, keyboard
from bot.store import games, words
from bot.store.words import Ballot, Grounds
from engines.chain.judge import Verdict
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.places import KINDS
from wordlists.words import Pack, Words, words_of

routes = Routes()

MOST_WORDS = 20
BALLOT_SECONDS = 600
VERDICT_SECONDS = 120
"""How long a decided ballot stays in a group that is kept tidy."""
_BUTTON_BYTES = 64
_MOST_BUTTONS = 6


class TeachAnyway(ButtonData, prefix="teach"):
    key: str
    """Of the `Words` that it is taught to."""
    word: str


class CastBallot(ButtonData, prefix="ballot"):
    answer: str
    number: int


class Teach(CommandButton, prefix="learn"):
    pass


@dataclass(frozen=True, kw_only=True)
class BallotDue:
    number: int


BALLOT_DUE = NoteType("ballot", BallotDue)


def usual_source(scene: Scene) -> Words:
    """That of the word chain being played here if it can be taught, or else a dictionary."""
    if not (chain := _running_chain(scene)):
        return words_of(scene.chat.language)
    return words_of(chain.code) if chain.source.is_closed else chain.source


def _running_chain(scene: Scene) -> Chain | None:
    chains = (game for game in games.live(scene.db, scene.place) if game.game == NAME)
    return next((state_of(game) for game in chains), None)


def source_of(key: str) -> Words | None:
    """From `Words.key`, for a dictionary or for places."""
    code, _, kind = key.partition("/")
    if code not in LANGUAGES or kind not in ("", *lexicon(code).places):
        return None
    return words_of(code, Pack(kind) if kind else None)


def named_source(scene: Scene, text: str) -> tuple[Words | None, str]:
    """The list named first, as in "de Fernweh" or "ru cities Тотьма", and the rest."""
    code = kind = ""
    while (parts := re.split(r"[\s,;/]+", text.strip(" \n,;"), maxsplit=1))[1:]:
        first = parts[0].lower()
        if first in LANGUAGES and not (code or kind):
            code = first
        elif (name := option_name(first, scene.chat.language)) in KINDS and not kind:
            kind = name
        else:
            break
        text = parts[1]
    if not code and not kind:
        return None, text
    key = f"{code or usual_source(scene).language.code}/{kind}"
    return source_of(key) or source_of(key.partition("/")[0]), text


def entries(source: Words, text: str) -> list[str]:
    """A place's name may have spaces, so only commas and lines part those."""
    return re.findall(r"[^\s,;][^\n,;]*" if source.pack else r"[^\s,;]+", text)


def read_offers(scene: Scene, named: Words | None, text: str, command: str) -> list[Offer]:
    """The words after a command, for the list that it has `named` or else the usual one."""
    _, source = scene._, named or usual_source(scene)
    if not (typed := entries(source, text)):
        raise Refusal(
            _("Put a word after the command, like this: /{command} WORD", command=command)
        )
    if len(typed) > MOST_WORDS:
        raise Refusal(
            _.plural("At most {n} word at a time.", "At most {n} words at a time.", MOST_WORDS)
        )
    if not any(source.language.spells(source.letters(word)) for word in typed):
        if meant := judging.in_other_layout(source, text):
            raise Refusal(_("Did you mean {word}?", word=source.shown(meant)))
        for other in () if named else LANGUAGES.values():
            if any(other.spells(other.letters_of(word)) for word in typed):
                raise Refusal(
                    _(
                        "For another language, put its code first: /{command} {code} WORD",
                        command=command,
                        code=other.code,
                    )
                )
    offers = (judging.read(scene, source, one) for one in typed)
    return list({offer.word: offer for offer in offers}.values())


def fits_button(data: ButtonData) -> bool:
    return len(str(data).encode()) <= _BUTTON_BYTES


@routes.command("teach", button=Teach)
async def teach(scene: Scene, text: str) -> None:
    named, text = named_source(scene, text)
    await vocabulary.load(source := named or usual_source(scene))
    offers = read_offers(scene, named, text, "teach")
    if len(offers) == 1 and _apprentice_waits_for(scene, source, offers[0]):
        await game_commands.move(scene, offers[0].shown)
    else:
        _teach(scene, source, offers, scene.user, insisted=False)


@routes.button(TeachAnyway)
async def insist(scene: Scene, pressed: TeachAnyway) -> None:
    """Whoever presses, the word is its offerer's. Made-up data can do no more than /teach could."""
    if not (source := source_of(pressed.key)):
        raise Refusal(scene._("That button is out of date."))
    offer = judging.read(scene, source, pressed.word)
    offerer = words.offerer_of(scene.db, scene.chat.id, source.key, offer.word, scene.now)
    _teach(scene, source, [offer], offerer or scene.user, insisted=True)


def _apprentice_waits_for(scene: Scene, source: Words, offer: Offer) -> bool:
    chain = _running_chain(scene)
    if not chain or not chain.turn.stuck or games.live(scene.db, scene.place)[0].game != NAME:
        return False
    same_list = chain.source is source or chain.source.is_entry(offer.word)
    return same_list and not chain.demands.breach(chain.language, offer.word)


def _teach(
    scene: Scene, source: Words, offers: list[Offer], teacher: User, *, insisted: bool
) -> None:
    _, chat = scene._, scene.chat.id
    if vocabulary.is_barred(scene, teacher.id):
        raise Refusal(_("That button is out of date."))
    accepted: dict[Offer, Grounds] = {}
    remarks, disputed = [], []
    buttons: list[list[Button]] = []
    for offer in offers:
        offerer = words.offerer_of(scene.db, chat, source.key, offer.word, scene.now)
        again = offerer is not None and offerer.id == teacher.id
        ruling = judging.rule_on(scene, source, offer, insisted=insisted or again)
        remark = wording.objection(_, source, offer, ruling)
        if vocabulary.is_unwelcome(scene, source, offer.word):
            remarks.append(explained(_, source, offer.shown, Verdict.BLOCKED))
        elif ruling.outcome is Outcome.ACCEPTED:
            accepted[offer] = ruling.grounds
        elif ruling.outcome is Outcome.NEEDS_VOTE:
            disputed.append(offer.shown)
        elif ruling.outcome is Outcome.DOUBTED:
            scene.write(*words.doubt(chat, source.key, offer.word, teacher, scene.now))
            data = TeachAnyway(source.key, source.language.lower(offer.shown))
            if fits_button(data) and len(buttons) < _MOST_BUTTONS:
                buttons.append([data.button(_("Learn {word} anyway", word=offer.shown))])
            else:
                remark = joined(" ", [remark, _(wording.SEND_AGAIN)])
            remarks.append(remark)
        else:
            remarks.append(remark)
    if report := lines(_learn(scene, source, accepted, teacher), *dict.fromkeys(remarks)):
        scene.say(report, buttons, lifetime=BALLOT_SECONDS if buttons else 0)
    if disputed:
        _open_ballot(scene, source, Ballot(source.key, disputed, teacher))


def _learn(scene: Scene, source: Words, accepted: dict[Offer, Grounds], teacher: User) -> Markup:
    new, old = list[str](), list[str]()
    for offer, grounds in accepted.items():
        lesson = vocabulary.learn(
            scene, source, offer, grounds=grounds, teacher=teacher, pupil=None
        )
        (new if lesson.is_new else old).append(offer.shown)
    return lines(
        scene._(wording.LEARNED, words=word_list(new)) if new else None,
        scene._("I know {words} already.", words=word_list(old)) if old else None,
    )


def _open_ballot(scene: Scene, source: Words, ballot: Ballot) -> None:
    _, number = scene._, 0 if isinstance(scene.event, Note) else scene.event.message_id
    if words.find_ballot(scene.db, scene.chat.id, number):
        raise Refusal(_("One vote at a time, please. Try a word that I know."))
    scene.write(words.add_ballot(scene.chat.id, number, ballot))
    scene.schedule(f"ballot/{number}", scene.now + BALLOT_SECONDS, BALLOT_DUE, number=number)
    question, labels = wording.ballot(_, source, ballot.teacher.name, ballot.words)
    buttons = [CastBallot(answer, number).button(label) for answer, label in labels.items()]
    _post_ballot(scene, number, question, [buttons], "post")


@routes.button(CastBallot)
async def vote(scene: Scene, pressed: CastBallot) -> None:
    if not _close_ballot(scene, pressed.number, pressed.answer):
        raise Refusal(scene._("That button is out of date."))


@routes.note(BALLOT_DUE)
async def lapse(scene: Scene, note: BallotDue) -> None:
    _close_ballot(scene, note.number, None)


def _close_ballot(scene: Scene, number: int, answer: str | None) -> bool:
    """Whether it was still open."""
    ballot = words.find_ballot(scene.db, scene.chat.id, number)
    scene.write(words.remove_ballot(scene.chat.id, number))
    if not ballot or not (source := source_of(ballot.language)):
        return False
    accepted, report = vocabulary.decide_vote(
        scene, source, ballot.teacher.id, ballot.words, answer
    )
    scene.unschedule(f"ballot/{number}")
    verdict = lines(report, _learn(scene, source, accepted, ballot.teacher))
    _post_ballot(scene, number, verdict, [], "edit")
    return True


def _post_ballot(scene: Scene, number: int, text: Markup, buttons: Keyboard, mode: Mode) -> None:
    # An open ballot gets a lifetime too, since one whose teacher is erased is never decided.
    lifetime = VERDICT_SECONDS + (BALLOT_SECONDS if buttons else 0)
    slot = f"ballot/{number}"
    scene.send(
        Message(scene.place, text, keyboard(buttons), slot=slot, mode=mode, lifetime=lifetime)
    )
