"""Where a job's curves go: always a CSV file, and W&B on request."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

from skyspeck.console import say
from skyspeck.evaluation.scores import figures
from skyspeck.files import atomic
from skyspeck.training.settings import Job, Wandb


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


class WandbLog:
    """One W&B run for one job, in the group of its sweep."""

    def __init__(self, folder: Path, options: Wandb, job: Job, config: Mapping[str, Any]) -> None:
        import wandb  # takes a second, which runs without it need not pay

        settings = wandb.setup(wandb.Settings(silent=True)).settings
        offline = options.offline or (settings.mode == "online" and not _logged_in(settings))
        if offline:
            say(f"W&B logs offline. Log in, then run: wandb sync {folder}/wandb/offline-*")
        self.run = wandb.init(
            project=options.project,
            entity=options.entity,
            group=job.sweep,
            name=folder.name,
            dir=folder,
            config=dict(config),
            mode="offline" if offline else None,
            reinit="create_new",
            settings=wandb.Settings(console="off"),
        )
        if self.run.url:
            say(f"W&B: {self.run.url}")

    def write(self, step: int, values: Mapping[str, float]) -> None:
        self.run.log(dict(values), step=step)

    def close(self, results: Mapping[str, Any] | None) -> None:
        if results:
            costs = {key: results[key] for key in ("params", "gflops", "gflops_frame")}
            self.run.summary.update(figures(dict(results)) | costs)
        self.run.finish(exit_code=0 if results else 1)


def _logged_in(settings: Any) -> bool:
    """Asked here because `wandb.init` would wait at a prompt."""
    from requests.utils import get_netrc_auth

    return bool(
        settings.api_key or settings.identity_token_file or get_netrc_auth(settings.base_url)
    )
