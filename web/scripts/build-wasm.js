// Builds the two WebAssembly modules, each into a script of its own in lib/wasm/.
//
// A script, unlike a .wasm file, needs no fetch and no top-level await. So the package works as it
// is under any bundler, and a worker that imports it misses no early message. The main module is
// also shipped as boardsift.wasm, for `boardsift/bare`.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
/** The release of conda-forge's Rust that stands in where rustup has no such target. */
const CONDA_RUST = "1.94.0";

const web = resolve(import.meta.dirname, "..");
const root = resolve(web, "..");

/** @returns {Record<string, string>} The variables that make cargo find the target. */
function toolchain() {
  const sysroot = execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim();
  if (existsSync(join(sysroot, "lib/rustlib", TARGET))) return {};
  const tools = process.env.BOARDSIFT_TOOLS ?? join(root, "target/tools");
  if (!existsSync(join(tools, "lib/rustlib", TARGET))) {
    const verb = existsSync(join(tools, "conda-meta")) ? "install" : "create";
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    const words = [verb, "--quiet", "--yes", "--prefix", tools, "--channel", "conda-forge"];
    if (
      spawnSync("micromamba", [...words, ...packages], { stdio: ["ignore", 2, 2] }).status !== 0
    ) {
      throw new Error(`Rust cannot build WebAssembly yet; run: rustup target add ${TARGET}`);
    }
  }
  return { RUSTC: join(tools, "bin/rustc"), CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER: "cc" };
}

/**
 * A string of ASCII, which reads the same whatever a page's encoding is. `src/embedded.ts` reads it.
 * Most bytes stay as they are, so it compresses a quarter better than base64.
 * @param {Buffer} bytes
 * @returns {string}
 */
function literal(bytes) {
  const [high, plain] = ["\x1c", "\x1d"];
  /** @type {(byte: number) => string} */
  const marked = (byte) => {
    const low = String.fromCharCode(byte % 128);
    return byte >= 128 ? high + low : low === high || low === plain ? plain + low : low;
  };
  /** @type {Record<string, string>} */
  const escapes = { "\n": "\\n", "\r": "\\r", "\\": "\\\\", "'": "\\'" };
  const text = Array.from(bytes, marked).join("");
  return `'${text.replace(/[\n\r\\']/g, (mark) => escapes[mark])}'`;
}

/**
 * @param {string} name
 * @param {string} features
 * @param {Record<string, string>} variables
 * @returns {Promise<void>}
 */
async function build(name, features, variables) {
  // Each has a folder of its own, or the two would link over each other every time.
  const folder = join(root, "target/wasm", name);
  const flags = [
    "-Ctarget-feature=+simd128",
    `-Clink-arg=-zstack-size=${8 << 20}`,
    `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
    `--remap-path-prefix=${root}=boardsift`,
  ];
  const words = ["build", "--release", "--locked", "--target", TARGET, "--target-dir", folder];
  const cargo = spawn("cargo", [...words, "--features", features], {
    cwd: join(web, "wasm"),
    env: { ...process.env, ...variables, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
    stdio: ["ignore", 2, 2],
  });
  const [code] = await once(cargo, "exit");
  if (code !== 0) throw new Error(`cargo could not build ${name}`);
  const bytes = readFileSync(join(folder, TARGET, "release/boardsift_wasm.wasm"));
  mkdirSync(join(web, "lib/wasm"), { recursive: true });
  writeFileSync(join(web, `lib/wasm/${name}.js`), `export default ${literal(bytes)};\n`);
  if (name === "core") writeFileSync(join(web, "boardsift.wasm"), bytes);
}

const variables = toolchain();
await Promise.all([build("core", "", variables), build("levels", "levels", variables)]);
