// What the designers' page shows is true, and its controls do what they seem to.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cell,
  cellsThatAre,
  choose,
  download,
  follow,
  open,
  press,
  repeat,
  sees,
} from "./designer.js";
import { folder } from "./support.js";

async function openLevel(context, level, options) {
  const page = await open(context, "", options);
  await choose(
    page,
    "pack.json",
    JSON.stringify([
      { name: "Other", grid: ["AA"] },
      { name: "It", ...level },
    ]),
  );
  await follow(page, "It");
  return page;
}

test("undecided deals make the share a range, until a larger budget decides them", async (context) => {
  const page = await open(context);
  await choose(
    page,
    "hard.json",
    '{"rows": 6, "cols": 8, "kinds": 16, "gravity": "left", "outside": true}',
  );
  await sees(page, "Surveyed 1 level.");
  await page.getByText("Settings:").click();
  await page.getByLabel("Search budget of a deal").fill("100");
  const share = page.locator("td.share");
  await share.getByText(/% to .*undecided/).waitFor();
  await press(page, "Use ten times the budget");
  await page.getByLabel("Search budget of a deal").blur();
  assert.equal(await page.getByLabel("Search budget of a deal").inputValue(), "1000");
  await page.getByLabel("Search budget of a deal").fill("1e6");
  await share.getByText(/^[\d.]+%$/).waitFor();
});

test("a level that is seldom lost is shaded lightly", async (context) => {
  const page = await open(context, "#level/5");
  await page.getByRole("row", { name: /^Clearable (99|100)/ }).waitFor();
  const stuck = Number.parseFloat(
    await page.getByRole("row", { name: "Stuck" }).locator("b").textContent(),
  );
  const shades = await page
    .locator(".board .tile")
    .evaluateAll((tiles) => tiles.map((tile) => 100 * tile.style.getPropertyValue("--shade")));
  assert.ok(Math.max(...shades) > 0 && Math.max(...shades) <= stuck + 0.1, `${shades}`);
});

test("a hopeless shuffle says so, and is offered no more", async (context) => {
  const page = await openLevel(context, { grid: ["A#A"] });
  await follow(page, "Play it");
  await sees(page, "It can no longer be won: shuffle.");
  await press(page, "Shuffle");
  assert.match(
    await page.getByRole("alert").textContent(),
    /^no arrangement of the cards can be cleared/,
  );
  await sees(page, "It can no longer be won.");
});

test("messages name the page's own fields, and no flags", async (context) => {
  const page = await open(context);
  await choose(page, "gaps.json", '{"grid": ["111", "1.1", "111"], "kinds": 2, "gravity": "down"}');
  const message = await page.locator(".problem").first().textContent();
  assert.match(message, /“Cards at a gap”/);
  assert.doesNotMatch(message, /--|`/);
  await page.getByLabel("Cards at a gap").first().waitFor({ state: "attached" });
});

test("with padding, the words and the picture name the same cell", async (context) => {
  const grid = [".......", ".11#11.", ".1#1#1.", ".11#11.", ".111#1.", "......."];
  const page = await openLevel(context, { grid, kinds: 2, padding: 1, cards: 14 });
  await sees(page, /r2c3.* walled in/);
  assert.deepEqual(await cellsThatAre(page, "stone"), ["r1c3", "r2c2", "r2c4", "r3c3", "r4c4"]);
});

test("kinds whose names start alike look different", async (context) => {
  const page = await openLevel(context, {
    grid: [["watermelon", "watermelon_slice", "watermelon_slice", "watermelon"]],
    empty: "",
    stone: "#",
  });
  const [whole, slice] = [
    await cell(page, "r1c1").textContent(),
    await cell(page, "r1c2").textContent(),
  ];
  assert.notEqual(whole, slice);
  await sees(page, `${slice} is watermelon_slice`);
});

test("a board that is lost under gravity can be stepped through to where it ends", async (context) => {
  const page = await openLevel(context, {
    grid: ["DCB", "A.A", "CDB"],
    outside: true,
    gravity: "down",
    holes: "fill",
  });
  await press(page, "See why it is lost");
  const moves = Number((await page.getByText(/Move 1 of/).textContent()).match(/of (\d)/)[1]);
  for (let move = 0; move < moves; move++) await press(page, "Next");
  await sees(page, "No move is left");
  assert.equal((await cellsThatAre(page, "card")).length, 8 - 2 * moves);
});

test("the exported command runs twice, and a double click downloads once", async (context) => {
  const page = await open(context, "#export");
  const cwd = folder({ "edited-pack.json": await download(page, "edited-pack.json") });
  assert.equal(await repeat(page, cwd), await repeat(page, cwd));
  const names = [];
  page.on("download", (file) => names.push(file.suggestedFilename()));
  await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download deals.json" }).dblclick(),
  ]);
  await download(page, "levels.csv");
  assert.deepEqual(names, ["deals.json", "levels.csv"]);
});

test("the table keeps its order and its page", async (context) => {
  const page = await open(context);
  const levels = Array.from({ length: 120 }, (_, at) => ({ name: `L${at + 1}`, grid: ["AA"] }));
  await choose(page, "many.json", JSON.stringify(levels));
  await sees(page, "Surveyed 120 levels.");
  await press(page, "#");
  await press(page, "Next page");
  await follow(page, "L20");
  await follow(page, "Pack");
  assert.match(await page.locator("table.levels tbody tr").first().textContent(), /^20L20/);
});

test("the counts of the kinds can be cleared and typed again", async (context) => {
  const page = await openLevel(context, { rows: 2, cols: 3, counts: [2, 4] });
  const counts = page.getByLabel("Cards of each kind");
  await counts.fill("");
  await counts.press("Enter");
  await counts.fill("2, 2, 2");
  await follow(page, "Export");
  assert.deepEqual(JSON.parse(await download(page, "edited-pack.json"))[1].counts, [2, 2, 2]);
});

test("Hint marks its two cards while another is picked", async (context) => {
  const page = await openLevel(context, { grid: ["ABBA"] });
  await follow(page, "Play it");
  await sees(page, "can still be won");
  await cell(page, "r1c1").click();
  await press(page, "Hint");
  assert.deepEqual(await cellsThatAre(page, "marked"), ["r1c2", "r1c3"]);
});

test("on a dark phone, a wide board has cards that a finger can pick, and the focus shows", async (context) => {
  const phone = { viewport: { width: 340, height: 700 }, colorScheme: "dark" };
  const page = await openLevel(context, { rows: 9, cols: 16, kinds: 4, outside: true }, phone);
  await follow(page, "Play it");
  await sees(page, "144 cards left");
  assert.ok((await cell(page, "r1c1").boundingBox()).width >= 30);
  await cell(page, "r1c1").focus();
  await page.keyboard.press("ArrowRight");
  const ring = await cell(page, "r1c2").evaluate((tile) => getComputedStyle(tile).boxShadow);
  assert.match(ring, /^rgb\(255, 255, 255\) 0px 0px 0px 3px/);
});
