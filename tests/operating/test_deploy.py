"""The files in deploy/ agree with the program."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib

from benchmarks.process import ROOT
from bot.app import GRACE_SECONDS
from bot.core.health import PATIENCE
from bot.playground.api.faults import Fault
from bot.settings import NAMES, Settings

DEPLOY = {path.name: path.read_text("utf-8") for path in (ROOT / "deploy").iterdir()}


def test_the_image_is_given_all_that_the_wheel_needs_and_nothing_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    needed = {
        *project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"],
        *project["project"]["license-files"],
        *(project["project"]["readme"], "pyproject.toml", "constraints.txt"),
    }
    copied = re.findall(r"^COPY (?!--)(.*) \S+$", DEPLOY["Dockerfile"], re.MULTILINE)
    assert set(" ".join(copied).split()) == needed
    assert set(re.findall(r"^!(.*)", DEPLOY["Dockerfile.dockerignore"], re.MULTILINE)) == needed


def test_names_ports_and_patience_are_the_bots():
    everything = "\n".join(DEPLOY.values())
    assert set(re.findall(r"WORDNIGHT_\w+", everything)) <= set(NAMES)
    settings = Settings(webhook_url="https://bot.example.org")
    ports = {str(settings.address.port), str(settings.app_address.port)}
    assert set(re.findall(r"(?:[0-9]:|EXPOSE )([0-9]{4})\b", everything)) == ports
    stops = re.findall(r"(?:TimeoutStopSec=|stop_grace_period: )([0-9]+)", everything)
    assert [int(seconds) > 2 * GRACE_SECONDS for seconds in stops] == [True, True]


async def test_the_images_health_check_follows_the_bot(telegram, address, tmp_path):
    _python, *arguments = json.loads(re.search(r"HEALTHCHECK[^[]*(.*)", DEPLOY["Dockerfile"])[1])

    async def check():
        environment = {**os.environ, "WORDNIGHT_LISTEN": address, "PYTHONPATH": str(ROOT)}
        process = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, cwd=tmp_path, env=environment
        )
        return await process.wait()

    await telegram.stop()
    assert await check() == 1
    await telegram.start(listen=address)
    assert await check() == 0
    telegram.server.faults.at_random({Fault.SERVER_ERROR: 1}, 0, ["sendMessage"])
    telegram.private_chat("Ann").types("/help")
    await telegram.wait(PATIENCE + 1)
    assert await check() == 1


def test_a_dollar_reaches_the_bot_and_a_killed_worker_does_not_stop_it():
    assert re.search(r"path: \.\./\.env\n +format: raw", DEPLOY["compose.yaml"])
    assert "\nOOMPolicy=continue\n" in DEPLOY["wordnight.service"]


def test_git_ignores_the_token_and_every_file_of_the_database(tmp_path):
    private = [
        *(f"wordnight.db{end}" for end in ("", "-wal", "-shm", "-journal", ".lock", ".v5.backup")),
        *(".env", "backups/erased.txt"),
    ]
    shutil.copy(ROOT / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    asked = ["git", "check-ignore", *private, ".env.example", "tests/releases/1.1.0.db"]
    assert subprocess.check_output(asked, cwd=tmp_path, text=True).split() == private
