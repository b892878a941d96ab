// Each job of the designers' page, done in a browser.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  address,
  brush,
  cell,
  choose,
  download,
  drop,
  follow,
  open,
  press,
  repeat,
  sees,
} from "./designer.js";
import { csvRows, folder, program } from "./support.js";

test("it opens with the example surveyed, the worst level first, and a table that sorts", async (context) => {
  const page = await open(context);
  await sees(page, "Surveyed 8 levels.");
  assert.match(
    await page.locator(".worst a").first().textContent(),
    /Vault.*r3c4, r3c5 are walled in/,
  );
  await press(page, "Level");
  assert.match(await page.locator("tbody tr").first().textContent(), /Canyon/);
  await press(page, "Clearable");
  const shares = (await page.locator("td.share").allTextContents()).map(Number.parseFloat);
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  );
  assert.ok(shares[0] < 20 && shares[7] > 90);
});

test("a game's own file gets its keys, a preview, and the program's figures", async (context) => {
  const name = "<img src=x onerror=alert(1)>";
  const stages = [
    {
      id: name,
      icons: 4,
      map: [
        [1, 1, 1],
        [1, 9, 1],
        [1, 1, 1],
      ],
    },
    { id: "=Odd", icons: 2, map: [[1, 1, 1]] },
  ];
  const [page, text] = [await open(context), JSON.stringify({ stages })];
  await choose(page, "it's.json", text);
  await sees(page, "found no level, but the keys stages");
  await page.getByRole("rowheader", { name: ".stages[].icons" }).waitFor();
  const filter = page.getByRole("textbox", { name: "Filter", exact: true });
  await filter.fill("last(repeat(1))");
  await page.waitForTimeout(600);
  await filter.fill(".stages[] | {");
  await sees(page, "is no jq filter");
  await filter.fill(".stages[] | {name: .id, grid: .map, kinds: .icons, stone: 9}");
  await page.locator(".previews").getByText(name).waitFor();
  await press(page, "Survey these levels");
  await sees(page, "Surveyed 2 levels.");
  await sees(page, "it has 3 cells, an odd number");
  assert.equal(await page.locator("img").count(), 0);
  await follow(page, "Export");
  assert.equal(
    await download(page, "levels.csv"),
    await repeat(page, folder({ "it's.json": text })),
  );
  assert.match(await download(page, "report.html"), /&lt;img src=x/);
});

test("dropped and pasted levels replace the pack, and a bad file loses nothing", async (context) => {
  const page = await open(context, "#open");
  await page.getByLabel("Or paste levels").fill("name,rows,cols,kinds\nPasted,2,4,2");
  await press(page, "Read the text");
  await sees(page, "Surveyed 1 level.");
  await drop(page, "bad.yaml", "- rows: 2\n  cols: [2\n");
  await sees(page, /bad.yaml:\d: found bad YAML/);
  await follow(page, "Keep the pack in hand");
  await sees(page, "Pasted");
  await drop(page, "good.yaml", "- {name: Dropped, rows: 2, cols: 2, kinds: 1, tiles: 3}\n");
  await sees(page, 'these keys or columns were not read: "tiles"');
  await follow(page, "Open");
  await press(page, "Go back to pasted.txt");
  await page.getByRole("heading", { name: "pasted.txt" }).waitFor();
});

test("of two files that are dropped at once, the second becomes the pack", async (context) => {
  const page = await open(context);
  await sees(page, "Surveyed 8 levels.");
  await page.evaluate(() => {
    for (const name of ["first.json", "second.json"]) {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['{"grid": ["AA"]}'], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }
  });
  await page.getByRole("heading", { name: "second.json", exact: true }).waitFor();
});

