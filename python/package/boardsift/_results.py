"""The containers that calls return, and the one conversion that is simplest in Python."""

import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._native import Board


class Table(dict[str, list[Any]]):
    """A dict of columns, which `pandas.DataFrame` takes as it is."""

    seed: int | None = None
    """The seed of a survey, whether it was given or drawn."""
    rows: "Table | None" = None
    """The columns of verdicts.csv, for a survey `with_rows`."""
    differences: "Table | None" = None
    """The columns of differences.csv, for a comparison."""


class Boards(list["Board"]):
    """A list of boards, with the seed that gave them."""

    seed: int


def to_json(levels: object) -> str:
    """Levels as the text of a file. NumPy's arrays and numbers may be among their values."""

    def plain(value: Any) -> Any:
        if not hasattr(value, "tolist"):
            raise TypeError(f"a level cannot hold a value of type {type(value).__name__}")
        return value.tolist()

    return json.dumps(levels, default=plain)
