"""How long a job trains, and how often it validates."""

import math
from datetime import timedelta
from typing import Any, NamedTuple, Self

from skyspeck.config.schema import TrainerOptions, Validation
from skyspeck.data.pixels import scaled_size
from skyspeck.training.cluster import Hardware
from skyspeck.training.datamodule import DetectionDataModule

DEFAULT_EPOCHS = 100
TRAINED_PER_VALIDATED = 15
"""Pixels between validations, for each one that a validation reads: about 3% of a run's time."""
FEWEST_STEPS_BETWEEN = 500
SHORT_RUN = 1.2e9
"""Pixels: ten minutes on two cores, at which tiles and batches are smallest."""
PIXELS_A_SECOND_ON_CPU, PIXELS_A_SECOND = 2e6, 30e6
"""Nominal, and never measured, so that one command means one recipe on any machine of a kind."""


def _epochs(options: TrainerOptions) -> float | None:
    return options.max_epochs or (None if options.max_steps or options.max_time else DEFAULT_EPOCHS)


def _pixels_in_time(options: TrainerOptions, hardware: Hardware) -> float:
    rate = PIXELS_A_SECOND_ON_CPU if hardware.device.type == "cpu" else PIXELS_A_SECOND
    return rate * (options.seconds or math.inf)


def stretch_of(options: TrainerOptions, data: DetectionDataModule, hardware: Hardware) -> float:
    """How many short runs each device has the budget for, and 1 at least."""
    pixels = min(
        (_epochs(options) or math.inf) * data.store.pixels / hardware.ranks,
        (options.max_steps or math.inf) * data.batch_pixels(hardware.device.type),
        _pixels_in_time(options, hardware),
    )
    return max(pixels / SHORT_RUN, 1)


class Pace(NamedTuple):
    pixels_per_step: int
    likely_steps: float  # in a time budget too
    steps: int | None
    epochs: int | None
    between_validations: int | timedelta  # in batches, or in time

    @classmethod
    def of(
        cls,
        options: TrainerOptions,
        validation: Validation,
        data: DetectionDataModule,
        hardware: Hardware,
    ) -> Self:
        """Epochs become steps, so that a fraction of one can be asked for."""
        tiles = data.batch_size(hardware.device.type) * options.accumulate_grad_batches
        pixels = tiles * hardware.ranks * data.sizes.side**2
        epochs = _epochs(options)
        limits = [options.max_steps, epochs and math.ceil(epochs * data.store.pixels / pixels)]
        steps = min((int(limit) for limit in limits if limit), default=None)
        in_time = _pixels_in_time(options, hardware) * hardware.ranks / pixels
        likely = min(steps or math.inf, in_time)
        # Counted in the frames' own pixels, so that every model validates equally often.
        sizes = (scaled_size(x.width, x.height, data.sizes.frame_size) for x in data.val_subset)
        read = sum(map(math.prod, sizes))
        every, times = validation.every, validation.times
        whole_epochs = math.ceil(epochs) if epochs else None
        if times and not every:
            if not steps:
                between = timedelta(seconds=(options.seconds or 0) / times)
                return cls(pixels, likely, None, None, between)
            every = math.ceil(steps / times)
        every = every or max(round(TRAINED_PER_VALIDATED * read / pixels), FEWEST_STEPS_BETWEEN)
        return cls(pixels, likely, steps, whole_epochs, every * options.accumulate_grad_batches)

    def for_lightning(self) -> dict[str, Any]:
        return {
            "max_steps": self.steps or -1,
            "max_epochs": self.epochs or -1,
            "val_check_interval": self.between_validations,
            "check_val_every_n_epoch": None,  # so that the interval counts across epochs
        }