test("a level is fixed by keyboard, survives a reload, and is exported for the program", async (context) => {
  const page = await open(context, "#level/4");
  await sees(page, "are walled in");
  await page.getByRole("radio", { name: "Empty" }).press("Space");
  await cell(page, "r1c1").focus();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"])
    await page.keyboard.press(key);
  await page.getByText("are walled in").waitFor({ state: "detached" });
  await page.getByLabel("Dealer").selectOption("random");
  await page.getByLabel("Kinds", { exact: true }).fill("many");
  await sees(page, 'its kinds is "many"');
  await page.getByLabel("Kinds", { exact: true }).fill("5");
  await brush(page, "Ice");
  await cell(page, "r1c2").click();
  await cell(page, "r5c5").click();
  await page.keyboard.press("Control+z");
  await sees(page, "Saved in this browser");
  await page.reload();
  await page.getByRole("row", { name: /Clearable [\d.]+% [\d.]+% \+\d/ }).waitFor();
  await press(page, "Redo");
  await page.getByRole("button", { name: "r5c5 frozen" }).waitFor();
  await press(page, "Undo");

  await follow(page, "Export");
  const [pack, csv] = [
    await download(page, "edited-pack.json"),
    await download(page, "levels.csv"),
  ];
  const { kinds, dealer, frozen_cells, grid, empty } = JSON.parse(pack)[3];
  assert.deepEqual([kinds, dealer, frozen_cells, grid[1][3]], [5, "random", [[0, 1]], empty]);
  const cwd = folder({ "edited-pack.json": pack });
  assert.equal(csv.replaceAll("example.json", "edited-pack.json"), await repeat(page, cwd));
  writeFileSync(join(cwd, "deals.json"), await download(page, "deals.json"));
  const verdicts = csvRows(program("solve deals.json", { cwd })).map((row) => row.verdict);
  assert.deepEqual(verdicts, Array(8).fill("yes"));
});

test("Ctrl+Z takes back only the last edit, even before that edit is drawn", async (context) => {
  const page = await open(context, "#level/4");
  await brush(page, "Ice");
  await cell(page, "r1c2").click();
  await cell(page, "r5c5").evaluate(async (button) => {
    button.click();
    // As between two real events, promises settle, but no frame is drawn.
    await Promise.resolve();
    dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }));
  });
  const frozen = page.getByRole("button", { name: "frozen" });
  const names = () => frozen.evaluateAll((all) => all.map((it) => it.ariaLabel.split(" ")[0]));
  assert.deepEqual(await names(), ["r1c2"]);
  await press(page, "Redo");
  assert.deepEqual(await names(), ["r1c2", "r5c5"]);
});

test("a deal is played with links, hints, undo and shuffles", async (context) => {
  const page = await open(context);
  // Taking the two A of the last column loses it.
  await choose(
    page,
    "deal.json",
    '{"name": "Trap", "grid": ["BAA", "ABA", "#.#"], "max_shuffles": 1}',
  );
  await follow(page, "Trap");
  await follow(page, "Play it");
  await sees(page, "It can still be won");
  for (const name of ["r1c3", "r2c3"]) await cell(page, name).click();
  await sees(page, "It can no longer be won");
  assert.equal(await page.locator(".link polyline").getAttribute("points"), "2.5,0.5 2.5,1.5");
  await press(page, "Undo");
  await sees(page, /6 cards left.*can still be won/);
  for (const name of ["r1c3", "r2c3"]) await cell(page, name).click();
  await press(page, "Shuffle");
  await sees(page, "1 shuffle used of 1");
  for (const cards of [4, 2]) {
    await sees(page, new RegExp(`${cards} cards left.*can still be won`));
    await press(page, "Hint");
    const hint = await page.getByText(/Try r/).textContent();
    for (const name of hint.match(/r\dc\d/g)) await cell(page, name).click();
  }
  await sees(page, "Cleared!");
});

test("boards of both games are explained", async (context) => {
  const page = await open(context, "#explain");
  const board = page.getByLabel("A board of either game");
  await board.fill("2 2\nAA\nBB");
  await sees(page, "2 moves clear the board");
  await press(page, "Next");
  await sees(page, "Move 2 of 2");
  assert.equal(await page.locator(".tile.card").count(), 2);
  await page.getByLabel("Links may run outside").uncheck();
  await board.fill("ABCCE/BADDE");
  await sees(page, "It cannot be cleared");
  assert.equal(await page.getByRole("button", { name: "marked" }).count(), 4);
  await board.fill(`1\nAA.M.P##${"\n########".repeat(7)}`);
  await sees(page, "The runner escapes");
  await press(page, "Next");
  await page.getByRole("button", { name: "r1c5 runner" }).waitFor();
  await board.fill("AB/C");
  await sees(page, "found a row of width 1");
});

