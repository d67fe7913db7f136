"""The error that users see as one line, with no traceback."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import TypeVar

T = TypeVar("T")


class UserError(Exception):
    """Something that the user can put right. The message names the cause and the remedy."""


def choose(option: str, name: str, choices: Mapping[str, T]) -> T:
    if name not in choices:
        raise UserError(f"{option}={name} is unknown. Choose from: {', '.join(choices)}.")
    return choices[name]


def require(condition: bool, message: str) -> None:
    if not condition:
        raise UserError(message)


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    missing = ", ".join(name for name in modules if not find_spec(name))
    require(not missing, f"{purpose} needs {missing}. Install skyspeck with its [{extra}] extra.")
