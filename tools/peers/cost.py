"""What a command costs."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from typing import IO


@dataclass
class Cost:
    cpu: float
    wall: float
    mib: float
    output: IO[str]

    def stdout(self) -> str:
        """Read only on request: a child's peak memory starts from this process's."""
        self.output.seek(0)
        return self.output.read()


def once(*command: object) -> Cost:
    """The whole process with its children, in a working folder of its own."""
    out = tempfile.TemporaryFile("w+")  # noqa: SIM115
    with tempfile.TemporaryDirectory() as folder:
        begun = time.perf_counter()
        child = subprocess.Popen([str(word) for word in command], cwd=folder, stdout=out, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - begun
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in (0, 1, 3):
            sys.exit(f"exit code {child.returncode} from {command}")
        return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, out)


def median_of(rounds: int, *command: object) -> Cost:
    return sorted((once(*command) for _ in range(rounds)), key=lambda cost: cost.cpu)[rounds // 2]
