"""Lists what a release offers in Python, one name a line, with its arguments.

Run it once for a release, from the root of that release's checkout:
python -m tests.releases.names

A line is `module`, `module:name` or `module:Class.member`. What can be called is followed by its
arguments, where `=...` marks one with a default, and by `async` if it is awaited.
"""

import ast
import inspect
import re
import sys
import textwrap
from enum import Enum
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name

WHOLLY_OFFERED = ("engines", "wordlists")
PACKAGES = ("bot", *WHOLLY_OFFERED)
# The manual and the tests use these without importing them, as in `table.world.worker.run`.
REACHED = (
    "bot.chat.game:HasPuzzles",
    "bot.chat.world:World",
    "bot.messages:Attachment",
    "bot.playground.people:Person",
    "bot.store.database:Database",
    "bot.worker:Worker",
)


def is_ours(module):
    return module.partition(".")[0] in PACKAGES


def module_at(path):
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def defined(body):
    """The public names that these statements define, special methods among them."""
    for node in body:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                is_special = name.endswith("__") and name not in ("__init__", "__post_init__")
                if is_special or not name.startswith("_"):
                    yield name
            case ast.Assign() | ast.AnnAssign():
                for target in getattr(node, "targets", None) or [node.target]:
                    for part in getattr(target, "elts", [target]):
                        if isinstance(part, ast.Name) and not part.id.startswith("_"):
                            yield part.id


@cache
def members(cls):
    """Methods, properties, fields and instance attributes, with those of our base classes."""
    names = set()
    for base in cls.__mro__:
        if is_ours(base.__module__):
            (tree,) = ast.parse(textwrap.dedent(inspect.getsource(base))).body
            names.update(defined(tree.body))
            for node in ast.walk(tree):
                match node:
                    case ast.Attribute(ast.Name("self"), name, ast.Store()):
                        # `_` is the translator, which is public.
                        if name == "_" or not name.startswith("_"):
                            names.add(name)
    return names | ({"_"} if hasattr(cls, "_") else set())


def has_arguments(value):
    """Whether it is a function, or a class whose constructor is ours and not a library's."""
    if not inspect.isclass(value):
        return callable(value) and inspect.isroutine(inspect.unwrap(value))
    if issubclass(value, Enum) or getattr(value, "_is_protocol", False):
        return False
    bases = [base for base in value.__mro__ if is_ours(base.__module__)]
    return any({"__init__", "__new__"} & set(vars(base)) for base in bases)


def line(path, value):
    if not has_arguments(value):
        return path
    bare = [
        each.replace(annotation=each.empty, default=each.empty if is_required(each) else ...)
        for each in inspect.signature(value).parameters.values()
    ]
    arguments = str(inspect.Signature(bare)).replace("=Ellipsis", "=...")
    return path + arguments + (" async" if inspect.iscoroutinefunction(value) else "")


def is_required(parameter):
    return parameter.default is parameter.empty


def lines(path):
    value = resolve_name(path)
    yield line(path, value)
    if inspect.isclass(value):
        for name in members(value):
            yield line(f"{path}.{name}", getattr(value, name, None))


def libraries():
    for package in WHOLLY_OFFERED:
        for file in Path(package).rglob("*.py"):
            module = module_at(file)
            try:
                import_module(module)
            except ModuleNotFoundError as error:
                if not module.startswith("wordlists.build") or is_ours(error.name):
                    raise
                print(f"Left out {module}, which needs {error.name}.", file=sys.stderr)
                continue
            yield module
            tree = ast.parse(file.read_text("utf-8"))
            yield from (f"{module}:{name}" for name in defined(tree.body))


def painters():
    for file in Path("bot/pictures").rglob("*.py"):
        if "draw" in defined(ast.parse(file.read_text("utf-8")).body):
            yield f"{module_at(file)}:draw"


def examples():
    """The code of the manual, the tests and the benchmarks."""
    for folder in ("docs", "tests", "benchmarks"):
        for file in Path(folder).rglob("*.py"):
            if file.name not in ("names.py", "test_names.py"):
                yield file.read_text("utf-8")
    for page in (*Path().glob("*.md"), *Path("docs").rglob("*.md")):
        yield from re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def used_of_bot(code):
    """What the code imports or patches, and what it takes from a module that it imports whole."""
    nodes, modules = list(ast.walk(ast.parse(code))), {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and f"{node.module}.".startswith("bot."):
            for alias in node.names:
                if Path(*node.module.split("."), f"{alias.name}.py").exists():
                    modules[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                else:
                    yield f"{node.module}:{alias.name}"
    yield from modules.values()
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), name) if owner in modules:
                # A local variable may have the name of a module.
                if not name.startswith("_") and hasattr(import_module(modules[owner]), name):
                    yield f"{modules[owner]}:{name}"
            case ast.Call(ast.Attribute(attr="setattr"), [ast.Name(owner), ast.Constant(name), *_]):
                if owner in modules:
                    yield f"{modules[owner]}:{name}"
            case ast.Call(ast.Attribute(attr="setattr"), [ast.Constant(str(path)), *_]):
                if path.startswith("bot."):
                    yield ":".join(path.rsplit(".", 1))


def offered():
    paths = {*libraries(), *painters(), *REACHED}
    paths.update(path for code in examples() for path in used_of_bot(code))
    return sorted({text for path in paths for text in lines(path)})


if __name__ == "__main__":
    listing = Path("tests/releases", f"{version('wordnight')}.names.txt")
    if listing.exists():
        sys.exit(f"{listing.name} exists, and a released list is never written again.")
    listing.write_text("\n".join(offered()) + "\n", "utf-8")
