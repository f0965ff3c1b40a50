"""The base of all typed settings: unknown keys are errors, and errors read as sentences."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from lexloom.errors import LexloomError, unknown


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _name_the_nearest_key(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown("key", key, cls.model_fields))
        return given


Checked = TypeVar("Checked", bound=Settings)


def check(kind: type[Checked], given: Any, where: Sequence[str] = ()) -> Checked:
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        faults = [
            (".".join(map(str, [*where, *fault["loc"]])) or "top level")
            + ": "
            + fault["msg"].removeprefix("Value error, ")
            for fault in error.errors()
        ]
        raise LexloomError("in the config, " + "\n  ".join(faults)) from None
