// Playing, in the game's own ids and cells.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Board, explain, generate, solve, verdicts } from "boardsift";

const CHASE = `AA.M.P##${"/########".repeat(7)}`;

function playOnHints(start, options) {
  let board = start;
  for (let hint = board.hint(options); hint; hint = board.hint({ budget: 0 })) {
    assert.ok(board.moves().some((move) => JSON.stringify(move) === JSON.stringify(hint)));
    board = board.play(hint);
  }
  return board;
}

test("moves and grids are in the level's own ids, with its padding", () => {
  const level = {
    name: "Pond",
    grid: [
      [-1, -1, -1, -1, -1],
      [-1, 0, "cat", 0, -1],
      [-1, 70, "cat", 70, -1],
      [-1, -1, -1, -1, -1],
    ],
    empty: -1,
    stone: 9,
    padding: 1,
    frozen_cells: [[2, 2]],
  };
  const board = Board.from(level, { onNote: () => {} });
  assert.deepEqual(board.grid, level.grid);
  assert.deepEqual(board.frozenCells, [[2, 2]]);
  // biome-ignore format: one move a line
  assert.deepEqual(board.moves(), [
    { from: [1, 1], to: [1, 3], corners: [[0, 1], [0, 3]] },
    { from: [2, 1], to: [2, 3], corners: [[3, 1], [3, 3]] },
  ]);
  const next = board.play({ from: [2, 3], to: [2, 1] });
  assert.deepEqual([next.grid[2], next.frozenCells], [[-1, -1, "cat", -1, -1], []]);
  assert.deepEqual(Board.from(JSON.parse(JSON.stringify(next))).toJSON(), next.toJSON());
  assert.equal(next.toJSON().name, "Pond");
  assert.deepEqual(Board.from(structuredClone(next)).grid, next.grid);
  assert.throws(() => board.play({ from: [1, 2], to: [2, 2] }), /\[1, 2\] and \[2, 2\] is frozen/);
  assert.ok(
    playOnHints(board)
      .grid.flat()
      .every((id) => id === -1),
  );
});

test("rows, typed arrays and text give the same board", () => {
  const forms = [
    [
      [1, 2],
      [2, 1],
    ],
    [Uint8Array.of(1, 2), Uint8Array.of(2, 1)],
    ["12", "21"],
  ];
  forms.push("12/21", "\ufeff12\r\n21\r\n", { Grid: [1, 2, 2, 1], cols: 2 });
  for (const form of forms) assert.equal(String(Board.from(form)), "12/21");
  assert.deepEqual(Board.from(["❤️❤️"]).grid, [["❤️", "❤️"]]);
  assert.equal(Board.from("AB/BA", { gravity: "down" }).rules, "gravity-down");
  assert.equal(
    Board.from(Board.from("AB/BA", { gravity: "up" }), { outside: true }).rules,
    "outside gravity-up",
  );
  assert.deepEqual(Board.from([[9007199254740993n, 9007199254740992n]]).grid, [
    ["9007199254740993", "9007199254740992"],
  ]);
});

test("hints follow the line that they found, under a movement in phases too", () => {
  const options = {
    preset: "shisen-6x14",
    gravity: "down/left",
    verdict: "yes",
    count: 3,
    seed: 1,
  };
  for (const deal of generate("lianliankan", options)) {
    const end = playOnHints(deal, { budget: 1e6 });
    assert.deepEqual([end.verdict(), /^[*/]+$/.test(String(end))], ["yes", true]);
  }
});

