// The designers' page loses no work, and writes the level that was drawn.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  applyFilter,
  brush,
  cell,
  cellsThatAre,
  choose,
  download,
  drop,
  follow,
  open,
  openTab,
  press,
  sees,
} from "./designer.js";
import { csvRows } from "./support.js";

const STAGES = ".stages[] | {name: .id, rows: 2, cols: .wide, kinds: 2}";

function stages(...widths) {
  return JSON.stringify({ stages: widths.map((wide, at) => ({ id: `Stage ${at + 1}`, wide })) });
}

async function paintStone(page, name) {
  await cell(page, name).click();
  await page.getByRole("button", { name: `${name} stone` }).waitFor();
  await sees(page, "Saved in this browser");
}

async function exportedPack(page) {
  await follow(page, "Export");
  return JSON.parse(await download(page, "edited-pack.json"));
}

test("two tabs keep each other's edits", async (context) => {
  const first = await open(context, "#level/1");
  const second = await openTab(first.context(), "#level/3");
  await paintStone(first, "r1c1");
  await paintStone(second, "r2c2");
  await first.reload();
  await first.getByRole("button", { name: "r1c1 stone" }).waitFor();
  for (const page of [first, second]) {
    const [meadow, , waterfall] = await exportedPack(page);
    assert.deepEqual([meadow.grid[0][0], waterfall.grid[1][1]], [meadow.stone, waterfall.stone]);
  }
});

test("a tab that opens another pack leaves the first tab's pack alone", async (context) => {
  const first = await open(context, "#level/1");
  await paintStone(first, "r1c1");
  const second = await openTab(first.context(), "#pack");
  await choose(second, "other.json", '{"grid": ["AA"]}');
  await sees(second, "Surveyed 1 level.");
  await first.reload();
  await first.getByRole("button", { name: "r1c1 stone" }).waitFor();
});

test("a pack that 0.3.0 saved opens, with its edits and its steps of Undo", async (context) => {
  const page = await open(context, "#open");
  await page.evaluate(async () => {
    const level = {
      name: "Old",
      grid: [
        [1, 1, 1],
        [1, 0, 1],
        [1, 1, 1],
      ],
      kinds: 2,
      gravity: "down",
    };
    const before = {
      files: [{ name: "old.json", blob: new Blob([JSON.stringify(level)]) }],
      isOnDisk: true,
      reading: { outside: true },
      run: { count: "30", seed: "7", budget: "100000" },
      edits: {},
    };
    const edit = { ...level, kinds: 3, outside: true, empty: 0, stone: -1, fill: 1 };
    const listed = {
      source: "old.json",
      index: 1,
      name: "Old",
      level: edit,
      unread: null,
      problem: null,
    };
    const history = { past: [before], present: { ...before, edits: { 0: listed } }, future: [] };
    const opening = indexedDB.open("keyval-store");
    await new Promise((opened) => opening.addEventListener("success", opened));
    const writing = opening.result.transaction("keyval", "readwrite");
    writing.objectStore("keyval").put(history, "boardsift-history-1");
    await new Promise((written) => writing.addEventListener("complete", written));
  });
  const later = await openTab(page.context(), "#pack");
  await sees(later, "30 deals of each level, seed 7");
  await sees(later, "3×3, 3 kinds");
  await press(later, "Undo");
  await sees(later, "3×3, 2 kinds");
});

test("exports keep the game's own ids, and ask for others where two would clash", async (context) => {
  const page = await open(context);
  const ring = {
    grid: [
      [0, 0, 0],
      [0, 1, 0],
      [0, 0, 0],
    ],
    empty: 1,
    fill: 0,
    kinds: 2,
    outside: true,
  };
  const walled = {
    grid: [Array(10).fill(1), [9, 9, ...Array(8).fill(1)], [...Array(8).fill(1), 9, 9]],
    stone: 9,
    kinds: 10,
    outside: true,
  };
  await choose(page, "ids.json", JSON.stringify([ring, walled]));
  await sees(page, "Surveyed 2 levels.");
  const pack = await exportedPack(page);
  assert.deepEqual([pack[0].grid, pack[1].grid], [ring.grid, walled.grid]);
  await sees(page, "In 2 levels, a card would have the same id");
  assert.ok(await page.getByRole("button", { name: "Download deals.json" }).isDisabled());
  await press(page, "Or use the lowest free ids");
  const deals = JSON.parse(await download(page, "deals.json"));
  const places = (grid, id) => grid.flat().flatMap((other, at) => (other === id ? [at] : []));
  assert.deepEqual(places(deals[0].grid, 1), places(ring.grid, 1));
  assert.deepEqual(places(deals[1].grid, 9), places(walled.grid, 9));
});

