// The lists of the inbox.

import "./send.js";
import { follow } from "./live.js";
import { around } from "./ui.js";

/** How long, in milliseconds, the calls take no answer after they have moved. */
const settling = 700;

const calls = () => [...document.querySelectorAll(".approval")];
let shown = calls();

// A call that moves up into the place of an answered one must not get the click that was meant for that.
function holdMovedCalls() {
  const [before, now] = [shown, (shown = calls())];
  for (const call of now.filter((card, i) => before[i] && before[i] !== card)) {
    const buttons = /** @type {NodeListOf<HTMLButtonElement>} */ (call.querySelectorAll("[name=answer]"));
    for (const button of buttons) {
      button.disabled = true;
      setTimeout(() => (button.disabled = false), settling);
    }
  }
}

follow((change) => change.kind !== "progress", holdMovedCalls);

addEventListener("change", (event) => {
  const filter = around(event, "#filter");
  if (filter instanceof HTMLFormElement) filter.submit();
});
