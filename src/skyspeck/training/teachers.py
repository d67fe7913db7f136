"""Distillation: a frozen network whose maps and scores the detector learns to match."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from skyspeck.backbones.timm import create_body
from skyspeck.config.schema import Distil
from skyspeck.detector import Detector
from skyspeck.heads import Head
from skyspeck.inference.checkpoint import load_detector
from skyspeck.runtime.errors import require
from skyspeck.structures import Level, Predictions

IN_TIMM = {
    f"facebook/dinov2-{size}": f"vit_{size}_patch14_dinov2.lvd142m"
    for size in ("small", "base", "large")
}
FOUNDATION_STRIDE = 16


class Lesson(NamedTuple):
    maps: list[Tensor]
    scores: list[Tensor] | None = None  # for each map, (B, classes, rows, columns)


class RunTeacher(nn.Module):
    """A trained detector, whose neck teaches the student's."""

    taught: Tensor  # the student's labels that it knows
    known: Tensor  # its own labels for those

    def __init__(self, path: Path, allow: Collection[str], classes: Sequence[str]) -> None:
        super().__init__()
        detector, self.metadata = load_detector(path, allow)
        self.detector, self.levels = detector.folded(), detector.neck.levels
        own = {name.casefold(): label for label, name in enumerate(self.metadata.classes)}
        shared = {n: own[x.casefold()] for n, x in enumerate(classes) if x.casefold() in own}
        self.register_buffer("taught", torch.tensor([*shared], dtype=torch.long))
        self.register_buffer("known", torch.tensor([*shared.values()], dtype=torch.long))

    def forward(self, images: Tensor) -> Lesson:
        maps = self.detector.maps(images)[1]
        scores = _score_maps(self.detector.head, self.detector.head(maps))
        return Lesson(maps, [each[:, self.known] for each in scores])


