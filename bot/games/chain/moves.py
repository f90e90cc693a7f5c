"""A player's word, from the keyboard to its acceptance: turn, rules, typos, votes and hints."""

from dataclasses import replace

from markupsafe import Markup

from bot.chat.scene import Refusal
from bot.chat.table import Table
from bot.games.chain import admission, boards, turns, vocabulary, wording
from bot.games.chain.admission import Accepted, Doubted, NeedsVote
from bot.games.chain.state import HINT_PRICE, Chain, Question
from bot.locales.speaker import joined
from engines.chain import opponents
from engines.chain.demands import SHORTEST, Breach
from engines.chain.index import chain_index
from engines.chain.judge import Verdict, look_up
from engines.chain.rules import Mode
from wordlists.language import capitals
from wordlists.languages import LANGUAGES

VOTE_SECONDS = 45
RACE_SECONDS = 20
"""For this long after a move, a word for the link before it is late and not wrong."""
CALL_SECONDS = 60
"""A team game has no clock, so it waits only this long for the player whom `chaos` picked."""
_LEAST_SECONDS = 5


def fits(table: Table, chain: Chain, text: str) -> bool:
    language = LANGUAGES[chain.code]
    word = language.normalise(text)
    on_turn = chain.circle.up == table.user.id if chain.circle else chain.lobby is None
    if not on_turn or not language.spells(word) or len(word) < SHORTEST:
        return False
    if not chain.demands.start:
        return vocabulary.standing(table, chain.code, word) is not None
    links = chain.demands.breach(language, word) is not Breach.WRONG_START
    return links or _is_late(table, chain, word)


async def play(table: Table, chain: Chain, text: str, *, insisted: bool = False) -> Chain:
    word = LANGUAGES[chain.code].normalise(text)
    _require_turn(table, chain)
    if reason := _fault(table, chain, word):
        raise Refusal(reason)
    # Typing a doubted word again is as good as the button.
    insisted |= bool(chain.doubt and chain.doubt.word == word)
    match admission.admit(table, chain.code, chain.policy, word, insisted=insisted):
        case Accepted(grounds):
            return await turns.accept(table, chain, table.user.id, word, grounds, [])
        case Doubted(meant):
            return _doubt(table, chain, word, meant)
        case NeedsVote():
            return _call_vote(table, chain, word)


def _require_turn(table: Table, chain: Chain) -> None:
    _, player = table._, table.user.id
    if chain.lobby is not None:
        raise Refusal(_("The game hasn’t begun yet. /join it!"))
    if chain.rules.mode is Mode.TEAM and player == chain.last_player:
        raise Refusal(_("Nobody plays twice running. Let someone else go!"))
    up = chain.circle.up if chain.circle else player
    if chain.called and player in chain.players and table.now - chain.moved_at < CALL_SECONDS:
        up = chain.called
    if player != up:
        raise Refusal(_("Wait a moment: {name} is next.", name=table.name(up)))


def _fault(table: Table, chain: Chain, word: str) -> Markup | None:
    """The rule of this game that the word breaks."""
    _, language, verdict = table._, LANGUAGES[chain.code], look_up(chain.code, word)
    if verdict in (Verdict.NOT_LETTERS, Verdict.BLOCKED, Verdict.TOO_LONG):  # Not to be quoted.
        return wording.objection(_, language, word, verdict)
    used = _("{word} has been played already.", word=capitals(word))
    fault = used if word in chain.words else wording.breached(_, chain, word)
    if fault and _is_late(table, chain, word):
        return _("Good one, but {name} was a moment quicker!", name=table.name(chain.last_player))
    return fault


def _is_late(table: Table, chain: Chain, word: str) -> bool:
    """Whether the word would have done, had another player not just answered that link."""
    return (
        chain.raced is not None
        and not chain.circle
        and table.user.id != chain.last_player
        and table.now - chain.moved_at <= RACE_SECONDS
        and bool(chain.raced.start)
        and not chain.raced.breach(LANGUAGES[chain.code], word)
        and vocabulary.standing(table, chain.code, word) is not None
    )


def _doubt(table: Table, chain: Chain, word: str, meant: str) -> Chain:
    _, number = table._, chain.questions + 1
    correct = table.button(_("Yes, {word}", word=capitals(meant)), f"meant:{number}", lasting=True)
    insist = table.button(_("No, {word}", word=capitals(word)), f"insist:{number}", lasting=True)
    buttons = [insist] if _fault(table, chain, meant) else [correct, insist]
    table.say(admission.unknown(_, word, meant), [buttons])
    return replace(chain, questions=number, doubt=Question(number, table.user.id, word, meant))


async def settle_doubt(table: Table, chain: Chain, doubt: Question, *, insisted: bool) -> Chain:
    if table.user.id != doubt.player:
        raise Refusal(table._("That question is for {name}.", name=table.name(doubt.player)))
    return await play(table, chain, doubt.word if insisted else doubt.meant, insisted=insisted)


def _call_vote(table: Table, chain: Chain, word: str) -> Chain:
    if chain.vote or chain.voted:
        reason = table._("One vote at a time, please. Try a word that I know.")
        raise Refusal(joined(" ", [admission.unknown(table._, word, ""), reason]))
    number = chain.questions + 1
    vote = Question(number, table.user.id, word, seconds_left=table.seconds_left())
    chain = replace(chain, questions=number, vote=vote, doubt=None, voted=bool(chain.circle))
    table.start_clock(VOTE_SECONDS)
    boards.post(table, chain)
    return chain


async def cast_vote(table: Table, chain: Chain, vote: Question, *, agreed: bool) -> Chain:
    _, name, word = table._, table.user.name, capitals(vote.word)
    admission.require_other_voter(table, vote.player)
    if chain.circle and len(chain.players) > 1 and table.user.id not in chain.players:
        raise Refusal(_("Another player has to decide that."))
    if not agreed:
        reason = _("👎 {name} turned down {words}.", name=name, words=word)
        return drop_vote(table, chain, vote, reason)
    news = [_("👍 {name} vouches for {words}.", name=name, words=word)]
    return await turns.accept(table, chain, vote.player, vote.word, "vote", news)


def drop_vote(table: Table, chain: Chain, vote: Question, reason: Markup) -> Chain:
    """The turn goes on where it paused."""
    table.stop_clock()
    if chain.circle:
        table.start_clock(max(vote.seconds_left, _LEAST_SECONDS))
    chain = replace(chain, vote=None)
    boards.post(table, chain, [reason])
    return chain


def hint(table: Table, chain: Chain) -> Chain:
    _require_turn(table, chain)
    spent = {*chain.words, *chain.hinted}
    word = opponents.hint(chain_index(chain.code), chain.demands, spent, table.random)
    if not word:
        raise Refusal(table._("I can’t think of one myself. /stop ends the game."))
    shown = min(len(word) - 1, max(len(word) // 2 + 1, len("".join(chain.demands.start)) + 1))
    pattern = Markup("<code>{}</code>").format(capitals(word[:shown]).ljust(len(word), "·"))
    table.seat()
    table.say(
        table._.plural(
            "💡 How about {start}? That costs {n} point.",
            "💡 How about {start}? That costs {n} points.",
            HINT_PRICE,
            start=pattern,
        )
    )
    return replace(chain, hints=(*chain.hints, table.user.id), hinted=(*chain.hinted, word))
