// The dialog in which one spot of a form is looked at and corrected.

import { around, element, find, t } from "./ui.js";

/**
 * @typedef {{key: string, value: string}} Fact
 * @typedef {{keys?: string[], transform?: string, value?: string}} Choice With neither keys nor a value, the spot stays blank.
 * @typedef {{entry: Choice & {reason?: string}, value: string}} Candidate
 * @typedef {object} Spot
 * @property {string} id
 * @property {string} blank
 * @property {number} [added_row]
 * @property {string} state
 * @property {string} label
 * @property {string[]} [context]
 * @property {string} type
 * @property {string[]} [options]
 * @property {string} [value]
 * @property {string[]} [keys]
 * @property {number} [confidence]
 * @property {string} [reason]
 * @property {Candidate[]} [candidates]
 */

/** @type {Record<string, string>} */
const examples = { date: "2027-03-15", time: "14:30", period: "2027-03-01 ~ 2027-12-31", money: "1,200,000" };

export class Editor {
  /** @type {Spot | undefined} */
  #spot;
  /** @type {Fact[]} */
  #facts = [];
  /** Whether anything has been typed or chosen since it opened. */
  #touched = false;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {(spot: Spot, choice: Choice | null) => void} decide gets null to undo an earlier choice
   */
  constructor(dialog, decide) {
    this.dialog = dialog;
    this.decide = decide;
    this.form = find("form", HTMLFormElement, dialog);
    this.value = find("[name=value]", HTMLTextAreaElement, dialog);
    this.key = find("[name=key]", HTMLSelectElement, dialog);

    this.form.addEventListener("input", (event) => {
      this.#touched = true;
      if (event.target !== this.key) this.key.value = "";
      else if (this.key.value) this.value.value = this.#facts.find((fact) => fact.key === this.key.value)?.value ?? "";
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#touched) this.#close(this.#choice());
      else dialog.close();
    });
    this.value.addEventListener("keydown", (event) => {
      // Enter also ends a syllable of Hangul, and must not apply then.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.form.requestSubmit();
    });
    dialog.addEventListener("click", (event) => {
      const action = around(event, "[data-do]")?.dataset.do;
      if (action === "clear") this.#close({});
      else if (action === "undo") this.#close(null);
      else if (action === "close" || (event.target === dialog && !this.#touched && this.#isOutside(event))) dialog.close();
    });
  }

  /**
   * @param {Spot} spot
   * @param {object} setting
   * @param {Fact[]} setting.facts
   * @param {Choice} [setting.chosen] the user's earlier choice
   * @param {string} setting.stateName
   * @param {DOMRect} setting.near
   */
  open(spot, { facts, chosen, stateName, near }) {
    this.#spot = spot;
    this.#facts = facts;
    this.#touched = false;
    this.#describe(spot, stateName);
    this.#offer(spot);

    this.value.value = chosen?.value ?? spot.value ?? "";
    this.value.placeholder = examples[spot.type] ?? "";
    this.key.replaceChildren(new Option(t("Choose a value…", "항목 고르기…"), ""), ...facts.map((fact) => new Option(`${fact.key}: ${fact.value.slice(0, 40)}`, fact.key)));
    this.key.value = spot.keys?.length === 1 ? spot.keys[0] : "";
    show(this.value.closest("label"), !spot.options);
    show(this.key.closest("label"), facts.length > 0);
    show(find("[data-do=undo]", HTMLElement, this.dialog), chosen !== undefined);

    this.dialog.showModal();
    this.#place(near);
    const first = this.dialog.querySelector(".candidate, [type=checkbox]");
    if (first instanceof HTMLElement) first.focus();
    else this.value.select();
  }

  /** @param {string} name */
  #part(name) {
    return find(`[data-part=${name}]`, HTMLElement, this.dialog);
  }

  /**
   * @param {Spot} spot
   * @param {string} stateName
   */
  #describe(spot, stateName) {
    this.#part("context").textContent = spot.context?.join(" › ") ?? "";
    this.#part("label").textContent = spot.label;
    const confidence = spot.state === "sure" || spot.state === "likely" ? ` · ${t("confidence", "확신도")} ${spot.confidence?.toFixed(2)}` : "";
    this.#part("state").replaceChildren(element("span", { className: `sign ${spot.state}` }, stateName + confidence));
    for (const [name, text] of Object.entries({ source: spot.keys?.join(", "), reason: spot.reason })) {
      const part = this.#part(name);
      part.textContent = text ?? "";
      show(part, Boolean(text));
      show(part.previousElementSibling, Boolean(text));
    }
  }

  /** @param {Spot} spot */
  #offer({ candidates = [], options = [], value = "" }) {
    this.#part("candidates").replaceChildren(...candidates.map(({ entry: { keys, transform, reason }, value: text }) => {
      const why = [...(keys ?? []).filter((key) => !reason?.includes(key)), reason].filter(Boolean).join(" · ");
      const button = element("button", { type: "button", className: "candidate" }, element("b", {}, text), element("small", {}, why));
      button.addEventListener("click", () => this.#close(keys ? { keys, transform } : { value: text }));
      return button;
    }));
    const ticked = value.split(/(?:^|, )✓ ?/).slice(1);
    this.#part("options").replaceChildren(...options.map((option) =>
      element("label", { className: "check" },
        element("input", { type: "checkbox", value: option, checked: ticked.includes(option) }), option || t("Tick it", "표시하기"))));
    show(this.#part("candidates"), candidates.length > 0);
    show(this.#part("options"), options.length > 0);
  }

  /**
   * Puts the dialog under its spot, or over it, or else beside it.
   * @param {DOMRect} near
   */
  #place(near) {
    const gap = 10;
    const { offsetWidth: width, offsetHeight: height } = this.dialog;
    const edge = this.dialog.parentElement?.getBoundingClientRect().right ?? innerWidth;
    let left = near.left + width > edge - gap ? near.right - width : near.left;
    let top = near.bottom + gap;
    if (top + height > innerHeight - gap) top = near.top - gap - height;
    if (top < gap) [left, top] = [near.right + gap, Math.max((innerHeight - height) / 2, 0)];
    this.dialog.style.setProperty("--left", `${Math.max(Math.min(left, innerWidth - width - gap), gap)}px`);
    this.dialog.style.setProperty("--top", `${top}px`);
  }

  /** @param {MouseEvent} event */
  #isOutside({ clientX: x, clientY: y }) {
    const box = this.dialog.getBoundingClientRect();
    return x < box.left || x > box.right || y < box.top || y > box.bottom;
  }

  /** @returns {Choice} */
  #choice() {
    if (this.key.value) return { keys: [this.key.value] };
    if (!this.#spot?.options) return this.value.value.trim() ? { value: this.value.value.trim() } : {};
    const ticked = [...this.#part("options").querySelectorAll("input")].filter((box) => box.checked);
    return ticked.length > 0 ? { value: ticked.map((box) => box.value || "예").join(", ") } : {};
  }

  /** @param {Choice | null} choice */
  #close(choice) {
    this.dialog.close();
    if (this.#spot) this.decide(this.#spot, choice);
  }
}

/**
 * @param {Element | null} target
 * @param {boolean} shown
 */
function show(target, shown) {
  target?.toggleAttribute("hidden", !shown);
}
