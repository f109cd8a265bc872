// The messages of a room: keeping them in order, and what can be done with one.

import { around, element, explain, find, guardLeaving, post, request, save, setMarkup, t } from "./ui.js";

/**
 * A secret, as the server hands it over.
 * @typedef {object} Secret
 * @property {string} [text]
 * @property {{name: string, image_type?: string}} [file]
 * @property {string} [data] the file, in base64
 * @property {boolean} [unchecked]
 * @property {{reasons: string[], action: string}} [warning]
 */

const language = document.documentElement.lang;
const clock = new Intl.DateTimeFormat(language, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(language, { dateStyle: "full" });
const deadline = new Intl.DateTimeFormat(language, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
/** Messages of one speaker within so many milliseconds stand under one name. */
const turn = 5 * 60_000;

/** @param {HTMLElement} message */
const position = (message) => Number(message.dataset.position);

export class History {
  #list = find("#messages", HTMLElement);
  // It is laid out from the bottom, so 0 is its end and it stays there by itself.
  #scroller = find(".history", HTMLElement);
  #earlier = find("#earlier", HTMLButtonElement);
  #latest = find("#latest", HTMLButtonElement);
  #secret = find("#secret", HTMLDialogElement);
  #problem = find("#problem", HTMLElement);
  #path;

  /** @param {HTMLElement} room */
  constructor(room) {
    this.#path = `/rooms/${room.dataset.id}`;
    /** The room's version that the page shows. */
    this.version = Number(room.dataset.version);
    this.#arrange();
    this.#earlier.addEventListener("click", () => this.#attempt(this.#earlier, () => this.#loadEarlier()));
    this.#latest.addEventListener("click", () => this.scrollToEnd());
    this.#scroller.addEventListener("scroll", () => this.#latest.hidden ||= this.#atEnd());
    this.#list.addEventListener("click", (event) => {
      const button = around(event, "[data-action]"), id = around(event, ".message")?.dataset.id;
      if (button instanceof HTMLButtonElement) this.#attempt(button, () => this.#act(button.dataset.action, `${this.#path}/messages/${id}`));
    });
    guardLeaving(() => this.#secret.open);
  }

  get #messages() {
    return /** @type {HTMLElement[]} */ ([...this.#list.children]);
  }

  #atEnd() {
    return this.#scroller.scrollTop > -40;
  }

  scrollToEnd() {
    this.#scroller.scrollTop = 0;
  }

  clear() {
    this.#list.replaceChildren();
  }

  markRead() {
    const body = new FormData();
    body.set("version", String(this.version));
    post(`${this.#path}/read`, body).catch(() => {}); // the next message tries again
  }

  /**
   * Takes the messages that the stream brings, new or changed.
   * @param {string} markup
   * @param {number} version
   */
  receive(markup, version) {
    const shown = this.#messages;
    this.#merge(markup, this.#earlier.hidden || !shown[0] ? 0 : position(shown[0]));
    if (this.#list.children.length > shown.length && !this.#atEnd()) this.#latest.hidden = false;
    this.version = version;
    this.markRead();
  }

  /**
   * @param {string} markup
   * @param {number} from the position before which messages are not shown yet
   */
  #merge(markup, from) {
    const holder = document.createElement("div");
    setMarkup(holder, markup);
    for (const message of /** @type {HTMLElement[]} */ ([...holder.children])) {
      const old = document.getElementById(message.id);
      if (old && Number(old.dataset.version) < Number(message.dataset.version)) {
        const focused = old.contains(document.activeElement);
        old.replaceWith(message);
        if (focused) this.#scroller.focus({ preventScroll: true });
      } else if (!old && position(message) >= from) {
        this.#list.insertBefore(message, this.#messages.find((m) => position(m) > position(message)) ?? null);
      }
    }
    this.#arrange();
  }

  /** Writes the times in the reader's zone, and marks where a day or a turn begins. */
  #arrange() {
    let last = { day: "", speaker: "", at: 0 };
    for (const message of this.#messages) {
      for (const time of message.querySelectorAll("time")) {
        time.textContent ||= (time.className === "until" ? deadline : clock).format(new Date(time.dateTime));
      }
      const at = Date.parse(find("time.sent", HTMLTimeElement, message).dateTime);
      const now = { day: calendar.format(at), speaker: message.dataset.speaker ?? "", at };
      if (now.day === last.day) delete message.dataset.day;
      else message.dataset.day = now.day;
      message.classList.toggle("follows", now.day === last.day && now.speaker === last.speaker && at - last.at < turn);
      message.classList.toggle("same-minute", Math.floor(at / 60_000) === Math.floor(last.at / 60_000));
      last = now;
    }
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {() => Promise<void>} work
   */
  async #attempt(button, work) {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    this.#problem.textContent = "";
    await work().catch((error) => this.#problem.textContent = explain(error));
    button.ariaDisabled = null;
  }

  async #loadEarlier() {
    const response = await request(`${this.#path}/messages?before=${position(this.#messages[0])}`);
    const { markup, more } = await response.json();
    this.#merge(markup, 0);
    this.#earlier.hidden = !more;
  }

  /**
   * @param {string | undefined} action
   * @param {string} path
   */
  async #act(action, path) {
    if (action === "open") {
      this.#reveal(await (await post(`${path}/open`, {})).json());
    } else if (action === "stop" || confirm(t("Delete this message for everyone?", "이 메시지를 모두에게서 삭제할까요?"))) {
      await post(`${path}/delete`, {});
    }
  }

  /** @param {Secret} secret */
  #reveal({ text, file, data = "", unchecked, warning }) {
    const content = find("#secret-content", HTMLElement);
    const shown = element("div", { className: "stack tight" });
    if (warning) {
      shown.append(element("p", { className: "notice bad" },
        element("b", {}, t("This may be a scam. ", "사기가 의심되는 메시지입니다. ")), [...warning.reasons, warning.action].join(" ")));
    }
    if (file?.image_type) shown.append(element("img", { src: `data:${file.image_type};base64,${data}`, alt: file.name }));
    else if (file) {
      const onclick = () => save(new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))]), file.name);
      shown.append(element("button", { className: "button", onclick }, element("span", { className: "clip" }, t(`Save ${file.name}`, `${file.name} 저장`))));
    }
    if (unchecked) shown.append(element("p", { className: "notice warn" }, t("The guard could not check this file fully.", "검사하지 못한 첨부입니다.")));
    if (text) shown.append(element("p", { className: "text" }, text));
    content.append(shown); // beside any other that was opened meanwhile
    this.#secret.onclose = () => {
      if (this.#secret.open) return;
      content.replaceChildren();
      this.#scroller.focus({ preventScroll: true });
    };
    if (!this.#secret.open) this.#secret.showModal();
  }
}
