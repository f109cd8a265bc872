// A form as on paper, whose spots can be walked through and corrected.

import { Editor } from "./editor.js";
import { around, find, setMarkup, t } from "./ui.js";

/**
 * @import {Choice, Fact, Spot} from "./editor.js"
 * @typedef {{sheets: string[], css: string, spots: Spot[] | null}} View
 * @typedef {Choice & {blank: string, added_row?: number}} Edit
 */

const zoomStep = 1.2;

/** @type {Record<string, number>} */
const arrows = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/**
 * Returns an element of the spot in a cell or paragraph, if it has just one.
 * @param {HTMLElement | null} place
 */
function onlySpotIn(place) {
  const spots = /** @type {HTMLElement[]} */ ([...(place?.querySelectorAll(".spot") ?? [])]);
  return new Set(spots.map((spot) => spot.dataset.spot)).size === 1 ? spots[0] : null;
}

export class Paper {
  /**
   * The user's decisions by spot, for the server to lay over its plan.
   * @type {Map<string, Edit>}
   */
  edits = new Map();

  /** @type {string[]} */
  #sheets = [];
  /** @type {Spot[]} */
  #spots = [];
  /** @type {Fact[]} */
  #facts = [];
  #style = new CSSStyleSheet();
  #css = "";
  /** What the user has set, or 0 to fit the width. */
  #zoom = 0;
  /** The spot that was last shown, from which the arrow keys go on. */
  #current = "";

