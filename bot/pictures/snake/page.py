"""One self-contained web page on which a puzzle is solved or checked."""

import json
from dataclasses import asdict
from pathlib import Path
from string import Template

from markupsafe import escape

from bot.locales.speaker import Speaker
from bot.pictures.snake.figure import COLOURS
from bot.pictures.snake.wording import default_title, listed_words, rule_sentences
from engines.snake.grid import MAX_SIDE, Puzzle, Rules
from engines.snake.spelling import letter_table

_HERE = Path(__file__).parent
_SCRIPTS = ("page_rules.js", "page_tracing.js", "page.js")


def page(puzzle: Puzzle, _: Speaker, *, key: bool, title: str | None = None) -> bytes:
    data = {
        "rows": puzzle.rows,
        "rules": asdict(puzzle.rules),
        "words": listed_words(puzzle),
        "key": dict(puzzle.paths) if key else None,
        "colours": COLOURS,
        "umlauts": letter_table("written_out"),
        "maxSide": MAX_SIDE,
        "text": _messages(_),
    }
    text = {
        "language": _.language,
        "title": title or default_title(_, puzzle.rules),
        "rules": " ".join(rule_sentences(_, puzzle.rules)),
        "prompt": _.plain("Type a word"),
        "idle": _.plain("Drag along a word, or tap its letters."),
        "how": " ".join(_advice(_, puzzle.rules)),
        "keys": _.plain("Keys: arrows move, Space takes a letter, Backspace undoes, Esc clears."),
        "clear": _.plain("Clear"),
        "restart": _.plain("Start over"),
        "reveal": _.plain("Show the answers"),
        "another": _.plain("Check another grid"),
        "paste": _.plain("Paste a grid, one row a line"),
        "wrap": _.plain("Over the edges"),
        "diagonal": _.plain("Diagonals"),
        "must_turn": _.plain("Turn at every letter"),
        "straight": _.plain("Straight lines"),
        "hop": _.plain("Cells to the next letter"),
        "use": _.plain("Use this grid"),
    }
    html = Template(_read("page.html")).substitute(
        {name: escape(value) for name, value in text.items()},
        style=_read("page.css"),
        script="\n".join(map(_read, _SCRIPTS)).replace("\nexport ", "\n"),
        data=json.dumps(data, ensure_ascii=False).replace("<", "\\u003c"),
    )
    return html.encode()


def _advice(_: Speaker, rules: Rules) -> list[str]:
    advice = [_.plain("Tap the last letter again to take it back.")]
    if rules.wrap:
        advice.append(_.plain("At an edge, let go and carry on from the other side."))
    return advice


def _messages(_: Speaker) -> dict[str, str]:
    """The page's script fills in each {name}."""
    return {
        "found": _.plain("Found {word}!", word="{word}"),
        "traced": _.plain("{word} is in the grid.", word="{word}"),
        "untraced": _.plain("{word} is there. Trace it to tick it off.", word="{word}"),
        "unlisted": _.plain("{word} is not on the list.", word="{word}"),
        "restart": _.plain("Forget the words you have found?"),
        "lost": _.plain("{word} is not in the grid.", word="{word}"),
        "tangled": _.plain("There are too many paths to try."),
        "done": _.plain("You found them all!"),
        "ragged": _.plain(
            "Give every row the same number of letters, {most} at most.", most=MAX_SIDE
        ),
    }


def _read(name: str) -> str:
    return (_HERE / name).read_text("utf-8")
