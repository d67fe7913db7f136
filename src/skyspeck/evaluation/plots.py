"""A diagnosis as pictures."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from matplotlib.figure import Figure
from PIL import Image, ImageDraw

from skyspeck.data.images import read_image
from skyspeck.data.pictures import colour, draw_boxes, picture, save_picture, sheet
from skyspeck.data.records import Frame, areas
from skyspeck.evaluation.diagnosis import Diagnosis, Error
from skyspeck.evaluation.scores import RECALL_POINTS

CELL, CAPTION, COLUMNS, CROPS = 160, 30, 8, 24
MOST_FROM_ONE_IMAGE = 2
MOST_CLASSES_DRAWN = 30


def save_pictures(folder: Path, diagnosis: Diagnosis, frames: Sequence[Frame]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    curves_figure(diagnosis).savefig(folder / "precision_recall.png")
    confusion_figure(diagnosis).savefig(folder / "confusion.png")
    for name, gallery in (("misses", misses), ("false_alarms", false_alarms)):
        if page := gallery(diagnosis, frames):
            save_picture(folder / f"{name}.jpg", page)


def misses(diagnosis: Diagnosis, frames: Sequence[Frame]) -> Image.Image | None:
    """The objects that score least and, of those, the largest."""
    truth, threshold = diagnosis.matched.truth, diagnosis.best_f1()["threshold"]
    rows = np.flatnonzero(truth.counted[:, 0] & (diagnosis.found_at < threshold))
    sizes = np.sqrt(areas(truth.boxes))
    crops = []
    for row in _varied(rows[np.lexsort((-sizes[rows], diagnosis.found_at[rows]))], truth.images):
        caption = f"{diagnosis.classes[truth.labels[row]]}, {sizes[row]:.0f} px"
        crops.append(_crop(frames[truth.images[row]], truth.boxes[row], truth.labels[row], caption))
    return picture(sheet(crops, COLUMNS)) if crops else None


def false_alarms(diagnosis: Diagnosis, frames: Sequence[Frame]) -> Image.Image | None:
    """The most confident."""
    found, images = diagnosis.matched.found, diagnosis.matched.images
    alarms = np.flatnonzero(diagnosis.false)
    crops = []
    for row in _varied(alarms[np.argsort(-found.scores[alarms], kind="stable")], images):
        cause = Error(diagnosis.causes[row]).name.lower().replace("_", " ")
        caption = f"{diagnosis.classes[found.labels[row]]} {found.scores[row]:.2f}, {cause}"
        crops.append(_crop(frames[images[row]], found.boxes[row], found.labels[row], caption))
    return picture(sheet(crops, COLUMNS)) if crops else None


def _varied(rows: np.ndarray, images: np.ndarray) -> list[int]:
    """The first rows, of which one crowded image may not take all."""
    most = max(MOST_FROM_ONE_IMAGE, CROPS // max(len(np.unique(images[rows])), 1))
    chosen: list[int] = []
    for row in rows:
        if len(chosen) == CROPS:
            break
        if np.count_nonzero(images[chosen] == images[row]) < most:
            chosen.append(row)
    return chosen


def _crop(frame: Frame, box: np.ndarray, label: int, caption: str) -> np.ndarray:
    """The box amid its surroundings, enlarged until a 10 px object is 40 px."""
    zoom = CELL / max(2.5 * (box[2:] - box[:2]).max(), 40)
    shift = CELL / 2 - zoom * (box[:2] + box[2:]) / 2
    transform = np.column_stack([zoom * np.eye(2), shift + (zoom - 1) / 2])
    pixels = cv2.warpAffine(read_image(frame.path), transform, (CELL, CELL), flags=cv2.INTER_CUBIC)
    drawn = draw_boxes(pixels, (box * zoom + np.tile(shift, 2))[None], np.array([label]))
    cell = Image.fromarray(np.pad(drawn, ((0, CAPTION), (0, 0), (0, 0))))
    ImageDraw.Draw(cell).text((2, CELL), f"{caption}\n{frame.name}", font_size=10)
    return np.asarray(cell)


def plain(name: str) -> str:
    return name.replace("$", r"\$")  # or Matplotlib would typeset it


def curves_figure(diagnosis: Diagnosis) -> Figure:
    curves, title = diagnosis.curves(), f"IoU 0.5, protocol {diagnosis.protocol.name}"
    figure = Figure((7.5, 4.5), dpi=110, layout="constrained")
    axes = figure.subplots()
    lines = [
        axes.plot(RECALL_POINTS, precision, color=np.array(colour(index)) / 300)[0]
        for index, precision in enumerate(curves.values())
    ]
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.02), title=title)
    if 0 < len(curves) <= MOST_CLASSES_DRAWN:
        figure.legend(lines, list(map(plain, curves)), loc="outside right upper", fontsize=8)
    return figure


def confusion_figure(diagnosis: Diagnosis) -> Figure:
    """Counts, shaded by their share of the row. Of many classes, it shows the commonest."""
    threshold = diagnosis.best_f1()["threshold"]
    matrix, names = diagnosis.confusion(threshold), [*diagnosis.classes, "background"]
    title = f"Score {threshold:.2f} or more, IoU 0.5, protocol {diagnosis.protocol.name}"
    commonest = np.argsort(-matrix[:-1].sum(1), kind="stable")[:MOST_CLASSES_DRAWN]
    shown = [*sorted(commonest), len(matrix) - 1]
    shares = (matrix / np.maximum(matrix.sum(1, keepdims=True), 1))[np.ix_(shown, shown)]
    side = max(2.5 + 0.45 * len(shown), 5.5)
    figure = Figure((side, side), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(matrix[np.ix_(shown, shown)]):
        if count:
            ink = "white" if shares[row, column] > 0.5 else "black"
            axes.text(column, row, str(count), ha="center", va="center", color=ink, fontsize=8)
    ticks = [plain(names[index]) for index in shown]
    axes.set_xticks(range(len(shown)), ticks, rotation=45, ha="right")
    axes.set_yticks(range(len(shown)), ticks)
    axes.set(xlabel="Detected", ylabel="Labelled", title=title)
    return figure
