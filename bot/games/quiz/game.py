"""The quiz in a chat: alone at one's own pace, or in a group against the clock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from bot.chat.game import HasPuzzles, ListedGame, RoundPlan, Screen
from bot.chat.options import Options
from bot.chat.puzzle import BETWEEN_WORDS, Draw, Puzzle, PuzzleOptions, words_in
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.games.quiz import board
from bot.locales.speaker import N_, Speaker, lines, option_name, paragraphs, speaker
from bot.store import games, results
from bot.store.results import Result
from engines.quiz import LENGTHS, Course, Verdict, askable, deal
from wordlists.talk import is_passing
from wordlists.themes import THEMES
from wordlists.words import WordChoice, words_of

COUNTS = range(1, 11)
DAILY_COUNT = 5
STEP_SECONDS = 15
MOST_UNTRIED = 3
"""A group's quiz ends once this many questions running have drawn no answer at all."""


@dataclass(frozen=True)
class Choice(WordChoice):
    count: int = DAILY_COUNT


@dataclass(frozen=True)
class State:
    choice: Choice
    course: Course
    tried_at: int = 0
    """How many questions were closed when someone last tried an answer."""


class Quiz(ListedGame[Choice, State], HasPuzzles[State]):
    name, emoji, title = "quiz", "🎓", N_("Quiz")
    summary = N_("Name the word from its meaning")
    state_type = State
    pack_lengths = LENGTHS
    rounds = (RoundPlan(minutes=4, options="6"),)

    def help(self, _: Speaker) -> Markup:
        return paragraphs(
            _(
                "I give a meaning, and you type its word. Each letter that is still hidden "
                "earns a point. Alone there is no clock, and /hint uncovers a letter. In a group "
                "the first right answer scores, and letters come up as time passes."
            ),
            _(
                "<b>Options</b>, in any order\n/quiz 5 — from 1 to 10 words\n"
                "/quiz de — another language\n/quiz animals · /quiz food · /quiz easy\n"
                "/quiz pack=NAME — learn your own words, from /packs. Those you miss come back."
            ),
        )

    def read_options(self, scene: Scene, options: Options) -> Choice:
        [count], pack = options.numbers(words=COUNTS), options.pack(*THEMES)
        return Choice(options.language(), pack, count or COUNTS[-1])

    async def require_playable(self, scene: Scene, rules: Choice) -> None:
        _require_clues(scene._, rules)

    async def start(self, table: Table, rules: Choice) -> State:
        chat, pool = table.place.chat, f"{self.name}-{rules.words.key}"
        had = games.used_answers(table.db, chat, pool)
        record = _record(table, rules) if table.private else {}
        missed = {word for word, is_known in record.items() if not is_known}
        course = deal(rules.words, rules.count, table.random, had, missed)
        words = {question.word for question in course.questions}
        table.write(*games.use_answers(chat, pool, words, afresh=bool(words & had - missed)))
        return _ask(table, State(rules, course), tip=table.reply_tip(words=False))

    async def draw_puzzle(self, draw: Draw) -> Puzzle:
        choice = Choice(draw.language, draw.options.pack)
        _require_clues(speaker(draw.language), choice)
        asked = list(map(choice.words.language.letters_of, draw.earlier))
        # Only so many count as had that the words asked longest ago are free again.
        had = set(asked[::-1][: max(len(askable(choice.words)) - DAILY_COUNT, 0)])
        course = deal(
            choice.words, DAILY_COUNT, None if draw.options.in_order else draw.random, had
        )
        answer = BETWEEN_WORDS.join(question.shown for question in course.questions)
        return self.as_puzzle(answer, State(choice, course))

    def puzzles_in(self, language: str, options: PuzzleOptions) -> int:
        words = words_of(language, options.pack)
        return 0 if options.length or options.hard else len(askable(words)) // DAILY_COUNT

    def missed_in(self, puzzle: Puzzle, grid: str) -> Sequence[str]:
        tiles = zip(words_in(puzzle.answer), grid, strict=False)
        return [word for word, tile in tiles if tile not in board.CLEAN_TILES + board.UNASKED_TILE]

    def fits(self, table: Table, state: State, text: str) -> bool:
        return _verdict(state, text) is not Verdict.WRONG

    def is_secret(self, state: State, text: str) -> bool:
        return _verdict(state, text) is Verdict.RIGHT

    def takes_phrase(self, state: State, text: str) -> bool:
        return self.is_secret(state, text)

    def show(self, table: Table, state: State) -> None:
        board.ask(table, state.course.view())

    def view(self, table: Table, state: State) -> Screen:
        view = state.course.view(over=not table.record.live)
        return Screen(self.name, view, buttons=board.controls(table, view))

    async def move(self, table: Table, state: State, text: str) -> State:
        _, course = table._, state.course
        verdict, wrong_article = course.judge(state.choice.words, text)
        state = replace(state, tried_at=len(course.asked))
        if verdict is Verdict.RIGHT:
            course = replace(course, stumbled=course.stumbled or bool(wrong_article))
            state = replace(state, tried_at=state.tried_at + 1)
            return _go_on(table, state, course.answered(table.user.id), wrong_article)
        if not table.private:
            table.react("👀" if verdict is Verdict.NEAR else "🤷")
            return state
        passes = option_name(text, _.language) == "skip" or is_passing(_.language, text)
        if passes and verdict is Verdict.WRONG:
            return _go_on(table, state, course.answered(None))
        near, other = _("🔥 Very close! Check the spelling."), _("I’m thinking of another word.")
        board.ask(table, state.course.view(), near if verdict is Verdict.NEAR else other)
        return replace(state, course=replace(course, stumbled=True))

    async def press(self, table: Table, state: State, action: str) -> State:
        if action != board.PASS or not table.private:
            return await super().press(table, state, action)
        table.seat()
        return _go_on(table, state, state.course.answered(None))

    async def hint(self, table: Table, state: State) -> State:
        if not table.private:
            raise Refusal(table._("In a group, letters come up by themselves."))
        if not (course := state.course.hinted()):
            raise Refusal(table._("One more hint would give it all away."))
        table.seat()
        return _ask(table, replace(state, course=course))

    async def time_out(self, table: Table, state: State) -> State:
        if course := state.course.eased():
            table.silent = True
            return _ask(table, replace(state, course=course))
        if len(state.course.asked) + 1 - state.tried_at >= MOST_UNTRIED:
            return await self.stop(table, state)
        return _go_on(table, state, state.course.answered(None))

    async def stop(self, table: Table, state: State) -> State:
        state = _close(table, state, state.course.answered(None))
        _finish(table, state)
        return state


