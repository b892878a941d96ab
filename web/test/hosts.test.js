// Hosts that are no browser or Node as we know them: mini-games, Cocos, and old pages.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { createContext, runInContext } from "node:vm";
import { transformFileSync } from "@babel/core";
import * as boardsift from "boardsift";
import * as levels from "boardsift/levels";
import { build } from "vite";
import { folder, launch, serve, web } from "./support.js";

/** A little of everything, as text. It names nothing outside itself, so its source can run anywhere. */
function sample({ Board, explain, generate, solve, verdicts }) {
  const [chase] = generate("matrix", { count: 1, seed: 1 });
  const [deal] = generate("lianliankan", { preset: "onet-4", mend: true, count: 1, seed: 1 });
  const fruit = Board.from({ grid: [["梨", "🍉", "🍉", "梨"]], name: "é" });
  return JSON.stringify([
    chase.grid,
    solve(chase),
    deal.play(deal.hint()).reshuffle({ seed: 1 }),
    fruit.play(fruit.hint()).grid,
    explain(fruit),
    verdicts(new Set(["AB/BA", "AA/BB"])),
    verdicts("梨梨/🍉🍉\nAB/BA"),
  ]);
}

/** A module of the package as a classic script, which sets the global `boardsift`. */
async function bundle(name) {
  const root = folder({ "entry.js": `export * from ${JSON.stringify(join(web, "lib", name))};` });
  const lib = { entry: join(root, "entry.js"), name: "boardsift", formats: ["iife"] };
  const [{ output }] = await build({
    root,
    configFile: false,
    logLevel: "error",
    build: { lib, write: false },
  });
  return output[0].code;
}

test("boardsift/bare needs neither WebAssembly nor text codecs, and has no module inside it", async () => {
  const [script, context] = [await bundle("bare.js"), createContext({})];
  assert.ok(script.length < 20_000);
  const run = (code) => runInContext(code, context);
  run("delete globalThis.WebAssembly; delete globalThis.console;");
  assert.equal(
    run("typeof WebAssembly + typeof TextEncoder + typeof TextDecoder"),
    "undefined".repeat(3),
  );
  run(script);
  assert.throws(() => run('boardsift.solve("AA")'), /call init first/);
  assert.throws(() => run("boardsift.init(Promise.resolve())"), /await it/);
  const file = new URL(import.meta.resolve("boardsift/boardsift.wasm"));
  context.loaded = await WebAssembly.instantiate(readFileSync(file));
  for (const given of ["loaded", "loaded.instance"]) {
    assert.equal(run(`boardsift.init(${given}); (${sample})(boardsift)`), sample(boardsift));
  }
});

test("the package works after Babel's loose mode", async () => {
  const built = folder({ "package.json": '{ "type": "module" }' });
  cpSync(join(web, "lib/wasm"), join(built, "wasm"), { recursive: true });
  const presets = [["@babel/preset-env", { loose: true, modules: false, targets: "ie 11" }]];
  for (const name of readdirSync(join(web, "lib")).filter((it) => it.endsWith(".js"))) {
    const { code } = transformFileSync(join(web, "lib", name), { presets, cwd: web });
    writeFileSync(join(built, name), code);
  }
  const load = (name) => import(pathToFileURL(join(built, name)));
  assert.equal(sample(await load("index.js")), sample(boardsift));
  const pack = new Map([["a.json", '{ "rows": 2, "cols": 4, "kinds": 3 }']]);
  const survey = (from) => from.report(pack, { count: 20, seed: 1 });
  assert.deepEqual(survey(await load("levels.js")), survey(levels));
});

test("a classic script works on a page that is not UTF-8", async () => {
  const [script, browser] = [await bundle("index.js"), await launch()];
  for (const charset of ["windows-1252", "gbk", "shift_jis"]) {
    const html = `<meta charset="${charset}"><script src="bundle.js"></script>`;
    const page = await browser.newPage();
    await page.goto(await serve(folder({ "index.html": html, "bundle.js": script })));
    assert.equal(await page.evaluate("document.characterSet.toLowerCase()"), charset);
    assert.equal(await page.evaluate(`(${sample})(boardsift)`), sample(boardsift));
  }
});

test("tools that do not read `exports` find the types", () => {
  const { types, typesVersions } = JSON.parse(readFileSync(join(web, "package.json"), "utf8"));
  for (const path of [types, ...Object.values(typesVersions["*"]).flat()]) {
    assert.match(readFileSync(join(web, path), "utf8"), /export/);
  }
});
