"""Clocks for both environments: it imports the standard library alone."""

import json
import resource
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any

TILE, BATCH = 320, 16


def seconds(function: Callable[..., Any], *arguments: Any) -> float:
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def median_ms(function: Callable[[Any], Any], items: Iterable[Any]) -> float:
    """After one call that is not timed."""
    items = list(items)
    function(items[0])
    return 1000 * statistics.median(seconds(function, item) for item in items)


def ms_each(results: Callable[[], Iterable[Any]]) -> float:
    """Over a whole stream, after one that is not timed."""
    count = sum(1 for _ in results())
    return 1000 * seconds(lambda: sum(1 for _ in results())) / count


def warm_steps(steps: int) -> int:
    return steps // 4


def images_a_second(step_ends: list[float]) -> float:
    ends = step_ends[warm_steps(len(step_ends)) :]
    return BATCH * (len(ends) - 1) / (ends[-1] - ends[0])


def peak_mb() -> float:
    import torch

    if torch.cuda.is_available():
        return torch.cuda.max_memory_allocated() / 1e6
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def loss_cost(total: Callable[[], Any], repeats: int) -> dict[str, float]:
    """The time and added peak memory of a loss with its gradients."""

    def step(_: int) -> None:
        loss = total()
        loss.backward()
        loss.item()  # waits for the device

    before = peak_mb()
    return {"ms": median_ms(step, range(repeats)), "mb": peak_mb() - before}


def device() -> str:
    import torch

    return "cuda" if torch.cuda.is_available() else "cpu"


def random_objects(counts: list[int], side: int) -> tuple[Any, Any, Any]:
    """Each object's image, class, and centre and size in pixels."""
    import torch

    torch.manual_seed(0)
    images = torch.arange(len(counts)).repeat_interleave(torch.tensor(counts))
    centres = 20 + torch.rand(len(images), 2) * (side - 40)
    boxes = torch.cat([centres, 6 + 30 * torch.rand(len(images), 2)], dim=1)
    return images, torch.randint(10, images.shape), boxes


def answer(tasks: dict[str, Any]) -> None:
    """Run the task that the command line names. Its result is the last line of output."""
    print("\n" + json.dumps(tasks[sys.argv[1]](**json.loads(sys.argv[2]))))
