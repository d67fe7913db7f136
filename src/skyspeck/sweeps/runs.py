"""The folders of runs and sweeps, as far as they can be read without PyTorch."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import yaml

from skyspeck.config.migrations import RESULTS_FORMAT, migrate_config, read_versioned
from skyspeck.config.options import checked
from skyspeck.config.paths import CODE, CONFIG, ERROR_LOG, RESULTS, SWEEP
from skyspeck.config.schema import Config, JobName
from skyspeck.runtime.errors import UserError, require
from skyspeck.runtime.files import write_json, write_text

INCIDENTAL = (
    *("seed", "output", "allow", "job.", "logger", "callbacks.checkpoint_minutes"),
    *("data.root", "data.val", "data.test", "data.hold_out"),
    *("data.workers", "data.start_method", "data.cache_gb", "data.cache_disk_gb"),
    *("trainer.log_every_n_steps", "trainer.profiler", "trainer.compile", "trainer.enable_"),
)
"""Runs that differ only in these, on the same data, are repeats of one configuration."""


@dataclass(frozen=True)
class Sweep:
    """Written whole before the first job starts, so that resuming needs nothing else."""

    jobs: dict[str, dict[str, Any]]  # a job's subfolder, and its configuration
    launcher: str
    launcher_options: dict[str, Any]

    def write(self, folder: Path) -> None:
        write_json(folder / SWEEP, {"format": RESULTS_FORMAT, **asdict(self)})

    @classmethod
    def read(cls, folder: Path) -> Self:
        content = read_versioned(folder / SWEEP)
        jobs = {name: migrate_config(x, folder / SWEEP) for name, x in content["jobs"].items()}
        return cls(jobs, content["launcher"], content["launcher_options"])

    def runs(self, folder: Path) -> list[Run]:
        """With the jobs that have yet to start."""
        return [
            Run.read(folder / name) if (folder / name / CONFIG).exists() else Run(folder / name, x)
            for name, x in self.jobs.items()
        ]


@dataclass(frozen=True)
class Run:
    folder: Path
    stored: dict[str, Any]  # checked only on use: a report also lists a job that it made fail

    @classmethod
    def read(cls, folder: Path) -> Self:
        file = folder / CONFIG
        require(file.is_file(), f"{folder} is not a run: it has no {CONFIG}.")
        try:
            config = migrate_config(yaml.safe_load(file.read_text("utf-8")), file)
            config["job"]["label"]
        except (yaml.YAMLError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise UserError(f"{file} is damaged, or is not skyspeck's. Move it away.") from error
        return cls(folder, config)

    def write(self) -> None:
        for file, text in self.job.code.items():
            write_text(self.folder / CODE / file, text)
        config = {"format": None} | self.stored
        write_text(
            self.folder / CONFIG, yaml.safe_dump(config, sort_keys=False, allow_unicode=True)
        )

    @cached_property
    def config(self) -> Config:
        return checked(Config, self.stored)

    @cached_property
    def job(self) -> JobName:
        return checked(JobName, self.stored["job"], "job.")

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
        typed = (override.lstrip("+").partition("=") for override in self.job.overrides)
        return {
            **({"variant": self.job.variant} if self.job.variant else {}),
            "model": str(self.job.choices["model"]),
            **{key: value.strip("'") for key, _, value in typed if not key.startswith(INCIDENTAL)},
        }

    @cached_property
    def settings(self) -> dict[str, Any]:
        """Every value that can change its result, less the seed and the data."""
        values = self.config.flat() | {"code": self.job.code_hash}
        return {k: v for k, v in values.items() if not k.startswith(INCIDENTAL)}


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
        yield from Sweep.read(folder).runs(folder)
    elif (folder / CONFIG).exists():
        yield Run.read(folder)
    elif depth:
        for child in sorted(filter(Path.is_dir, folder.iterdir())):
            yield from _runs_under(child, depth - 1)


def newest(name: str = SWEEP) -> Path:
    """The latest folder under `runs/`, here or one folder up, that holds a file of this name."""
    patterns = [f"{up}runs/{down}{name}" for up in ("", "../") for down in ("*/", "*/*/")]
    files = [file for pattern in patterns for file in Path().glob(pattern)]
    require(bool(files), f"No {name} under runs/. Name a folder, or run `make demo` first.")
    return max(files, key=lambda file: file.stat().st_mtime).parent
