"""Word chain as the host sees it: its options, its help, and where each event goes."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from bot.chat.game import ListedGame
from bot.chat.options import Options
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.games.chain import boards, ending, lobby, moves, turns, wording
from bot.games.chain.state import NAME, Chain
from bot.locales.speaker import N_, Speaker, joined, lines, paragraphs
from bot.store import team_records
from engines.chain.index import chain_index
from engines.chain.opponents import Opponent
from engines.chain.rules import Mode, Rules
from engines.chain.twists import START_TWISTS, TWISTS
from wordlists.language import capitals


@dataclass(frozen=True)
class Setup:
    code: str
    mode: Mode
    opponent: Opponent | None
    twists: frozenset[str]


class WordChain(ListedGame[Setup, Chain]):
    name = NAME
    emoji = "🔗"
    title = N_("Word chain")
    summary = N_("Link words by their last letter, and teach me new ones")
    state_type = Chain

    def help(self, _: Speaker) -> Markup:
        def listed(rules: dict[str, str], prefix: str = "/chain ") -> Markup:
            option = Markup("<code>{}{}</code>")
            return lines(
                *(joined(" — ", [option.format(prefix, n), _(rule)]) for n, rule in rules.items())
            )

        return paragraphs(
            _("Each word begins with the last letter of the one before, and none may come twice."),
            _(
                "I learn the words that you play, and play them back. /teach me more, see them "
                "with /learned, ask about one with /word, or make me /forget one."
            ),
            listed({str(one): rule for one, rule in wording.OPPONENT_RULES.items()}),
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
            raise Refusal(_("Choose either “{one}” or “{other}”.", one=mode, other=named))
        if not named and (mode is Mode.DUEL or scene.private):
            named = lobby.usual_opponent(scene) if mode.timed else scene.chat.preferences.opponent
        return Setup(options.language(), mode, Opponent(named) if named else None, twists)

    async def start(self, table: Table, setup: Setup) -> Chain:
        index = chain_index(setup.code)
        rules = Rules.drawn(setup.mode, setup.twists, index, table.random)
        chain = Chain(
            setup.code,
            rules,
            table.chat.policy,
            setup.opponent,
            lives=setup.opponent.lives if setup.opponent else 0,
            demands=rules.demands(index, [], table.random),
        )
        if setup.mode.timed:
            table.seat()
            chain = replace(chain, lobby=(table.user.id,))
            if table.private:
                return await lobby.begin(table, chain)
            table.start_clock(lobby.SECONDS)
            return lobby.show(table, chain)
        if setup.mode is Mode.TEAM:
            chain = replace(chain, record=team_records.length(table.db, table.chat.id, setup.code))
        boards.post(table, chain, lead=boards.opening(table, chain))
        return chain

    def fits(self, table: Table, chain: Chain, text: str) -> bool:
        return moves.fits(table, chain, text)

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
        answer, _, number = action.partition(":")
        vote, doubt = chain.vote, chain.doubt
        if answer in ("yes", "no") and vote and number == str(vote.number):
            return await moves.cast_vote(table, chain, vote, agreed=answer == "yes")
        if answer in ("meant", "insist") and doubt and number == str(doubt.number):
            return await moves.settle_doubt(table, chain, doubt, insisted=answer == "insist")
        return await super().press(table, chain, action)

    async def hint(self, table: Table, chain: Chain) -> Chain:
        return moves.hint(table, chain)

    async def time_out(self, table: Table, chain: Chain) -> Chain:
        _ = table._
        if chain.vote:
            reason = _("⌛ Nobody vouched for {words}.", words=capitals(chain.vote.word))
            return moves.drop_vote(table, chain, chain.vote, reason)
        if not chain.circle:
            return await lobby.begin(table, chain)
        news = [_("⌛ Time’s up, {name}!", name=table.name(chain.circle.up))]
        after = chain.circle.after_time_out(chain.rules, table.random)
        return await turns.pass_turn(table, chain, after, news)
