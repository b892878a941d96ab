// The same seed gives the same boards, verdicts and rows as the program.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Board, generate, solve, verdicts } from "boardsift";
import { readLevels, report, survey } from "boardsift/levels";
import { joinLevels, listLevels, surveyLevel } from "#by-level";
import { csvRows, folder, program, root, web } from "./support.js";

const onNote = () => {};

function flags(options) {
  return Object.entries(options).map(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
    return value === true ? flag : `${flag}=${[value].flat().join("-")}`;
  });
}

for (const [game, options] of [
  ["matrix", { count: 2000, walls: [32, 50] }],
  ["matrix", { count: 30, family: "mixed" }],
  ["lianliankan", { count: 2000, seed: 2n ** 64n - 1n }],
  ["lianliankan", { count: 30, family: "mixed" }],
  ["lianliankan", { count: 100, preset: "onet", dealer: "random" }],
  ["lianliankan", { count: 40, preset: "kshisen", budget: 200_000 }],
  ["lianliankan", { count: 4, preset: "onet-4", budget: 100_000 }],
  ["lianliankan", { count: 30, preset: "shisen-6x14", gravity: "down+gather-x", budget: 50_000 }],
]) {
  test(`boards, verdicts and nodes of ${game} ${flags(options).join(" ")}`, () => {
    const [cwd, all] = [folder(), { seed: 1, ...options }];
    program(["survey", game, "--out=out", "--with=nodes", ...flags(all)], { cwd });
    const rows = csvRows(readFileSync(join(cwd, "out/verdicts.csv"), "utf8"));
    const [boards, { budget }] = [generate(game, all), options];
    assert.deepEqual(
      boards.map(String),
      rows.map((row) => row.board),
    );
    assert.deepEqual(
      verdicts(boards, { budget }),
      rows.map((row) => row.verdict),
    );
    if (game === "matrix") return;
    const found = boards.map((board) => solve(board, { budget }));
    assert.deepEqual(
      found.map(({ verdict, reason, nodes }) => [verdict, reason || null, nodes]),
      rows.map((row) => [row.verdict, row.reason, row.nodes]),
    );
  });
}

test("deals of levels, and shuffles", () => {
  const shape = { rows: 4, cols: 6, kinds: 3, values: ["cat", "dog", "eel"], gravity: "down" };
  const levels = [
    shape,
    {
      ...shape,
      sliding_stones: [
        [0, 0],
        [1, 1],
      ],
      frozen_cells: [[3, 3]],
    },
  ];
  const options = { verdict: "yes", count: 3, seed: 5, unique: true };
  const printed = (input, words) =>
    JSON.parse(
      program(`generate llk --format=json --keep-values --with=solution ${words}`, {
        input: JSON.stringify(input),
      }),
    );
  const dealt = generate("lianliankan", { levels, ...options, onNote });
  const expected = printed(levels, `--levels=- ${flags(options).join(" ")}`);
  assert.deepEqual(
    dealt.map((it) => it.toJSON()),
    expected,
  );
  const played = dealt[5].play(dealt[5].hint());
  const [shuffled] = printed(played, "--reshuffle=- --verdict=yes --mend --budget=1e4 --seed=1");
  assert.deepEqual(played.reshuffle({ seed: 1 }).toJSON(), shuffled);
});

test("a seed that was drawn gives the same boards again", () => {
  const boards = generate("matrix");
  assert.deepEqual(generate("matrix", { seed: boards.seed }), boards);
  assert.notDeepEqual(generate("matrix"), boards);
});

const data = (name) => readFileSync(join(root, "tests/data/levels", name));
const filtered = (name) => ({ map: String(data(name.replace(/\.\w+$/, ".jq"))).trimStart() });

for (const [name, contents, options] of [
  ...[
    "campaign.json",
    "chapter.json",
    "garden.xml",
    "layers.json",
    "rocks.json",
    "worlds.yaml",
  ].map((name) => [name, data(name), filtered(name)]),
  ["native.jsonl.gz", gzipSync(data("native.jsonl")), { dealer: "random", maxShuffles: 1 }],
  ["table.csv", Buffer.from(`\ufeff${data("table.csv")}`, "utf16le"), { outside: true }],
  ["masks.txt", "1111/1**1\nAB#C/DEF#\n", { kinds: 2, gravity: "left" }],
]) {
  test(`the survey of ${name}, whole and level by level`, () => {
    const [cwd, files] = [folder({ [name]: contents }), new Map([[name, contents]])];
    const run = { count: 20, seed: 3, budget: 5000 };
    const all = { ...options, ...run };
    program(["survey", `--levels=${name}`, "--out=out", ...flags(all)], { cwd });
    const csv = readFileSync(join(cwd, "out/levels.csv"), "utf8");
    assert.deepEqual(survey(files, { ...all, onNote }), csvRows(csv));
    const whole = report(files, { ...all, onNote });
    assert.equal(whole.csv, csv);
    const listed = listLevels(files, { ...options, onNote });
    const tallies = listed.map((level) => surveyLevel(level, run).tally);
    assert.deepEqual(joinLevels(tallies, [name], all), whole);
  });
}

test("zstd files are read to their last frame", () => {
  const cwd = folder();
  program("survey llk --seed 1 --count 3000 --compress --out out", { cwd });
  const packed = readFileSync(join(cwd, "out/verdicts.csv.zst"));
  const skippable = Buffer.from("502a4d1802000000abcd", "hex");
  const levels = readLevels(new Map([["rows.csv.zst", Buffer.concat([skippable, packed])]]));
  assert.deepEqual(
    levels.map((level) => Board.from(level, { onNote }).grid.length),
    generate("lianliankan", { seed: 1, count: 3000 }).map((board) => board.grid.length),
  );
});

test("a filter that runs away gets the program's words, and the next call works", () => {
  const level = { rows: 2, cols: 2, kinds: 1 };
  assert.throws(() => survey(level, { map: "def f: 1 + f; f" }), /too deeply|more memory or stack/);
  assert.throws(() => survey(level, { map: "[limit(1e9; repeat(1))] | length" }), /the filter/);
  assert.throws(() => survey({ stages: [{ w: 1 }] }), /under .stages\[\] the keys w/);
  assert.equal(survey(level)[0].share, 1);
});

test("the types name every option of the program that applies here", () => {
  const types = readFileSync(join(web, "lib/options.d.ts"), "utf8");
  const ofFiles = "out force resume shard compress per-file threads help index json svg";
  const ofRows = "with games no-verdicts only expect vary";
  const help = ["generate", "survey", "explain"]
    .map((command) => program(`${command} --help`))
    .join();
  const names = [...help.matchAll(/^ +(?:-\w, )?--([a-z-]+)/gm)].map(([, name]) => name);
  assert.ok(names.length > 50);
  for (const name of names.filter((it) => !`${ofFiles} ${ofRows}`.split(" ").includes(it))) {
    const camel = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    assert.ok(types.includes(` ${camel}?:`), name);
  }
});
