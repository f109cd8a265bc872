// Counts pages with rhwp. Each line of standard input is a path; each answer is one line of JSON.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { startRhwp } from "./rhwp.js";

let rhwp = await startRhwp();
for await (const path of createInterface({ input: process.stdin })) {
  try {
    const document = new rhwp.HwpDocument(readFileSync(path));
    const pages = document.pageCount();
    document.free();
    console.log(JSON.stringify({ pages }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
    // A panic leaves the instance's memory in doubt, and must not count against the next file.
    if (error instanceof WebAssembly.RuntimeError) rhwp = await startRhwp();
  }
}
