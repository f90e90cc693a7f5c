"""Snake: anyone types a word that they have spotted in the grid."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from markupsafe import Markup

from bot.chat.game import HasPuzzles, ListedGame, Puzzle
from bot.chat.options import Options
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.chat.world import World
from bot.games.snake import board, printing
from bot.games.snake.state import USUAL_LEVEL, Choice, Search
from bot.locales.speaker import N_, Speaker, joined, paragraphs
from bot.store import used_answers
from engines.snake.hunt import HINT_PRICE, SHORTEST_BONUS, Claim, Fault, Hunt
from engines.snake.levels import LEVELS, deal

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
            _(
                "<b>Your own puzzle to print</b>\nReply to a list of words or a text file with "
                "/snake, and I’ll send a PDF with its key. Add a level, or “straight” for a "
                "classic word search."
            ),
        )

    async def divert(self, scene: Scene, text: str) -> bool:
        return await printing.answer_a_list(scene, text)

    def read_options(self, scene: Scene, options: Options) -> Choice:
        level = options.choice(*LEVELS) or USUAL_LEVEL
        return Choice(options.language(), level)

    async def start(self, table: Table, rules: Choice) -> Search:
        table.charge_heavy_work()
        chat, pool = table.place.chat, f"{self.name}-{rules.language}"
        used = used_answers.used(table.db, chat, pool)
        state = await _deal(table.world, rules, table.random, used)
        words = state.hunt.puzzle.paths
        if any(word in used for word in words):  # The chat has had them all.
            table.write(used_answers.forget_used(chat, pool))
        table.write(*(used_answers.use(chat, pool, word) for word in words))
        self.show(table, state)
        return state

    async def draw_puzzle(
        self, world: World, language: str, random: Random, earlier: Sequence[str]
    ) -> Puzzle:
        used = [word for answer in earlier for word in answer.split(_BETWEEN_ANSWERS)]
        state = await _deal(world, Choice(language), random, used)
        answer = _BETWEEN_ANSWERS.join(state.hunt.puzzle.paths)
        return Puzzle(answer, {"format": self.format, "search": self.dump(state)})

    async def start_puzzle(self, table: Table, puzzle: Puzzle) -> Search:
        state = self.load(puzzle.data["format"], puzzle.data["search"])
        self.show(table, state)
        return state

    def fits(self, table: Table, state: Search, text: str) -> bool:
        word = state.read(text) or ""
        return len(word) >= SHORTEST_BONUS and state.hunt.lies_in_grid(word)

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
        (board.report if state.hunt.missing else board.finish)(table, state, news)
        return state

    async def hint(self, table: Table, state: Search) -> Search:
        if not (hunt := state.hunt.hinted(table.user.id)):
            raise Refusal(table._("One more hint would give it all away."))
        table.seat()
        state = replace(state, hunt=hunt)
        shown = Claim(" ".join(board.clue(hunt, hunt.hints[-1].word)), table.user.id, -HINT_PRICE)
        board.report(table, state, _credit(table, "💡", shown))
        return state

    async def stop(self, table: Table, state: Search) -> Search:
        board.finish(table, state)
        return state


async def _deal(world: World, choice: Choice, random: Random, used: Iterable[str]) -> Search:
    level, rng = LEVELS[choice.level], Random(random.getrandbits(64))
    puzzle = await world.worker.run(deal, choice.language, level, rng, list(used))
    return Search(choice, Hunt(puzzle, level.extra_points))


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
        raise Refusal(_(_REFUSALS[fault], word=word[:40]))
    return word


def _credit(table: Table, mark: str, claim: Claim) -> Markup:
    who = None if table.private else f"· {table.name(claim.player)}"
    return joined(" ", [mark, claim.word, who, f"{claim.points:+}".replace("-", "−")])
