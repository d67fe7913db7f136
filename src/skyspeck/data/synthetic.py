"""Generated aerial scenes in VisDrone's layout, for the demo and the tests."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from skyspeck.data.augment.sample import touching

PEDESTRIAN, CAR, BUS = 1, 4, 9  # VisDrone's class numbers
LENGTHS_AND_WIDTHS = {PEDESTRIAN: (12, 10), CAR: (26, 13), BUS: (44, 16)}
PAINTS = ((235, 235, 240), (200, 40, 40), (40, 80, 200), (240, 200, 40), (240, 130, 30))
GLASS = (20, 30, 45)


def write_scenes(
    root: Path, train: int = 160, val: int = 24, size: tuple[int, int] = (512, 384)
) -> None:
    """No two scenes share a seed, so those of validation are unseen."""
    for split_number, (split, count) in enumerate({"train": train, "val": val}.items()):
        images, labels = root / split / "images", root / split / "annotations"
        images.mkdir(parents=True)
        labels.mkdir()
        for number in range(count):
            image, rows = scene(np.random.default_rng([split_number, number]), *size)
            Image.fromarray(image).save(images / f"{split}{number}.jpg", quality=92)
            (labels / f"{split}{number}.txt").write_text("".join(rows))


def scene(rng: np.random.Generator, width: int, height: int) -> tuple[np.ndarray, list[str]]:
    image = _ground(rng, width, height)
    taken, rows = np.empty((0, 4)), []
    for _ in range(width * height // 4000):
        category = int(rng.choice([PEDESTRIAN, CAR, BUS], p=[0.35, 0.45, 0.2]))
        patch, mask = _object(rng, category)
        rows_count, columns = mask.shape
        left, top = rng.integers([width - columns, height - rows_count])
        box = np.array([left, top, left + columns, top + rows_count])
        if not touching(taken, box + np.array([-3, -3, 3, 3])).any():
            image[top : box[3], left : box[2]][mask] = patch[mask]
            taken = np.vstack([taken, box])
            rows.append(f"{left},{top},{columns},{rows_count},1,{category},0,0\n")
    lit = image * rng.uniform(0.8, 1.1) + 4 * rng.standard_normal(image.shape, np.float32)
    return cv2.GaussianBlur(lit.clip(0, 255).astype(np.uint8), (3, 3), 0.5), rows


def _ground(rng: np.random.Generator, width: int, height: int) -> np.ndarray:
    """Fields, roads with centre lines, and trees."""
    fields = rng.uniform((70, 95, 55), (135, 135, 90), (6, 8, 3)).astype(np.uint8)
    image = cv2.resize(fields, (width, height), interpolation=cv2.INTER_CUBIC)
    for _ in range(width * height // 8000):
        centre = rng.integers([width, height]).tolist()
        cv2.circle(image, centre, int(rng.integers(4, 16)), (35, int(rng.integers(60, 95)), 35), -1)
    for across in (True, False, rng.random() < 0.5):
        x, y = rng.integers([width, height]).tolist()
        start, end = ((0, y), (width, y)) if across else ((x, 0), (x, height))
        cv2.line(image, start, end, (int(rng.integers(85, 115)),) * 3, int(rng.integers(30, 50)))
        cv2.line(image, start, end, (190, 190, 180))
    return image


def _object(rng: np.random.Generator, category: int) -> tuple[np.ndarray, np.ndarray]:
    """Its pixels, and the mask of those to keep."""
    length, width = np.rint(np.multiply(LENGTHS_AND_WIDTHS[category], rng.uniform(0.85, 1.2)))
    y, x = np.meshgrid(
        np.linspace(-1, 1, int(width)), np.linspace(-1, 1, int(length)), indexing="ij"
    )
    patch = np.full((*x.shape, 3), PAINTS[rng.integers(len(PAINTS))], np.uint8)
    if category == PEDESTRIAN:
        patch[np.hypot(x, y) < 0.45] = (40, 25, 20)
    elif category == CAR:
        patch[(abs(abs(x) - 0.45) < 0.13) & (abs(y) < 0.75)] = GLASS
    else:
        patch[(np.cos(x * 20) > 0) & (abs(y) < 0.4) & (abs(x) < 0.85)] = GLASS
    mask = np.hypot(x, y) < (1.1 if category == PEDESTRIAN else 1.36)
    turns = int(rng.integers(2))
    return np.rot90(patch, turns), np.rot90(mask, turns)
