// The program to compare with, scratch folders, and a browser.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";

export const web = resolve(import.meta.dirname, "..");
export const root = resolve(web, "..");
export const binary =
  process.env.BOARDSIFT ??
  join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "debug/boardsift");

/** A folder with these files, which goes when the test ends. */
export function folder(files = {}) {
  const path = mkdtempSync(join(tmpdir(), "boardsift-"));
  after(() => rmSync(path, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(path, name), contents);
  return path;
}

/** What the program prints. `words` is an array, or a string that is split at its spaces. */
export function program(words, options = {}) {
  const args = Array.isArray(words) ? words : words.split(" ");
  const ran = spawnSync(binary, args, { encoding: "utf8", maxBuffer: 1 << 28, ...options });
  if (ran.error || ran.status > 1) throw ran.error ?? new Error(ran.stderr);
  return ran.stdout;
}

/** The rows of a CSV file, with numbers as numbers and blanks as null. */
export function csvRows(text) {
  const fields = (line) =>
    [...`${line},`.matchAll(/("(?:[^"]|"")*"|[^,]*),/g)].map(([, field]) =>
      field.startsWith('"') ? field.slice(1, -1).replaceAll('""', '"') : field,
    );
  const [header, ...rows] = text.trimEnd().split("\n").map(fields);
  const typed = (name, field) => {
    if (field === "") return null;
    return ["name", "board"].includes(name) || Number.isNaN(Number(field)) ? field : Number(field);
  };
  return rows.map((row) => Object.fromEntries(header.map((it, at) => [it, typed(it, row[at])])));
}

/** Serves a folder's files on loopback, as they are, and gives the address. */
export async function serve(path) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = createServer((request, response) => {
    const file = join(
      path,
      new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html"),
    );
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(file)] ?? "text/plain" });
    response.end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

function chromiumPath() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(delimiter).flatMap((it) =>
    names.map((name) => join(it, name)),
  );
  const path = process.env.CHROMIUM ?? places.find(existsSync);
  if (!path) throw new Error("install Chromium, or name it in the variable CHROMIUM");
  return path;
}

/** The browser that `FIREFOX` or `CHROMIUM` names, or else the Chromium on the PATH. Firefox saves files in `downloads`. */
export async function launch(downloads) {
  const browser = process.env.FIREFOX
    ? await firefox.launch({
        channel: "moz-firefox",
        executablePath: process.env.FIREFOX,
        downloadsPath: downloads,
      })
    : await chromium.launch({ executablePath: chromiumPath(), args: ["--disable-quic"] });
  after(() => browser.close());
  return browser;
}
