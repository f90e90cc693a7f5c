"""The buttons of packs. They name a pack by its id, which is no secret."""

from dataclasses import dataclass

from bot.chat.buttons import ButtonData, CommandButton


class ListPacks(CommandButton, prefix="packs"):
    pass


@dataclass(frozen=True)
class OpenPack(ButtonData, prefix="pack"):
    pack: int


@dataclass(frozen=True)
class ShowEntries(ButtonData, prefix="packwords"):
    pack: int
    page: int = 0


@dataclass(frozen=True)
class ExportPack(ButtonData, prefix="packcsv"):
    pack: int


@dataclass(frozen=True)
class SharePack(ButtonData, prefix="packshare"):
    pack: int


@dataclass(frozen=True)
class GivePack(ButtonData, prefix="packgive"):
    pack: int
    chat: int


@dataclass(frozen=True)
class DeletePack(ButtonData, prefix="packdel"):
    pack: int
    confirmed: int = 0


@dataclass(frozen=True)
class UseFile(ButtonData, prefix="file"):
    message: int
    purpose: str
