"""Code written against any release finds its names, and can call them as it did."""

import inspect
import re
from inspect import Parameter
from pathlib import Path
from pkgutil import resolve_name

import pytest

from tests.releases.names import is_required, members

LISTS = sorted(Path(__file__).parent.glob("*.names.txt"))
LINE = re.compile(r"(?P<path>[\w.:]+)(?:\((?P<arguments>.*)\))?(?P<awaited> async)?")
BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
BY_NAME = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
GATHERING = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def signature(arguments):
    return inspect.signature(eval(f"lambda {arguments}: None"))


def broken_calls(released, current):
    """Why a call that bound to the released signature would now fail, or mean something else."""
    before, now = list(released.parameters.values()), list(current.parameters.values())
    kept = set()
    for position, old in enumerate(before):
        if old.kind in GATHERING:
            fits = [new for new in now if new.kind == old.kind]
            if old.kind == Parameter.VAR_POSITIONAL:
                fits = [new for new in fits if now.index(new) == position]
        else:
            fits = now
            if old.kind in BY_POSITION:
                fits = [new for new in now[position : position + 1] if new.kind in BY_POSITION]
            if old.kind in BY_NAME:
                fits = [new for new in fits if new.name == old.name and new.kind in BY_NAME]
        if not fits:
            yield f"`{old.name}` is gone, renamed or moved"
        elif is_required(fits[0]) and not is_required(old):
            yield f"`{old.name}` lost its default"
        kept.update(new.name for new in fits)
    for new in now:
        if is_required(new) and new.kind not in GATHERING and new.name not in kept:
            yield f"`{new.name}` needs a default"


def faults(line):
    path, arguments, awaited = LINE.fullmatch(line).groups()
    try:
        if "." in path.partition(":")[2] and arguments is None:
            # A field or an instance's attribute need not exist on the class.
            owner, _, name = path.rpartition(".")
            cls = resolve_name(owner)
            return [] if hasattr(cls, name) or name in members(cls) else ["it is gone"]
        value = resolve_name(path)
    except (ImportError, AttributeError) as error:
        return [str(error)]
    if arguments is None:
        return []
    if not callable(value):
        return ["it cannot be called"]
    if inspect.iscoroutinefunction(value) != bool(awaited):
        return ["it is no longer async" if awaited else "it became async"]
    return list(broken_calls(signature(arguments), inspect.signature(value)))


def test_the_first_release_is_listed():
    assert LISTS[0].name == "1.0.0.names.txt"


@pytest.mark.parametrize("listing", LISTS, ids=lambda path: path.name)
def test_every_released_name_is_there_and_takes_its_arguments(listing):
    lines = listing.read_text("utf-8").splitlines()
    broken = [f"{line}: {fault}" for line in lines for fault in faults(line)]
    assert lines
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize(
    ("released", "current", "still_binds"),
    [
        ("a, b=...", "a, b=..., c=..., *, d=...", True),
        ("a, *, b", "a=..., c=..., b=...", True),
        ("a, /, **values", "text, /, **named", True),
        ("a, *rest", "a, *others, b=...", True),
        ("a, b", "b, a", False),
        ("a, b", "a, c", False),
        ("a, b", "a, *, b", False),
        ("a, b", "a, b, /", False),
        ("a, b=...", "a", False),
        ("a, b=...", "a, b", False),
        ("a, b=...", "a, c=..., b=...", False),
        ("a", "a, *, b", False),
        ("a, *rest", "a, b=..., *rest", False),
        ("a, **values", "a", False),
    ],
)
def test_only_additions_with_defaults_are_allowed(released, current, still_binds):
    assert any(broken_calls(signature(released), signature(current))) != still_binds


@pytest.mark.parametrize(
    "line", ["engines.gone", "engines.wordle:gone", "wordlists.language:Language.gone"]
)
def test_a_missing_name_is_noticed(line):
    assert faults(line)
