"""Runs the job that a folder describes, so that its failure does not reach the next job."""

import gc
import logging
import sys
import traceback
from pathlib import Path
from typing import Any

from omegaconf import OmegaConf

from skyspeck.errors import UserError
from skyspeck.files import write_text

ERROR_LOG = "error.log"


def run_job(folder: Path) -> str | None:
    """None on success; else the cause in one line, with the traceback in the job's log."""
    (folder / ERROR_LOG).unlink(missing_ok=True)
    devices = _config(folder).get("trainer", {}).get("devices")
    if isinstance(devices, int) and devices > 1:
        _run_on_ranks(folder, devices)
    else:
        _run_here(folder)
    gc.collect()  # the trainer's parts refer to each other, and hold the image cache
    if (folder / ERROR_LOG).exists():
        return (folder / ERROR_LOG).read_text("utf-8").splitlines()[0]
    return None


def _config(folder: Path) -> Any:
    return OmegaConf.to_container(OmegaConf.load(folder / "config.yaml"))


def _run_here(folder: Path) -> bool:
    from skyspeck.training.job import run  # torch takes seconds to import, and --help does not wait

    try:
        run(_config(folder), folder)
    except Exception as error:
        cause = str(error)
        if not isinstance(error, UserError):
            cause = (
                f"{type(error).__name__}: {cause.partition(chr(10))[0]} (see {folder / ERROR_LOG})"
            )
        if not (folder / ERROR_LOG).exists():  # of several ranks, the first to fail knows why
            write_text(folder / ERROR_LOG, f"{cause}\n\n{traceback.format_exc()}")
        return False
    return True


def _run_on_ranks(folder: Path, devices: int) -> None:
    """Lightning's launcher would repeat the command line, and with it the whole sweep."""
    from torch.distributed import run as torchrun
    from torch.distributed.elastic.multiprocessing.errors import ChildFailedError

    logging.getLogger(torchrun.__name__).setLevel(logging.ERROR)
    logging.getLogger("torch.distributed.elastic").setLevel(logging.CRITICAL)
    options = ["--standalone", "--local-addr=127.0.0.1", f"--nproc-per-node={devices}"]
    try:
        torchrun.run(torchrun.parse_args([*options, "-m", __name__, str(folder)]))
    except ChildFailedError as error:
        if not (folder / ERROR_LOG).exists():
            write_text(folder / ERROR_LOG, f"One of the job's processes was killed.\n{error}")


if __name__ == "__main__":
    sys.exit(0 if _run_here(Path(sys.argv[1])) else 1)
