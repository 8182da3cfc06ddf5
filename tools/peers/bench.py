"""Times loopsim and its peers in one run: bench.py LOOPSIM NODE [ROWS...]"""

import json
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from cost import median_of, once

PEERS = Path(__file__).resolve().parent
ROOT = PEERS.parents[1]
LOOPSIM, NODE = (str(Path(word).resolve()) for word in sys.argv[1:3])
SECONDS_PER_SWEEP, ROUNDS = 2, 3


def row(work: str, ours: str, peer: str, ratio: float, target: float) -> None:
    verdict = "" if not target else f"{target:g}×" + ("" if ratio >= target else ", missed")
    print(f"| {work} | {ours} | {peer} | {ratio:,.{1 if ratio < 100 else 0}f}× | {verdict} |", flush=True)


def seeds_for(program: Path) -> int:
    report = json.loads(once(LOOPSIM, "sweep", program, "--time", "400ms", "--jobs", 1, "--json").stdout())
    return max(int(report["runs"] * SECONDS_PER_SWEEP / 0.4), 1000)


def sweeper(program: Path) -> Callable[[], float]:
    """What measures its seeds per CPU second."""
    command = (LOOPSIM, "sweep", program, "--seeds", seeds_for(program), "--jobs", 1, "--json")

    def measure() -> float:
        cost = once(*command)
        return float(json.loads(cost.stdout())["runs"]) / cost.cpu

    return measure


def in_turns(*measures: Callable[[], float]) -> list[float]:
    """The median of each. They take turns, so that a slow minute of the machine falls on all alike."""
    rounds = [[measure() for measure in measures] for _ in range(ROUNDS)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def sweep() -> None:
    fastest = {}

    def peer() -> float:
        peers = json.loads(once(NODE, PEERS / "schedules.js", "--json").stdout())
        rate, fastest["name"] = max((figures["per CPU s"], name) for name, figures in peers.items())
        return float(rate)

    best, script, scenario = in_turns(peer, sweeper(PEERS / "mixed.js"), sweeper(PEERS / "mixed.loop"))
    for file, rate, target in (("mixed.js", script, 2), ("mixed.loop", scenario, 20)):
        row(f"`sweep {file}`", f"{rate:,.0f}/s", f"{fastest['name']}: {best:,.0f}/s", rate / best, target)


def race(program: Path) -> float:
    rate, rerun = in_turns(sweeper(program), lambda: 1 / median_of(3, NODE, program).cpu)
    row(f"`sweep {program.name}`", f"{rate:,.0f}/s", f"rerunning Node: {rerun:.1f}/s", rate / rerun, 100)
    return rate / rerun


def races() -> None:
    ratios = [race(program) for program in sorted((ROOT / "tests/races").glob("*.*js"))]
    row("The median of those", "", "", statistics.median(ratios), 1000)


def start() -> None:
    empty = median_of(15, NODE, "-e", "0").cpu
    for file, target in (("mixed.js", 2), ("mixed.loop", 10)):
        cost = median_of(15, LOOPSIM, "explore", PEERS / file)
        if not cost.stdout().startswith("33 orders"):
            sys.exit(f"{file} gave {cost.stdout()[:40]}")
        peer = f"`node -e 0`: {empty * 1000:.0f} ms"
        row(f"All 33 orders of `{file}`", f"{cost.cpu * 1000:.1f} ms", peer, empty / cost.cpu, target)
    ours, node = median_of(15, LOOPSIM, "run", PEERS / "mixed.js").cpu, median_of(15, NODE, PEERS / "mixed.js").cpu
    row("`run mixed.js`", f"{ours * 1000:.1f} ms", f"Node: {node * 1000:.0f} ms", node / ours, 10)


def timers() -> None:
    node = median_of(3, NODE, PEERS / "million.js")
    with tempfile.NamedTemporaryFile("w", suffix=".loop") as scenario:
        lines = "".join(f"timeout {1 + i * 7919 % 1000}ms {{ }}\n" for i in range(1000))
        print(f"repeat 1000 {{\n{lines}}}", file=scenario, flush=True)
        for kind, file, speed, memory in (("script", PEERS / "million.js", 2, 1), ("scenario", scenario.name, 10, 3)):
            cost, work = median_of(3, LOOPSIM, "run", file), f"1,000,000 timers in a {kind}"
            row(work, f"{cost.cpu * 1000:,.0f} ms", f"Node: {node.cpu * 1000:,.0f} ms", node.cpu / cost.cpu, speed)
            row("Their memory", f"{cost.mib:.0f} MiB", f"Node: {node.mib:.0f} MiB", node.mib / cost.mib, memory)


def jobs() -> None:
    command = (LOOPSIM, "sweep", PEERS / "mixed.js", "--seeds", seeds_for(PEERS / "mixed.js"), "--jobs")
    reports = set()

    def wall(count: int) -> float:
        cost = once(*command, count)
        reports.add(cost.stdout())
        return cost.wall

    one, two = in_turns(lambda: wall(1), lambda: wall(2))
    if len(reports) > 1:
        sys.exit("--jobs changed the report")
    row("`sweep --jobs 2`, wall time", f"{two:.2f} s", f"`--jobs 1`: {one:.2f} s", one / two, 1.8)


def main() -> None:
    print("| Work | loopsim | Peer | Gain | Target |\n|---|--:|---|--:|---|", flush=True)
    parts: list[Callable[[], None]] = [sweep, start, timers, jobs, races]
    for part in parts:
        if part.__name__ in (sys.argv[3:] or [part.__name__]):
            part()


if __name__ == "__main__":
    main()
