// Keeps a page of the inbox current. The server says only that an item has changed;
// the page is then fetched again, and its parts marked data-live are mended from that.

import { explain, find, Problem, request, t } from "./ui.js";

/** @typedef {{kind: string, item: string, done?: number, total?: number}} Change */

/** The least time between two fetches, and the longest wait for a new connection, in milliseconds. */
const pace = 700;
const longestWait = 30_000;

/**
 * Each shown element as the server sent it, before the user typed or unfolded.
 * @type {WeakMap<Element, Node>}
 */
const asSent = new WeakMap();

/**
 * Replaces only the children that have changed. The others keep their focus and text.
 * @param {Element} region
 * @param {Element} fresh
 */
function mend(region, fresh) {
  const focused = document.activeElement;
  const old = new Set(region.children);
  const children = [...fresh.children].map((child) => {
    const same = [...old].find((shown) => asSent.get(shown)?.isEqualNode(child));
    if (same) old.delete(same);
    else asSent.set(child, child.cloneNode(true));
    return same ?? child;
  });
  for (const gone of old) gone.remove();
  children.forEach((child, i) => region.children[i] === child || region.insertBefore(child, region.children[i] ?? null));
  if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

/**
 * Follows the changes from now on.
 * @param {(change: Change) => boolean} matters whether a change calls for the page anew
 * @param {() => void} [mended] is called after each time
 */
export function follow(matters, mended) {
  const offline = find("#offline", HTMLElement);
  const regions = [...document.querySelectorAll("[data-live]")];
  for (const region of regions) for (const child of region.children) asSent.set(child, child.cloneNode(true));

  let [stale, fetching] = [false, false];
  async function refresh() {
    stale = true;
    if (fetching) return;
    for (fetching = true; stale; await new Promise((later) => setTimeout(later, pace))) {
      stale = false;
      try {
        const page = new DOMParser().parseFromString(await (await request(location.href)).text(), "text/html");
        for (const region of regions) mend(region, page.getElementById(region.id) ?? region);
        offline.textContent = "";
        mended?.();
      } catch (error) {
        offline.textContent = error instanceof Problem ? explain(error) : t(
          "The connection is lost, so this may be out of date. Trying again…", "연결이 끊겨 최신 내용이 아닐 수 있습니다. 다시 연결하는 중입니다…");
      }
    }
    fetching = false;
  }

  /** @type {EventSource | undefined} */
  let source;
  let [again, wait] = [0, pace];
  // A browser opens only six connections to a server, so a tab out of sight gives its own back.
  function connect() {
    source?.close();
    clearTimeout(again);
    if (document.hidden) return;
    source = new EventSource("/inbox/events");
    source.onopen = () => {
      wait = pace;
      refresh(); // for what happened while nobody listened
    };
    source.onmessage = (event) => matters(JSON.parse(event.data)) && refresh();
    source.onerror = () => {
      source?.close();
      wait = Math.min(2 * wait, longestWait);
      again = setTimeout(() => refresh().then(connect), wait);
    };
  }
  addEventListener("sent", refresh);
  document.addEventListener("visibilitychange", connect);
  connect();
}
