// What a designer does on the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { binary, folder, launch, serve, web } from "./support.js";

export const address = await serve(join(web, "dist"));
const downloads = folder();
const browser = await launch(downloads);

/** The page, with empty storage. The test fails if any tab throws, or asks for anything from elsewhere. */
export async function open(context, route = "", options = {}) {
  const [profile, faults] = [await browser.newContext(options), []];
  profile.setDefaultTimeout(60_000);
  profile.on("weberror", (thrown) => faults.push(thrown.error().message));
  profile.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  profile.on("request", (request) => {
    if (request.url().startsWith("http") && !request.url().startsWith(address))
      faults.push(request.url());
  });
  context.after(async () => {
    await profile.close();
    assert.deepEqual(faults, []);
  });
  return openTab(profile, route);
}

export async function openTab(profile, route) {
  const page = await profile.newPage();
  await page.goto(address + route);
  return page;
}

export const sees = (page, text) => page.getByText(text).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name }).first().click();
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();
export const cell = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}( |$)`) });
export const brush = (page, name) => page.getByRole("radio", { name, exact: true }).check();

/** The names of the cells whose description has this word, such as "stone" or "marked". */
export function cellsThatAre(page, word) {
  return page
    .getByRole("button", { name: new RegExp(`^r\\d+c\\d+ .*${word}`) })
    .evaluateAll((cells) => cells.map((found) => found.ariaLabel.split(" ")[0]));
}

export async function choose(page, name, text) {
  await follow(page, "Open");
  await page
    .locator("[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

export function drop(page, name, text) {
  return page.evaluate(
    ([file, contents]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([contents], file));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, text],
  );
}

export async function applyFilter(page, filter) {
  await page.getByRole("textbox", { name: "Filter", exact: true }).fill(filter);
  await sees(page, /Found [1-9]/);
  await press(page, "Survey these levels");
  await sees(page, /Surveyed \d/);
}

/** Its driver tells of no download, so this waits for the file itself. */
async function downloadInFirefox(page, name) {
  const path = join(downloads, name);
  rmSync(path, { force: true });
  await press(page, `Download ${name}`);
  const text = () => (existsSync(path) ? readFileSync(path, "utf8") : "");
  for (let tries = 0; tries < 300 && !text(); tries++) await page.waitForTimeout(100);
  return text();
}

export async function download(page, name) {
  if (process.env.FIREFOX) return downloadInFirefox(page, name);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(page, `Download ${name}`),
  ]);
  return readFileSync(await file.path(), "utf8");
}

/** Runs the command that the page shows, and gives its levels.csv. */
export async function repeat(page, cwd) {
  const command = await page.locator("pre", { hasText: "boardsift" }).textContent();
  const env = { PATH: `${dirname(binary)}:${process.env.PATH}` };
  execFileSync("sh", ["-c", `${command} || [ $? = 1 ]`], { cwd, env, stdio: "ignore" });
  return readFileSync(join(cwd, "boardsift-survey/levels.csv"), "utf8");
}
