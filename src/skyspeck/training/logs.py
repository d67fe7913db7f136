"""A job's curves, as a CSV file."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

from skyspeck.files import atomic


class Log(Protocol):
    def write(self, step: int, values: Mapping[str, float]) -> None: ...

    def close(self, results: Mapping[str, Any] | None) -> None:
        """`results` is None for a job that failed."""


class CsvLog:
    """Unlike Lightning's, it keeps the rows that a resumed job wrote up to its checkpoint."""

    def __init__(self, path: Path, resumed_at: int = 0) -> None:
        self.path, self.columns = path, ["step"]
        self._rewrite(up_to=resumed_at)

    def write(self, step: int, values: Mapping[str, float]) -> None:
        if new := [name for name in values if name not in self.columns]:
            self.columns += new
            self._rewrite(up_to=step)
        with self.path.open("a", newline="") as file:
            row = {name: f"{value:.6g}" for name, value in values.items()}
            csv.DictWriter(file, self.columns).writerow({"step": step, **row})

    def close(self, results: Mapping[str, Any] | None) -> None:
        """Every row is on disk already."""

    def _rewrite(self, up_to: int) -> None:
        reader = csv.DictReader(self.path.read_text().splitlines() if self.path.exists() else [])
        self.columns = list(dict.fromkeys([*(reader.fieldnames or []), *self.columns]))
        with atomic(self.path) as draft, draft.open("w", newline="") as file:
            writer = csv.DictWriter(file, self.columns)
            writer.writeheader()
            writer.writerows(row for row in reader if int(row["step"]) <= up_to)
