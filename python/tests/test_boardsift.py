"""The package against the program. BOARDSIFT names that, or else it is the package's own."""

import csv
import importlib.metadata
import inspect
import io
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading

import boardsift
import numpy
import pandas
import pytest

PROGRAM = [os.environ["BOARDSIFT"]] if "BOARDSIFT" in os.environ else ["boardsift"]
CHASE = "AA.M...P/" + "/".join(["########"] * 7)

# A shell starts a background job with SIGINT ignored, and children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def run(*words, text=""):
    done = subprocess.run(
        [*PROGRAM, *words], input=text, capture_output=True, text=True, check=False
    )
    assert done.returncode < 2, done.stderr
    return done.stdout


def assert_same_table(ours, text, skipped=()):
    theirs = list(csv.DictReader(io.StringIO(text)))
    assert list(ours) == list(theirs[0]) and len(pandas.DataFrame(ours)) == len(theirs)
    for name in ours.keys() - skipped:
        for value, row in zip(ours[name], theirs, strict=True):
            if isinstance(value, float):
                assert value == pytest.approx(float(row[name]), rel=1e-5, abs=1e-6), name
            else:
                assert ("" if value is None else str(value)) == row[name], name


def test_boards_and_rows_are_the_programs():
    options = {"rows": 4, "cols": (4, 6), "kinds": 6, "copies": 4, "gravity": "split-x/up"}
    boards = boardsift.generate("lianliankan", count=200, seed=3, **options)
    text = run(
        *"generate llk --count 200 --seed 3 --rows 4 --cols 4-6 --kinds 6 --copies 4".split()
    )
    columns = "stuck,shuffles,solution,nodes"
    theirs = run("solve", "-", "--gravity", "split-x/up", "--with", columns, text=text)
    ours = boardsift.solve_many(boards, columns=columns.split(","), threads=2)
    assert_same_table(ours, theirs, skipped=["source", "line"])
    assert [str(board) for board in boards] == ours["board"]
    assert [boardsift.solve(board).nodes for board in boards] == ours["nodes"]


def test_a_survey_is_the_programs(tmp_path):
    run(*"survey matrix --count 2e4 --seed 1 --walls 32-56 --out".split(), tmp_path / "theirs")
    ours = boardsift.survey("matrix", count=2e4, seed=1, walls=range(32, 57), out=tmp_path / "ours")
    assert_same_table(ours, (tmp_path / "theirs/summary.csv").read_text())
    theirs, ours = ((tmp_path / name / "verdicts.csv").read_bytes() for name in ["theirs", "ours"])
    assert ours == theirs


def test_holes_are_kept_through_play_and_pickling():
    board = boardsift.Board("AA*BB", gravity="left", holes="skip")
    after = board.play("r1c1-r1c2")
    assert (str(after), after.holes, after.hole_cells) == ("BB***", "skip", [(0, 2)])
    assert pickle.loads(pickle.dumps(after)) == after == eval(repr(after), vars(boardsift))
    verdicts = [
        boardsift.solve("DCB/A*A/CDB", outside=True, gravity="down", holes=holes).verdict
        for holes in ["stop", "skip", None]
    ]
    assert verdicts == ["yes", "yes", "no"]
    with pytest.raises(ValueError, match="needs holes="):
        boardsift.Board("A*A", hole_cells=[(0, 1)])


@pytest.mark.parametrize("proof", [{"mend": True}, {"verdict": "yes"}])
def test_a_proved_board_keeps_its_line(proof):
    [board] = boardsift.generate("llk", preset="onet-4", count=1, seed=4, **proof)
    assert boardsift.solve(str(board), outside=True, gravity="left", budget=1).verdict == "unknown"
    for _ in range(72):
        board = pickle.loads(pickle.dumps(board))
        board = board.play(boardsift.solve(board, budget=1).moves[0])
    assert set(str(board)) == {"*", "/"}


def test_a_line_from_outside_is_replayed():
    assert (
        boardsift.solve({"grid": ["AB", "BA"], "solution": "r1c1-r2c2 r1c2-r2c1"}).verdict == "no"
    )
    board = boardsift.Board("ABAB/CDCD", outside=True)
    assert boardsift.solve(board).verdict == "yes"
    assert boardsift.solve(board, inside=True).verdict == "no"


