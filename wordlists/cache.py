"""Tables that are slow to work out, made once and then mapped from a private folder on disk.

A mapped table opens at once, takes memory only for the pages that are read, and shares those
with the worker. A file is named after a digest of all that went into it, so it is never stale,
and it gets that name only when it is whole. Where nothing can be written, tables stay in memory.
"""

import hashlib
import json
import mmap
import os
import stat
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar
from weakref import WeakSet

Bytes = bytes | mmap.mmap
_Value = TypeVar("_Value")

VERSIONS_KEPT = 3
"""Of each table, so that a few installations can share the folder."""
# Linux keeps one large write in blocks of megabytes, and maps a whole block to read one byte.
_PIECE = 1 << 14
_CODE = sorted(Path(__file__).parent.glob("*.py"))
_maps: WeakSet[mmap.mmap] = WeakSet()
_may_make = ContextVar("may_make", default=True)


class NotCachedError(Exception):
    """A table is not on disk yet, and `only_from_disk` forbids making it."""


class Part(NamedTuple):
    """A stretch of a larger table."""

    whole: Bytes
    start: int
    end: int

    def view(self) -> memoryview:
        return memoryview(self.whole)[self.start : self.end]


def cached(name: str, sources: Iterable[Path], make: Callable[[], bytes]) -> Bytes:
    """What `make` returns. `sources` are the files it depends on, beside this package's code."""
    key = hashlib.sha256(f"{name} {sys.version} {sys.byteorder}".encode())
    for path in (*_CODE, *sources):
        status = path.stat()
        key.update(_digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    seal = key.digest()
    for folder in _folders():
        path = folder / f"{name}.{seal.hex()[:32]}"
        with suppress(OSError, ValueError):
            return _mapped(path, seal)
    if not _may_make.get() and any(os.access(folder, os.W_OK) for folder in _folders()):
        raise NotCachedError(name)
    made = make()
    for folder in _folders():
        path = folder / f"{name}.{seal.hex()[:32]}"
        with suppress(OSError, ValueError):
            _write(path, made, seal)
            return _mapped(path, seal)
    return made


def cached_parts(
    name: str, sources: Iterable[Path], make: Callable[[], Mapping[str, bytes]]
) -> dict[str, Part]:
    """Like `cached`, for several tables in one file. Its first line has their sizes."""

    def joined() -> bytes:
        parts = make()
        sizes = json.dumps({key: len(part) for key, part in parts.items()})
        return b"".join((sizes.encode(), b"\n", *parts.values()))

    whole, parts = cached(name, sources, joined), {}
    start = whole.find(b"\n") + 1
    for key, size in json.loads(whole[:start]).items():
        parts[key] = Part(whole, start, start + size)
        start += size
    return parts


def cached_json(name: str, sources: Iterable[Path], make: Callable[[], _Value]) -> _Value:
    """Like `cached`, for a small value of lists, dictionaries, strings and numbers."""
    value: _Value = json.loads(cached(name, sources, lambda: json.dumps(make()).encode())[:])
    return value


@contextmanager
def only_from_disk() -> Iterator[None]:
    """Lets the caller have missing tables made by another process, if that could store them."""
    token = _may_make.set(False)
    try:
        yield
    finally:
        _may_make.reset(token)


def release_pages() -> None:
    """Hands back the pages that have been read so far. Each returns when it is next read."""
    if hasattr(mmap, "MADV_DONTNEED"):
        for table in list(_maps):
            table.madvise(mmap.MADV_DONTNEED)


@lru_cache(maxsize=512)
def _digest(path: Path, *_version: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _folders() -> Iterator[Path]:
    """The user's cache folder, and then a temporary one, if nobody else can write in them."""
    user = os.getuid() if hasattr(os, "getuid") else None
    places: list[Callable[[], Path]] = [
        lambda: Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "wordnight"),
        lambda: Path(tempfile.gettempdir(), f"wordnight-cache-{user}"),
    ]
    for place in places:
        try:
            folder = place()
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            status = folder.lstat()
        except (OSError, RuntimeError):  # The latter is for a user with no home.
            continue
        private = user is None or (status.st_uid == user and not status.st_mode & 0o022)
        if private and stat.S_ISDIR(status.st_mode):
            yield folder


def _mapped(path: Path, seal: bytes) -> Bytes:
    """A file ends with its seal, which shows that nothing has cut it short."""
    with path.open("rb") as file:
        size = file.seek(-len(seal), os.SEEK_END)
        if file.read() != seal:
            raise ValueError(f"{path} is not whole.")
        if not size:
            return b""
        _maps.add(table := mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ))
        return table


def _write(path: Path, table: bytes, seal: bytes) -> None:
    """Also removes older versions, and drafts that a crash has left."""
    with suppress(OSError):
        versions = sorted(path.parent.glob(f"{path.stem}.*"), key=os.path.getmtime, reverse=True)
        for old in versions[VERSIONS_KEPT - 1 :]:
            old.unlink()
    handle, draft = tempfile.mkstemp(prefix=f"{path.stem}.", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.writelines(table[at : at + _PIECE] for at in range(0, len(table), _PIECE))
            file.write(seal)
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
