/** A WebAssembly module, with a character for each byte. `scripts/build-wasm.js` writes it. */
declare const bytes: string;
export default bytes;
