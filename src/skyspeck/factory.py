"""Objects from plain configuration, in Hydra's `_target_` form."""

import inspect
import pkgutil
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from skyspeck.criterion import Criterion
from skyspeck.detector import Detector
from skyspeck.errors import UserError


def import_from(folder: Path) -> None:
    """Let targets name the user's own files. Coming last, they shadow no installed package."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def prepare(option: str, config: Mapping[str, Any]) -> partial[Any]:
    """The target with its options checked against its annotations, still to be called."""
    try:
        target = pkgutil.resolve_name(config["_target_"])
    except (ImportError, AttributeError, KeyError, ValueError) as error:
        raise UserError(f"{option}._target_ must name an importable class: {error}.") from error
    parameters = inspect.signature(target).parameters
    open_ended = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    options = {}
    for key, value in config.items():
        if key in ("_target_", "_partial_", "_convert_"):
            continue
        if key not in parameters and not open_ended:
            known = ", ".join(parameters)
            raise UserError(f"{option}.{key} is unknown. {target.__name__} takes: {known}.")
        if isinstance(value, Mapping) and "_target_" in value:
            value = build(f"{option}.{key}", value)
        elif isinstance(value, list) and all(
            isinstance(v, dict) and "_target_" in v for v in value
        ):
            value = [build(f"{option}.{key}", each) for each in value]
        elif key in parameters:
            value = _checked(f"{option}.{key}", value, parameters[key].annotation)
        options[key] = value
    return partial(target, **options)


def build(option: str, config: Mapping[str, Any]) -> Any:
    return prepare(option, config)()


def _checked(option: str, value: Any, annotation: Any) -> Any:
    """Without this, `simam=flase` would be a string, and so true."""
    if annotation is inspect.Parameter.empty or isinstance(annotation, str):
        return value
    adapter = TypeAdapter(tuple[annotation], config=ConfigDict(arbitrary_types_allowed=True))
    try:
        return adapter.validate_python((value,))[0]
    except ValidationError as error:
        raise UserError(f"{option}={value}: {error.errors()[0]['msg']}.") from error


def build_model(config: Mapping[str, Any], classes: int) -> tuple[Detector, Criterion]:
    """From the keys `backbone`, `neck`, `head`, `levels`, `assigner` and `loss`."""
    logits = build("loss", config["loss"]).class_term.logits
    backbone, neck, head = (prepare(part, config[part]) for part in ("backbone", "neck", "head"))
    levels = _checked("levels", config["levels"], list[int])
    detector = Detector(backbone, neck, head, classes, levels, logits)
    return detector, build_criterion(config, detector)


def build_criterion(config: Mapping[str, Any], detector: Detector) -> Criterion:
    assigner, loss = (build(part, config[part]) for part in ("assigner", "loss"))
    return Criterion(assigner, loss, detector.head)


def without_download(config: Mapping[str, Any]) -> dict[str, Any]:
    """The same model, for when its weights are about to be replaced or do not matter."""
    backbone = dict(config["backbone"])
    if "pretrained" in backbone:
        backbone["pretrained"] = False
    return {**config, "backbone": backbone}