test("a survey of a thousand hard levels fills in as it goes, and stops", async (context) => {
  const page = await open(context);
  const level = (_, at) => ({
    rows: at < 3 ? 2 : 9,
    cols: 16,
    kinds: 36,
    copies: 4,
    gravity: "left",
    outside: true,
  });
  await choose(page, "long.json", JSON.stringify(Array.from({ length: 1000 }, level)));
  await sees(page, "3 of 1,000 levels");
  await press(page, "Stop");
  await sees(page, /Stopped at \d of 1,000 levels/);
  await press(page, "Next page");
  await follow(page, "long.json#101");
  await cell(page, "r9c16").waitFor();
});

test("no view is wider than a phone", async (context) => {
  const page = await open(context, "", {
    viewport: { width: 340, height: 700 },
    colorScheme: "dark",
  });
  await sees(page, "Surveyed 8 levels.");
  const ready = {
    pack: "tbody",
    open: "textarea",
    filter: ".keys",
    "level/7": ".tile",
    "play/7": ".tile",
    explain: ".tile",
    export: "pre",
  };
  for (const [route, part] of Object.entries(ready)) {
    await page.goto(`${address}#${route}`);
    await page.locator(part).first().waitFor();
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 340, route);
  }
});

test("a hole is painted, and its choice of stop or skip is surveyed and exported", async (context) => {
  const page = await open(context);
  await choose(
    page,
    "deal.json",
    '{"grid": ["DCB", "A.A", "CDB"], "outside": true, "gravity": "down", "holes": "fill"}',
  );
  await follow(page, "deal.json#1");
  await page.getByRole("row", { name: /^Clearable 0.0%/ }).waitFor();
  await brush(page, "Hole");
  await cell(page, "r2c2").click();
  await page.getByRole("button", { name: "r2c2 hole" }).waitFor();
  await page.getByRole("row", { name: /^Clearable 100.0% 0.0%/ }).waitFor();
  await page.getByLabel("Cards at a gap").selectOption("skip");
  await follow(page, "Export");
  assert.equal(JSON.parse(await download(page, "edited-pack.json"))[0].holes, "skip");
});

test("an empty cell does not become a hole when the choice goes away and comes back", async (context) => {
  const page = await open(context);
  const level = { grid: ["A..A", "BCCB"], gravity: "down", holes: "stop", hole_cells: [[0, 1]] };
  await choose(page, "deal.json", JSON.stringify(level));
  await follow(page, "deal.json#1");
  await page.getByLabel("Cards at a gap").selectOption("fill");
  await page.getByRole("button", { name: "r1c2 empty" }).waitFor();
  await page.getByLabel("Cards at a gap").selectOption("skip");
  await follow(page, "Export");
  const [{ holes, hole_cells }] = JSON.parse(await download(page, "edited-pack.json"));
  assert.deepEqual([holes, hole_cells], ["skip", [[0, 1]]]);
});

test("a lost deal is mended, and the swaps that are shown are the ones that were made", async (context) => {
  const [page, rows] = [await open(context), ["ABCCE", "BADDE"]];
  await choose(page, "lost.json", JSON.stringify({ grid: rows }));
  await follow(page, "lost.json#1");
  await press(page, "Mend this deal");
  const words = await page.getByText("Mended with").textContent();
  await page.getByRole("row", { name: /^Clearable 100.0% 0.0%/ }).waitFor();
  const grid = rows.map((row) => [...row]);
  for (const swap of words.matchAll(/r(\d)c(\d) with r(\d)c(\d)/g)) {
    const [a, b, c, d] = swap.slice(1).map((number) => number - 1);
    [grid[a][b], grid[c][d]] = [grid[c][d], grid[a][b]];
  }
  await follow(page, "Export");
  const pack = await download(page, "edited-pack.json");
  assert.deepEqual(JSON.parse(pack)[0].grid, grid);
  assert.equal(program("judge -", { input: pack }), "yes\n");
});
