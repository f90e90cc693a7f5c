"""Letters as the host sees it: its options, its moves and its puzzle of the day."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from markupsafe import Markup

from bot.chat.game import LONGEST_WORD, Feat, HasPuzzles, ListedGame, RoundPlan, Screen
from bot.chat.options import Options
from bot.chat.puzzle import Draw, Puzzle, PuzzleOptions
from bot.chat.scene import NotAMove, NotAWord, Refusal, Scene
from bot.chat.table import Table, meaning_line
from bot.games.letters import board
from bot.locales.speaker import N_, Speaker, bold, lines, paragraphs, speaker
from bot.store import games
from bot.store.results import Result
from engines import letters
from engines.letters import Jumble
from wordlists.themes import THEMES
from wordlists.words import WordChoice

_MOST_AT_ONCE = 10
_PLENTY = 30
"""Puzzles are counted no further, since their owner is told only when few are left."""


class Letters(ListedGame[WordChoice, Jumble], HasPuzzles[Jumble]):
    name, emoji, title = "letters", "🔠", N_("Letters")
    summary = N_("Make words from the letters of a hidden word")
    state_type = Jumble
    pack_lengths = letters.LONG_LENGTHS
    rounds = (RoundPlan(minutes=3),)

    def help(self, _: Speaker) -> Markup:
        return paragraphs(
            _(
                "I shuffle the letters of a hidden word. Make words of four letters or more, "
                "using each letter once. The blanks are the familiar words: each earns its "
                "length less 2. Any other word earns 1 ✨, and one of all the letters 10 🏆."
            ),
            _(
                "Reach 🌓 to win, and /stop when you’ve had enough. "
                "/hint uncovers a letter of every blank."
            ),
            _(
                "<b>Options</b>\n/letters easy · /letters animals · /letters food\n"
                "/letters pack=NAME — your own words, from /packs\n/letters de — another language"
            ),
        )

    def read_options(self, scene: Scene, options: Options) -> WordChoice:
        pack = options.pack(*THEMES)
        return WordChoice(options.language(), pack)

    async def require_playable(self, scene: Scene, rules: WordChoice) -> None:
        await _deal(scene._, rules, Draw(scene.world, rules.language, Random(0)))

    async def start(self, table: Table, rules: WordChoice) -> Jumble:
        chat, pool = table.place.chat, f"{self.name}-{rules.words.key}"
        used = games.used_answers(table.db, chat, pool)
        draw = Draw(table.world, rules.language, table.random, list(used))
        state = await _deal(table._, rules, draw)
        word = state.deal.long_word
        table.write(*games.use_answers(chat, pool, [word], afresh=word in used))
        self.show(table, state)
        return state

    async def draw_puzzle(self, draw: Draw) -> Puzzle:
        choice = WordChoice(draw.language, draw.options.pack)
        state = await _deal(speaker(draw.language), choice, draw)
        return self.as_puzzle(choice.words.shown(state.deal.long_word), state)

    def puzzles_in(self, language: str, options: PuzzleOptions) -> int:
        if options.length or options.hard:
            return 0
        choice = WordChoice(language, options.pack)
        return len(list(islice(letters.deals(choice, letters.long_words(choice)), _PLENTY)))

    def meaning_of(self, puzzle: Puzzle) -> str:
        state = self.state_in(puzzle)
        return state.choice.words.meaning(state.deal.long_word)

    def fits(self, table: Table, state: Jumble, text: str) -> bool:
        return state.mostly_fits(text)

    def takes_phrase(self, state: Jumble, text: str) -> bool:
        return len(state.read(text)) > 1 and state.mostly_fits(text)

    def is_secret(self, state: Jumble, text: str) -> bool:
        return any(word in state.deal.missing for word in state.read(text))

    def show(self, table: Table, state: Jumble) -> None:
        board.post(table, state.view())

    def view(self, table: Table, state: Jumble) -> Screen:
        view = state.view(over=not table.record.live)
        return Screen(self.name, view, board.outlook(table, view), board.controls(table, view))

    async def move(self, table: Table, state: Jumble, text: str) -> Jumble:
        """Of several words in one message, each that can count does."""
        news, refusals = [], []
        for word in state.read(text)[:_MOST_AT_ONCE] or [""]:
            if refusal := _refusal(table._, state, word):
                refusals.append(refusal)
                continue
            state = replace(state, deal=state.deal.found(word, table.user.id))
            is_goal = word in state.deal.goals
            news.append(board.credit(table, state.word_view(word), is_goal=is_goal))
        if not news:
            raise refusals[0]
        told = lines(*news, *dict.fromkeys(one.reason for one in refusals if table.private))
        if state.deal.missing:
            board.post(table, state.view(), told)
        else:
            _finish(table, state, told)
        return state

    async def press(self, table: Table, state: Jumble, action: str) -> Jumble:
        if action == "shuffle":
            state = state.shuffled(table.random)
            table.redraw(*board.text_and_buttons(table, state.view(), None))
            return state
        return await super().press(table, state, action)

    async def hint(self, table: Table, state: Jumble) -> Jumble:
        if not (deal := state.deal.hinted(table.user.id)):
            raise Refusal(table._("One more hint would give it all away."))
        state = replace(state, deal=deal)
        table.seat()
        board.post(table, state.view(), board.hint_news(table))
        return state

    def feats(self, state: Jumble) -> Sequence[Feat]:
        shown, finds = state.choice.words.shown, state.deal.finders.items()
        return [Feat(LONGEST_WORD, player, len(word), shown(word)) for word, player in finds]

    async def stop(self, table: Table, state: Jumble) -> Jumble:
        _finish(table, state)
        return state


async def _deal(_: Speaker, choice: WordChoice, draw: Draw) -> Jumble:
    random, ordered = Random(draw.random.getrandbits(64)), draw.options.in_order
    used = list(map(choice.words.language.letters_of, draw.earlier))
    if state := await draw.world.worker.run(letters.new_jumble, choice, random, used, ordered):
        return state
    raise Refusal(_("I need a word of 7 or 8 letters that holds a dozen others, and found none."))


def _refusal(_: Speaker, state: Jumble, word: str) -> Refusal | None:
    words, deal = state.choice.words, state.deal
    if word in deal.missing:  # Even if it was blocked after the deal.
        return None
    if not words.language.spells(word):
        reason = _("I need one word, in letters only ({language}).", language=words.language.name)
        return NotAMove(reason)
    if words.blocks(word):
        return NotAMove(_("Let’s keep that word off the board."))
    if len(word) < letters.SHORTEST:
        return NotAMove(_("Words here have four letters or more."))
    shown = words.shown(word)[:40]
    if not state.fits(word):
        given = " ".join(words.language.upper(deal.letters))
        return NotAMove(_("{word} can’t be made from {letters}.", word=shown, letters=given))
    if word in deal.finders:
        return Refusal(_("{word} has been found already.", word=shown))
    if not words.accepts(word):
        return NotAWord(_("{word} isn’t in my dictionary. Try another!", word=shown))
    return None


def _finish(table: Table, state: Jumble, news: Markup | None = None) -> None:
    """A winning rank is a win for all who found a word. Extras earn no global points."""
    deal, words = state.deal, state.choice.words
    winners = set(deal.finders.values()) if deal.rank >= letters.WINNING_RANK else set()
    extras = [player for word, player in deal.finders.items() if deal.points(word) == letters.EXTRA]
    results = []
    for user, points in {**dict.fromkeys(table.seating.names, 0), **deal.scores}.items():
        ranked = max(points - extras.count(user) * letters.EXTRA, 0)
        results.append(Result(user, user in winners, points, ranked))
    answer = lines(
        table._("The word was {secret}.", secret=bold(words.shown(deal.long_word))),
        meaning_line(words, deal.long_word),
    )
    board.finish(table, state.view(over=True), results, news, answer)