test("the Card brush paints the kind that was chosen, in one step", async (context) => {
  const page = await open(context);
  await choose(page, "deal.json", '[{"grid":["ABCCE","BADDE"],"outside":true}]');
  await follow(page, "deal.json#1");
  await brush(page, "Card");
  await page.getByLabel("Kind to paint").selectOption({ label: "C" });
  for (const name of ["r1c1", "r2c2"]) await cell(page, name).click();
  assert.deepEqual(await cellsThatAre(page, "card C"), ["r1c1", "r1c3", "r1c4", "r2c2"]);
  for (const _ of [1, 2]) await press(page, "Undo");
  assert.deepEqual(await cellsThatAre(page, "card A"), ["r1c1", "r2c2"]);
});

test("nothing moves the board, while it is painted or played", async (context) => {
  const page = await open(context, "#level/5", { viewport: { width: 520, height: 800 } });
  const watch = () =>
    page.locator(".board").evaluate((board) => {
      globalThis.tops = new Set();
      const note = () =>
        board.isConnected && globalThis.tops.add(board.getBoundingClientRect().top + scrollY);
      new MutationObserver(note).observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
        attributes: true,
      });
    });
  const places = () => page.evaluate(() => globalThis.tops.size);
  await watch();
  await cell(page, "r2c2").click({ delay: 200 });
  await sees(page, "an odd number");
  assert.deepEqual([await cellsThatAre(page, "stone"), await places()], [["r2c2"], 1]);
  await press(page, "Undo");
  await follow(page, "Play it");
  await sees(page, "cards left");
  await watch();
  await cell(page, "r1c4").click();
  await sees(page, "That card is frozen");
  await cell(page, "r1c1").click();
  assert.equal(await places(), 1);
});

test("a drag skips no cell and is one step, and Undo shows what it took back", async (context) => {
  const page = await open(context, "#level/1");
  await cell(page, "r1c1").hover();
  await page.mouse.down();
  await cell(page, "r1c4").hover();
  await page.mouse.up();
  assert.deepEqual(await cellsThatAre(page, "stone"), ["r1c1", "r1c2", "r1c3", "r1c4"]);
  await follow(page, "Pack");
  await follow(page, "Summit");
  await press(page, "Undo");
  await sees(page, "Undid an edit of Meadow.");
  await page.getByRole("heading", { name: "Meadow" }).waitFor();
  assert.deepEqual(await cellsThatAre(page, "stone"), []);
});

test("a newer copy of a file keeps its filter, its rules, and the edits of unchanged levels", async (context) => {
  const page = await open(context);
  await choose(page, "game.json", stages(3, 4));
  await page.getByLabel("Links may run outside").check();
  await page.getByLabel("Dealer").selectOption("random");
  await applyFilter(page, STAGES);
  await follow(page, "Stage 1");
  await paintStone(page, "r1c1");
  await drop(page, "game.json", stages(3, 5, 6));
  await sees(page, "Surveyed 3 levels.");
  const pack = await exportedPack(page);
  assert.deepEqual(
    pack.map(({ outside, dealer, grid }) => [outside, dealer, grid[0].length]),
    [3, 5, 6].map((wide) => [true, "random", wide]),
  );
  assert.equal(pack[0].grid[0][0], pack[0].stone);
});