def _require_clues(_: Speaker, choice: Choice) -> None:
    if not askable(choice.words):
        raise Refusal(
            lines(
                _("I have no meanings for these words yet, but I can quiz a pack with notes."),
                _("For a list of your own, see /packs."),
            )
        )


def _verdict(state: State, text: str) -> Verdict:
    return state.course.judge(state.choice.words, text)[0]


def _record(table: Table, choice: Choice) -> dict[str, bool]:
    """Which words the learner knew. That is kept only for someone's own pack."""
    user = table.user.id
    return results.words_known(table.db, user, choice.language) if choice.is_own_pack else {}


def _ask(
    table: Table, state: State, news: Markup | None = None, tip: Markup | None = None
) -> State:
    if not table.private:
        table.start_clock(STEP_SECONDS)
    board.ask(table, state.course.view(), news, tip=tip)
    return state


def _close(table: Table, state: State, course: Course) -> State:
    """`course` has just closed a question. In a group, only its finder's record changes."""
    word, is_known = state.course.question.word, course.asked[-1].clean
    if state.choice.is_own_pack and table.user.id > 0 and (table.private or is_known):
        table.write(results.note_known(table.user.id, state.choice.language, word, is_known))
    return replace(state, course=course)


def _go_on(table: Table, state: State, course: Course, wrong_article: str = "") -> State:
    state = _close(table, state, course)
    asked = course.asked[-1]
    news = board.outcome(table, asked, wrong_article)
    if not course.is_over:
        return _ask(table, state, news)
    _finish(table, state, news if asked.points else None)
    return state


def _finish(table: Table, state: State, news: Markup | None = None) -> None:
    """Alone one wins by finding most of the words, and in a group by having the most points."""
    view, players = state.course.view(over=True), table.seating.names
    best = max(view.scores.values(), default=0)
    found = sum(one.player is not None for one in view.asked)
    is_won = best > 0 and (not table.private or 2 * found > view.total)
    scores = {**dict.fromkeys(players, 0), **view.scores}
    results = [Result(user, is_won and got == best, got, got) for user, got in scores.items()]
    board.finish(table, view, results, news, _progress(table, state))


def _progress(table: Table, state: State) -> Markup | None:
    if not (table.private and state.choice.is_own_pack):
        return None
    # The last answer is not stored yet.
    pairs = zip(state.course.questions, state.course.asked, strict=False)
    latest = {question.word: answer.clean for question, answer in pairs}
    record, pool = _record(table, state.choice) | latest, askable(state.choice.words)
    known = sum(record.get(word, False) for word in pool)
    return table._("📈 You know {known} of {all} in this pack.", known=known, all=len(pool))
