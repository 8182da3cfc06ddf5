"""How each command's cost grows with its input, and how far `explore` gets: growth.py LOOPSIM C_EXAMPLE"""

import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from cost import median_of, once

ROOT = Path(__file__).resolve().parents[2]
LOOPSIM, EXAMPLE = (Path(word).resolve() for word in sys.argv[1:3])
scratch = tempfile.TemporaryDirectory()


def saved(name: str, text: str) -> Path:
    path = Path(scratch.name, name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def chain(callbacks: int) -> Path:
    return saved(
        "chain.js",
        f"let left = {callbacks};\n"
        "setTimeout(() => console.log('timeout'), 1);\n"
        "(function next() { if (left--) (left % 3 ? process.nextTick : setImmediate)(next); })();\n",
    )


def folder_of(lesson: str, count: int) -> Path:
    source = ROOT / "scenarios" / lesson
    copies = [saved(f"{count}-{source.suffix[1:]}/{i}{source.suffix}", source.read_text()) for i in range(count)]
    return copies[0].parent


def rounds(count: int) -> Path:
    return saved("rounds.loop", f'interval 2ms times {count} {{ immediate {{ tick {{ }} }} }}\nfs.stat {{ log "a" }}\n')


def readers(count: int) -> Path:
    read = "require('fs').readFile(__filename, () => console.log(i))"
    return saved(f"read-{count}.js", f"for (let i = 0; i < {count}; i++) {read};\n")


GROWING: list[tuple[str, int, Callable[[int], list[object]]]] = [
    ("`trace`, callbacks", 10_000, lambda n: [LOOPSIM, "trace", chain(n)]),
    ("`explain --seed 1`, callbacks", 10_000, lambda n: [LOOPSIM, "explain", chain(n), "--seed", 1]),
    ("`view`, callbacks", 10_000, lambda n: [LOOPSIM, "view", chain(n), "-o", "-"]),
    ("`check`, scenarios", 100, lambda n: [LOOPSIM, "check", folder_of("interview.loop", n)]),
    ("`check`, scripts", 100, lambda n: [LOOPSIM, "check", folder_of("interview.js", n)]),
    ("`ls_explore` from C, rounds of an interval", 100, lambda n: [EXAMPLE, rounds(n)]),
]


def growth() -> None:
    print("| Work | Size | Cost | At ten times the size |\n|---|--:|--:|--:|")
    for work, size, command in GROWING:
        costs = (median_of(3, *command(count)) for count in (size, size * 10))
        print(
            f"| {work} | {size:,} |",
            *(f"{cost.cpu * 1000:,.0f} ms, {cost.mib:.0f} MiB |" for cost in costs),
            flush=True,
        )


def reach() -> None:
    print("\n| `explore` | Orders | Searched in full | Cost |\n|---|--:|---|--:|")
    for work, program in (
        ("Chains of 100 timeouts and 100 immediates", ROOT / "scenarios/chained-timeouts-vs-immediates.loop"),
        ("The same as a script", ROOT / "tests/cases/core/classic-chains.js"),
        *((f"{count} `readFile`s at once", readers(count)) for count in (4, 6, 8)),
    ):
        cost = once(LOOPSIM, "explore", program, "--json", "--jobs", 1)
        report = json.loads(cost.stdout())
        lag = report["searched_lag_ms"]
        searched = "any lag" if report["any_lag"] else "no" if lag < 0 else f"to {lag} ms of lag"
        print(
            f"| {work} | {len(report['outcomes']):,} | {searched} | {cost.cpu:.2f} s, {cost.mib:.0f} MiB |", flush=True
        )


if __name__ == "__main__":
    growth()
    reach()
