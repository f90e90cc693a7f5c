"""`python -m benchmarks.chaos [--chats N] [--kills N] [--seed N]`."""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.chaos.storm import storm

parser = argparse.ArgumentParser(prog="python -m benchmarks.chaos")
parser.add_argument("--chats", type=int, default=200)
parser.add_argument("--kills", type=int, default=100)
parser.add_argument("--seed", type=int, default=1)
chosen = parser.parse_args()

with TemporaryDirectory() as folder:
    report = asyncio.run(storm(Path(folder), chosen.chats, chosen.kills, chosen.seed))
for name, figure in report.figures.items():
    print(f"{name}: {figure}")
print(*report.problems or ["Nothing was lost, and nothing counted twice."], sep="\n")
sys.exit(bool(report.problems))
