"""Generate, solve and survey boards of Matrix and Lian Lian Kan (Shisen-Sho, Onet).

Keywords are the names of the `boardsift` command's flags, with `_` for `-` and `columns` for
`--with`. A table is a dict of columns, which `pandas.DataFrame` takes as it is.
"""

from ._native import (
    Board,
    Outcome,
    __version__,
    check,
    check_verdict,
    compare,
    from_array,
    generate,
    read,
    report,
    solve,
    solve_files,
    solve_many,
    survey,
    to_array,
)
from ._results import Boards, Table

__all__ = [
    "Board",
    "Boards",
    "Outcome",
    "Table",
    "__version__",
    "check",
    "check_verdict",
    "compare",
    "from_array",
    "generate",
    "read",
    "report",
    "solve",
    "solve_files",
    "solve_many",
    "survey",
    "to_array",
]
