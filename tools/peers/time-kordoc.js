// Times kordoc in process for tools/bench, and prints nanoseconds.
//
//   node time-kordoc.js PREFIX text ROUNDS FILE...
//   node time-kordoc.js PREFIX guard ROUNDS MESSAGES.jsonl
//   node time-kordoc.js PREFIX batch plain|safe FORM ROWS.json FOLDER
//
// PREFIX is the folder that holds kordoc's node_modules.

import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

/**
 * @typedef {object} Kordoc
 * @property {(file: ArrayBuffer) => Promise<{success: boolean}>} parse
 * @property {(form: ArrayBuffer, values: object) => Promise<{buffer: ArrayBuffer, filled: object[]}>} fillHwpx
 * @property {(text: string, options: {rules: string[]}) => unknown} redactText
 */

const [prefix, work, ...args] = process.argv.slice(2);

/** @type {Kordoc} */
const kordoc = createRequire(resolve(prefix, "package.json"))("kordoc");

/** @param {string} path */
const readBytes = (path) => new Uint8Array(readFileSync(path)).buffer;

/**
 * Returns the nanoseconds of the fastest round, by when the code has been compiled.
 * @param {number} rounds
 * @param {() => unknown} round
 */
async function fastest(rounds, round) {
  let least = Infinity;
  while (rounds-- > 0) {
    const start = process.hrtime.bigint();
    await round();
    least = Math.min(least, Number(process.hrtime.bigint() - start));
  }
  return least;
}

/** @param {string[]} args */
function text([rounds, ...paths]) {
  const files = paths.map(readBytes);
  return fastest(Number(rounds), async () => {
    for (const [i, file] of files.entries()) {
      if (!(await kordoc.parse(file)).success) throw new Error(`kordoc cannot read ${paths[i]}`);
    }
  });
}

/** @param {string[]} args */
function guard([rounds, path]) {
  const options = { rules: ["rrn", "phone", "email", "card", "account", "passport", "driver"] };
  const texts = readFileSync(path, "utf8").trim().split("\n").map((line) => JSON.parse(line).text);
  return fastest(Number(rounds), () => texts.forEach((text) => kordoc.redactText(text, options)));
}

/** @param {string[]} args */
function batch([way, formPath, rowsPath, folder]) {
  const form = readBytes(formPath);
  /** @type {object[]} */
  const rows = JSON.parse(readFileSync(rowsPath, "utf8"));
  return fastest(1, async () => {
    for (const [i, row] of rows.entries()) {
      const { buffer, filled } = await kordoc.fillHwpx(form, row);
      if (filled.length === 0) throw new Error("kordoc filled nothing");
      const path = join(folder, `${i}.hwpx`);
      if (way === "safe") {
        writeFileSync(`${path}.tmp`, new Uint8Array(buffer), { flush: true });
        renameSync(`${path}.tmp`, path);
      } else {
        writeFileSync(path, new Uint8Array(buffer));
      }
    }
  });
}

/** @type {Record<string, (args: string[]) => Promise<number>>} */
const works = { text, guard, batch };
console.log(await works[work](args));
