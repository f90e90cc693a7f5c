"""Word chain as the host sees it: its options, its start, its seats and its settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from bot.chat import game_steps, lobby
from bot.chat.game import LONGEST_WORD, Feat, ListedGame, RoundPlan, Screen
from bot.chat.lobby import HasLobby, Lobby
from bot.chat.options import Options
from bot.chat.routes import Choice, Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.games.chain import boards, judging, moves, turns, vocabulary, wording
from bot.games.chain.state import BOT, NAME, Chain, Turn, upgraded
from bot.locales.speaker import N_, Speaker, joined, lines, option_word, paragraphs
from bot.store import words
from engines.chain.opponents import Opponent, stock_of
from engines.chain.rules import START_TWISTS, TWISTS, Circle, Mode, Rules, index_of
from wordlists.places import KINDS
from wordlists.words import Pack, words_of

routes = Routes()

SMALLEST_PACK = 6
MOST_IN_A_TIMED_ROUND = 8
"""With more, a round of a few minutes could end before everyone has had a turn."""


@dataclass(frozen=True)
class Setup:
    code: str
    mode: Mode
    opponent: Opponent | None
    twists: frozenset[str]
    pack: Pack | None = None


class WordChain(ListedGame[Setup, Chain], HasLobby):
    name = NAME
    emoji = "🔗"
    title = N_("Word chain")
    summary = N_("Link words by their last letter, and teach me new ones")
    state_type = Chain
    format = 3
    rounds = (
        RoundPlan(4, "classic", modes=("team", "classic fixed", "classic random"), easy="team"),
        RoundPlan(4, "team cities", name="cities", title=N_("Cities"), easy=None),
        RoundPlan(4, "team countries", name="countries", title=N_("Countries"), easy=None),
    )

    def upgrade(self, stored_format: int, stored: str) -> Chain:
        if stored_format not in (1, 2):
            return super().upgrade(stored_format, stored)
        return self.load(self.format, upgraded(stored))

    def help(self, _: Speaker) -> Markup:
        def listed(rules: dict[str, str], prefix: str = "/chain ") -> Markup:
            option = Markup("<code>{}{}</code>")
            return lines(
                *(
                    joined(" — ", [option.format(prefix, option_word(_.language, name)), _(rule)])
                    for name, rule in rules.items()
                )
            )

        return paragraphs(
            _("Each word begins with the last letter of the one before, and none may come twice."),
            _(
                "I learn the words that you play, and play them back. /teach me more, see them "
                "with /learned, ask about one with /word, or make me /forget one."
            ),
            _(
                "Without a clock, /undo takes back your last word. For a timed game, /join its "
                "lobby, /leave it, or start at once with /go."
            ),
            listed({str(one): rule for one, rule in wording.OPPONENT_RULES.items()}),
            lines(
                listed(wording.PLACE_RULES),
                _("<code>/chain pack=NAME</code> — Play with one of this chat’s /packs."),
            ),
            listed({str(one): rule for one, rule in wording.MODE_RULES.items()}),
            lines(
                _("Add twists or a language, as in <code>/chain classic banned de</code>:"),
                listed(wording.TWIST_RULES, prefix=""),
            ),
        )

    def read_options(self, scene: Scene, options: Options) -> Setup:
        _ = scene._
        named = options.choice(*Opponent)
        chosen = options.choice(*wording.MODES)
        others = [name for name in TWISTS if name not in START_TWISTS and options.flag(name)]
        twists = frozenset(filter(None, [options.choice(*START_TWISTS), *others]))
        # Against the bot alone there is no next player to draw.
        mode = Mode(chosen or (Mode.CLASSIC if "chaos" in twists else Mode.DUEL))
        if mode is Mode.TEAM and scene.private:
            raise Refusal(_("That works in a group."))
        if mode is Mode.TEAM and named:
            one, other = (option_word(_.language, name) for name in (mode, named))
            raise Refusal(_("Choose either “{one}” or “{other}”.", one=one, other=other))
        if not named and (mode is Mode.DUEL or scene.private):
            named = _timed_opponent(scene) if mode.timed else scene.chat.preferences.opponent
        pack, code = options.pack(*KINDS), options.language()
        if pack and pack.entries:
            _require_enough_words(scene, code, pack)
        return Setup(code, mode, Opponent(named) if named else None, twists, pack)

    async def start(self, table: Table, setup: Setup) -> Chain:
        await vocabulary.load(words_of(setup.code, setup.pack))
        chain = _new_chain(table, setup)
        if setup.mode.timed and table.private:
            table.seat()
            return await _begin(table, chain, [table.user.id])
        if setup.mode.timed:
            return _show_lobby(table, chain, lobby.open_lobby(table))
        if setup.mode is Mode.TEAM:
            chain = replace(
                chain, record=words.team_record(table.db, table.chat.id, chain.source.key)
            )
        elif table.private:
            chain = replace(chain, record=boards.tally(table, table.user.id).longest_chain)
        boards.post(table, chain, lead=_opening(table, chain))
        return chain

    async def start_round(self, table: Table, setup: Setup, players: Sequence[int]) -> Chain:
        await vocabulary.load(words_of(setup.code, setup.pack))
        if len(players) == 1:
            mode = setup.mode if setup.mode.timed else Mode.DUEL
            setup = replace(setup, mode=mode, opponent=_timed_opponent(table))
        elif len(players) > MOST_IN_A_TIMED_ROUND:
            setup = replace(setup, mode=Mode.TEAM)
        chain = replace(_new_chain(table, setup), is_round=True)
        if setup.mode.timed:
            return await _begin(table, chain, players)
        boards.post(table, chain, lead=_opening(table, chain))
        return chain

    def is_secret(self, chain: Chain, text: str) -> bool:
        """A chain has none. But «сдаюсь» is no talk, nor Nice when a city on N is wanted."""
        word = chain.source.letters(text)
        is_wanted = bool(chain.pack) and word in chain.index and chain.would_do(word)
        return is_wanted or judging.gives_up(chain, text)

    def awaits(self, table: Table, chain: Chain) -> bool:
        return chain.circle.up == table.user.id if chain.circle else super().awaits(table, chain)

    def takes_phrase(self, chain: Chain, text: str) -> bool:
        return judging.is_name_in_pack(chain, text) or judging.gives_up(chain, text)

    async def move(self, table: Table, chain: Chain, text: str) -> Chain:
        await vocabulary.load(chain.source)
        return await moves.play(table, chain, text)

    async def hint(self, table: Table, chain: Chain) -> Chain:
        return moves.sell_hint(table, chain)

    def show(self, table: Table, chain: Chain) -> None:
        if chain.lobby:
            _show_lobby(table, chain, chain.lobby)
        else:
            boards.post(table, chain, lead=boards.so_far(table, chain))

    def view(self, table: Table, chain: Chain) -> Screen | None:
        return None if chain.lobby else boards.screen(table, chain)

    async def stop(self, table: Table, chain: Chain) -> Chain:
        return turns.stop(table, chain)

    async def press(self, table: Table, chain: Chain, action: str) -> Chain:
        answer, _, number = action.partition(":")
        vote, doubt = chain.turn.vote, chain.turn.doubt
        if answer in ("yes", "no") and vote and number == str(vote.number):
            return await moves.close_vote(table, chain, vote, answer)
        if answer in ("meant", "insist") and doubt and number == str(doubt.number):
            return await moves.answer_doubt(table, chain, doubt, insisted=answer == "insist")
        if action == "stop":
            await game_steps.require_may_end(table, table.record)
            return turns.stop(table, chain)
        if action == "leave":
            return await self.remove(table, chain, table.user.id)
        if action == "join" and moves.is_latecomer(table, chain):
            return moves.seat_latecomer(table, chain)
        if action in ("join", "extend", "bot", "go"):
            return await _press_in_lobby(table, chain, action)
        return await super().press(table, chain, action)

    async def time_out(self, table: Table, chain: Chain) -> Chain:
        if chain.turn.vote:
            return await moves.close_vote(table, chain, chain.turn.vote, None)
        if chain.circle:
            return await turns.time_out(table, chain, chain.circle, [])
        return await _begin(table, chain, chain.seated)

    def seats(self, chain: Chain) -> Sequence[int]:
        return chain.seated

    async def remove(self, table: Table, chain: Chain, player: int) -> Chain:
        others = lobby.without(table, chain.seated, player)
        if not chain.circle:
            return _show_lobby(table, chain, replace(chain.lobby or Lobby(), players=others))
        circle = chain.circle.after_leaving(player, chain.rules, table.random)
        if circle.over or circle.up != chain.circle.up:
            return await turns.pass_turn(table, chain, circle, [])
        # No new board is posted, so that the running turn keeps its clock.
        table.say(table._(wording.OUT, names=table.name(player)))
        return replace(chain, circle=circle)

    def feats(self, chain: Chain) -> Sequence[Feat]:
        played = (move for move in chain.moves if move.player != BOT)
        if not (best := max(played, key=lambda move: len(move.word), default=None)):
            return ()
        return [Feat(LONGEST_WORD, best.player, len(best.word), chain.shown(best.word))]


def _require_enough_words(scene: Scene, code: str, pack: Pack) -> None:
    size = len(index_of(words_of(code, pack)).words)
    if size < SMALLEST_PACK:
        raise Refusal(
            scene._(
                "That pack is too small for word chain: it has {count}, and I need {least}.",
                count=wording.word_count(scene._, size),
                least=SMALLEST_PACK,
            )
        )


def _timed_opponent(scene: Scene) -> Opponent:
    """The chat's usual one, unless that is the apprentice, which would lose at its first turn."""
    usual = Opponent(scene.chat.preferences.opponent)
    return Opponent.NORMAL if usual is Opponent.APPRENTICE else usual


