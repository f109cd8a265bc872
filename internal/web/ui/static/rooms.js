// The pages of the rooms: their dialogs, and the stream that keeps them live.

import { startComposer } from "./rooms-composer.js";
import { History } from "./rooms-history.js";
import { around, explain, find, post, request, setMarkup, t } from "./ui.js";

const section = document.getElementById("room");
const history = section && new History(section);
const composer = section && history && startComposer(section, history);

addEventListener("click", (event) => {
  const opens = around(event, "[data-opens]")?.dataset.opens;
  if (opens) find(`#${opens}`, HTMLDialogElement).showModal();
  around(event, "[data-closes]")?.closest("dialog")?.close();
});

for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll("dialog form"))) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      const response = await post(event.submitter?.getAttribute("formaction") ?? form.action, new FormData(form));
      const { url } = await response.json();
      if (url === location.pathname) form.closest("dialog")?.close(); // the stream brings the new name
      else location.assign(url);
    } catch (error) {
      find("[role=alert]", HTMLElement, form).textContent = explain(error);
    } finally {
      form.ariaBusy = null;
    }
  });
}

/** @param {string} message */
function sayOffline(message) {
  document.getElementById("offline")?.replaceChildren(message);
}

/** @param {string} markup */
function showRooms(markup) {
  const list = find("#rooms", HTMLElement);
  const focused = list.querySelector(":focus")?.getAttribute("href");
  setMarkup(list, markup);
  if (focused) /** @type {HTMLElement | null} */ (list.querySelector(`[href="${focused}"]`))?.focus();
  document.querySelector(".lobby")?.classList.toggle("none", !markup);
  const name = list.querySelector("[aria-current]")?.textContent;
  if (name) section?.querySelector("h1")?.replaceChildren(name);
}

/** @type {EventSource | undefined} */
let stream;
let retry = 0;

// Only a page that is seen has a stream: browsers allow six connections to a server.
function connect() {
  stream?.close();
  clearTimeout(retry);
  if (document.hidden) return;
  const source = stream = new EventSource(`/rooms/events?room=${section?.dataset.id ?? ""}&after=${history?.version ?? 0}`);
  /** @type {(name: string, take: (data: {markup: string, version: number}) => void) => void} */
  const on = (name, take) => source.addEventListener(name, (event) => take(JSON.parse(event.data)));
  on("rooms", ({ markup }) => showRooms(markup));
  on("messages", ({ markup, version }) => history?.receive(markup, version));
  on("stale", () => {
    source.close();
    location.reload();
  });
  on("gone", () => {
    source.close();
    composer?.fail(t("This room has been deleted.", "삭제된 대화방입니다."));
    history?.clear();
  });
  source.onopen = () => {
    sayOffline("");
    history?.markRead();
  };
  source.onerror = () => {
    source.close();
    retry = setTimeout(reconnect, 2000);
  };
}

// A stream does not say why it failed, so a plain request finds out.
async function reconnect() {
  const signedOut = await request("/rooms", { method: "HEAD" }).then(() => false, (error) => error.status === 401);
  sayOffline(signedOut ? t("Signed out", "로그인이 풀렸습니다") : t("Reconnecting…", "다시 연결하는 중…"));
  connect();
}

document.addEventListener("visibilitychange", connect);
connect();