test("a hint says when it cannot decide, and a lost board keeps its moves", () => {
  const [proved] = generate("lianliankan", {
    preset: "kshisen",
    verdict: "yes",
    count: 1,
    seed: 1,
  });
  const deal = Board.from({ ...proved.toJSON(), solution: undefined });
  assert.deepEqual([deal.hint({ budget: 1 }), deal.verdict({ budget: 1 })], [null, "unknown"]);
  assert.notEqual(deal.hint({ budget: 1e6 }), null);
  const lost = Board.from("ABCC/BADD");
  assert.deepEqual([lost.hint(), lost.verdict(), lost.moves().length], [null, "no", 2]);
  assert.throws(() => lost.play(lost.hint()), /hint\(\) gives/);
  assert.deepEqual(explain(lost).marked, [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ]);
  assert.equal(solve([[17, 17, 40]]).reason, "kind 40 appears 1 time");
});

test("a shuffle keeps the cards, the stones and the ice, and can be cleared", () => {
  const level = {
    grid: [
      [10, 20, 9, 30],
      [20, 10, 0, 30],
    ],
    stone: 9,
    frozen_cells: [[0, 0]],
  };
  level.outside = true;
  const shuffled = Board.from(level).reshuffle({ seed: 1 });
  assert.deepEqual(shuffled.grid.flat().sort(), level.grid.flat().sort());
  assert.deepEqual([shuffled.grid[0][0], shuffled.grid[0][2], shuffled.grid[1][2]], [10, 9, 0]);
  assert.deepEqual([shuffled.frozenCells, solve(shuffled).verdict], [[[0, 0]], "yes"]);
  assert.throws(() => Board.from("AAB").reshuffle(), /no arrangement of the cards can be cleared/);
});

test("Matrix is played a step at a time", () => {
  let board = Board.from(CHASE.split("/"));
  assert.deepEqual([board.game, String(Board.from(board.grid))], ["matrix", CHASE]);
  assert.deepEqual(solve(board).moves[0], { from: [0, 3], to: [0, 4], corners: [] });
  board = board.play(board.hint());
  assert.deepEqual([board.hint(), solve(board).verdict], [null, "escape"]);
  assert.deepEqual(Board.from(JSON.parse(JSON.stringify(board))).moves(), board.moves());
  const slip = Board.from(CHASE).play({ from: [0, 3], to: [0, 2] });
  assert.deepEqual([slip.verdict(), slip.hint().to], ["eliminated", [0, 2]]);
  assert.throws(() => Board.from(CHASE.replace("M", ".").split("/")), /runner|M/);
});