test("pasted text and a typed filter outlast a look elsewhere, and edits outlast the same filter", async (context) => {
  const page = await open(context, "#open");
  await page.getByLabel("Or paste levels").fill(stages(3));
  await press(page, "Read the text");
  const filter = page.getByRole("textbox", { name: "Filter", exact: true });
  await filter.fill(".stages[] | {");
  await page.goBack();
  assert.equal(await page.getByLabel("Or paste levels").inputValue(), stages(3));
  await follow(page, "Pack");
  await follow(page, "Go on reading pasted.json");
  assert.equal(await filter.inputValue(), ".stages[] | {");
  await applyFilter(page, STAGES);
  await follow(page, "Stage 1");
  await paintStone(page, "r1c1");
  await follow(page, "Open");
  await follow(page, "Change the filter of the pack in hand");
  await applyFilter(page, STAGES);
  await follow(page, "Stage 1");
  await page.getByRole("button", { name: "r1c1 stone" }).waitFor();
});

test("a game, an explained board and a value that was just typed outlast a reload", async (context) => {
  const page = await open(context, "#play/1");
  await sees(page, /24 cards left.*can still be won/);
  await press(page, "Hint");
  for (const name of await cellsThatAre(page, "marked")) await cell(page, name).click();
  await follow(page, "Edit it");
  await follow(page, "Play it");
  await sees(page, "22 cards left");
  await follow(page, "Explain");
  await page.getByLabel("A board of either game").fill("XYYX");
  await follow(page, "Pack");
  await follow(page, "Summit");
  await page.getByLabel("Kinds", { exact: true }).fill("7");
  await page.reload();
  assert.equal(await page.getByLabel("Kinds", { exact: true }).inputValue(), "7");
  await follow(page, "Explain");
  assert.equal(await page.getByLabel("A board of either game").inputValue(), "XYYX");
  await follow(page, "Pack");
  await follow(page, "Meadow");
  await follow(page, "Play it");
  await sees(page, "22 cards left");
});

test("a stopped survey's rows outlast a reload, and can be exported", async (context) => {
  const page = await open(context);
  const level = (rows) => ({
    rows,
    cols: 16,
    kinds: 36,
    copies: 4,
    gravity: "left",
    outside: true,
  });
  await choose(page, "long.json", JSON.stringify([2, 3, 9, 9, 9, 9].map(level)));
  await sees(page, "2 of 6 levels");
  await press(page, "Stop");
  await page.reload();
  await sees(page, "Stopped at 2 of 6 levels");
  await follow(page, "Export");
  const rows = csvRows(await download(page, "levels.csv"));
  assert.deepEqual(
    rows.map((row) => [row.rows, row.deals]),
    [
      [2, 200],
      [3, 200],
    ],
  );
});

test("an edited level takes new keys from its filter and the settings, and loses its edits only with its cells", async (context) => {
  const page = await open(context);
  await choose(page, "game.json", stages(3, 4));
  await applyFilter(page, STAGES);
  await follow(page, "Stage 2");
  await paintStone(page, "r1c1");
  await follow(page, "Open");
  await follow(page, "Change the filter of the pack in hand");
  await applyFilter(page, `${STAGES} + {reward: 20}`);
  await page.getByText("Settings:").click();
  await page.getByLabel("Links may run outside").check();
  await sees(page, "Surveyed 2 levels.");
  const [, { grid, stone, reward, outside }] = await exportedPack(page);
  assert.deepEqual([grid[0][0], reward, outside], [stone, 20, true]);
  const other = await openTab(page.context(), "#level/2");
  await other.getByRole("heading", { name: "Stage 2" }).waitFor();
  await drop(page, "game.json", stages(3, 5));
  await sees(page, "The cells of Stage 2 are no longer read as before");
  await other.getByRole("heading", { name: "game.json" }).waitFor();
});

test("a fixed deal names a kind that is odd, and keeps its ids when it becomes a shape", async (context) => {
  const page = await open(context);
  await choose(page, "deal.json", '{"grid": [[101, 205, 8], [101, 205, 9]], "stone": [8, 9]}');
  await follow(page, "deal.json#1");
  await paintStone(page, "r1c1");
  await sees(page, "there is an odd number of 101");
  await press(page, "Undo");
  await page.getByLabel("Kinds", { exact: true }).fill("2");
  await follow(page, "Export");
  const [{ grid }] = JSON.parse(await download(page, "deals.json"));
  assert.deepEqual([grid[0][2], grid[1][2]], [8, 9]);
  assert.deepEqual(grid.flat().sort(), [101, 101, 205, 205, 8, 9]);
});
