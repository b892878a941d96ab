// The tarball, installed outside the checkout, runs the manual's examples everywhere that it promises.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { folder, launch, root, serve, web } from "./support.js";

const manual = readFileSync(join(root, "docs/javascript.md"), "utf8");
const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
/** A line that prints has its output in a comment at its end. */
const output = (code) => [...code.matchAll(/console\.log.* \/\/ (.*)/g)].map(([, line]) => line);

const game = folder({
  "package.json": '{ "type": "module" }',
  "index.html": `<script type="importmap">{ "imports": { "boardsift": "./node_modules/boardsift/lib/index.js" } }</script>
    <script type="module" src="./game.js"></script><script type="module" src="./ask.js"></script>`,
  "game.js": examples[0],
  // The question is posted before the worker has loaded.
  "ask.js": `import { Board } from "boardsift";
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => console.log("worker", data);
    worker.postMessage(Board.from("AB/BA"));`,
  "worker.js": `import { solve } from "./node_modules/boardsift/lib/index.js";
    onmessage = ({ data }) => postMessage(solve(data).verdict);`,
});
const run = (file, args, cwd = game) => execFileSync(file, args, { cwd, encoding: "utf8" });
run("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", game], web);
run("npm", [
  "install",
  "--offline",
  "--no-audit",
  `./${readdirSync(game).find((it) => it.endsWith(".tgz"))}`,
]);
const browser = await launch();

/** Opens the game, and gives the paths that it loaded. */
async function playAt(address) {
  const [page, lines, paths] = [await browser.newPage(), [], new Set()];
  page.on("request", (request) => paths.add(new URL(request.url()).pathname));
  page.on("console", (message) => message.type() === "log" && lines.push(message.text()));
  const answered = page.waitForEvent("console", (message) => message.text().startsWith("worker"));
  await page.goto(address);
  await answered;
  assert.deepEqual(lines, [...output(examples[0]), "worker no"]);
  await page.close();
  return [...paths];
}

test("in Node", () => {
  assert.ok(examples.length >= 3);
  for (const code of examples) {
    writeFileSync(join(game, "example.js"), code);
    assert.deepEqual(run("node", ["example.js"]).trim().split("\n"), output(code));
  }
});

test("under strict TypeScript, with no types of Node's or the browser's", () => {
  for (const [index, code] of examples.entries()) {
    const log = "declare const console: { log(...values: unknown[]): void };";
    writeFileSync(join(game, `typed-${index}.ts`), `${log}\n${code}`);
  }
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    lib: ["es2022"],
    types: [],
  };
  writeFileSync(
    join(game, "tsconfig.json"),
    JSON.stringify({ compilerOptions, include: ["*.ts"] }),
  );
  const tsc = join(web, "node_modules/.bin/tsc");
  assert.equal(run("sh", ["-c", '"$0" || true', tsc]), "");
});

test("in a browser with no bundler, where it loads nothing of boardsift/levels", async () => {
  const paths = (await playAt(await serve(game))).filter((it) => it.includes("node_modules"));
  assert.ok(!paths.some((path) => path.includes("level")));
  const sizes = paths.map((path) => gzipSync(readFileSync(join(game, path))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  // It is to notice growth, such as a filter's code finding its way in.
  assert.ok(total > 100_000 && total < 590_000, `${total} bytes`);
});

test("under Vite with no settings, served and built", async () => {
  const settings = { root: game, configFile: false, logLevel: "error" };
  const server = await createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
  try {
    await playAt((await server.listen()).resolvedUrls.local[0]);
  } finally {
    await server.close();
  }
  await build(settings);
  await playAt(await serve(join(game, "dist")));
});
