"""The table that ends a run or a sweep."""

import csv
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skyspeck.files import atomic

UNEQUAL_PIXELS = 1.1
"""Runs whose pixels seen differ by more than this factor were not trained alike."""


@dataclass(frozen=True)
class Comparison:
    header: list[str]
    rows: list[list[str]]
    footnotes: list[str]
    label_columns: int

    def write_csv(self, path: Path) -> None:
        with atomic(path) as draft, draft.open("w", newline="", encoding="utf-8") as file:
            rows = [self.header, *self.rows]
            csv.writer(file).writerows([_inert(cell) for cell in row] for row in rows)


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if len(cell) > 1 and cell.startswith(("=", "+", "-", "@")) else cell


def shown(value: float | None, digits: int = 1) -> str:
    return "-" if value is None else f"{value:.{digits}f}"


def compare(folders: Sequence[Path]) -> Comparison:
    """One row for each finished run, with a star on whatever makes the rows unlike."""
    runs = [json.loads((folder / "results.json").read_text("utf-8")) for folder in folders]
    options = [
        {"model": run["model"], **dict(map(_key_and_value, run["overrides"]))} for run in runs
    ]
    keys = dict.fromkeys(key for each in options for key in each)
    varying = [key for key in keys if key == "model" or _differ([x.get(key) for x in options])]
    scores = list(dict.fromkeys(key for run in runs for key in run if key.startswith("AP")))
    pixels = [run["pixels_seen"] for run in runs]
    unlike = {
        "ImageNet": _differ([run["pretrained"] for run in runs]),
        "input": _differ([run["input_size"] for run in runs]),
        "Mpx seen": max(pixels) > UNEQUAL_PIXELS * min(pixels),
    }
    header = [
        *varying,
        *(key.replace("_", " ") for key in scores),
        *("M params", "GFLOPs", "GFLOPs/ frame"),
        *(name + "*" * differs for name, differs in unlike.items()),
    ]
    rows = [
        [
            *(str(own.get(key, "")) for key in varying),
            *(shown(run.get(key)) for key in scores),
            shown(run["params"] / 1e6, 2),
            shown(run["gflops"]),
            shown(run["gflops_frame"]),
            "yes" if run["pretrained"] else "no",
            str(run["input_size"]),
            shown(run["pixels_seen"] / 1e6, 0),
        ]
        for run, own in zip(runs, options, strict=True)
    ]
    return Comparison(header, rows, _footnotes(runs, any(unlike.values())), len(varying))


def _footnotes(runs: Sequence[dict[str, Any]], unlike: bool) -> list[str]:
    protocols = " and ".join(dict.fromkeys(run["protocol"] for run in runs))
    notes = [
        f"AP in percent, protocol {protocols}, on whole validation frames. GFLOPs at 640 x 640."
    ]
    if unlike:
        notes.append("* differs between the runs, so a gap in AP is not the architecture's alone.")
    if _differ([(run["data"]["val"], run["protocol"], run["max_detections"]) for run in runs]):
        notes.append(
            "These runs were scored on different data or rules: their AP does not compare."
        )
    return notes


def _key_and_value(override: str) -> tuple[str, str]:
    key, _, value = override.partition("=")
    return key.lstrip("+"), value


def _differ(values: Sequence[Any]) -> bool:
    return len(set(values)) > 1
