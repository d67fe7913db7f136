"""The base of every checked block of configuration."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from skyspeck.runtime.errors import UserError

Share = Annotated[float, Field(ge=0, le=1)]
Target = dict[str, Any]
"""A class's name under `_target_`, and its arguments. They are checked as it is built."""


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    def plain(self) -> dict[str, Any]:
        """As a file holds it."""
        return self.model_dump(mode="json", by_alias=True)


def reason_of(messages: Iterable[str]) -> str:
    """Where a value may be of several types, pydantic has a complaint for each."""
    first, *others = dict.fromkeys(x.removeprefix("Value error, ") for x in messages)
    return "; or ".join([first, *(x.removeprefix("Input should be ") for x in others)])


def _option_of(error: Mapping[str, Any], values: Any) -> str:
    """Without the names of types, which pydantic puts between the keys."""
    keys = []
    for key in error["loc"]:
        with suppress(LookupError, TypeError):
            values = values[key]
            keys.append(key)
    missing = error["loc"][-1:] if error["type"] == "missing" else ()
    return ".".join(map(str, (*keys, *missing)))


def checked[Block: Options](block: type[Block], values: Any, prefix: str = "") -> Block:
    try:
        return block.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        option = prefix + _option_of(first, values)
        if first["type"] == "extra_forbidden":
            raise UserError(f"{option} is not an option. `--cfg job` lists them all.") from error
        if first["type"] == "missing":
            raise UserError(f"{option} is missing. Give it a value.") from error
        own = (x for x in error.errors() if prefix + _option_of(x, values) == option)
        reason = reason_of(x["msg"] for x in own)
        raise UserError(f"{option}={str(first['input'])[:60]}: {reason}.") from error