def test_an_experiment_is_the_programs(tmp_path):
    words = "survey llk --cols 4 --copies 2 --vary kinds=4-8:2 --vary outside=false,true --rows 3"
    run(*words.split(), *"--count 300 --seed 1 --only no --out".split(), tmp_path / "theirs")
    vary = {"kinds": range(4, 9, 2), "outside": [False, True]}
    options = {"rows": 3, "cols": 4, "copies": 2, "count": 300, "seed": 1, "with_rows": True}
    ours = boardsift.survey("llk", vary=vary, only=["no"], **options)
    assert set(ours["outside"]) == {False, True}
    ours["outside"] = [str(switch).lower() for switch in ours["outside"]]
    assert_same_table(ours, (tmp_path / "theirs/conditions.csv").read_text())
    with pytest.raises(ValueError, match=r"range\(4, 9\) or \[4, 8\]"):
        boardsift.survey("llk", vary={"kinds": (4, 8)})
    assert_same_table(ours.rows, (tmp_path / "theirs/verdicts.csv").read_text())
    assert set(ours.rows["verdict"]) == {"no"}


def test_levels_are_surveyed_dealt_and_read(tmp_path):
    pack, mapping = tmp_path / "pack.json", ".[] | {name: .id, rows: 3, cols: 4, kinds: .icons}"
    pack.write_text('[{"id": "one", "icons": 3}, {"id": "two", "icons": 6}]')
    run("survey", "--levels", pack, "--map", mapping, "--seed", "1", "--out", tmp_path / "out")
    ours = boardsift.survey(levels=pack, map=mapping, seed=1)
    assert_same_table(ours, (tmp_path / "out/levels.csv").read_text())

    words = ["--levels", pack, "--map", mapping, "--seed", "1", "--outside", "--format", "json"]
    (tmp_path / "dealt.json").write_text(run("generate", "llk", "--difficulty", "0.2", *words))
    dealt = boardsift.generate(
        "llk", levels=pack, map=mapping, seed=1, outside=True, difficulty=0.2
    )
    read = boardsift.read(tmp_path / "dealt.json")
    assert [(it.name, it.cells, it.rules) for it in read] == [
        (it.name, it.cells, "outside") for it in dealt
    ]
    with pytest.raises(ValueError, match="pack.json:1: found no level"):
        boardsift.read([pack])


@pytest.mark.parametrize("sort", ["i1", "u1", ">i2", "u4", "i8", ">u8"])
def test_arrays_of_any_type_and_stride_give_the_same_rows(sort):
    lists = [board.cells for board in boardsift.generate("llk", rows=3, cols=4, count=50, seed=1)]
    expected, array = boardsift.solve_many(lists), numpy.array(lists, dtype=sort)
    for same in [array, numpy.asfortranarray(array), numpy.repeat(array, 2, axis=2)[:, :, ::2]]:
        assert boardsift.solve_many(same) == expected
        assert boardsift.solve(same[7]).verdict == expected["verdict"][7]


