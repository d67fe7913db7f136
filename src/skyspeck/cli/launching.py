"""Hands a sweep's unfinished jobs to this process or to one of Hydra's launchers."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import hydra
import yaml
from hydra.core.config_store import ConfigStore

from skyspeck.cli.composing import CONF
from skyspeck.cli.jobs import frame_shelf, run_job
from skyspeck.cli.mistakes import one_line_errors
from skyspeck.console import say
from skyspeck.files import write_text
from skyspeck.runs import CONFIG, Run, Sweep, find_runs


def write_config(run: Run) -> None:
    text = yaml.safe_dump(run.config, sort_keys=False, allow_unicode=True)
    write_text(run.folder / CONFIG, text)


def launch(folder: Path) -> None:
    sweep = Sweep.read(folder)
    waiting = [run for run in find_runs([folder]) if not run.finished]
    for run in waiting:
        if not (run.folder / CONFIG).exists():
            write_config(run)
    if sweep.launcher == "basic":
        causes: set[str | None] = {None}
        with frame_shelf() as shelf:
            for run in waiting:
                run_job(run.folder, apart=True, shelf=shelf)
                if run.failure not in causes:  # a missing folder fails every job alike
                    say(f"Error: {run.failure}", style="red")
                causes |= {run.failure}
    elif waiting:
        _through_hydra(folder, sweep, [run.folder.absolute() for run in waiting])


def _run_numbered(folders: Sequence[Path], config: Any) -> None:
    run_job(folders[config.number], apart=True)


def _through_hydra(folder: Path, sweep: Sweep, jobs: Sequence[Path]) -> None:
    """A second application, whose one option says which job to run."""
    quiet = {"hydra_logging": "none", "job_logging": "none", "launcher": sweep.launcher}
    place = {"dir": str(folder.absolute() / ".launcher"), "subdir": "."}
    config = {
        "defaults": ["_self_", *({f"override hydra/{key}": name} for key, name in quiet.items())],
        "number": 0,
        "hydra": {"launcher": sweep.launcher_options, "sweep": place, "output_subdir": None},
    }
    ConfigStore.instance().store("launching", config)
    run_hydra("launching", ["-m", f"number=range({len(jobs)})"], partial(_run_numbered, jobs))


def run_hydra(name: str, arguments: Sequence[str], task: Callable[[Any], None]) -> None:
    def each_job(config: Any) -> None:
        task(config)

    os.environ["HYDRA_FULL_ERROR"] = "1"  # Hydra then raises, where it would print a page and exit
    sys.argv[1:] = arguments
    with one_line_errors(CONF):
        hydra.main(str(CONF), name, version_base="1.3")(each_job)()
