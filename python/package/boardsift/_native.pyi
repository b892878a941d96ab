from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Protocol, TypeAlias, final

from ._results import Boards, Table

__all__ = [
    "Board",
    "Outcome",
    "__version__",
    "check",
    "check_verdict",
    "compare",
    "from_array",
    "generate",
    "option_names",
    "read",
    "report",
    "run_command",
    "solve",
    "solve_files",
    "solve_many",
    "survey",
    "to_array",
]
__version__: str

class _Array(Protocol):
    def __array__(self) -> Any: ...

_Cell: TypeAlias = tuple[int, int]
_Move: TypeAlias = tuple[_Cell, _Cell]
_Cells: TypeAlias = Sequence[Sequence[int]]
_Level: TypeAlias = dict[str, Any]
_BoardLike: TypeAlias = (
    Board | str | Sequence[str | Sequence[int] | Sequence[str]] | _Array | _Level
)
_Path: TypeAlias = str | PathLike[str]
_Paths: TypeAlias = _Path | Sequence[_Path]
_Levels: TypeAlias = _Paths | _Level | Sequence[_Level]
_Names: TypeAlias = str | Sequence[str]
_Range: TypeAlias = int | tuple[int, int] | range | str

@final
class Board:
    def __new__(
        cls,
        board: _BoardLike,
        *,
        outside: bool | None = None,
        inside: bool | None = None,
        gravity: str | None = None,
        frozen_cells: _Cells | None = None,
        sliding_stones: _Cells | None = None,
        hole_cells: _Cells | None = None,
        game: str | None = None,
        format: str | None = None,
        empty: int | None = None,
        stone: int | None = None,
        padding: int | None = None,
        holes: str | None = None,
        map: str | None = None,
        raw: bool | None = None,
        override: bool | None = None,
    ) -> Board: ...
    @property
    def game(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def rules(self) -> str: ...
    @property
    def outside(self) -> bool: ...
    @property
    def gravity(self) -> str: ...
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def cells(self) -> list[list[Any]]: ...
    @property
    def moves(self) -> list[_Move]: ...
    @property
    def frozen_cells(self) -> list[_Cell]: ...
    @property
    def sliding_stones(self) -> list[_Cell]: ...
    @property
    def holes(self) -> str: ...
    @property
    def hole_cells(self) -> list[_Cell]: ...
    @property
    def canonical(self) -> str: ...
    def play(self, move: _Move | _Cell | str, other: _Cell | None = None) -> Board: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Outcome:
    @property
    def verdict(self) -> str: ...
    @property
    def moves(self) -> list[_Move]: ...
    @property
    def reason(self) -> str: ...
    @property
    def nodes(self) -> int: ...
    @property
    def turns(self) -> int | None: ...

def solve(
    board: _BoardLike,
    *,
    outside: bool | None = None,
    inside: bool | None = None,
    gravity: str | None = None,
    frozen_cells: _Cells | None = None,
    sliding_stones: _Cells | None = None,
    hole_cells: _Cells | None = None,
    budget: float | None = None,
    game: str | None = None,
    format: str | None = None,
    empty: int | None = None,
    stone: int | None = None,
    padding: int | None = None,
    holes: str | None = None,
    map: str | None = None,
    raw: bool | None = None,
    override: bool | None = None,
) -> Outcome: ...
def solve_many(
    boards: Iterable[_BoardLike] | _Array,
    *,
    outside: bool | None = None,
    inside: bool | None = None,
    gravity: str | None = None,
    budget: float | None = None,
    columns: _Names | None = None,
    player: str | None = None,
    games: int | None = None,
    max_shuffles: int | None = None,
    no_verdicts: bool | None = None,
    expect: str | None = None,
    game: str | None = None,
    format: str | None = None,
    empty: int | None = None,
    stone: int | None = None,
    padding: int | None = None,
    holes: str | None = None,
    map: str | None = None,
    raw: bool | None = None,
    threads: int | None = None,
) -> Table: ...
def solve_files(
    paths: _Levels,
    *,
    outside: bool | None = None,
    inside: bool | None = None,
    gravity: str | None = None,
    override: bool | None = None,
    budget: float | None = None,
    columns: _Names | None = None,
    player: str | None = None,
    games: int | None = None,
    max_shuffles: int | None = None,
    no_verdicts: bool | None = None,
    only: str | Sequence[str] | None = None,
    expect: str | None = None,
    keep: _Names | None = None,
    check: bool | None = None,
    game: str | None = None,
    format: str | None = None,
    empty: int | None = None,
    stone: int | None = None,
    padding: int | None = None,
    holes: str | None = None,
    map: str | None = None,
    raw: bool | None = None,
    out: _Path | None = None,
    force: bool | None = None,
    resume: bool | None = None,
    shard: str | None = None,
    compress: bool | None = None,
    threads: int | None = None,
) -> Table: ...
def generate(
    game: str | None = None,
    *,
    count: float | None = None,
    seed: int | None = None,
    preset: str | None = None,
    family: str | None = None,
    verdict: str | None = None,
    walls: _Range | None = None,
    phones: _Range | None = None,
    rows: _Range | None = None,
    cols: _Range | None = None,
    kinds: _Range | None = None,
    cards: _Range | None = None,
    copies: int | None = None,
    dealer: str | None = None,
    mask: _BoardLike | None = None,
    unambiguous: bool | None = None,
    levels: _Levels | None = None,
    unique: bool | None = None,
    mend: bool | None = None,
    columns: _Names | None = None,
    difficulty: float | tuple[float, float] | None = None,
    reshuffle: _Levels | None = None,
    keep_values: bool | None = None,
    budget: float | None = None,
    player: str | None = None,
    outside: bool | None = None,
    inside: bool | None = None,
    gravity: str | None = None,
    override: bool | None = None,
    format: str | None = None,
    empty: int | None = None,
    stone: int | None = None,
    padding: int | None = None,
    holes: str | None = None,
    map: str | None = None,
    raw: bool | None = None,
    out: _Path | None = None,
    per_file: int | None = None,
    force: bool | None = None,
    threads: int | None = None,
) -> Boards: ...
def survey(
    game: str | None = None,
    *,
    count: float | None = None,
    seed: int | None = None,
    preset: str | None = None,
    family: str | None = None,
    verdict: str | None = None,
    walls: _Range | None = None,
    phones: _Range | None = None,
    rows: _Range | None = None,
    cols: _Range | None = None,
    kinds: _Range | None = None,
    cards: _Range | None = None,
    copies: int | None = None,
    dealer: str | None = None,
    mask: _BoardLike | None = None,
    unambiguous: bool | None = None,
    levels: _Levels | None = None,
    vary: dict[str, Any] | str | Sequence[str] | None = None,
    precision: float | None = None,
    at_least: float | None = None,
    min_finished: float | None = None,
    max_stuck: float | None = None,
    with_rows: bool | None = None,
    outside: bool | None = None,
    inside: bool | None = None,
    gravity: str | None = None,
    override: bool | None = None,
    budget: float | None = None,
    columns: _Names | None = None,
    player: str | None = None,
    games: int | None = None,
    max_shuffles: int | None = None,
    no_verdicts: bool | None = None,
    only: str | Sequence[str] | None = None,
    expect: str | None = None,
    format: str | None = None,
    empty: int | None = None,
    stone: int | None = None,
    padding: int | None = None,
    holes: str | None = None,
    map: str | None = None,
    raw: bool | None = None,
    out: _Path | None = None,
    force: bool | None = None,
    resume: bool | None = None,
    shard: str | None = None,
    compress: bool | None = None,
    threads: int | None = None,
) -> Table: ...
def read(
    paths: _Levels,
    *,
    outside: bool | None = None,
    inside: bool | None = None,
    gravity: str | None = None,
    override: bool | None = None,
    game: str | None = None,
    format: str | None = None,
    empty: int | None = None,
    stone: int | None = None,
    padding: int | None = None,
    holes: str | None = None,
    map: str | None = None,
    raw: bool | None = None,
    threads: int | None = None,
) -> list[Board]: ...
def from_array(
    array: _Array,
    *,
    outside: bool | None = None,
    inside: bool | None = None,
    gravity: str | None = None,
    game: str | None = None,
    format: str | None = None,
    empty: int | None = None,
    stone: int | None = None,
    padding: int | None = None,
    holes: str | None = None,
    map: str | None = None,
    raw: bool | None = None,
    override: bool | None = None,
) -> list[Board]: ...
def check(
    paths: _Paths,
    *,
    outside: bool | None = None,
    inside: bool | None = None,
    gravity: str | None = None,
    override: bool | None = None,
    budget: float | None = None,
    game: str | None = None,
    empty: int | None = None,
    stone: int | None = None,
    padding: int | None = None,
    holes: str | None = None,
    threads: int | None = None,
) -> Table: ...
def to_array(boards: Iterable[Board]) -> Any: ...
def report(
    folders: _Paths, *, by: _Names | None = None, out: _Path | None = None, force: bool = False
) -> Table: ...
def compare(
    before: _Path, after: _Path, *, out: _Path | None = None, force: bool = False
) -> Table: ...
def check_verdict(
    board: _BoardLike,
    verdict: str,
    *,
    solution: str | None = None,
    proof: str | None = None,
    outside: bool | None = None,
    inside: bool | None = None,
    gravity: str | None = None,
    budget: float | None = None,
) -> tuple[str, str]: ...
def option_names(function: str) -> list[str]: ...
def run_command(arguments: Sequence[str]) -> int: ...
