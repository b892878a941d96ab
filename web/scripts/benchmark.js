// Times the package beside the program on one thread, and rewrites results/javascript.csv.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { generate, verdicts } from "boardsift";

const root = resolve(import.meta.dirname, "../..");
const binary = process.env.BOARDSIFT ?? join(root, "target/release/boardsift");
const scratch = mkdtempSync(join(tmpdir(), "boardsift-"));

/** @type {(words: string[]) => string} */
const program = (words) => execFileSync(binary, words, { encoding: "utf8", maxBuffer: 1 << 28 });

/**
 * @param {() => unknown} work
 * @returns {number} Milliseconds.
 */
function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @type {(work: () => unknown) => number} */
const bestOfThree = (work) => Math.min(time(work), time(work), time(work));

/** @type {(figure: number) => number} */
const rounded = (figure) => Number(figure.toPrecision(3));

const lines = ["measure,boards,package,program,ratio"];

for (const [game, preset, count, rules] of [
  ["matrix", undefined, 500_000, {}],
  ["lianliankan", "shisen-8x18", 3000, { outside: true }],
  ["lianliankan", "kshisen", 1000, { outside: true, gravity: "down" }],
]) {
  const name = preset ?? game;
  const text = generate(game, { preset, count, seed: 1 }).join("\n");
  const file = join(scratch, "boards.in");
  writeFileSync(file, text);
  const flags = Object.entries(rules).map(([key, it]) =>
    it === true ? `--${key}` : `--${key}=${it}`,
  );
  const judge = () => program(["judge", file, "--threads=1", ...flags]);
  const kinds = (answers) => answers.map((answer) => answers.indexOf(answer)).join();
  if (kinds(verdicts(text, rules)) !== kinds(judge().trimEnd().split("\n"))) {
    throw new Error(`the verdicts of ${name} differ`);
  }
  // The program writes to nowhere, so that Node's reading of its output is not counted.
  const quietly = () =>
    execFileSync(binary, ["judge", file, "--threads=1", ...flags], { stdio: "ignore" });
  const [ours, theirs] = [() => verdicts(text, rules), quietly].map(
    (it) => (1000 * bestOfThree(it)) / count,
  );
  lines.push(
    `${name} microseconds,${count},${rounded(ours)},${rounded(theirs)},${(ours / theirs).toFixed(2)}`,
  );
}

for (const preset of ["onet", "onet-3", "onet-4"]) {
  const deals = generate("lianliankan", { preset, count: 501, seed: 1 });
  const times = deals.map((deal) => time(() => deal.hint())).sort((a, b) => a - b);
  const undecided = deals.filter((deal) => deal.verdict() === "unknown").length / deals.length;
  lines.push(`${preset} median first hint milliseconds,501,${times[250].toFixed(2)},,`);
  lines.push(`${preset} slowest first hint milliseconds,501,${times[500].toFixed(1)},,`);
  lines.push(`${preset} share undecided by a hint,501,${undecided.toFixed(3)},,`);
}

// Each position is where a player who always takes the first move is stuck.
const stuck = generate("lianliankan", { preset: "onet-4", count: 500, seed: 2 }).map((deal) => {
  let board = deal;
  for (let [move] = board.moves(); move; [move] = board.moves()) board = board.play(move);
  return board;
});
const shuffles = stuck.map((board, seed) => time(() => board.reshuffle({ seed })));
shuffles.sort((a, b) => a - b);
lines.push(`onet-4 median reshuffle milliseconds,500,${shuffles[250].toFixed(2)},,`);
lines.push(`onet-4 slowest reshuffle milliseconds,500,${shuffles[499].toFixed(1)},,`);

rmSync(scratch, { recursive: true });
writeFileSync(join(root, "results/javascript.csv"), `${lines.join("\n")}\n`);
console.log(lines.join("\n"));
