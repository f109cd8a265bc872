// The components of send.templ: forms that are posted without leaving the page, so
// that an error loses neither text nor files.

import { around, element, explain, find, guardLeaving, post, t, toast } from "./ui.js";

/** @typedef {{go?: string, stay?: boolean, note?: string, secret?: string}} Done */

/** Where a note waits for the next page. */
const noteKey = "seogi-note";

/**
 * The forms that hold something unsent.
 * @type {Set<HTMLFormElement>}
 */
export const unsent = new Set();
guardLeaving(() => [...unsent].some((form) => form.checkVisibility()));

/**
 * Shows an error in its form, or else at the top of the page.
 * @param {HTMLFormElement} form
 * @param {unknown} error
 */
function complain(form, error) {
  let notice = form.querySelector("[role=alert]") ?? document.querySelector("main > [role=alert]");
  if (!notice) find("main", HTMLElement).prepend((notice = element("p", { className: "notice bad", role: "alert" })));
  notice.textContent = explain(error);
  notice.scrollIntoView({ block: "nearest" });
}

/**
 * Shows a secret until the user has had it.
 * @param {string} secret
 * @param {string} note
 */
function reveal(secret, note) {
  const shown = element("input", { id: "secret", value: secret, readOnly: true, ariaLabel: note });
  const copy = element("button", { className: "button" }, t("Copy", "복사"));
  const close = element("button", { className: "button primary" }, t("I have kept it", "보관했습니다"));
  const dialog = element("dialog", { ariaLabel: note }, element("div", { className: "stack" },
    element("h2", {}, note),
    element("p", { className: "muted" }, t("Copy it now. It cannot be shown again.", "지금 복사해 두세요. 이 창을 닫으면 다시 볼 수 없습니다.")),
    shown, element("div", { className: "row end" }, copy, close)));
  copy.addEventListener("click", () => {
    shown.select();
    // The clipboard's own API is missing where an office serves plain HTTP.
    if (document.execCommand("copy")) copy.textContent = t("Copied", "복사했습니다");
  });
  close.addEventListener("click", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  shown.select();
  return new Promise((closed) => dialog.addEventListener("close", closed));
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !("send" in form.dataset)) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  form.querySelector("[role=alert]")?.replaceChildren();
  try {
    const path = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
    /** @type {Done} */
    const { go, stay, note = "", secret } = await (await post(path, new FormData(form, event.submitter))).json();
    if (stay) {
      dispatchEvent(new Event("sent")); // for live.js, whose stream a proxy may hold back
      toast(note);
      return;
    }
    unsent.delete(form);
    form.closest("dialog")?.close();
    if (secret) await reveal(secret, note);
    else sessionStorage.setItem(noteKey, note);
    if (go) location.assign(go);
    else location.reload();
  } catch (error) {
    complain(form, error);
  } finally {
    form.ariaBusy = null;
  }
});

addEventListener("input", ({ target }) => {
  const form = /** @type {HTMLInputElement} */ (target).form;
  if (form && "send" in form.dataset) unsent.add(form);
});

/**
 * Gives an upload its files, and names them in place of its hint.
 * @param {HTMLElement} upload
 * @param {File[]} files
 */
function pick(upload, files) {
  const input = find("input", HTMLInputElement, upload);
  const held = new DataTransfer();
  for (const file of files.slice(0, input.multiple ? undefined : 1)) held.items.add(file);
  input.files = held.files;
  const hint = find("[data-hint]", HTMLElement, upload);
  hint.textContent = [...input.files].map((file) => file.name).join(", ") || (hint.dataset.hint ?? "");
  upload.classList.toggle("picked", files.length > 0);
  find("[data-unpick]", HTMLElement, upload).hidden = files.length === 0;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

addEventListener("change", (event) => {
  const upload = around(event, ".upload");
  if (upload) pick(upload, [...(find("input", HTMLInputElement, upload).files ?? [])]);
});
addEventListener("dragover", (event) => around(event, ".upload")?.classList.add("over"));
addEventListener("dragleave", (event) => around(event, ".upload")?.classList.remove("over"));
addEventListener("drop", (event) => {
  const upload = around(event, ".upload");
  upload?.classList.remove("over");
  if (upload && event.dataTransfer?.files.length) pick(upload, [...event.dataTransfer.files]);
});

addEventListener("click", (event) => {
  const id = around(event, "[data-dialog]")?.dataset.dialog;
  if (id) find(`#${CSS.escape(id)}`, HTMLDialogElement).showModal();
  around(event, "[data-close]")?.closest("dialog")?.close();
  const upload = around(event, ".upload");
  if (upload && around(event, "[data-unpick]")) pick(upload, []);
});

const note = sessionStorage.getItem(noteKey);
sessionStorage.removeItem(noteKey);
if (note) toast(note);
