"""The `data` and `augment` blocks."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from skyspeck.config.options import Options, Share, Target


class Classes(Options):
    keep: tuple[str, ...] | None = None  # after merging; the others become background
    merge: dict[str, tuple[str, ...]] | None = None  # a new name, and the classes that it takes in
    ignore: tuple[str, ...] = ()  # their boxes become ignored regions

    @property
    def named(self) -> set[str]:
        """The classes that the label files must have, in lower case."""
        merge = self.merge or {}
        kept = (name for name in self.keep or () if name not in merge)
        parts = (part for parts in merge.values() for part in parts)
        return {name.casefold() for name in (*kept, *self.ignore, *parts)}


class Source(Options):
    root: Path | None = None
    val: Path | None = None  # splits that are kept elsewhere
    test: Path | None = None
    hold_out: Literal["content", "name"] = "content"
    folds: Annotated[int, Field(ge=2, le=100)] | None = None
    fold: NonNegativeInt | None = None
    format: str | None = None
    classes: Classes = Classes()
    fetch: Literal["demo", "archives"] | None = None
    url: str = ""
    archives: dict[str, int] | None = None
    subfolder: str | None = None  # the only folder of an archive that is unpacked


class Data(Source):
    frame_size: Annotated[int, Field(ge=32)] | Literal["auto"] | None
    batch_size: PositiveInt | None
    follow_budget: bool
    workers: NonNegativeInt | None
    start_method: Literal["fork", "forkserver", "spawn"] | None
    cache_gb: NonNegativeFloat | None
    cache_disk_gb: NonNegativeFloat | None = None

    @property
    def source(self) -> Source:
        return Source(**{name: getattr(self, name) for name in Source.model_fields})


class Tiling(Options):
    enabled: bool = True
    size: int | None = Field(default=256, ge=32, le=8192)
    zoom: tuple[PositiveFloat, PositiveFloat] = (1, 1)
    small_weight: PositiveFloat = 1
    class_balance: NonNegativeFloat = 0
    empty_share: Share = 0
    min_visible: Share = 0.3


class Mosaic(Options):
    probability: Share = 0
    off_for_last: Share = 0


class CopyPaste(Options):
    probability: Share = 0
    beside: bool = False
    max_objects: PositiveInt = 5
    max_size: PositiveFloat = 32


class MixUp(Options):
    probability: Share = 0


class HSV(Options):
    hue: Share = 0
    saturation: Share = 0
    value: Share = 0


class Flip(Options):
    horizontal: Share = 0
    vertical: Share = 0


class Augmentation(Options):
    """Every step is off unless it is set. The `augment` group holds the defaults for training."""

    tile: Tiling = Tiling()
    mosaic: Mosaic = Mosaic()
    copy_paste: CopyPaste = CopyPaste()
    mixup: MixUp = MixUp()
    hsv: HSV = HSV()
    flip: Flip = Flip()
    transforms: tuple[Target, ...] = ()
