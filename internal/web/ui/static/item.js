// One work item. Corrections stay in the browser until the decision that sends them.

import { follow } from "./live.js";
import { Paper } from "./paper.js";
import { unsent } from "./send.js";
import { around, explain, find, post, setMarkup } from "./ui.js";

const id = find(".bench", HTMLElement).dataset.item;
const decision = find("#decision", HTMLFormElement);
const work = find("#work", HTMLElement);
const panel = find("#panel", HTMLElement);
const paper = new Paper(find(".desk", HTMLElement), () => {
  unsent.add(decision);
  draw();
});

/** The version of the item that is on the paper, or on its way there. */
let drawn = "";
/** Whether the paper shows what a decision would accept. */
let current = true;
let asking = new AbortController();

/** The item as the page last heard of it. */
const state = () => find("#state", HTMLInputElement);

const edits = () => JSON.stringify("fixed" in state().dataset ? [] : [...paper.edits.values()]);

/** Words the main button by whether anything has been changed. */
function label() {
  const accept = document.querySelector("#accept");
  if (!(accept instanceof HTMLButtonElement)) return;
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-drafted]"));
  const changed = paper.edits.size > 0 || [...fields].some((field) => field.value.trim() !== field.dataset.drafted) || document.querySelector(".picked");
  accept.textContent = (changed ? accept.dataset.changed : accept.dataset.unchanged) ?? "";
  accept.disabled = !current;
}

async function draw() {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const body = new FormData();
  body.set("edits", edits());
  body.set("row", panel.querySelector("[name=row]:checked")?.getAttribute("value") ?? "");
  const problem = find("[role=alert]", HTMLElement, decision);
  [drawn, current] = [state().value, false];
  label();
  try {
    const draft = await (await post(`/inbox/items/${id}/paper`, body, signal)).json();
    paper.show(draft.view, draft.facts ?? []);
    const stops = () => /** @type {HTMLElement[]} */ ([...panel.querySelectorAll("button, input")]);
    const focus = stops().findIndex((stop) => stop === document.activeElement);
    setMarkup(panel, draft.panel);
    if (focus >= 0) (stops()[focus] ?? paper.top).focus();
    if (problem.dataset.paper === problem.textContent) problem.textContent = "";
    current = true;
  } catch (error) {
    if (signal.aborted) return;
    problem.textContent = problem.dataset.paper = explain(error);
    drawn = ""; // so that it is tried again once the connection is back
  }
  label();
}

function update() {
  work.hidden = panel.hidden = !("paper" in state().dataset);
  work.classList.toggle("fixed", "fixed" in state().dataset);
  if (work.hidden) current = true;
  else if (drawn !== state().value) draw();
  label();
}

/** @param {Event} event */
function reveal(event) {
  const { open, reveal: address } = around(event, ".task")?.dataset ?? {};
  if (open) paper.reveal(open);
  return open ?? (address && paper.revealPlace(address));
}

panel.addEventListener("focusin", reveal);
panel.addEventListener("change", draw);
panel.addEventListener("click", (event) => {
  const spot = reveal(event);
  if (spot) paper.open(spot);
});
decision.addEventListener("formdata", (event) => event.formData.set("edits", edits()));
addEventListener("input", label);

follow(({ kind, item, done = 0, total = 0 }) => {
  const bar = document.querySelector("progress");
  if (item === id && kind === "progress" && bar) Object.assign(bar, { max: total, value: done });
  return item === id && kind !== "progress";
}, update);
update();
