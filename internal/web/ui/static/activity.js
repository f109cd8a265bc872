// The editor of an activity, whose tools are sent in the order of their rows.

import "./send.js";
import { around } from "./ui.js";

addEventListener("click", (event) => {
  const button = around(event, "[data-raise]");
  const row = button?.closest("tr");
  row?.previousElementSibling?.before(row);
  button?.focus();
  row?.querySelector("input")?.dispatchEvent(new Event("input", { bubbles: true }));
});

// What a tool's other boxes say holds only of a tool that is used.
addEventListener("change", (event) => {
  const box = event.target;
  if (!(box instanceof HTMLInputElement) || box.checked === (box.name === "tools")) return;
  for (const other of around(event, "#tools tr")?.querySelectorAll("input") ?? []) {
    if (box.name === "tools" || other.name === "tools") other.checked = box.checked;
  }
});
