"""The base of every checked block of configuration."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from skyspeck.errors import UserError

Share = Annotated[float, Field(ge=0, le=1)]


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


Block = TypeVar("Block", bound=Options)


def checked(block: type[Block], values: Any, prefix: str = "") -> Block:
    try:
        return block.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        option = prefix + ".".join(map(str, first["loc"]))
        if first["type"] == "extra_forbidden":
            raise UserError(f"{option} is not an option. `--cfg job` lists them all.") from error
        reason = first["msg"].removeprefix("Value error, ")
        raise UserError(f"{option}={str(first['input'])[:60]}: {reason}.") from error
