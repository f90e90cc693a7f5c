"""Word chain as the host sees it: its options, its help, and where each event goes."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.buttons import NewGame
from bot.chat.game import LONGEST_WORD, Feat, ListedGame, RoundPlan
from bot.chat.options import Options, pack_title
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.games.chain import (
    boards,
    ending,
    giving_up,
    hints,
    lobby,
    moves,
    starting,
    turns,
    votes,
    wording,
)
from bot.games.chain.starting import Setup
from bot.games.chain.state import BOT, NAME, Chain, from_format_1
from bot.locales.option_words import option_word
from bot.locales.speaker import N_, Speaker, joined, lines, paragraphs
from bot.messages import Button
from engines.chain.index import index_of
from engines.chain.opponents import Opponent
from engines.chain.rules import Mode
from engines.chain.twists import START_TWISTS, TWISTS
from wordlists.places import KINDS
from wordlists.words import Pack, words_of

routes = Routes()

SMALLEST_PACK = 6


@routes.start_row
def place_buttons(scene: Scene) -> list[Button]:
    return [
        NewGame(NAME, kind).button(f"{emoji} {pack_title(scene._, kind)}")
        for kind, emoji in (("cities", "🏙"), ("countries", "🌍"))
    ]


class WordChain(ListedGame[Setup, Chain]):
    name = NAME
    emoji = "🔗"
    title = N_("Word chain")
    summary = N_("Link words by their last letter, and teach me new ones")
    state_type = Chain
    format = 2
    rounds = (
        RoundPlan(4, "classic"),
        RoundPlan(4, "team cities", name="cities", title=N_("Cities")),
    )

    def upgrade(self, stored_format: int, stored: str) -> Chain:
        if stored_format != 1:
            return super().upgrade(stored_format, stored)
        return self.load(self.format, from_format_1(stored))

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
            named = lobby.usual_opponent(scene) if mode.timed else scene.chat.preferences.opponent
        pack, code = options.pack(*KINDS), options.language()
        if pack:
            _require_enough_words(scene, code, pack)
        return Setup(code, mode, Opponent(named) if named else None, twists, pack)

    async def start(self, table: Table, setup: Setup) -> Chain:
        return await starting.start(table, setup)

    async def start_round(self, table: Table, setup: Setup, players: Sequence[int]) -> Chain:
        return await starting.start_round(table, setup, players)

    def fits(self, table: Table, chain: Chain, text: str) -> bool:
        return moves.fits(table, chain, text)

    def is_secret(self, chain: Chain, text: str) -> bool:
        """A chain has none. But «сдаюсь» is no talk, nor Nice when a city on N is wanted."""
        word = chain.source.letters(text)
        is_wanted = bool(chain.pack) and word in chain.index and chain.would_do(word)
        return is_wanted or giving_up.is_meant(chain, text)

    def awaits(self, table: Table, chain: Chain) -> bool:
        return chain.circle.up == table.user.id if chain.circle else super().awaits(table, chain)

    def takes_phrase(self, chain: Chain, text: str) -> bool:
        return moves.takes_phrase(chain, text)

    async def move(self, table: Table, chain: Chain, text: str) -> Chain:
        return await moves.play(table, chain, text)

    def show(self, table: Table, chain: Chain) -> None:
        if chain.lobby is None:
            boards.post(table, chain, lead=boards.so_far(table, chain))
        else:
            lobby.show(table, chain)

    async def stop(self, table: Table, chain: Chain) -> Chain:
        return ending.stop(table, chain)

    async def press(self, table: Table, chain: Chain, action: str) -> Chain:
        if action in lobby.ACTIONS:
            return await lobby.ACTIONS[action](table, chain)
        if action == giving_up.ACTION:
            return await giving_up.end_game(table, chain)
        answer, _, number = action.partition(":")
        vote, doubt = chain.vote, chain.doubt
        if answer in ("yes", "no") and vote and number == str(vote.number):
            return await votes.cast(table, chain, vote, agreed=answer == "yes")
        if answer in ("meant", "insist") and doubt and number == str(doubt.number):
            return await moves.settle_doubt(table, chain, doubt, insisted=answer == "insist")
        return await super().press(table, chain, action)

    async def hint(self, table: Table, chain: Chain) -> Chain:
        return hints.sell(table, chain)

    def seats(self, chain: Chain) -> Sequence[int]:
        return chain.seated

    async def remove(self, table: Table, chain: Chain, player: int) -> Chain:
        return await lobby.unseat(table, chain, player)

    def feats(self, chain: Chain) -> Sequence[Feat]:
        played = (move for move in chain.moves if move.player != BOT)
        if not (best := max(played, key=lambda move: len(move.word), default=None)):
            return ()
        return [Feat(LONGEST_WORD, best.player, len(best.word), chain.shown(best.word))]

    async def time_out(self, table: Table, chain: Chain) -> Chain:
        if chain.vote:
            return await votes.lapse(table, chain, chain.vote)
        if not chain.circle:
            return await lobby.begin(table, chain)
        return await turns.time_out(table, chain, chain.circle, [])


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
