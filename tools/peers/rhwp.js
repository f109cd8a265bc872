// Starts rhwp, which is built for browsers, under Node.js.

import { readFileSync } from "node:fs";

const library = import.meta.resolve("@rhwp/core");
const wasm = new WebAssembly.Module(readFileSync(new URL("rhwp_bg.wasm", library)));
let instances = 0;

/**
 * Stands in for the browser's canvas: Hangul and symbols are one em wide, Latin half of that.
 * @param {string} font a CSS font, such as `bold 13.3px "바탕"`
 * @param {string} text
 * @returns {number} the width in pixels
 */
function measureTextWidth(font, text) {
  const em = Number(/([\d.]+)px/.exec(font)?.[1] ?? 13.3);
  return [...text].reduce((width, letter) => width + (letter < "\u1100" ? em / 2 : em), 0);
}

Object.assign(globalThis, { measureTextWidth });

/**
 * Returns a new instance of the library, with memory of its own.
 * @returns {Promise<typeof import("@rhwp/core")>}
 */
export async function startRhwp() {
  const rhwp = await import(`${library}?instance=${instances++}`);
  rhwp.initSync({ module: wasm });
  return rhwp;
}
