"""Snake: anyone types a word that they have spotted in the grid."""

from collections.abc import Sequence
from random import Random

from markupsafe import Markup

from bot.chat.game import LONGEST_WORD, Feat, HasPuzzles, ListedGame, RoundPlan, Screen
from bot.chat.options import Options
from bot.chat.puzzle import BETWEEN_WORDS, Draw, Puzzle, PuzzleOptions
from bot.chat.scene import NotAMove, NotAWord, Refusal, Scene
from bot.chat.table import Table
from bot.games.snake import board, printing
from bot.locales.speaker import N_, Speaker, lines, paragraphs, speaker
from bot.store import games
from bot.store.results import Result
from engines.snake.generator import LEVELS, OWN_LENGTHS
from engines.snake.hunt import HINT_PRICE, USUAL_LEVEL, Choice, Claim, Fault, Search, new_search
from wordlists.languages import LANGUAGES
from wordlists.themes import THEMES

_REFUSALS = {
    Fault.TAKEN: (Refusal, N_("{word} has been found already.")),
    Fault.TOO_SHORT: (NotAMove, N_("Words here have four letters or more.")),
    Fault.NOT_IN_GRID: (NotAMove, N_("I can’t trace {word} in this grid.")),
    Fault.NOT_A_WORD: (NotAWord, N_("{word} isn’t in my dictionary. Try another!")),
    Fault.NO_BONUS_LEFT: (Refusal, N_("{word} is there, but you’ve had your three bonus words.")),
}


class Snake(ListedGame[Choice, Search], HasPuzzles[Search]):
    name, emoji, title = "snake", "🐍", N_("Snake")
    summary = N_("Find the words that wind through a grid")
    state_type = Search
    pack_lengths = OWN_LENGTHS
    puzzle_key = "search"
    rounds = (RoundPlan(minutes=4, modes=("easy", "hard"), easy="easy"),)

    def help(self, _: Speaker) -> Markup:
        return paragraphs(
            _(
                "Words wind through my grid, and may turn at any letter. You know only their "
                "lengths and first letters. Type a word to claim it, for a point a letter and "
                "a few more on the harder levels."
            ),
            _(
                "<b>Bonus words</b>\nAny other word of four letters or more that you can trace "
                "earns 2 points, three times a game. /hint shows one more letter, and where "
                "its word begins, for 3 points."
            ),
            _(
                "<b>Options</b>, in any order\n/snake easy — small, and no word leaves the grid\n"
                "/snake normal — words wrap round the edges\n/snake hard — diagonals too\n"
                "/snake sado — words skip every other cell\n/snake de — another language"
            ),
            _("<b>Other words</b>\n/snake animals · /snake food\nFor your own, see /packs."),
            _(
                "<b>A puzzle to print</b>\nPut your words after /snake, with commas, or reply "
                "with it to a list or a text file. I’ll send a PDF with its key.\n"
                "/snake straight — a classic word search\n"
                "/snake clues — lists each word’s note in its place\n"
                "/snake animals pdf — from a pack"
            ),
        )

    async def divert(self, scene: Scene, text: str) -> bool:
        return await printing.answer_a_list(scene, text)

    def read_options(self, scene: Scene, options: Options) -> Choice:
        level = options.choice(*LEVELS) or USUAL_LEVEL
        pack = options.pack(*THEMES)
        return Choice(options.language(), pack, level)

    async def require_playable(self, scene: Scene, rules: Choice) -> None:
        _require_enough(scene._, rules)

    async def start(self, table: Table, rules: Choice) -> Search:
        table.charge_heavy_work()
        chat, pool = table.place.chat, f"{self.name}-{rules.words.key}"
        used = games.used_answers(table.db, chat, pool)
        draw = Draw(table.world, rules.language, table.random, list(used))
        state = await _deal(table._, rules, draw)
        words = state.hunt.puzzle.paths
        table.write(*games.use_answers(chat, pool, words, afresh=not used.isdisjoint(words)))
        self.show(table, state)
        return state

    async def draw_puzzle(self, draw: Draw) -> Puzzle:
        choice = _daily_choice(draw.language, draw.options)
        state = await _deal(speaker(draw.language), choice, draw)
        return self.as_puzzle(BETWEEN_WORDS.join(state.hunt.puzzle.paths), state)

    def puzzles_in(self, language: str, options: PuzzleOptions) -> int:
        choice = _daily_choice(language, options)
        return 0 if options.length else len(choice.pool()) // LEVELS[choice.level].word_count

    def is_secret(self, state: Search, text: str) -> bool:
        return state.read(text) in state.hunt.missing

    def takes_phrase(self, state: Search, text: str) -> bool:
        return state.read(text) in state.hunt.puzzle.paths

    def show(self, table: Table, state: Search) -> None:
        board.introduce(table, state.view())

    def view(self, table: Table, state: Search) -> Screen:
        view = state.view(over=not table.record.live)
        return Screen(self.name, view, board.rule(table, view), [[table.hint_button(HINT_PRICE)]])

    async def move(self, table: Table, state: Search, text: str) -> Search:
        word, player = _allowed_word(table, state, text), table.user.id
        state = state.claimed(word, player)
        hunt = state.hunt
        claims = hunt.finds if word in hunt.puzzle.paths else hunt.bonuses
        claim = Claim(state.shown(word), player, claims[-1].points)
        if word not in hunt.puzzle.paths:
            board.report_bonus(table, state.view(), claim, hunt.bonuses_left(player))
        elif hunt.missing:
            board.report_find(table, state.view(), claim)
        else:
            _finish(table, state, board.credit(table, "✅", claim))
        return state

    async def hint(self, table: Table, state: Search) -> Search:
        if not (hinted := state.hinted(table.user.id)):
            raise Refusal(table._("One more hint would give it all away."))
        state, word = hinted
        table.seat()
        board.report_hint(table, state.view(), state.word_view(word))
        return state

    def feats(self, state: Search) -> Sequence[Feat]:
        claims = (*state.hunt.finds, *state.hunt.bonuses)
        return [
            Feat(LONGEST_WORD, one.player, merit=len(one.word), detail=one.word) for one in claims
        ]

    async def stop(self, table: Table, state: Search) -> Search:
        _finish(table, state)
        return state


