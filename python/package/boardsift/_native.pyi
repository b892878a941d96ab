from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Protocol, TypeAlias, TypedDict, final

from typing_extensions import Unpack

__all__ = [
    "Board",
    "Outcome",
    "__version__",
    "generate",
    "read",
    "run_command",
    "solve",
    "solve_many",
    "survey",
]
__version__: str

class _Array(Protocol):
    def __array__(self) -> Any: ...

_Cell: TypeAlias = tuple[int, int]
_Move: TypeAlias = tuple[_Cell, _Cell]
_BoardLike: TypeAlias = Board | str | Sequence[str | Sequence[int] | Sequence[str]] | _Array
_Path: TypeAlias = str | PathLike[str]
_Paths: TypeAlias = _Path | Sequence[_Path]
_Range: TypeAlias = int | tuple[int, int] | range | str
_Table: TypeAlias = dict[str, list[Any]]

class _Rules(TypedDict, total=False):
    outside: bool
    inside: bool
    gravity: str
    empty: int
    stone: int
    padding: int
    map: str
    raw: bool

class _Reading(_Rules, total=False):
    game: str
    format: str

class _Solve(_Reading, total=False):
    budget: float

class _Read(_Reading, total=False):
    threads: int

class _Task(TypedDict, total=False):
    columns: str | Sequence[str]
    games: int
    no_verdicts: bool
    expect: str

class _SolveMany(_Solve, _Task, total=False):
    player: str
    threads: int

class _Dealing(_Rules, total=False):
    count: float
    seed: int
    preset: str
    family: str
    verdict: str
    walls: _Range
    phones: _Range
    rows: _Range
    cols: _Range
    kinds: _Range
    cards: _Range
    copies: int
    mask: _BoardLike
    unambiguous: bool
    levels: _Paths
    budget: float
    player: str
    threads: int

class _Generate(_Dealing, total=False):
    difficulty: float | tuple[float, float]
    reshuffle: _Paths

class _Survey(_Dealing, _Task, total=False):
    precision: float
    at_least: float
    out: _Path
    force: bool
    resume: bool
    shard: str

@final
class Board:
    def __new__(cls, board: _BoardLike, **options: Unpack[_Reading]) -> Board: ...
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
    def play(self, move: _Move | _Cell, other: _Cell | None = None) -> Board: ...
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

def solve(board: _BoardLike, **options: Unpack[_Solve]) -> Outcome: ...
def solve_many(boards: Iterable[_BoardLike] | _Array, **options: Unpack[_SolveMany]) -> _Table: ...
def generate(game: str, **options: Unpack[_Generate]) -> list[Board]: ...
def survey(game: str | None = None, **options: Unpack[_Survey]) -> _Table: ...
def read(paths: _Paths, **options: Unpack[_Read]) -> list[Board]: ...
def run_command(arguments: Sequence[str]) -> int: ...
