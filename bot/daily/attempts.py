"""A player's one attempt at a puzzle: opening it, resuming it, and how it ended."""

from dataclasses import replace

from bot.chat.game import Puzzle
from bot.chat.game_steps import open_game, resume
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Scene
from bot.chat.table import Outcome, Postscript, Table
from bot.daily import ending, offers, posting
from bot.daily.notes import ANSWER_OUT, AnswerOut
from bot.daily.offers import Offer
from bot.daily.puzzles import maker_of, puzzle_of
from bot.store import daily, daily_marks, daily_members, daily_puzzles, games
from bot.store.daily import Attempt, Edition
from bot.store.results import Scoring

DAILY, PRACTICE = "daily", "practice"

routes = Routes()
routes.scoring(DAILY, Scoring.GLOBAL)
routes.scoring(PRACTICE, Scoring.NOWHERE)


async def take_up(scene: Scene, offer: Offer) -> None:
    edition, me = offer.edition, scene.user.id
    is_newcomer = offer.chat and offer.chat not in daily_members.chats_of(scene.db, me)
    if is_newcomer:
        scene.write(daily_members.add(offer.chat, me, daily_members.ONLY_PRACTISED))
    if offer.chat and offer.ranked:
        scene.write(daily_members.note_ranked_play(offer.chat, me, offer.day))
    if not (attempt := daily.find_attempt(scene.db, me, edition)):
        await _begin(scene, offer)
    elif record := _running(scene, attempt):
        await resume(scene, record)
    else:
        ending.recall(scene, attempt)
    if offer.ranked and (is_newcomer or not attempt):
        posting.announce_play(scene, edition, offer.chat)


async def _begin(scene: Scene, offer: Offer) -> None:
    _, edition, me = scene._, offer.edition, scene.user
    if not (drawn := daily_puzzles.find(scene.db, edition)) and not offer.ranked:
        scene.charge_heavy_work()
    puzzle = Puzzle(drawn.answer, drawn.data) if drawn else await puzzle_of(scene.world, edition)
    why_practice = offers.spoiled_by(scene.db, me.id, offer) if offer.ranked else ""
    attempt = Attempt(
        me.id,
        *edition,
        name=me.name,
        ranked=offer.ranked and not why_practice,
        zone=offer.zone,
        begun_at=scene.now,
        streak_until=offer.streak_until,
        source=offer.source,
        days_off=offer.days_off,
        why_practice=why_practice,
    )
    scene.write(daily.add_attempt(attempt), daily_marks.drop_lapsed(scene.now))

    async def start(table: Table) -> object:
        table.footnote = None if attempt.ranked else ending.why_practice(_, attempt)
        return await maker_of(INSTALLED, edition.game_name).start_puzzle(table, puzzle)

    await open_game(
        scene,
        INSTALLED.games[edition.game_name],
        start,
        language=edition.language,
        origin=DAILY if attempt.ranked else PRACTICE,
        tag=str(edition),
        caption=_caption(scene, attempt),
        options=edition.language,
        pack=drawn.pack if drawn else "",
    )


def _caption(scene: Scene, attempt: Attempt) -> str:
    if attempt.ranked:
        return scene._.plain("Daily #{number}", number=attempt.day)
    return scene._.plain("Practice #{number}", number=attempt.day)


def _running(scene: Scene, attempt: Attempt) -> games.Record | None:
    origin = DAILY if attempt.ranked else PRACTICE
    record = games.tagged(scene.db, scene.place.chat, origin, str(attempt.edition))
    return record if record and record.live else None


@routes.note(ANSWER_OUT)
async def turn_into_practice(scene: Scene, note: AnswerOut) -> None:
    """The note commits with the post, so it comes before any move made after reading that."""
    begun = daily.find_attempt(scene.db, scene.place.chat, Edition.parse(note.edition))
    if begun and begun.ranked and (record := _running(scene, begun)):
        attempt = replace(begun, ranked=False, why_practice="answer_out")
        record.seating.caption = _caption(scene, attempt)
        scene.write(daily.update_attempt(attempt), games.update(record))
        scene.write(daily.change_origin(record.id, PRACTICE))


@routes.ending(DAILY)
@routes.ending(PRACTICE)
def record_end(table: Table, outcome: Outcome) -> Postscript | None:
    edition = Edition.parse(table.record.tag)
    if not (begun := daily.find_attempt(table.db, table.place.chat, edition)):
        return None
    attempt = replace(
        begun,
        finished=True,
        won=any(result.won for result in outcome.results),
        tries=sum(result.tries for result in outcome.results),
        seconds=max(round(table.now - begun.begun_at), 0),  # The clock may have been set back.
        hinted=table.seating.hinted,
        grid=outcome.grid,
    )
    if begun.ranked:
        posting.announce_play(table, edition)
        if not outcome.results:  # It is no game in /stats, so it is none in a chart either.
            attempt = replace(attempt, ranked=False, why_practice="no_move")
    table.write(daily.update_attempt(attempt))
    return ending.postscript(table, attempt)
