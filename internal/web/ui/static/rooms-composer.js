// Where a message is written. It leaves only by way of the guard's alert, and the
// draft stays until the server has it.

import { SeogiGuard } from "./seogi-guard.js";
import { Problem, explain, find, guardLeaving, onFiles, post, t } from "./ui.js";

/** @param {Record<string, string | number | File | null | undefined>} fields */
function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value) form.set(name, typeof value === "number" ? String(value) : value);
  }
  return form;
}

/**
 * @param {HTMLElement} room
 * @param {import("./rooms-history.js").History} history
 */
export function startComposer(room, history) {
  const form = find("#composer", HTMLFormElement);
  const field = find("#text", HTMLTextAreaElement);
  const chip = find("#attachment", HTMLElement);
  const thumbnail = find("img", HTMLImageElement, chip);
  const problem = find("#problem", HTMLElement);
  const guard = find("seogi-guard", SeogiGuard);
  const maxText = Number(form.dataset.maxText), maxFile = Number(form.dataset.maxFile);
  /** @type {File | null} */
  let file = null;
  /** The name of the draft as it stands, by which the server knows a second try of it. */
  let key = "";
  let sending = false;

  // The room's server reads documents too, and gives the receipt that it asks for on sending.
  guard.check = async (draft, signal) => {
    try {
      return await (await post("/rooms/check", formOf({ ...draft }), signal)).json();
    } catch (error) {
      const why = error instanceof Problem ? error.message : explain(error);
      return { risk_level: "LOW", reasons: [], recommended_action: "", masked_text: "", masking: "", unchecked: [why], recipients: [] };
    }
  };

  /** @param {string} message */
  function fail(message) {
    problem.textContent = message;
  }

  function edited() {
    key = "";
    field.style.height = "auto";
    field.style.height = `${field.scrollHeight}px`;
  }

  /** @param {File | null} next */
  function attach(next) {
    URL.revokeObjectURL(thumbnail.src);
    file = next;
    chip.hidden = !file;
    thumbnail.hidden = true;
    if (file?.type.startsWith("image/")) thumbnail.src = URL.createObjectURL(file);
    find(".clip", HTMLElement, chip).textContent = file?.name ?? "";
    edited();
  }

  /** @param {File[]} files */
  function take([first, ...others]) {
    const limit = maxFile >> 20;
    if (first.size > maxFile) return fail(t(`A file can have ${limit} MB. Attach a smaller one.`, `파일은 ${limit} MB까지 보낼 수 있습니다. 더 작은 파일을 첨부해 주세요.`));
    if (first.size === 0) return fail(t("The file is empty.", "빈 파일은 보낼 수 없습니다."));
    fail(others.length ? t("A message takes one file, so only the first is attached.", "메시지 하나에 파일 하나만 보낼 수 있어 첫 파일만 첨부했습니다.") : "");
    attach(first);
    field.focus();
  }

  /** @param {boolean} secret */
  async function send(secret) {
    const text = field.value, draft = { text, file };
    if (sending) return;
    if (!text.trim() && !file) return field.focus();
    if ([...text.trim()].length > maxText) {
      const limit = maxText.toLocaleString();
      return fail(t(`A message can have ${limit} characters. Split it, or attach it as a file.`, `메시지는 ${limit}자까지 보낼 수 있습니다. 나누어 보내거나 파일로 첨부해 주세요.`));
    }
    sending = true;
    form.ariaBusy = "true";
    fail("");
    key ||= crypto.getRandomValues(new Uint32Array(4)).join("-");
    const sentAs = key;
    try {
      const { action, verdict, recipient, seconds } = await guard.review(draft, { secret });
      if (action === "cancel") return;
      // The draft goes as it was checked, and the server does any masking.
      await post(`/rooms/${room.dataset.id}/messages`, formOf({ ...draft, action, recipient, seconds, receipt: verdict?.receipt, key: sentAs }));
      if (field.value.startsWith(text)) field.setRangeText("", 0, text.length); // what was typed meanwhile stays
      attach(file === draft.file ? null : file);
      history.scrollToEnd();
    } catch (error) {
      fail(explain(error));
    } finally {
      sending = false;
      form.ariaBusy = null;
      if (!document.querySelector("dialog[open]")) field.focus();
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(false);
  });
  find("#send-secret", HTMLElement).addEventListener("click", () => send(true));
  find("#mention", HTMLElement).addEventListener("click", () => {
    if (!/^@(서기|seogi)/.test(field.value)) field.value = t("@seogi ", "@서기 ") + field.value;
    edited();
    field.focus();
  });
  find("button", HTMLElement, chip).addEventListener("click", () => {
    attach(null);
    field.focus();
  });
  thumbnail.addEventListener("load", () => thumbnail.hidden = false);
  field.addEventListener("input", edited);
  field.addEventListener("keydown", (event) => {
    // Enter also ends a Hangul syllable, and is a phone's only way to a new line.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || matchMedia("(pointer: coarse)").matches) return;
    event.preventDefault();
    send(false);
  });
  field.addEventListener("paste", (event) => {
    // Cells copied from a sheet come as text and as a picture.
    if (!event.clipboardData?.files.length || event.clipboardData.types.includes("text/plain")) return;
    event.preventDefault();
    take([...event.clipboardData.files]);
  });
  onFiles(find("#file", HTMLInputElement), take, room);
  guardLeaving(() => Boolean(field.value.trim() || file));
  return { fail };
}
