"""What each release pickled still loads. The files are a promise: never regenerate them."""

import pickle
from pathlib import Path

import boardsift
import pytest

MATRIX = "P#######/.#######/M#######/.#######/.#######/.#######/A#######/A#######"


def load(version):
    return pickle.loads((Path(__file__).parent / "pickles" / f"{version}.pickle").read_bytes())


@pytest.mark.parametrize("version", ["0.2.0", "0.3.0", "0.4.0"])
def test_boards_and_tables_load(version):
    stored = load(version)
    assert stored["board"] == boardsift.Board("ABA/CBC", outside=True, gravity="down")
    assert stored["matrix"] == boardsift.Board(MATRIX)
    assert (stored["level"].name, str(stored["level"])) == ("Beach", "79/79")
    assert stored["table"]["verdict"] == ["yes", "no"]
    assert stored["boards"] == boardsift.generate("lianliankan", count=2, seed=1)


def test_outcomes_obstacles_and_a_game_in_play_load():
    stored = load("0.3.0")
    assert (stored["outcome"].verdict, len(stored["outcome"].moves)) == ("yes", 2)
    ice = stored["ice"]
    assert (ice.frozen_cells, ice.sliding_stones, ice.gravity) == ([(0, 2)], [(1, 0)], "left+up")
    assert stored["chase"] == boardsift.Board(MATRIX).play(((2, 0), (3, 0)))
    assert stored["boards"].seed == 1


def test_holes_and_a_winning_line_load():
    board = load("0.4.0")["holes"]
    outcome = boardsift.solve(board)
    assert (board.hole_cells, outcome.verdict, outcome.nodes) == ([(1, 1)], "yes", 0)