test("bad input throws an Error that names the cause, and the next call works", () => {
  const cases = [
    [() => solve("AB/C"), /width/],
    [() => solve("2 2\n1 2\n2 1"), /pass numbers as arrays/],
    [() => solve(Board.from("151/252"), { empty: 5 }), /read already/],
    [() => solve(Board.from("ABAB").toJSON(), { outside: true }), /no effect.*`override`/],
    [() => solve({ grid: ["11", "12", "11", "12"], cols: 2 }), /a row or one cell/],
    [() => solve({ grid: ["AABB"], frozen_cells: [{ row: 0 }] }), /its frozen_cells is/],
    [() => solve({ grid: ["AABB"], gravty: "down" }), /slip for gravity/],
    [() => solve([[0, null, 0]]), /0 may be a kind/],
    [() => Board.from("ABAB").hint({ outside: true }), /give rules to Board.from/],
    [() => solve(Board.from("****/*AA*/****", { padding: 1 }), { outside: false }), /padding/],
    [() => solve([[0, null, 0]], { empty: null }), /pass a level/],
    [() => solve(undefined), /found undefined/],
    [() => solve("AA", 5), /options as an object/],
    [() => solve([[1, Number.NaN]]), /found NaN/],
    [() => solve([[1, 1, undefined]]), /found undefined/],
    [() => solve([[1.5, 1.5]]), /expected an integer/],
    [() => solve("A".repeat(34)), /limit is 32x32/],
    [() => solve("AA", { gravity: "sideways" }), /`gravity`/],
    [() => solve("AA", { maxBudget: 1 }), /no option `maxBudget`/],
    [() => solve("AA", { budget: -1 }), /`budget`/],
    [() => solve({ rows: 2, cols: 2, kinds: 1 }), /shape/],
    [() => verdicts("AA/BB\nAA/B"), /line 2/],
    [() => generate("chess"), /chess/],
    [() => generate("matrix", { seed: 2 ** 53 }), /BigInt/],
    [() => generate("matrix", { count: 2n ** 32n + 1n }), /limit/],
    [() => generate("matrix", { count: 1.5 }), /`count`/],
    [() => generate("lianliankan", { levels: [{ rows: 3, cols: 3, kinds: 2 }] }), /odd/],
    [() => Board.from("AA").play({ from: [0, 0], to: [0, 2 ** 32 + 1] }), /expected \{ from/],
    [() => new Board("AA"), /Board.from/],
  ];
  for (const [call, words] of cases) {
    assert.throws(call, { name: "Error", message: words });
    assert.equal(solve("AA").verdict, "yes");
  }
});

test("what may have been meant otherwise gets a note", () => {
  const notes = [];
  Board.from({ grid: ["AABB"], ice: [[0, 0]] }, { onNote: (note) => notes.push(note) });
  Board.from("101/202", { onNote: (note) => notes.push(note) });
  assert.match(notes.join(), /not read: "ice".*read 0 as a kind/);
  const noted = (call) => {
    notes.length = 0;
    call({ onNote: (note) => notes.push(note) });
    return notes.join();
  };
  const levels = { rows: 2, cols: 2, kinds: 2, values: ["cat"] };
  assert.match(
    noted((it) => generate("lianliankan", { levels, ...it })),
    /no id for kind 2/,
  );
});

test("keys and ids are read as in files", () => {
  assert.equal(String(Board.from("120/102/000", { empty: 0 })), "12*/1*2/***");
  const frozenCells = [
    [0, 0],
    [1, 0],
  ];
  assert.equal(solve({ grid: ["AA", "BB"], frozenCells }).verdict, "no");
});

test("many calls take no more memory than a few", (context) => {
  // The engine makes its instance at its first call, or after one that grew it.
  const memories = [];
  const { Instance } = WebAssembly;
  WebAssembly.Instance = class extends Instance {
    constructor(module) {
      super(module);
      memories.push(this.exports.memory);
    }
  };
  context.after(() => Object.assign(WebAssembly, { Instance }));
  assert.throws(() => verdicts("A".repeat(70 << 20)), /joined by/);
  const round = () => {
    const board = Board.from({
      grid: [
        [0, 5, 0],
        [7, 5, 7],
      ],
      empty: -1,
      outside: true,
    });
    board.play(board.hint()).reshuffle().moves();
    assert.throws(() => solve("AB/C"));
  };
  for (let count = 0; count < 100; count++) round();
  const before = memories.at(-1).buffer.byteLength;
  for (let count = 0; count < 3000; count++) round();
  assert.deepEqual([memories.length, memories[0].buffer.byteLength], [1, before]);
  assert.ok(before < 16 << 20);
});

test("holes stay where they are through play, saving and shuffling", () => {
  const start = Board.from({ grid: ["AA*BBCC"], gravity: "left", holes: "skip" });
  const played = start.play({ from: [0, 0], to: [0, 1] });
  assert.equal(String(played), "BB*CC**");
  for (const board of [played, Board.from(played.toJSON()), played.reshuffle({ seed: 1 })]) {
    assert.deepEqual([board.holeCells, board.rules], [[[0, 2]], "gravity-left holes-skip@r1c3"]);
  }
  const full = Board.from({ grid: ["AABB"], gravity: "left", holes: "stop" });
  const saved = full.play({ from: [0, 0], to: [0, 1] }).toJSON();
  assert.deepEqual(Board.from(saved).holeCells, []);
  assert.equal(
    solve("DCB/A*A/CDB", { outside: true, gravity: "down", holes: "stop" }).verdict,
    "yes",
  );
});

test("a hint needs the list of holes wherever an emptied cell could be filled again", () => {
  const level = { grid: ["A**B", "AB*C", "*C**"], holes: "stop" };
  const [twoWays, iced] = [{ gravity: "down+left" }, { gravity: "down", frozen_cells: [[0, 0]] }];
  for (const rules of [twoWays, iced]) {
    const board = Board.from({ ...level, ...rules });
    for (const asked of [board, board.play(board.moves()[0])]) {
      for (const ask of ["hint", "verdict", "reshuffle"]) {
        assert.throws(() => asked[ask](), /list the holes under the key hole_cells/);
      }
    }
    assert.ok(Board.from({ ...level, ...rules, hole_cells: [[1, 2]] }).verdict() !== "unknown");
  }
  assert.ok(Board.from({ ...level, gravity: "down" }).hint());
  const fresh = { verdict: "yes", count: 1, seed: 1 };
  const [dealt] = generate("lianliankan", { ...fresh, levels: { ...level, ...twoWays, kinds: 2 } });
  assert.ok(dealt.holeCells.length > 0 && dealt.hint() && dealt.reshuffle({ seed: 1 }).hint());
  assert.equal(dealt.play(dealt.hint()).verdict(), "yes");
});

test("a board that was proved clearable keeps its line, wherever it goes", () => {
  const hard = { preset: "onet-4", count: 1, seed: 4 };
  const [proved] = generate("lianliankan", { ...hard, verdict: "yes" });
  const [mended] = generate("lianliankan", { ...hard, mend: true });
  const solved = Board.from(String(proved), { outside: true, gravity: "left" });
  assert.equal(solved.hint(), null);
  assert.equal(solve(solved).verdict, "yes");
  for (const start of [proved, mended, solved, mended.reshuffle({ seed: 1 })]) {
    const board = start.play(start.hint({ budget: 0 }));
    for (const kept of [board, structuredClone(board), JSON.parse(JSON.stringify(board))]) {
      assert.doesNotMatch(String(playOnHints(Board.from(kept), { budget: 0 })), /\w/);
    }
  }
});

test("a line from outside is replayed before it is trusted", () => {
  const solution = "r1c1-r2c2 r1c2-r2c1";
  assert.equal(Board.from({ grid: ["AB", "BA"], solution }).verdict(), "no");
  const posted = structuredClone(Board.from("AB/BA"));
  posted.position[4] = solution;
  assert.equal(Board.from(posted).hint(), null);
  const outside = Board.from("ABAB/CDCD", { outside: true });
  assert.equal(outside.verdict(), "yes");
  assert.equal(Board.from(outside, { inside: true }).verdict(), "no");
});

test("a hopeless shuffle says so", () => {
  assert.throws(
    () => Board.from("A#A/###").reshuffle(),
    /^Error: no arrangement of the cards can be cleared/,
  );
});

test("each stone keeps its own id, also as it slides", () => {
  const grid = [
    ["b", "R"],
    ["x", "x"],
    ["y", "y"],
  ];
  const board = Board.from({
    grid,
    stone: ["R", "b"],
    empty: "",
    sliding_stones: [[0, 0]],
    gravity: "down",
  });
  assert.deepEqual(board.grid, grid);
  const next = board.play({ from: [1, 0], to: [1, 1] });
  assert.deepEqual(Board.from(next.toJSON()).grid, [
    ["", "R"],
    ["b", ""],
    ["y", "y"],
  ]);
});

test("a level without gaps gains no holes when it is played, saved and given its option again", () => {
  const start = Board.from({ grid: ["AABB", "CDDC"], gravity: "down", holes: "stop" });
  const played = start.play({ from: [1, 1], to: [1, 2] });
  for (const again of [played, played.toJSON(), played.reshuffle({ seed: 1 })])
    assert.deepEqual(Board.from(again, { holes: "stop" }).holeCells, []);
});