def _new_chain(table: Table, setup: Setup) -> Chain:
    source = words_of(setup.code, setup.pack)
    index = index_of(source)
    rules = Rules.drawn(setup.mode, setup.twists, index, table.random)
    rules = replace(rules, spares_letters=setup.pack is not None)
    lives = setup.opponent.lives if setup.opponent else 0
    turn = Turn(rules.demands(index, [], table.random), lives=lives)
    recent = vocabulary.recent_words(table, source)
    return Chain(setup.code, setup.pack, rules, setup.opponent, turn, recent=recent)


def _opening(table: Table, chain: Chain) -> Markup:
    if chain.opponent is Opponent.APPRENTICE:
        size = vocabulary.apprentice_size(table, chain.source)
        if size > len(stock_of(chain.source).first_words):
            return boards.opening(table, chain, wording.size_of_vocabulary(table._, size))
    return boards.opening(table, chain)


def _show_lobby(table: Table, chain: Chain, waiting: Lobby) -> Chain:
    _ = table._
    label = _("🤖 Without the bot") if chain.opponent else _("🤖 With the bot")
    lobby.show(
        table,
        waiting,
        paragraphs(boards.heading(table, chain), boards.rules(_, chain)),
        guest=boards.name(table, chain, BOT) if chain.opponent else "",
        buttons=[table.button(label, "bot", lasting=True)],
    )
    return replace(chain, lobby=waiting)