def _daily_choice(language: str, options: PuzzleOptions) -> Choice:
    return Choice(language, options.pack, "hard" if options.hard else USUAL_LEVEL)


def _require_enough(_: Speaker, choice: Choice) -> None:
    if not LANGUAGES[choice.language].drawable:
        raise Refusal(_("My fonts lack this language’s letters, so I can’t draw its grid."))
    needed = LEVELS[choice.level].word_count
    if choice.is_own_pack and (has := len(choice.pool())) < needed:
        lack = _(
            "This grid needs {needed} words of {low} to {high} letters, and the pack has {has}.",
            needed=needed,
            low=OWN_LENGTHS[0],
            high=OWN_LENGTHS[-1],
            has=has,
        )
        easier = _("That is enough for /snake easy.") if has >= LEVELS["easy"].word_count else None
        raise Refusal(lines(lack, easier))


async def _deal(_: Speaker, choice: Choice, draw: Draw) -> Search:
    _require_enough(_, choice)
    random, in_order = Random(draw.random.getrandbits(64)), draw.options.in_order
    if state := await draw.world.worker.run(new_search, choice, random, draw.earlier, in_order):
        return state
    raise Refusal(_("Those words fit no grid at this level. Try an easier one."))


def _allowed_word(table: Table, state: Search, text: str) -> str:
    _, language = table._, state.choice.words.language.name
    if not (word := state.read(text)):
        raise NotAMove(
            _(
                "Send one word, in the letters of this game’s language ({language}).",
                language=language,
            )
        )
    if state.is_blocked(word):
        raise NotAMove(_("Let’s keep that word off the board."))
    if fault := state.fault(word, table.user.id):
        kind, reason = _REFUSALS[fault]
        raise kind(_(reason, word=word[:40]))
    return word


def _finish(table: Table, state: Search, news: Markup | None = None) -> None:
    """A cleared grid is won by all who found a word in it."""
    hunt, is_ranked = state.hunt, state.choice.level != "easy"
    winners = set() if hunt.missing else {find.player for find in hunt.finds}
    scores = {**dict.fromkeys(table.seating.names, 0), **hunt.scores}
    results = [Result(user, user in winners, got, got * is_ranked) for user, got in scores.items()]
    board.finish(table, state.view(over=True), results, news)
