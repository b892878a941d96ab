"""Time the package beside a release build of the program: `python benchmark.py PROGRAM`."""

import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import boardsift
import numpy


def compare(name: str, call: Callable[[], object], words: list[str], folder: Path) -> None:
    """Print the best of nine wall times of each."""

    def run() -> None:
        with (folder / "stdout").open("w") as out:
            subprocess.run([sys.argv[1], *words], stdout=out, stderr=subprocess.DEVNULL, check=True)

    pairs = [[timeit.timeit(work, number=1) for work in (call, run)] for _ in range(9)]
    ours, theirs = map(min, zip(*pairs, strict=True))
    print(f"{name}: {ours:.3f} s, the program {theirs:.3f} s, ratio {ours / theirs:.2f}")


def main() -> None:
    boards = boardsift.generate("llk", rows=10, cols=10, cards=100, kinds=4, count=1e5, seed=1)
    array = numpy.array([board.cells for board in boards])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        text = "".join(f"10 10\n{board}\n" for board in boards).replace("/", "\n")
        (folder / "in").write_text(text)
        compare("solve_many", lambda: boardsift.solve_many(array), ["solve", f"{name}/in"], folder)
        words = f"survey matrix --count 1e7 --seed 1 --no-verdicts --force --out {name}/out"
        compare(
            "survey", lambda: boardsift.survey("matrix", count=1e7, seed=1), words.split(), folder
        )


if __name__ == "__main__":
    main()