async def _press_in_lobby(table: Table, chain: Chain, action: str) -> Chain:
    _, waiting = table._, chain.lobby
    if chain.circle:
        raise Refusal(_("The game has begun already."))
    if not waiting:
        raise Refusal(_("This game needs no seat: just play the next word!"))
    if action in lobby.CHANGES:
        waiting = lobby.change(table, waiting, action)
    else:
        await lobby.require_host(table)
    if action == "bot":
        chain = replace(chain, opponent=None if chain.opponent else _timed_opponent(table))
    seats = len(waiting.players) + bool(chain.opponent)
    if seats > moves.MOST_PLAYERS:
        raise Refusal(_("All the seats are taken."))
    if action != "go":
        return _show_lobby(table, chain, waiting)
    if seats < 2:
        raise Refusal(_("It takes two. Wait for another player, or let me take a seat."))
    return await _begin(table, chain, waiting.players)


async def _begin(table: Table, chain: Chain, people: Sequence[int]) -> Chain:
    """Seats the players of a timed game in a random order, with the bot last."""
    seats = (*table.random.sample(people, len(people)), *([BOT] if chain.opponent else []))
    if len(seats) < 2:
        table.finish(table._("Not enough players joined: a timed game takes two."))
        return chain
    names = (boards.name(table, chain, seat) for seat in seats)
    order = None if chain.rules.chaos or table.private else joined(" → ", names)
    if chain.lobby:  # It has given the rules.
        lead = lines(boards.heading(table, chain), order, table.reply_tip())
    else:
        lead = paragraphs(_opening(table, chain), order)
    return await turns.pass_turn(table, replace(chain, lobby=None), Circle(seats), [], lead)


_POLICIES = {
    "trust": (N_("Trust new words"), N_("I accept and learn them at once")),
    "vote": (N_("Vote on new words"), N_("another player confirms them")),
    "strict": (N_("Strict: no new words"), N_("I refuse them")),
}
routes.setting(
    Choice(
        "policy",
        title=N_("📖 New words"),
        # A private chat has nobody to vote.
        labels=lambda scene: {
            name: label
            for name, (label, _effect) in _POLICIES.items()
            if name != "vote" or not scene.private
        },
        chosen=lambda scene: scene.chat.policy,
        sentence=lambda scene: scene._(
            "📖 Words I don’t know: {policy}.", policy=scene._(_POLICIES[scene.chat.policy][1])
        ),
    )
)
_OPPONENTS = {
    "apprentice": N_("Apprentice: learns from you"),
    "normal": N_("Normal: everyday words"),
    "master": N_("Master: plays to win"),
}
routes.setting(
    Choice(
        "opponent",
        title=N_("🤖 Opponent"),
        labels=lambda scene: _OPPONENTS,
        chosen=lambda scene: scene.chat.preferences.opponent,
        sentence=lambda scene: scene._(
            "🔗 In word chain I play as {name}.",
            name=scene._(wording.OPPONENTS[Opponent(scene.chat.preferences.opponent)]),
        ),
    )
)
