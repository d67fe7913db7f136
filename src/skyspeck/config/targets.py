"""Objects from `_target_` blocks, with their options checked against their annotations."""

import inspect
import pkgutil
from annotationlib import Format
from collections.abc import Mapping
from functools import partial
from typing import Any

from pydantic import ConfigDict, PydanticUserError, TypeAdapter, ValidationError

from skyspeck.config.options import reason_of
from skyspeck.runtime.errors import UserError


def parameters_of(target: Any) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(target, annotation_format=Format.FORWARDREF).parameters


def prepare(option: str, block: Mapping[str, Any]) -> partial[Any]:
    """The target with its options, still to be called."""
    try:
        target = pkgutil.resolve_name(block["_target_"])
        parameters = parameters_of(target)
    except (ImportError, AttributeError, KeyError, ValueError, TypeError) as error:
        raise UserError(f"{option}._target_ must name an importable class: {error}.") from error
    open_ended = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    options = {}
    for key, value in block.items():
        if key in ("_target_", "_partial_", "_convert_"):
            continue
        if key not in parameters and not open_ended:
            known = ", ".join(parameters)
            raise UserError(f"{option}.{key} is unknown. {target.__name__} takes: {known}.")
        if _is_target(value):
            inner = prepare(f"{option}.{key}", value)
            value = inner if value.get("_partial_") else inner()
        elif isinstance(value, list) and value and all(map(_is_target, value)):
            value = [build(f"{option}.{key}", each) for each in value]
        elif key in parameters:
            value = checked_value(f"{option}.{key}", value, parameters[key].annotation)
        options[key] = value
    return partial(target, **options)


def build(option: str, block: Mapping[str, Any]) -> Any:
    return prepare(option, block)()


def _is_target(value: Any) -> bool:
    return isinstance(value, Mapping) and "_target_" in value


def checked_value(option: str, value: Any, annotation: Any) -> Any:
    """Without this, `simam=flase` would be a string, and so true."""
    if annotation is inspect.Parameter.empty:
        return value
    try:
        adapter = TypeAdapter(tuple[annotation], config=ConfigDict(arbitrary_types_allowed=True))
        return adapter.validate_python((value,))[0]
    except PydanticUserError:  # it names a type that its module imports for type checkers alone
        return value
    except ValidationError as error:
        reason = reason_of(each["msg"] for each in error.errors())
        raise UserError(f"{option}={value}: {reason}.") from error
