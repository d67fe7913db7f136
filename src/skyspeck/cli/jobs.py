"""Runs the job that a folder describes, so that its failure does not reach the next job."""

import multiprocessing
import os
import signal
import socket
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from skyspeck.errors import UserError
from skyspeck.files import write_text
from skyspeck.runs import ERROR_LOG, Run

WARM = ["skyspeck.training.job", "torch._dynamo", "joblib.externals.loky"]
"""Imported once, in the server that forks every job. Under joblib, a child needs the last."""
SECONDS_TO_SAVE = 30


@contextmanager
def frame_shelf() -> Iterator[Path | None]:
    """On Linux, a file in memory for jobs to leave decoded frames in. It goes with this process."""
    if not hasattr(os, "memfd_create"):
        yield None
        return
    with os.fdopen(os.memfd_create("frames"), "rb") as file:
        yield Path(f"/proc/{os.getpid()}/fd/{file.fileno()}")


def run_job(folder: Path, apart: bool, shelf: Path | None = None) -> None:
    """A failure goes to the job's log. `apart` gives the job a process of its own."""
    run = Run.read(folder)
    try:
        with FileLock(folder / ".lock", timeout=0):
            if run.finished:
                return
            (folder / ERROR_LOG).unlink(missing_ok=True)
            devices = run.config["trainer"]["devices"]
            ranks = devices if isinstance(devices, int) and devices > 1 else 1
            if apart or ranks > 1:
                _run_apart(run, ranks, shelf)
            else:
                _run_here(run)
    except Timeout as error:
        raise UserError(f"{folder} is running in another process. Wait, or stop it.") from error


def _run_here(run: Run, shelf: Path | None = None) -> bool:
    from skyspeck.training import job  # torch takes seconds to import, and --help does not wait

    try:
        job.run(run.config, run.folder, shelf)
    except Exception as error:
        cause = str(error)
        if not isinstance(error, UserError):
            first_line = cause.partition("\n")[0]
            cause = f"{type(error).__name__}: {first_line} (see {run.folder / ERROR_LOG})"
        _log_failure(run, f"{cause}\n\n{traceback.format_exc()}")
        return False
    return True


def _log_failure(run: Run, text: str) -> None:
    if not (run.folder / ERROR_LOG).exists():  # of several ranks, the first to fail knows why
        write_text(run.folder / ERROR_LOG, text)


def _run_apart(run: Run, ranks: int, shelf: Path | None) -> None:
    """Lightning's own launcher would repeat the command line, and with it the whole sweep."""
    context: Any = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    context.set_forkserver_preload(WARM)
    environment = dict(os.environ) | (_meeting_place(ranks) if ranks > 1 else {})
    processes = [
        context.Process(target=_rank, args=(run, n, ranks, environment, shelf))
        for n in range(ranks)
    ]
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        for process in processes:
            process.start()
        while not any(codes := [process.exitcode for process in processes]) and None in codes:
            wait([x.sentinel for x, code in zip(processes, codes, strict=True) if code is None])
        if code := next(filter(None, codes), None):
            _log_failure(
                run, f"Its process died with code {code}. The system sends -9 when memory runs out."
            )
    finally:
        signal.signal(signal.SIGTERM, handler)
        for process in filter(context.Process.is_alive, processes):
            if ranks == 1:  # it saves a checkpoint first, for which ranks would have to agree
                process.terminate()
                process.join(SECONDS_TO_SAVE)
            process.kill()
            process.join()


def _meeting_place(ranks: int) -> dict[str, str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        host, port = probe.getsockname()
    return {"MASTER_ADDR": host, "MASTER_PORT": str(port), "WORLD_SIZE": str(ranks)}


def _rank(run: Run, rank: int, ranks: int, environment: dict[str, str], shelf: Path | None) -> None:
    import torch

    def die_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=die_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    multiprocessing.set_start_method(None, force=True)  # so that loaders fork, and share the cache
    os.environ.update(environment)
    if ranks > 1:
        os.environ.update(RANK=str(rank), LOCAL_RANK=str(rank), GROUP_RANK="0")
        torch.set_num_threads(max(torch.get_num_threads() // ranks, 1))
    try:
        raise SystemExit(0 if _run_here(run, shelf) else 1)
    except KeyboardInterrupt:
        raise SystemExit(130) from None