class FoundationTeacher(nn.Module):
    """A pretrained timm model, whose map at stride 16 teaches the student's backbone."""

    mean: Tensor
    std: Tensor

    def __init__(self, name: str) -> None:
        super().__init__()
        require(
            ":" not in name and timm.is_model(name),
            f"teacher={name} is neither a run nor a model. Give a run's folder, a checkpoint, "
            "facebook/dinov2-small, or one of timm.list_models(pretrained=True).",
        )
        by_patches = name.startswith(("vit_", "deit", "eva"))
        options = {"dynamic_img_size": True, "out_indices": (-1,)} if by_patches else {}
        self.body = create_body(name, True, "teacher=null", **options)
        strides = self.body.feature_info.reduction()
        self.pick = min(range(len(strides)), key=lambda i: abs(strides[i] - FOUNDATION_STRIDE))
        self.stride = strides[self.pick]
        self.levels = [Level.at(FOUNDATION_STRIDE, self.body.feature_info.channels()[self.pick])]
        for key in ("mean", "std"):
            values = torch.tensor(self.body.pretrained_cfg[key])[:, None, None] * 255
            self.register_buffer(key, values)

    def forward(self, images: Tensor) -> Lesson:
        # Resized so that a patch of 14 px covers the ground of one of the student's cells.
        size = [-(-side // FOUNDATION_STRIDE) * self.stride for side in images.shape[-2:]]
        x = F.interpolate((images - self.mean) / self.std, size, mode="bilinear")
        x = self.body(x)[self.pick]
        at_end = getattr(self.body, "output_fmt", None) == "NHWC"
        return Lesson([x.permute(0, 3, 1, 2) if at_end else x])


type Teacher = RunTeacher | FoundationTeacher


def open_teacher(name: str, allow: Collection[str], classes: Sequence[str]) -> Teacher:
    """A run's folder or a checkpoint, or else a pretrained model by its name."""
    if (path := Path(name)).is_absolute() or path.exists():
        return RunTeacher(path, allow, classes)
    return FoundationTeacher(IN_TIMM.get(name, name.removeprefix("timm/")))


class Distiller(nn.Module):
    """The extra loss terms. Its own weights are 1 x 1 adapters, which no shipped model holds.

    Args:
        teacher: it stays frozen, and out of checkpoints.
        student: each of its levels learns from the teacher's of the same stride.
        weights: the `distil` block.
    """

    def __init__(self, teacher: Teacher, student: Detector, weights: Distil) -> None:
        super().__init__()
        self._teacher, self.weights = [teacher.requires_grad_(False).eval()], weights
        self.on_neck = isinstance(teacher, RunTeacher)
        own = (student.neck if self.on_neck else student.backbone).levels
        offered = {level.stride: at for at, level in enumerate(teacher.levels)}
        self.pairs = {at: offered[x.stride] for at, x in enumerate(own) if x.stride in offered}
        require(
            bool(self.pairs),
            f"The teacher has maps at strides {', '.join(f'{x:g}' for x in offered)}, and this "
            "model has none of them. Change levels, or choose another teacher.",
        )
        self.adapters = nn.ModuleList(
            nn.Conv2d(own[at].channels, teacher.levels[other].channels, 1, bias=False)
            for at, other in self.pairs.items()
        )

    @property
    def teacher(self) -> Teacher:
        return self._teacher[0]

    def forward(self, student: Detector, images: Tensor) -> tuple[Predictions, dict[str, Tensor]]:
        with torch.no_grad():
            lesson: Lesson = self.teacher(images)
        backbone, neck = student.maps(images)
        predictions, maps = student.head(neck), neck if self.on_neck else backbone
        adapted = [adapt(maps[at]) for adapt, at in zip(self.adapters, self.pairs, strict=True)]
        with torch.autocast(images.device.type, enabled=False):
            wanted = (lesson.maps[other] for other in self.pairs.values())
            unlike = torch.stack(
                [_unlikeness(*x) for x in zip(adapted, wanted, strict=True)]
            ).mean()
            terms = {"teacher_maps": self.weights.maps * unlike}
            if lesson.scores and len(taught := self.teacher.get_buffer("taught")):
                own = [each[:, taught] for each in _score_maps(student.head, predictions)]
                terms["teacher_scores"] = self.weights.scores * self._gap(own, lesson.scores)
        return predictions, terms

    def _gap(self, own: list[Tensor], wanted: list[Tensor]) -> Tensor:
        """Cross-entropy, in which scores count by how far apart they are."""
        losses, masses = [], []
        for number, (at, other) in enumerate(self.pairs.items()):
            scores, target = own[at].clamp(1e-6, 1 - 1e-6), wanted[other]
            # What the teacher finds on finer levels, the student must find on its finest.
            for finer in wanted[:other] if number == at == 0 else ():
                target = target.maximum(F.adaptive_max_pool2d(finer, target.shape[-2:]))
            surprise = -(target * scores.log() + (1 - target) * (-scores).log1p())
            losses.append((surprise * (scores.detach() - target).abs()).sum())
            masses.append(target.square().sum())
        return torch.stack(losses).sum() / torch.stack(masses).sum().clamp(min=1)


def _unlikeness(own: Tensor, wanted: Tensor) -> Tensor:
    """One minus the channels' mean correlation, which the two networks' scales cannot upset."""
    own, wanted = (F.batch_norm(x.float(), None, None, training=True) for x in (own, wanted))
    return 1 - (own * wanted).mean()


def _score_maps(head: Head, predictions: Predictions) -> list[Tensor]:
    """For each level, (B, classes, rows, columns): the best of each cell's anchors."""
    scores = head.logits.scores(predictions.logits)
    return [
        scores[:, start : start + rows * columns * anchors]
        .unflatten(1, (rows, columns, anchors))
        .amax(3)
        .permute(0, 3, 1, 2)
        for start, rows, columns, anchors, *_ in predictions.priors.grids
    ]
