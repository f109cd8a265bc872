// What the fill and batch pages share. The bench holds the user's files and edits,
// sends all of them with every change, and shows the draft that comes back.

import { Paper } from "./paper.js";
import { Problem, around, attachment, element, explain, find, guardLeaving, lines, onFiles, post, request, setMarkup, t } from "./ui.js";

/**
 * @import {Fact} from "./editor.js"
 * @import {View} from "./paper.js"
 * @typedef {{view: View, plan: object | null, facts: Fact[] | null, status: string, ready: boolean}} Draft
 * @typedef {Record<string, File[]>} Files by field
 */

/** How long typing must pause before the form is filled anew, in milliseconds. */
const pause = 500;

/** More files than this in one field are shown as a count. */
const mostChips = 4;

export class Bench {
  /** Whether there are edits, or pasted text, that no download holds. */
  unsaved = false;

  /** @type {Files} */
  #files = {};
  /**
   * A form that has been chosen, and takes the last one's place once it has been drawn.
   * @type {File[] | undefined}
   */
  #newForm;
  /** The field for data that is dropped on the desk. */
  #dataField;
  /** The plan of the last draft, as JSON, until anything but an edit changes. */
  #plan = "";
  #asking = new AbortController();
  #typing = 0;
  #inputs = find("#inputs", HTMLFormElement);
  #panel = find("#panel", HTMLElement);
  #problem = find("#problem", HTMLElement);
  #retry = find("#retry", HTMLButtonElement);
  #paper = new Paper(find(".desk", HTMLElement), () => {
    this.unsaved = true;
    this.refresh();
  });

  /**
   * @param {string} url where drafts come from
   * @param {HTMLButtonElement} action the button that needs a draft to be ready
   * @param {Record<string, string>} example the names of its files, by field
   */
  constructor(url, action, example) {
    this.url = url;
    this.action = action;
    this.#dataField = "sheet" in example ? "sheet" : "data";
    guardLeaving(() => this.unsaved);
    this.#watchFiles(example);
    this.#watchPanel();
    this.#inputs.addEventListener("submit", (event) => event.preventDefault());
    this.#inputs.addEventListener("input", (event) => {
      if (around(event, "[type=file]")) return;
      this.unsaved ||= event.target instanceof HTMLTextAreaElement;
      this.#plan = "";
      this.#asking.abort();
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.refresh(), around(event, "select, [type=checkbox], [type=radio]") ? 0 : pause);
    });
    this.#retry.addEventListener("click", () => this.refresh());
  }

  /**
   * Returns all that the user has given, as the server takes it.
   * @param {Files} [files]
   */
  body(files = this.#files) {
    const body = new FormData(this.#inputs);
    for (const [field, list] of Object.entries(files)) for (const file of list) body.append(field, file);
    body.set("plan", this.#plan);
    // Edits, and the choice of a bundle's forms, belong to the form that they were made on.
    if (files.form === this.#files.form) body.set("edits", JSON.stringify([...this.#paper.edits.values()]));
    else body.delete("only");
    return body;
  }

  /**
   * Shows an error, or with null takes the last one away.
   * @param {unknown} error
   */
  complain(error) {
    this.#problem.textContent = error === null ? "" : explain(error);
    this.#retry.hidden = error === null || (error instanceof Problem && error.status < 500 && ![401, 408, 429].includes(error.status));
  }

  /**
   * Asks for a new draft. New files are kept unless they are what the server
   * refuses, so that a slip costs nothing that was there.
   * @param {Files} [added]
   */
  async refresh(added = {}) {
    const files = { ...this.#files, ...added };
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    const busy = find("#busy", HTMLElement);
    // A request that a later one cuts short must leave its files to that one.
    const before = this.#files;
    if (Object.keys(added).length > 0) this.#plan = "";
    this.#keep({ ...files, form: before.form });
    this.#newForm = added.form ?? this.#newForm;
    files.form = this.#newForm ?? before.form;
    if (!files.form) return this.complain(null);
    busy.hidden = false;
    try {
      for await (const part of lines(await post(this.url, this.body(files), signal))) {
        signal.throwIfAborted();
        if (this.#newForm) this.#startOn(this.#newForm);
        if (part.draft) this.#show(part.draft);
        else this.#showPanel(part.panel);
        this.complain(null);
      }
    } catch (error) {
      if (signal.aborted) return;
      this.complain(error);
      if (!(error instanceof Problem) || ![413, 422].includes(error.status)) return;
      const refused = error.field ? [error.field] : Object.keys(added);
      if (refused.includes("form")) this.#newForm = undefined;
      for (const field of refused) if (field in added) this.#keep({ ...this.#files, [field]: before[field] });
      // The paper no longer shows what a download would hold.
      if (!refused.some((field) => field in added)) this.action.disabled = true;
    } finally {
      if (!signal.aborted) busy.hidden = true;
    }
  }

  /** @param {File[]} form */
  #startOn(form) {
    this.#keep({ ...this.#files, form });
    this.#newForm = undefined;
    this.#paper.reset();
    find("#form-name", HTMLElement).textContent = form[0].name;
    const start = find("#start", HTMLElement);
    const focused = start.contains(document.activeElement);
    start.hidden = true;
    find("#work", HTMLElement).hidden = false;
    if (focused) this.#paper.top.focus({ preventScroll: true });
  }

  /** @param {Draft} draft */
  #show(draft) {
    this.#paper.show(draft.view, draft.facts ?? []);
    this.#plan = JSON.stringify(draft.plan);
    this.action.disabled = !draft.ready;
    find("#status", HTMLElement).textContent = draft.status;
  }

  /** @param {string} markup */
  #showPanel(markup) {
    // The folds stay as they were, and the focus where it was: on the next
    // question, when the last has been answered.
    const stops = () => /** @type {HTMLElement[]} */ ([...this.#panel.querySelectorAll("button, input")]);
    const focus = stops().findIndex((stop) => stop === document.activeElement);
    const folds = new Map([...this.#panel.querySelectorAll("details")].map((fold) => [fold.id, fold.open]));
    setMarkup(this.#panel, markup);
    for (const fold of this.#panel.querySelectorAll("details")) fold.open = folds.get(fold.id) ?? fold.open;
    if (focus < 0) return;
    const next = stops().slice(focus).find((stop) => !stop.closest("details:not([open])"));
    (next ?? this.action).focus();
  }

  /** @param {Record<string, File[] | undefined>} files */
  #keep(files) {
    this.#files = Object.fromEntries(Object.entries(files).flatMap(([field, list]) => (list?.length ? [[field, list]] : [])));
    for (const list of this.#inputs.querySelectorAll("[data-files]")) {
      const field = list.getAttribute("data-files") ?? "";
      const held = this.#files[field] ?? [];
      list.replaceChildren(...(held.length > mostChips
        ? [this.#chip(t(`${held.length} files`, `파일 ${held.length}개`), field, [])]
        : held.map((file) => this.#chip(file.name, field, held.filter((other) => other !== file)))));
    }
    for (const part of this.#inputs.querySelectorAll("[data-needs]")) {
      part.toggleAttribute("hidden", !this.#files[part.getAttribute("data-needs") ?? ""]);
    }
  }

  /**
   * @param {string} name
   * @param {string} field
   * @param {File[]} rest what the field holds without it
   */
  #chip(name, field, rest) {
    const remove = () => {
      find(`[data-field=${field}]`, HTMLElement).focus();
      this.#keep({ ...this.#files, [field]: rest });
      this.#plan = "";
      this.refresh();
    };
    return element("li", { className: "chip" }, element("span", { className: "grow clip" }, name),
      element("button", { type: "button", className: "button quiet small", ariaLabel: t(`Remove ${name}`, `${name} 빼기`), onclick: remove }, t("Remove", "빼기")));
  }

  /** @param {Record<string, string>} example */
  #watchFiles(example) {
    for (const input of document.querySelectorAll("input[data-field]")) {
      if (!(input instanceof HTMLInputElement)) continue;
      const field = input.dataset.field ?? "";
      if (field === "form") onFiles(input, (files) => this.#sort(files), find(".stage", HTMLElement));
      else onFiles(input, (files) => this.#add({ [field]: files }));
    }
    find("#change-form", HTMLElement).addEventListener("click", () => find("[data-field=form]", HTMLElement).click());
    find("#example", HTMLElement).addEventListener("click", async () => {
      try {
        const fetched = Object.entries(example).map(async ([field, name]) => [field, [await attachment(await request(`/examples/${name}`))]]);
        await this.refresh(Object.fromEntries(await Promise.all(fetched)));
      } catch (error) {
        this.complain(error);
      }
    });
  }

  /**
   * Tells the form from its data, which may be dropped together.
   * @param {File[]} files
   */
  #sort(files) {
    const data = files.filter((file) => /\.(xlsx|csv|tsv|json|ya?ml|txt|md)$/i.test(file.name));
    const form = files.find((file) => !data.includes(file));
    if (form && this.unsaved && this.#paper.edits.size > 0 && !confirm(t("Open another form? Your corrections to this one have not been downloaded.",
      "다른 양식을 열까요? 지금 양식에서 고친 내용은 아직 내려받지 않았습니다."))) return;
    this.#add({ ...(form && { form: [form] }), ...(data.length > 0 && { [this.#dataField]: data }) });
  }

  /** @param {Files} picked */
  async #add(picked) {
    /** @type {Files} */
    const added = {};
    for (const [field, files] of Object.entries(picked)) {
      const many = find(`[data-field=${field}]`, HTMLInputElement).multiple;
      const others = many ? (this.#files[field] ?? []).filter((held) => !files.some((file) => file.name === held.name)) : [];
      try {
        // A browser refuses to send a file that has changed since it was picked, so it is copied.
        const copies = files.slice(0, many ? undefined : 1).map(async (file) => new File([await file.arrayBuffer()], file.name));
        added[field] = [...others, ...(await Promise.all(copies))];
      } catch {
        return this.complain(new Problem(t("That could not be read. Choose a file, not a folder, and close it in other programs.",
          "파일을 읽지 못했습니다. 폴더가 아닌 파일을 고르고, 다른 프로그램에서 열려 있다면 닫아 주세요."), 422));
      }
    }
    await this.refresh(added);
  }

  #watchPanel() {
    /** @param {Event} event */
    const reveal = (event) => {
      const { open, reveal: address } = around(event, ".task")?.dataset ?? {};
      if (open) this.#paper.reveal(open);
      return open ?? (address && this.#paper.revealPlace(address));
    };
    this.#panel.addEventListener("focusin", reveal);
    this.#panel.addEventListener("click", (event) => {
      const spot = reveal(event);
      if (spot) this.#paper.open(spot);
    });
  }
}
