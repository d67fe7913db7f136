"""The error that users see as one line, with no traceback."""

from collections.abc import Mapping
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
