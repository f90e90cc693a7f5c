"""The buttons that type a code."""

from dataclasses import replace

from bot.chat.scene import Refusal
from bot.chat.table import Table
from bot.games.guessing.round import Round, Rules
from bot.games.mastermind.codes import key_label
from bot.locales.speaker import lines
from bot.messages import Keyboard, in_rows

ERASE, ENTER = "erase", "enter"


def keys(table: Table, rules: Rules) -> Keyboard:
    """A group's board moves on while someone is typing, so there the keys never go stale."""
    labels = {digit: key_label(rules, digit) for digit in rules.symbols}
    labels |= {ERASE: "⌫", ENTER: table._.plain("✅ Guess")}
    *digits, erase, enter = (
        table.button(label, f"key:{key}", lasting=not table.private)
        for key, label in labels.items()
    )
    return [
        *in_rows(digits, len(digits) if len(digits) <= 6 else (len(digits) + 1) // 2),
        [erase, enter],
    ]


def typed(table: Table, state: Round, key: str) -> Round:
    """The state with the presser's draft one key further."""
    rules, draft = state.rules, state.drafts.get(table.user.id, "")
    if key == ERASE:
        draft = draft[:-1]
    elif len(key) != 1 or key not in rules.symbols:
        raise Refusal(table._("That button is out of date."))
    elif len(draft) < rules.length and not (rules.unique and key in draft):
        draft += key
    return replace(state, drafts={**state.drafts, table.user.id: draft})


def entered(table: Table, state: Round) -> str:
    draft = state.drafts.get(table.user.id, "")
    if missing := state.rules.length - len(draft):
        more = table._.plural("Tap {n} more key first.", "Tap {n} more keys first.", missing)
        raise Refusal(lines(draft_text(table, state), more))
    return draft


def draft_text(table: Table, state: Round) -> str:
    rules, draft = state.rules, state.drafts.get(table.user.id, "")
    tapped = (key_label(rules, digit) for digit in draft)
    return " ".join(["✏️", *tapped, *"_" * (rules.length - len(draft))])
