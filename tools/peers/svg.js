// Draws the pages of a document with rhwp, as page-1.svg, page-2.svg and so on.
//
// usage: node svg.js FILE OUTDIR [PAGES]

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startRhwp } from "./rhwp.js";

/**
 * Names a Nanum font in place of each font list. Left to itself, fontconfig takes a Latin font
 * for digits and any Korean one for the rest, and serif and sans-serif come out alike.
 * @param {string} svg
 * @returns {string}
 */
function inNanum(svg) {
  return svg.replace(/font-family="([^"]*)"/g, (_, /** @type {string} */ families) => {
    const serif = /(?<!sans-)serif/.test(families);
    return `font-family="${serif ? "NanumMyeongjo" : "NanumGothic"}"`;
  });
}

const [file, folder, limit = "Infinity"] = process.argv.slice(2);
const rhwp = await startRhwp();
try {
  const document = new rhwp.HwpDocument(readFileSync(file));
  const pages = Math.min(document.pageCount(), Number(limit));
  for (let page = 0; page < pages; page++) {
    writeFileSync(join(folder, `page-${page + 1}.svg`), inNanum(document.renderPageSvg(page)));
  }
} catch (error) {
  console.error(`rhwp cannot draw ${file}: ${error}`);
  process.exitCode = 1;
}
