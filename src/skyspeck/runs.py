"""The folders of runs and sweeps, as far as they can be read without PyTorch."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from skyspeck.errors import UserError, require
from skyspeck.files import write_json

CONFIG, RESULTS, ERROR_LOG, SWEEP = "config.yaml", "results.json", "error.log", "sweep.json"
FORMAT = 1
"""Of `results.json` and `sweep.json`."""
INCIDENTAL = (
    *("seed", "output", "allow", "job.", "logger.", "data.root", "data.workers", "data.cache_gb"),
    *("trainer.log_every_n_steps", "callbacks.checkpoint_minutes"),
)
"""Runs that differ only in these, on the same data, are repeats of one configuration."""


def read_versioned(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_text("utf-8"))
        newer = content["format"] > FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path} is damaged, or is not skyspeck's. Move it away.") from error
    require(not newer, f"{path} has format {content['format']}. Upgrade skyspeck to read it.")
    return content


def flattened(config: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in config.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


@dataclass(frozen=True)
class Sweep:
    """Written whole before the first job starts, so that resuming needs nothing else."""

    jobs: dict[str, dict[str, Any]]  # a job's subfolder, and its configuration
    launcher: str
    launcher_options: dict[str, Any]

    def write(self, folder: Path) -> None:
        write_json(folder / SWEEP, {"format": FORMAT, **asdict(self)})

    @classmethod
    def read(cls, folder: Path) -> "Sweep":
        content = read_versioned(folder / SWEEP)
        return cls(content["jobs"], content["launcher"], content["launcher_options"])


@dataclass(frozen=True)
class Run:
    folder: Path
    config: dict[str, Any]

    @classmethod
    def read(cls, folder: Path) -> "Run":
        file = folder / CONFIG
        require(file.is_file(), f"{folder} is not a run: it has no {CONFIG}.")
        try:
            config = yaml.safe_load(file.read_text("utf-8"))
            config["job"]["label"]
        except (yaml.YAMLError, ValueError, KeyError, TypeError) as error:
            raise UserError(f"{file} is damaged, or is not skyspeck's. Move it away.") from error
        return cls(folder, config)

    @property
    def finished(self) -> bool:
        return (self.folder / RESULTS).exists()

    @cached_property
    def results(self) -> dict[str, Any]:
        return read_versioned(self.folder / RESULTS)

    @property
    def failure(self) -> str | None:
        log = self.folder / ERROR_LOG
        if self.finished or not log.exists():
            return None
        return log.read_text("utf-8").partition("\n")[0]

    @property
    def options(self) -> dict[str, str]:
        """What its study and command line chose, as they were typed, less the incidental."""
        job = self.config["job"]
        typed = (override.partition("=") for override in job["overrides"])
        return {
            **({"variant": job["variant"]} if job["variant"] else {}),
            "model": job["choices"]["model"],
            **{key.lstrip("+"): value for key, _, value in typed if not key.startswith(INCIDENTAL)},
        }

    @property
    def settings(self) -> dict[str, Any]:
        """Every value that can change its result, less the seed and the data."""
        return {k: v for k, v in flattened(self.config) if not k.startswith(INCIDENTAL)}


def find_runs(folders: Iterable[Path]) -> list[Run]:
    """The runs in or under these folders, with the jobs of a sweep that have yet to start."""
    runs: dict[Path, Run] = {}
    for folder in folders:
        found = list(_runs_under(folder)) if folder.is_dir() else []
        require(bool(found), f"{folder} holds no runs. Give the folder of a run or a sweep.")
        runs |= {run.folder.resolve(): run for run in found}
    return list(runs.values())


def _runs_under(folder: Path, depth: int = 3) -> Iterator[Run]:
    if (folder / SWEEP).exists():
        for name, config in Sweep.read(folder).jobs.items():
            started = (folder / name / CONFIG).exists()
            yield Run.read(folder / name) if started else Run(folder / name, config)
    elif (folder / CONFIG).exists():
        yield Run.read(folder)
    elif depth:
        for child in sorted(filter(Path.is_dir, folder.iterdir())):
            yield from _runs_under(child, depth - 1)
