"""Snake: anyone types a word that they have spotted in the grid."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from markupsafe import Markup

from bot.chat.game import (
    LONGEST_WORD,
    USUAL_PUZZLE,
    Feat,
    HasPuzzles,
    ListedGame,
    Puzzle,
    PuzzleOptions,
    RoundPlan,
)
from bot.chat.options import Options
from bot.chat.scene import NotAWord, Refusal, Scene
from bot.chat.table import Table
from bot.chat.world import World
from bot.games.snake import board, dealing, printing
from bot.games.snake.state import USUAL_LEVEL, Choice, Search
from bot.locales.speaker import N_, Speaker, joined, paragraphs, speaker
from bot.store import games
from engines.snake.hunt import HINT_PRICE, SHORTEST_BONUS, Claim, Fault
from engines.snake.levels import LEVELS
from wordlists.themes import THEMES

_BETWEEN_ANSWERS = ", "
_REFUSALS = {
    Fault.TAKEN: N_("{word} has been found already."),
    Fault.TOO_SHORT: N_("Words here have four letters or more."),
    Fault.NOT_IN_GRID: N_("I can’t trace {word} in this grid."),
    Fault.NOT_A_WORD: N_("{word} isn’t in my dictionary. Try another!"),
    Fault.NO_BONUS_LEFT: N_("{word} is there, but you’ve had your three bonus words."),
}


class Snake(ListedGame[Choice, Search], HasPuzzles):
    name, emoji, title = "snake", "🐍", N_("Snake")
    summary = N_("Find the words that wind through a grid")
    state_type = Search
    rounds = (RoundPlan(minutes=4),)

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
        return Choice(options.language(), level, pack)

    async def require_playable(self, scene: Scene, rules: Choice) -> None:
        dealing.require_enough(scene._, rules)

    async def start(self, table: Table, rules: Choice) -> Search:
        table.charge_heavy_work()
        chat, pool = table.place.chat, f"{self.name}-{rules.words.key}"
        used = games.used_answers(table.db, chat, pool)
        state = await dealing.new_search(table.world, table._, rules, table.random, used)
        words = state.hunt.puzzle.paths
        if any(word in used for word in words):  # The chat has had them all.
            table.write(games.forget_answers(chat, pool))
        table.write(*(games.use_answer(chat, pool, word) for word in words))
        self.show(table, state)
        return state

    async def draw_puzzle(
        self,
        world: World,
        language: str,
        random: Random,
        earlier: Sequence[str],
        *,
        options: PuzzleOptions = USUAL_PUZZLE,
    ) -> Puzzle:
        used = [word for answer in earlier for word in answer.split(_BETWEEN_ANSWERS)]
        choice = _daily_choice(language, options)
        state = await dealing.new_search(
            world, speaker(language), choice, random, used, in_order=options.in_order
        )
        answer = _BETWEEN_ANSWERS.join(state.hunt.puzzle.paths)
        return Puzzle(answer, {"format": self.format, "search": self.dump(state)})

    def puzzles_in(self, language: str, options: PuzzleOptions) -> int:
        choice = _daily_choice(language, options)
        return 0 if options.length else len(dealing.pool(choice)) // LEVELS[choice.level].word_count

    async def start_puzzle(self, table: Table, puzzle: Puzzle) -> Search:
        state = self.load(puzzle.data["format"], puzzle.data["search"])
        self.show(table, state)
        return state

    def fits(self, table: Table, state: Search, text: str) -> bool:
        word = state.read(text) or ""
        long_enough = len(word) >= SHORTEST_BONUS or word in state.hunt.puzzle.paths
        return long_enough and state.hunt.lies_in_grid(word)

    def is_secret(self, state: Search, text: str) -> bool:
        return state.read(text) in state.hunt.missing

    def takes_phrase(self, state: Search, text: str) -> bool:
        return self.is_secret(state, text)

    def show(self, table: Table, state: Search) -> None:
        board.introduce(table, state)

    async def move(self, table: Table, state: Search, text: str) -> Search:
        word = _allowed_word(table, state, text)
        state = replace(state, hunt=state.hunt.claimed(word, table.user.id))
        if word not in state.hunt.puzzle.paths:
            left = table._.plural(
                "({n} bonus left)", "({n} bonuses left)", state.hunt.bonuses_left(table.user.id)
            )
            news = joined(" ", [_credit(table, "✨", state.hunt.bonuses[-1]), left])
        else:
            news = _credit(table, "✅", state.hunt.finds[-1])
        (board.report if state.hunt.missing else board.finish)(table, state, news, state.note(word))
        return state

    async def hint(self, table: Table, state: Search) -> Search:
        """A pack's notes come first, and then letters."""
        for word in state.hunt.missing:
            if state.note(word) and not state.hunt.has_clue(word):
                state = replace(state, hunt=state.hunt.clued(word, table.user.id))
                return _sell(table, state, word, state.clue(word))
        if not (hunt := state.hunt.hinted(table.user.id)):
            raise Refusal(table._("One more hint would give it all away."))
        return _sell(table, replace(state, hunt=hunt), hunt.hints[-1].word)

    def feats(self, state: Search) -> Sequence[Feat]:
        claims = (*state.hunt.finds, *state.hunt.bonuses)
        return [
            Feat(LONGEST_WORD, one.player, merit=len(one.word), detail=one.word) for one in claims
        ]

    async def stop(self, table: Table, state: Search) -> Search:
        board.finish(table, state)
        return state


def _daily_choice(language: str, options: PuzzleOptions) -> Choice:
    return Choice(language, "hard" if options.hard else USUAL_LEVEL, options.pack)


def _sell(table: Table, state: Search, word: str, note: str = "") -> Search:
    table.seat()
    shown = Claim(" ".join(board.clue(state.hunt, word)), table.user.id, -HINT_PRICE)
    board.report(table, state, _credit(table, "💡", shown), note)
    return state


def _allowed_word(table: Table, state: Search, text: str) -> str:
    _, known = table._, state.choice.words
    if not (word := state.read(text)):
        raise Refusal(
            _(
                "Send one word, in the letters of this game’s language ({language}).",
                language=known.language.name,
            )
        )
    # A word that was blocked only after the deal must not leave the game unwinnable.
    if known.blocks(word.lower()) and word not in state.hunt.puzzle.paths:
        raise Refusal(_("Let’s keep that word off the board."))
    if fault := state.hunt.fault(word, table.user.id, in_dictionary=known.accepts(word.lower())):
        kind = NotAWord if fault is Fault.NOT_A_WORD else Refusal
        raise kind(_(_REFUSALS[fault], word=word[:40]))
    return word


def _credit(table: Table, mark: str, claim: Claim) -> Markup:
    who = None if table.private else f"· {table.name(claim.player)}"
    return joined(" ", [mark, claim.word, who, f"{claim.points:+}".replace("-", "−")])