  /**
   * @param {HTMLElement} desk the element of the component Desk
   * @param {() => void} changed is called after each edit
   */
  constructor(desk, changed) {
    this.desk = desk;
    this.top = find(".desk-top", HTMLElement, desk);
    this.paper = find(".paper", HTMLElement, desk);
    this.editor = new Editor(find(".editor", HTMLDialogElement, desk), (spot, choice) => {
      this.edits.delete(spot.id);
      if (choice) this.edits.set(spot.id, { blank: spot.blank, added_row: spot.added_row, ...choice });
      changed();
    });
    document.adoptedStyleSheets.push(this.#style);

    desk.addEventListener("click", (event) => {
      // A gap in a line is a small target, so the rest of its cell counts too.
      const spot = around(event, "[data-spot]") ?? onlySpotIn(around(event, "td"));
      if (spot) this.open(spot.dataset.spot ?? "", spot);
      const step = around(event, "[data-zoom]")?.dataset.zoom;
      if (step === undefined) return;
      this.#zoom = Number(step) && Math.min(Math.max(Number(this.paper.style.zoom) * zoomStep ** Number(step), 0.25), 3);
      this.#fit();
    });
    this.top.addEventListener("keydown", (event) => this.#press(event));
    new ResizeObserver(() => this.#fit()).observe(this.top);
  }

  /**
   * Shows a view. Only the sheets that differ from the last are drawn anew.
   * @param {View} view
   * @param {Fact[]} facts the data that a spot can be given
   */
  show(view, facts) {
    const focused = this.paper.contains(document.activeElement);
    if (view.css !== this.#css) this.#style.replaceSync((this.#css = view.css));
    const holder = document.createElement("template");
    view.sheets.forEach((markup, i) => {
      if (markup === this.#sheets[i]) return;
      setMarkup(holder, markup);
      for (const spot of holder.content.querySelectorAll(".spot")) {
        Object.assign(spot, { role: "button", tabIndex: -1, ariaLabel: `${spot.textContent.trim()} ${spot.getAttribute("title")}` });
      }
      const old = this.paper.children[i];
      if (old) old.replaceWith(holder.content);
      else this.paper.append(holder.content);
    });
    while (this.paper.children.length > view.sheets.length) this.paper.lastElementChild?.remove();
    [this.#sheets, this.#spots, this.#facts] = [view.sheets, view.spots ?? [], facts];
    for (const key of this.desk.querySelectorAll("[data-state]")) {
      key.toggleAttribute("hidden", !this.#spots.some((spot) => spot.state === key.getAttribute("data-state")));
    }
    this.#fit();
    // A notice may run for pages before its first form, where the values are.
    const first = this.paper.querySelector(".sheet:has(.sure, .likely, .unsure)");
    if (first && this.top.scrollTop === 0 && !this.#current) {
      this.top.scrollTop = first.getBoundingClientRect().top - this.paper.getBoundingClientRect().top;
    }
    if (focused) this.#elements(this.#current)[0]?.focus({ preventScroll: true });
  }

  /** Forgets the edits and the position, for another form. */
  reset() {
    this.edits.clear();
    this.#current = "";
    this.top.scrollTop = 0;
  }

  /**
   * Scrolls to a spot and outlines it.
   * @param {string} id
   */
  reveal(id) {
    this.#current = id;
    return this.#outline(this.#elements(id));
  }

  /**
   * Scrolls to a cell or paragraph and outlines it. It returns the id of the spot
   * there, if there is just one.
   * @param {string} address
   */
  revealPlace(address) {
    const place = this.paper.querySelector(`[data-at="${CSS.escape(address)}"]`);
    if (!(place instanceof HTMLElement)) return undefined;
    this.#outline([place]);
    return onlySpotIn(place)?.dataset.spot;
  }

  /**
   * Opens the editor on a spot.
   * @param {string} id
   * @param {HTMLElement} [clicked]
   */
  open(id, clicked) {
    const spot = this.#spots.find((s) => s.id === id);
    if (!spot) return;
    this.#current = id;
    const near = this.#outline(this.#elements(id), clicked) ?? this.top;
    const stateName = this.desk.querySelector(`[data-state="${spot.state}"]`)?.textContent ?? t("Not yours to fill", "작성하지 않는 칸");
    this.editor.open(spot, { facts: this.#facts, chosen: this.edits.get(id), stateName, near: near.getBoundingClientRect() });
  }

  /** @param {string} id */
  #elements(id) {
    return /** @type {HTMLElement[]} */ ([...this.paper.querySelectorAll(`[data-spot="${CSS.escape(id)}"]`)]);
  }

  /**
   * @param {HTMLElement[]} elements
   * @param {HTMLElement} [inView] one that needs no scrolling to
   */
  #outline(elements, inView) {
    for (const old of this.paper.querySelectorAll(".current")) old.classList.remove("current");
    for (const target of elements) target.classList.add("current");
    const first = inView ?? elements.at(0);
    if (first && !inView) {
      // Only the desk moves: on a phone, scrollIntoView would take the list out of sight.
      const [box, frame] = [first.getBoundingClientRect(), this.top.getBoundingClientRect()];
      const margin = frame.height / 6;
      if (box.top < frame.top + margin || box.bottom > frame.bottom - margin) this.top.scrollTop += box.top - frame.top - 2 * margin;
      if (box.left < frame.left || box.left > frame.right - margin) this.top.scrollLeft += box.left - frame.left - margin;
    }
    return first;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const focused = around(event, "[data-spot]");
    if (focused && (event.key === "Enter" || event.key === " ")) {
      event.preventDefault();
      this.open(focused.dataset.spot ?? "", focused);
    }
    const step = arrows[event.key];
    if (!step || event.altKey || this.#spots.length === 0) return;
    event.preventDefault();
    let i = this.#spots.findIndex((spot) => spot.id === this.#current) + step;
    while (this.#spots[i] && this.#elements(this.#spots[i].id).length === 0) i += step;
    // At either end the last spot takes the focus, so that Enter has one to open.
    this.reveal(this.#spots[i]?.id ?? this.#current)?.focus({ preventScroll: true });
  }

  #fit() {
    const widest = Math.max(1, ...[...this.paper.children].map((sheet) => Number.parseFloat(getComputedStyle(sheet).width) || 0));
    const room = this.top.clientWidth - 2 * Number.parseFloat(getComputedStyle(this.top).paddingLeft);
    const zoom = this.#zoom || Math.min(Math.max(Math.floor((room / widest) * 100) / 100, 0.25), 1.1);
    this.paper.style.zoom = String(zoom);
    find('[data-zoom="0"]', HTMLElement, this.desk).textContent = `${Math.round(zoom * 100)}%`;
  }
}
