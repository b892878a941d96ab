"""Generate, solve and survey boards of Matrix and Lian Lian Kan (Shisen-Sho, Onet).

Keywords are the names of the `boardsift` command's flags, with `_` for `-` and `columns` for
`--with`. A table is a dict of columns, which `pandas.DataFrame` takes as it is.
"""

from ._native import Board, Outcome, __version__, generate, read, solve, solve_many, survey

__all__ = ["Board", "Outcome", "__version__", "generate", "read", "solve", "solve_many", "survey"]
