"""`python train.py` and `skyspeck train`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from skyspeck.analysis.table import compare
from skyspeck.cli import composing
from skyspeck.cli.jobs import run_job
from skyspeck.cli.output import errors_in_one_line, print_table
from skyspeck.console import say
from skyspeck.errors import require
from skyspeck.files import write_text


class Session:
    """The jobs of one command."""

    def __init__(self) -> None:
        self.finished: list[Path] = []
        self.failed: dict[Path, str] = {}
        self.sweep: Path | None = None

    def start(self, config: DictConfig) -> None:
        hydra_config = HydraConfig.get()
        folder = Path(hydra_config.runtime.output_dir)
        if hydra_config.mode == RunMode.MULTIRUN:
            self.sweep = Path(hydra_config.sweep.dir)
        require(
            not (folder / "config.yaml").exists(),
            f"{folder} already holds a run. Choose another folder, or go on with resume={folder}.",
        )
        plain = composing.resolved(config, hydra_config, self.sweep.name if self.sweep else None)
        if plain["data"]["root"]:  # so that the run can be resumed from anywhere
            plain["data"]["root"] = str(Path(plain["data"]["root"]).expanduser().absolute())
        write_text(folder / "config.yaml", OmegaConf.to_yaml(plain))
        self.run(folder)

    def run(self, folder: Path) -> None:
        cause = None if (folder / "results.json").exists() else run_job(folder)
        if cause is None:
            self.finished.append(folder)
            return
        if cause not in self.failed.values():  # a missing folder fails every job alike
            say(f"Error: {cause}", style="red")
        self.failed[folder] = cause

    def conclude(self) -> int:
        if self.finished:
            comparison = compare(self.finished)
            print_table(comparison.header, comparison.rows, comparison.label_columns)
            print(*comparison.footnotes, sep="\n")
            if self.sweep:
                comparison.write_csv(self.sweep / "table.csv")
            for folder, cause in self.failed.items():
                print(f"Failed: {folder}: {cause}")
            print(f"Results, checkpoints and pictures: {self.sweep or self.finished[0]}")
        return 1 if self.failed else 0


def train(arguments: Sequence[str]) -> int:
    session = Session()
    if any(argument.startswith("resume=") for argument in arguments):
        require(len(arguments) == 1, "resume=FOLDER takes no other option: the run keeps its own.")
        folder = Path(arguments[0].removeprefix("resume=")).expanduser()
        require((folder / "config.yaml").exists(), f"{folder} is not a run: it has no config.yaml.")
        session.run(folder)
        return session.conclude()

    composing.register_choices()
    os.environ["HYDRA_FULL_ERROR"] = "1"  # Hydra then raises, where it would print a page and exit
    sys.argv[1:] = composing.quote_paths(
        sorted(arguments, key=lambda x: x not in ("-m", "--multirun"))
    )

    @hydra.main(str(composing.CONF), "config", version_base="1.3")
    def each_job(config: DictConfig) -> None:
        session.start(config)

    with composing.one_line_errors():
        each_job()
    return session.conclude()


def main() -> None:
    with errors_in_one_line():
        sys.exit(train(sys.argv[1:]))
