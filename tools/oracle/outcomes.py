"""Holds the product's outcomes for one script against real Node's, in both directions."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import product
from realnode import Outcome

SHIM_LAG, PLAIN_LAG, REPLAYS = 8, 60, 3


def fault(script: Path, major: int | str, real: dict[Outcome, int | None], exact_lag: int | None) -> str | None:
    """`real` has the least lag of each of Node's outcomes. Up to `exact_lag`, Node has no others."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(script, folder)

        def explore(max_lag: int) -> tuple[int, dict[Outcome, Any]]:
            found = product.report("explore", script.name, "--node", major, "--max-lag", max_lag, cwd=folder)
            return found["searched_lag_ms"], {(o["stdout"], o["exit"]): o for o in found["outcomes"]}

        searched, listed = explore(SHIM_LAG)
        for outcome, lag in real.items():
            if outcome not in listed and (lag is not None or outcome not in explore(PLAIN_LAG)[1]):
                return f"not listed: {outcome}"
            if lag is not None and listed[outcome]["lag_ms"] > lag:
                return f"listed at lag {listed[outcome]['lag_ms']}, Node needed {lag}: {outcome}"
        for outcome, entry in listed.items():
            if exact_lag is not None and entry["lag_ms"] <= exact_lag and real.get(outcome) != entry["lag_ms"]:
                return f"Node cannot do this with lag {entry['lag_ms']}: {outcome}"
        for outcome, entry in list(listed.items())[-REPLAYS:]:
            again = product.call("run", script.name, "--node", major, "--replay", entry["replay"], cwd=folder)
            if (again.stdout, again.returncode) != outcome:
                return f"replay {entry['replay']} does not give {outcome}"
        return None if exact_lag is None or searched >= exact_lag else f"searched only to lag {searched}"
