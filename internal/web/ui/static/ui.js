// What the scripts of all pages share.

/**
 * Returns the wording in the page's language.
 * @param {string} english
 * @param {string} korean
 */
export function t(english, korean) {
  return document.documentElement.lang === "ko" ? korean : english;
}

/**
 * Returns the element that a selector names, and throws if it is not of the type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * Returns the nearest element around an event's target that a selector names.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function around(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Makes an element. Children that are strings become text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Replaces an element's content by markup that the server has rendered. Nothing
 * else may be passed.
 * @param {Element} target
 * @param {string} markup
 */
export function setMarkup(target, markup) {
  target.innerHTML = markup; // eslint-disable-line no-restricted-properties
}

/** A request that failed. Its message is for the user. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {number} [status] 0 if the server was not reached
   * @param {string} [field] the part of the request that is at fault
   */
  constructor(message, status = 0, field = "") {
    super(message);
    this.status = status;
    this.field = field;
  }
}

/**
 * Returns what to tell the user about something that was thrown.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof Problem) return error.message;
  return t(
    "seogi could not be reached. Check that it is running, and try again; what you entered is still here.",
    "서기에 연결하지 못했습니다. 프로그램이 실행 중인지 확인한 뒤 다시 시도해 주세요. 입력한 내용은 그대로 있습니다.",
  );
}

/**
 * Fetches from the server, and throws a Problem unless it answers with success.
 * @param {string} url
 * @param {RequestInit} [init]
 */
export async function request(url, init = {}) {
  const headers = { Accept: "application/json", "Accept-Language": document.documentElement.lang, ...init.headers };
  const response = await fetch(url, { ...init, headers });
  if (response.ok) return response;
  if (response.status === 401) {
    throw new Problem(t(
      "You are signed out. Sign in again in another tab, and then try again here; what you entered is kept.",
      "로그인이 풀렸습니다. 새 탭에서 다시 로그인한 뒤 여기서 다시 시도해 주세요. 입력한 내용은 그대로 있습니다.",
    ), 401);
  }
  const problem = await response.json().catch(() => ({}));
  throw new Problem(problem.detail ?? explain(null), response.status, problem.errors?.[0]?.location);
}

/**
 * Posts a form's data, or anything else as JSON.
 * @param {string} url
 * @param {FormData | object} body
 * @param {AbortSignal} [signal]
 */
export function post(url, body, signal) {
  if (body instanceof FormData) return request(url, { method: "POST", body, signal });
  return request(url, { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" }, signal });
}

/**
 * Yields each value of an answer in JSON lines as it arrives. One that holds an
 * error is thrown.
 * @param {Response} response
 * @returns {AsyncGenerator<any>}
 */
export async function* lines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const whole = (rest + chunk.value).split("\n");
    rest = whole.pop() ?? "";
    for (const line of whole) {
      const value = JSON.parse(line);
      if (value.error) throw new Problem(value.error, 500);
      yield value;
    }
  }
}

/**
 * Has the browser save a file.
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Returns the file that the server has sent as a download.
 * @param {Response} response
 */
export async function attachment(response) {
  const name = response.headers.get("Content-Disposition")?.match(/filename\*=UTF-8''([^;]+)/)?.[1] ?? "download";
  return new File([await response.blob()], decodeURIComponent(name));
}

/**
 * Says briefly that something went well. An error belongs in a notice, which stays.
 * @param {string} message
 */
export function toast(message) {
  const shown = element("div", {}, message);
  find(".toasts", HTMLElement).append(shown);
  setTimeout(() => shown.remove(), 5000);
}

/**
 * Calls back with the files that are picked in a file input, or dropped on a zone.
 * Several may be dropped even where only one can be picked.
 * @param {HTMLInputElement} input
 * @param {(files: File[]) => void} take
 * @param {HTMLElement | null} [zone] the input's label by default
 */
export function onFiles(input, take, zone = input.closest("label")) {
  /** @param {FileList | null | undefined} list */
  const hand = (list) => list?.length && take([...list]);
  input.addEventListener("change", () => {
    hand(input.files);
    input.value = ""; // so that the same file can be picked again
  });
  zone?.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone?.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone?.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    hand(event.dataTransfer?.files);
  });
}

/**
 * Has the browser ask before leaving the page while there is something to lose.
 * @param {() => boolean} unsaved
 */
export function guardLeaving(unsaved) {
  addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());
}

// A file that misses its zone would replace the page, and all that is on it.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}

// On a phone the current tab may lie beyond the edge.
for (const row of document.querySelectorAll(".tabs")) {
  new ResizeObserver(() => {
    const [tab, frame] = [row.querySelector("[aria-current]")?.getBoundingClientRect(), row.getBoundingClientRect()];
    if (tab) row.scrollLeft += tab.left - frame.left - (frame.width - tab.width) / 2;
  }).observe(row);
}

// A form with data-confirm, or its button, asks first.
addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? around(event, "form")?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });
