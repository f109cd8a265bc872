// The page that makes a document for each row of a sheet.

import { Bench } from "./bench.js";
import { around, explain, find, guardLeaving, lines, post, save, setMarkup, t } from "./ui.js";

/** @typedef {{done?: number, total?: number, file?: string, kind?: string, piece?: string, report?: string}} BatchEvent */

const start = find("#run", HTMLButtonElement);
const bench = new Bench("/batch/preview", start, { form: "참가신청서.hwpx", sheet: "참가기업.csv" });

const dialog = find("#running", HTMLDialogElement);
const progress = find("#progress", HTMLElement);
const bar = find("progress", HTMLProgressElement, progress);
const count = find("p", HTMLElement, progress);
const report = find("#report", HTMLElement);
const problem = find("#run-problem", HTMLElement);
const stop = find("#stop", HTMLButtonElement);

/** @type {Map<string, {name: string, pieces: Blob[]}>} */
const files = new Map();
let running = new AbortController();

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Blob([bytes]);
}

/**
 * Runs the batch, and returns its report once every file has arrived whole.
 * @param {AbortSignal} signal
 */
async function run(signal) {
  /** @type {Blob[]} */
  let pieces = [];
  /** @type {AsyncGenerator<BatchEvent>} */
  const events = lines(await post("/batch/run", bench.body(), signal));
  for await (const event of events) {
    if (event.total) {
      [bar.max, bar.value] = [event.total, event.done ?? 0];
      count.textContent = t(`${bar.value} of ${bar.max}`, `${bar.max}개 중 ${bar.value}개`);
    }
    if (event.file) {
      files.set(event.kind ?? "", { name: event.file, pieces: (pieces = []) });
      count.textContent = t("Collecting the files…", "파일을 모으는 중입니다…");
    }
    if (event.piece) pieces.push(decode(event.piece));
    if (event.report) return event.report;
  }
  throw new Error("the answer was cut off");
}

/** @param {boolean} ended */
function showStage(ended) {
  progress.hidden = ended;
  stop.textContent = ended ? t("Close", "닫기") : t("Stop", "중단");
  for (const button of dialog.querySelectorAll("[data-kind]")) button.toggleAttribute("hidden", !files.has(button.getAttribute("data-kind") ?? ""));
  find("button:not([hidden])", HTMLElement, dialog).focus();
}

start.addEventListener("click", async () => {
  const { signal } = (running = new AbortController());
  files.clear();
  report.textContent = problem.textContent = "";
  bar.removeAttribute("value");
  count.textContent = t("Getting ready…", "준비하는 중입니다…");
  dialog.showModal();
  showStage(false);
  try {
    setMarkup(report, await run(signal));
  } catch (error) {
    if (signal.aborted) return;
    files.clear();
    problem.textContent = explain(error);
  }
  showStage(true);
});

dialog.addEventListener("click", (event) => {
  const file = files.get(around(event, "[data-kind]")?.dataset.kind ?? "");
  if (!file) return;
  save(new Blob(file.pieces, { type: "application/octet-stream" }), file.name);
  bench.unsaved = false;
});
stop.addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => running.abort());
guardLeaving(() => dialog.open && !progress.hidden);