def test_a_board_is_played_pickled_and_drawn():
    board = boardsift.Board([[17, 5, 17], [40, 5, 40]], outside=True, gravity="down/left")
    assert (board.rows, board.cols, board.cells[1]) == (2, 3, [40, 5, 40])
    for move in boardsift.solve(board).moves:
        assert move in board.moves
        again = pickle.loads(pickle.dumps(board))
        assert (again, again.cells, hash(again)) == (board, board.cells, hash(board))
        board = again.play(move)
    assert (str(board), board.rules) == ("***/***", "outside gravity-left/down")
    assert ">&lt;</text>" in boardsift.Board(["<<", "AA"])._repr_svg_()
    chase = pickle.loads(pickle.dumps(boardsift.Board(CHASE)))
    assert (boardsift.solve(chase.cells).verdict, boardsift.solve(chase).turns) == ("escape", 4)
    assert boardsift.solve(boardsift.Board("ABAB/CDCD"), outside=True).verdict == "yes"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: boardsift.solve("AB/C"), "width 1"),
        (lambda: boardsift.solve(7), "type int"),
        (lambda: boardsift.solve([[1, 1], [2.5, 2]]), "type float"),
        (lambda: boardsift.solve(numpy.zeros((2, 2))), "float64"),
        (lambda: boardsift.solve(numpy.zeros((0, 0), int)), "0x0"),
        (lambda: boardsift.solve_many(numpy.zeros((2, 2), int)), r"shape \(2, 2\)"),
        (lambda: boardsift.solve("AA", gravty="down"), "gravty"),
        (lambda: boardsift.solve("AA", gravity="sideways"), "split-x"),
        (lambda: boardsift.solve_many(["AA"], columns=["stuk"]), "columns="),
        (lambda: boardsift.generate("matrix", walls=31), "at least 32"),
        (lambda: boardsift.generate("matrix", count=-1), "count="),
        (lambda: boardsift.Board("AB/BA").play((0, 0), (1, 1)), "no path"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()


@pytest.mark.parametrize(
    "name", "Board solve solve_many solve_files generate survey read from_array check".split()
)
def test_a_signature_shows_every_flag(name):
    flags = {flag.replace("-", "_") for flag in boardsift._native.option_names(name)}
    shown = {
        "with" if it == "columns" else it
        for it in inspect.signature(getattr(boardsift, name)).parameters
    }
    own = "board boards paths array threads out force per_file resume with_rows frozen_cells sliding_stones hole_cells budget"
    assert flags <= shown <= flags | set(own.split())


@pytest.mark.parametrize(("game", "options"), [("llk", {"preset": "onet"}), ("matrix", {})])
def test_boards_go_to_an_array_and_back(game, options):
    boards = boardsift.generate(game, count=20, **options)
    array = boardsift.to_array(boards)
    assert array.tolist() == [board.cells for board in boards]
    again = boardsift.from_array(array, outside=True)
    assert [board.canonical for board in again] == [board.canonical for board in boards]
    assert boardsift.generate(game, count=20, seed=boards.seed, **options) == boards


def test_new_string_arrays_are_read_and_masks_are_not_lost():
    texts = numpy.array(["AA/BB", "AB/BA"], dtype=numpy.dtypes.StringDType())
    assert boardsift.solve_many(texts)["verdict"] == ["yes", "no"]
    with pytest.raises(ValueError, match="filled"):
        boardsift.solve(numpy.ma.masked_equal([[1, 2], [2, 1]], 2))


def test_levels_may_be_dicts_and_have_ice():
    level = {"name": "iced", "grid": numpy.array([[1, 1, 2, 2]]), "frozen_cells": [[0, 2]]}
    board = pickle.loads(pickle.dumps(boardsift.Board(level)))
    assert (board.name, board.rules, board.moves) == ("iced", "frozen@r1c3", [((0, 0), (0, 1))])
    assert board == eval(f"boardsift.{board!r}") and board.play("r1c1-r1c2").frozen_cells == []
    assert boardsift.solve("AABB", frozen_cells=[(0, 3)]).verdict == "no"
    with pytest.warns(UserWarning, match="rocks"):
        boardsift.solve({"grid": ["AABB"], "rocks": 1})
    pack = boardsift.survey(
        levels=[level, {"rows": 2, "cols": 4, "kinds": 3}], count=9, dealer="random", with_rows=True
    )
    assert (pack["dealer"], len(pack.rows["board"])) == ([None, "random"], 10)
    dealt = boardsift.generate(
        "llk", levels={"rows": 2, "cols": 4, "kinds": 3}, dealer="random", seed=pack.seed
    )
    assert str(dealt[0]) == pack.rows["board"][1]


def test_matrix_is_played_a_piece_at_a_time():
    for board in boardsift.generate("matrix", count=12, seed=1, walls=48):
        outcome = boardsift.solve(board)
        for move in outcome.moves:
            assert move in board.moves
            board = pickle.loads(pickle.dumps(board.play(move)))
            assert boardsift.solve(board).verdict == outcome.verdict
        assert bool(board.moves) == (outcome.verdict == "trapped")
    assert str(boardsift.Board(CHASE).play("r1c4-r1c3")).startswith("AAM....P")


def test_outcomes_come_back_from_other_processes():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        outcomes = pool.map(boardsift.solve, ["AA/BB", "AB/BA"])
    assert [(it.verdict, len(it.moves)) for it in outcomes] == [("yes", 2), ("no", 0)]


def test_results_are_compared_counted_and_checked(tmp_path):
    (tmp_path / "a.csv").write_text("id,board,rules\n7,ABAB/CDCD,outside\n8,AA/BB,outside\n")
    first = boardsift.solve_files(
        tmp_path / "a.csv", keep=["id"], out=tmp_path / "a", compress=True
    )
    second = boardsift.solve_files(
        tmp_path / "a.csv", inside=True, override=True, columns="proof", out=tmp_path / "b"
    )
    assert (first["id"], second["verdict"]) == (["7", "8"], ["no", "yes"])
    changes = boardsift.compare(tmp_path / "a", tmp_path / "b")
    assert (changes["count"][:2], changes.differences["difference"][0]) == ([1, 1], -0.5)
    assert boardsift.report(tmp_path / "a", by="id")["id"] == [7, 7, 7, 8, 8, 8]
    assert boardsift.check([tmp_path / "a", tmp_path / "b"])["status"] == ["checked"] * 4
    assert boardsift.check_verdict("ABAB/CDCD", "no", proof=second["proof"][0])[0] == "checked"
    assert boardsift.check_verdict("AA/BB", "yes", solution="r1c1-r1c2")[0] == "refuted"
    with pytest.raises(FileNotFoundError):
        boardsift.read(tmp_path / "missing.txt")


def test_the_wheel_has_its_licence_and_description():
    wheel = importlib.metadata.distribution("boardsift")
    assert "MIT" in wheel.read_text("licenses/LICENSE") and "Shisen-Sho and" in wheel.read_text(
        "METADATA"
    )


def test_what_is_no_board_gets_an_invalid_row():
    rows = boardsift.solve_many(iter(["AA", None, "AB/C", [[1, 1]], CHASE]))
    assert rows["verdict"] == ["yes", "invalid", "invalid", "yes", "escape"]


def test_a_long_call_lets_other_threads_run_and_can_be_interrupted():
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        boardsift.survey("llk", preset="onet-4", count=10**9, budget=1e15, seed=1)


@pytest.mark.parametrize(
    "endless", ["last(range(infinite))", "reduce range(200) as $_ (0; [., .]) | [..] | length"]
)
def test_a_filter_can_be_interrupted(tmp_path, endless):
    (tmp_path / "a.json").write_text(" " * 10**6 + "null")
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        boardsift.read(tmp_path / "a.json", map=endless)


def test_importing_is_silent_and_needs_no_numpy():
    script = """
import signal, sys
sys.modules["numpy"] = None
import boardsift
assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
assert boardsift.solve_many(["AA", [[1, 1]], ((1, 1),)])["verdict"] == ["yes"] * 3
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_the_package_has_the_command():
    words = [sys.executable, "-m", "boardsift", "judge"]
    done = subprocess.run(words, input="AA/BB\nAB/C\n", capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "yes\ninvalid\n")


def test_a_board_may_end_as_the_name_of_a_file_does():
    for board in ["INA./A.IN", "INA.\nA.IN", "ina./a.in"]:
        assert boardsift.solve(board, outside=True).verdict == "yes"
    for name in ["levels/01.txt", "in.in"]:
        with pytest.raises(ValueError, match="is a file's name.*list of its rows"):
            boardsift.solve(name)
    assert boardsift.solve(["in.in"], outside=True).verdict == "yes"


def test_what_is_no_board_gets_no_verdict():
    for name in ["missing.txt", "missing.tsv", "MISSING.TXT", "missing.in.gz"]:
        with pytest.raises(ValueError, match="is a file"):
            boardsift.solve(name)
    with pytest.raises(TypeError, match="found a table"):
        boardsift.solve_many(boardsift.solve_many(["AA"]))


def test_a_verdict_is_checked_under_the_rules_that_are_named():
    assert boardsift.check_verdict("ABAB/CDCD", "yes")[0] == "refuted"
    assert boardsift.check_verdict("ABAB/CDCD", "yes", outside=True)[0] == "checked"


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        ("****/*AA*/****", {"inside": True, "padding": 1}, "leave out inside="),
        ([[1, 1]], {"empty": 0, "stone": 0}, "its own number"),
        ([[1, 1]], {"map": "."}, "not for rows"),
        (boardsift.Board("****/*AA*/****"), {"padding": 1}, "read already"),
        ({"grid": ["AB", "BA"], "outside": False}, {"outside": True}, "no effect"),
        ({"grid": ["AA"], "gravty": "down"}, {}, "slip for gravity"),
        ([[0, None, 0]], {}, "0 may be a kind"),
        (numpy.pad([[0, 1, 1, 0]], 1, constant_values=-1), {}, "border of -1"),
    ],
)
def test_an_idle_option_or_a_board_with_two_readings_is_refused(board, options, words):
    with pytest.raises(ValueError, match=words):
        boardsift.solve(board, **options)


def test_rows_and_keys_are_read_as_in_files():
    for board in ["120/102/000", ["120", "102", "000"], ["1 2 0", "1 0 2", "0 0 0"]]:
        assert str(boardsift.Board(board, empty=0)) == "12*/1*2/***"
    assert boardsift.solve({"grid": ["AA", "BB"], "frozenCells": [[0, 0], [1, 0]]}).verdict == "no"
    level = {"grid": ["ABAB", "CDCD"], "outside": False}
    assert boardsift.solve(level, outside=True, override=True).verdict == "yes"


def test_a_corpus_keeps_its_rules(tmp_path):
    corpus = tmp_path / "corpus"
    both = boardsift.generate(count=20, seed=1, out=corpus)
    shape = {"rows": 4, "cols": 6, "kinds": 12, "copies": 2, "count": 30, "seed": 1}
    falling = boardsift.generate("llk", preset="onet-4", verdict="yes", out=corpus / "z", **shape)
    assert boardsift.read(corpus) == both[20:] + both[:20] + falling
    assert boardsift.solve_files(corpus / "z", out=tmp_path / "run")["verdict"] == ["yes"] * 30
    totals = boardsift.report(tmp_path / "run" / "verdicts.csv", out=tmp_path / "page")
    assert (totals["verdict"][0], totals["count"][0]) == ("yes", 30)
    with pytest.raises(FileExistsError, match="001.in"):
        boardsift.generate("matrix", out=corpus / "matrix")


def test_an_array_cannot_hold_ice():
    with pytest.raises(ValueError, match="board 1 has ice"):
        boardsift.to_array(
            [boardsift.Board("AABB"), boardsift.Board("AABB", frozen_cells=[(0, 2)])]
        )
