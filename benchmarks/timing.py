"""Clocks for calls and for whole processes, and the rows of the result."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

PCAPROOFS = str(Path(sys.executable).with_name("pcaproofs"))


def _round(value: float) -> str:
    return f"{float(f'{value:.3g}'):,g}"


@dataclass(frozen=True)
class Row:
    """`reach` is the least ratio of the peer's figure to ours that is aimed for."""

    work: str
    ours: float
    peer_name: str = ""
    peer: float | None = None
    reach: float | None = None
    unit: str = "s"

    def _figure(self, value: float | None) -> str:
        if value is None:
            return ""
        return f"{_round(value * 1000)} ms" if self.unit == "s" and value < 1 else f"{_round(value)} {self.unit}"

    def __str__(self) -> str:
        ratio = f"{_round(self.peer / self.ours)}×" if self.peer else ""
        missed = " (missed)" if self.reach and self.peer and self.peer / self.ours < self.reach else ""
        reach = f"{_round(self.reach)}×{missed}" if self.reach else ""
        cells = (self.work, self._figure(self.ours), self.peer_name, self._figure(self.peer), ratio, reach)
        return f"| {' | '.join(cells)} |"


HEADER = "| Work | pcaproofs | Peer | Peer's | Peer ÷ pcaproofs | Aim |\n|---|---|---|---|---|---|"


def timed(call: Callable[[], Any], repeats: int = 1) -> tuple[float, Any]:
    """The median wall time, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    return median(times), result


def process(*command: object, repeats: int = 1, statuses: tuple[int, ...] = (0,)) -> tuple[float, float, str]:
    """The median wall time of a command, its peak memory in MB, and its output."""

    def once() -> tuple[float, str]:
        # A child's peak memory starts from its parent's, so a small go-between starts the command and measures it.
        report, sender = os.pipe()
        done = subprocess.run(
            [sys.executable, "-S", "-c", _MEASURE, str(sender), *map(str, command)],
            capture_output=True,
            text=True,
            pass_fds=[sender],
        )
        os.close(sender)
        with os.fdopen(report) as figures:
            seconds, kilobytes = map(float, figures.read().split())
        if done.returncode not in statuses:
            raise RuntimeError(f"{command} failed: {done.stderr}")
        walls.append(seconds)
        return kilobytes / 1024, done.stdout

    walls: list[float] = []
    memory, output = timed(once, repeats)[1]
    return median(walls), memory, output


_MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
os.write(int(sys.argv[1]), f"{time.perf_counter() - start} {usage.ru_maxrss}".encode())
sys.exit(os.waitstatus_to_exitcode(status))
"""
