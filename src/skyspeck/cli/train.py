"""`python train.py` and `skyspeck train`."""

import argparse
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from skyspeck.cli.composing import CONF, quote_paths, register
from skyspeck.cli.jobs import run_job
from skyspeck.cli.launching import launch, run_hydra, write_config
from skyspeck.cli.mistakes import one_line_errors
from skyspeck.cli.output import errors_in_one_line
from skyspeck.cli.studies import plan
from skyspeck.console import say
from skyspeck.errors import UserError, require
from skyspeck.runs import CONFIG, SWEEP, Run, Sweep, find_runs


def train(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("-m", "--multirun", action="store_true")
    parser.add_argument("-cd", "--config-dir", type=Path, default=Path())
    # The short flags are spelt out, since argparse would take -c for a start of -cd.
    flags, rest = parser.parse_known_args(["--cfg" if x == "-c" else x for x in arguments])
    project = flags.config_dir.expanduser().absolute()
    require(project.is_dir(), f"--config-dir {project} is not a folder.")
    if any(argument.startswith("-") for argument in rest):  # --help, --cfg, --info
        with one_line_errors(CONF):
            search = register(project, rest)
        run_hydra("config", [*search, *quote_paths(rest)], _refuse)
        return 0
    if any(argument.startswith("resume=") for argument in rest):
        require(len(rest) == 1, "resume=FOLDER takes no other option: the run keeps its own.")
        return _finish(Path(rest[0].removeprefix("resume=")).expanduser())

    folder, planned = plan(rest, project, flags.multirun)
    folder = folder.expanduser()
    require(
        not any((folder / name).exists() for name in (CONFIG, SWEEP)),
        f"{folder} already holds a run. Choose another folder, or go on with resume={folder}.",
    )
    if isinstance(planned, Sweep):
        for name in planned.jobs:
            require(not (folder / name).exists(), f"{folder / name} exists. Choose another folder.")
        planned.write(folder)
    else:
        write_config(Run(folder, planned))
    return _finish(folder)


def _refuse(_: Any) -> None:
    raise UserError("Of Hydra's flags, use -m, --config-dir, --cfg, --info or --help.")


def _finish(folder: Path) -> int:
    """Run what is not yet done, and report."""
    is_sweep = (folder / SWEEP).exists()
    try:
        if is_sweep:
            launch(folder)
        else:
            run_job(folder, apart=False)
    except KeyboardInterrupt:
        say(f"Stopped. To go on, train with {shlex.quote(f'resume={folder}')}")
        raise
    runs = find_runs([folder])
    if any(run.finished for run in runs):
        from skyspeck.cli.report import conclude

        conclude(folder, runs, is_sweep)
    elif not is_sweep or Sweep.read(folder).launcher != "basic":
        for cause in dict.fromkeys(run.failure for run in runs):
            say(f"Error: {cause}", style="red")
    return 0 if all(run.finished for run in runs) else 1


def main() -> None:
    with errors_in_one_line():
        sys.exit(train(sys.argv[1:]))
