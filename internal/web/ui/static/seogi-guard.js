// <seogi-guard>: the alert that stands between "send" and a message with personal
// data in it. This file needs nothing else, so any chat product can load it. It
// asks the routes under /api/agents; docs/rooms.md has the manual.

/**
 * @typedef {object} Draft
 * @property {string} [text]
 * @property {File | null} [file]
 */

/**
 * The verdict on a whole draft.
 * @typedef {object} Verdict
 * @property {string} risk_level LOW, MEDIUM, HIGH or CRITICAL
 * @property {string[]} reasons
 * @property {{type: string}[]} [findings]
 * @property {string} recommended_action
 * @property {string} masked_text the text of the message, if it is sent masked
 * @property {"" | "text" | "image" | "document"} masking what masking does with the file: it cannot
 *   be done, the file needs none, the image gives way to its text, or the host masks the document
 * @property {string[]} unchecked what could not be inspected, and why
 * @property {{id: string, name: string}[]} [recipients] who can be sent a secret, if the sender must choose
 * @property {string} [receipt] for the host's own use
 */

/**
 * What the sender has decided. Text and file are what to send.
 * @typedef {object} Decision
 * @property {"send" | "anyway" | "masked" | "secret" | "cancel"} action
 * @property {string} text
 * @property {File | null} file
 * @property {Verdict | null} verdict
 * @property {string} [recipient] of a secret
 * @property {number} [seconds] a secret's time limit
 */

const risks = ["LOW", "MEDIUM", "HIGH", "CRITICAL"];
/**
 * The server words its reasons in Korean, so English ones are made from the findings.
 * @type {Record<string, string>}
 */
const englishNames = {
  rrn: "A resident registration number", foreigner_id: "A foreigner registration number", passport: "A passport number",
  card: "A card number", driver_license: "A driver's licence number", password: "A password", otp: "A one-time code",
  api_key: "An API key", account: "A bank account number", phone: "A phone number", email: "An e-mail address",
  health_insurance: "A health insurance number", customs_code: "A customs code", address: "A street address", name: "A name",
};
/** A check of text that is quicker than this many milliseconds is never seen. */
const unnoticed = 400;
const timeLimit = 120_000;

const sheet = new CSSStyleSheet();
sheet.replaceSync(`
* { box-sizing: border-box; }
dialog {
  --accent: var(--seogi-accent, #27479e);
  width: min(480px, 100vw - 24px); max-width: none; max-height: calc(100dvh - 24px); padding: 22px; border: 0; border-radius: 14px;
  background: #fff; color: #1c2330; box-shadow: 0 0 0 1px rgb(28 35 48 / 6%), 0 12px 36px rgb(28 35 48 / 18%);
  font-size: 14px; line-height: 1.6; text-align: left; word-break: keep-all; overflow-wrap: anywhere; color-scheme: light;
}
dialog::backdrop { background: rgb(28 35 48 / 35%); }
form { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
h2, p, ul, figure { margin: 0; }
h2 { font-size: 18px; line-height: 1.4; letter-spacing: -.02em; }
h2:focus { outline: 0; }
ul { padding-left: 20px; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
header { display: grid; justify-items: start; gap: 8px; }
.badge { padding: 2px 10px; border-radius: 12px; background: #fcf2dc; color: #855000; font-size: 12.5px; font-weight: 700; }
.badge.LOW { background: #e6f4ed; color: #14704b; }
.badge.HIGH { background: #fcecea; color: #b3261e; }
.badge.CRITICAL { background: #b3261e; color: #fff; }
.unchecked { padding: 10px 14px; border-radius: 8px; background: #fcf2dc; color: #855000; }
.advice b { margin-left: 8px; }
figure { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 12px; border-radius: 8px; background: #f7f7f5; }
figcaption, small, .quiet { color: #596273; }
figcaption, small { font-size: 12.5px; }
.file { color: inherit; font-size: 14px; font-weight: 600; }
img { justify-self: center; max-width: 100%; max-height: min(180px, 20dvh); border-radius: 4px; }
.masked { max-height: min(8em, 14dvh); overflow-y: auto; white-space: pre-wrap; }
.progress { display: flex; align-items: center; gap: 10px; }
.progress::before { content: ""; flex: none; width: 16px; height: 16px; border: 2px solid #c4c8ce; border-top-color: var(--accent); border-radius: 50%; animation: spin .8s linear infinite; }
@keyframes spin { to { rotate: 1turn; } }
.terms { display: grid; grid-auto-columns: minmax(0, 1fr); grid-auto-flow: column; gap: 8px; }
.secret { display: grid; gap: 6px; padding-top: 14px; border-top: 1px solid #e3e4e3; }
label { display: grid; gap: 4px; font-size: 13px; font-weight: 600; }
button, select { min-height: 40px; padding: 0 12px; border: 1px solid #c4c8ce; border-radius: 8px; background: #fff; color: inherit; font: inherit; }
select { width: 100%; padding: 0 8px; font-size: 14px; font-weight: 400; }
button { font-weight: 600; white-space: nowrap; cursor: pointer; }
button:hover { filter: brightness(.96); }
button.primary { border-color: transparent; background: var(--accent); color: #fff; }
button.quiet { margin-right: auto; border-color: transparent; font-weight: 500; }
footer { display: flex; flex-wrap: wrap; justify-content: flex-end; gap: 6px; margin-top: 4px; }
@media (max-width: 520px) {
  dialog { padding: 18px; }
  footer { display: grid; grid-template-columns: 1fr 1fr; }
  footer > :last-child:nth-child(odd) { grid-column: 1 / -1; }
  button, select { min-height: 44px; }
  select { font-size: 16px; }
  button.quiet { margin: 0; border-color: #c4c8ce; }
}
@media (prefers-reduced-motion: reduce) { .progress::before { animation: none; } }
`);

/**
 * Makes an element. Strings become text, and children that are falsy are left out.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} properties
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

/** @param {File} file */
function isImage(file) {
  return /^image\/(png|jpeg|gif|bmp|webp)$/.test(file.type);
}

/** @param {Verdict} verdict */
function isClear(verdict) {
  return verdict.risk_level === "LOW" && verdict.unchecked.length === 0;
}

/**
 * Returns the verdict on something that the guard could not judge.
 * @param {string} why
 * @returns {Verdict}
 */
function unjudged(why) {
  return { risk_level: "LOW", reasons: [], recommended_action: "", masked_text: "", masking: "", unchecked: [why] };
}

export class SeogiGuard extends HTMLElement {
  #dialog = make("dialog", { role: "alertdialog" });
  #busy = false;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet]; // which a strict content security policy allows
    root.append(this.#dialog);
    this.#dialog.setAttribute("aria-labelledby", "title");
    this.#dialog.setAttribute("aria-describedby", "account");
  }

  /**
   * Checks a draft, and asks the sender unless it is clear. It sends nothing itself.
   * @param {Draft} draft
   * @param {{secret?: boolean}} [options] secret asks about a clear draft too, to send it as one
   * @returns {Promise<Decision>}
   */
  async review({ text = "", file = null }, options = {}) {
    /** @type {Decision} */
    const decision = { action: "cancel", text, file, verdict: null };
    if (this.#busy) return decision; // a second press of send
    this.#busy = true;
    const preview = file && this.#preview(file);
    try {
      for (;;) {
        const verdict = decision.verdict = await this.#analyze({ text, file }, preview);
        if (!verdict) return decision;
        if (isClear(verdict) && !options.secret) return { ...decision, action: "send" };
        const form = this.#alert(verdict, preview);
        const action = await this.#choice(form);
        const terms = new FormData(form);
        switch (action) {
          case "retry": continue;
          case "anyway": return { ...decision, action };
          case "masked": return { ...decision, action, text: verdict.masked_text, file: verdict.masking === "image" ? null : file };
          case "secret": return { ...decision, action, recipient: terms.get("recipient")?.toString(), seconds: Number(terms.get("seconds")) };
          default: return decision;
        }
      }
    } finally {
      const image = preview?.querySelector("img");
      if (image) URL.revokeObjectURL(image.src);
      this.#dialog.close();
      this.#dialog.replaceChildren();
      this.#busy = false;
    }
  }

  /**
   * Returns the verdict on a draft. A host whose own server checks drafts replaces it.
   * @param {Draft} draft
   * @param {AbortSignal} signal
   * @returns {Promise<Verdict>}
   */
  async check({ text = "", file = null }, signal) {
    const [words, name, attached] = await Promise.all([
      this.#ask("outgoing", text, signal),
      file && this.#ask("outgoing", file.name, signal),
      file && this.#checkFile(file, signal),
    ]);
    const parts = [words, name, attached].filter((part) => part !== null);
    const worst = parts.reduce((a, b) => risks.indexOf(b.risk_level) > risks.indexOf(a.risk_level) ? b : a);
    const reasons = [...new Set(parts.flatMap((part) => part.reasons))], unchecked = [...new Set(parts.flatMap((part) => part.unchecked))];
    /** @type {Verdict} */
    const verdict = { ...worst, reasons, unchecked, findings: parts.flatMap((part) => part.findings ?? []), masked_text: words.masked_text };
    if (attached?.reasons.length) return { ...verdict, masking: "image", masked_text: `${words.masked_text}\n\n${attached.masked_text}`.trim() };
    const onlyTheText = words.reasons.length > 0 && !name?.reasons.length && !attached?.unchecked.length;
    return onlyTheText ? { ...verdict, masking: "text" } : verdict;
  }

  /**
   * Returns the verdict on a received message, for the host to show unless it is LOW.
   * @param {string} text
   */
  incoming(text) {
    return this.#ask("incoming", text, AbortSignal.timeout(timeLimit));
  }

  /**
   * @param {File} file
   * @param {AbortSignal} signal
   */
  async #checkFile(file, signal) {
    if (!isImage(file)) return unjudged(this.#t("Only text and images can be checked, not this file.", "글과 이미지만 검사할 수 있어 이 파일은 검사하지 못했습니다."));
    return this.#ask("image", file, signal).catch((error) => unjudged(this.#explain(error)));
  }

  /**
   * @param {"outgoing" | "incoming" | "image"} route
   * @param {string | File} subject
   * @param {AbortSignal} signal
   * @returns {Promise<Verdict>}
   */
  async #ask(route, subject, signal) {
    const useAI = this.hasAttribute("use-ai"), token = this.getAttribute("token");
    const headers = new Headers({ "Accept-Language": this.#t("en", "ko") });
    if (token) headers.set("Authorization", `Bearer ${token}`);
    let body;
    if (typeof subject === "string") {
      headers.set("Content-Type", "application/json");
      body = JSON.stringify({ text: subject, use_ai: useAI });
    } else {
      body = new FormData();
      body.set("file", subject);
      body.set("use_ai", String(useAI));
    }
    const endpoint = this.getAttribute("endpoint") ?? new URL("../api/agents", import.meta.url).href;
    const response = await fetch(`${endpoint.replace(/\/$/, "")}/analyze/${route}`, { method: "POST", headers, body, signal });
    const answer = await response.json().catch(() => null);
    if (!response.ok || !risks.includes(answer?.risk_level)) throw new Error(answer?.detail ?? this.#explain(null));
    // A second opinion that was asked for, and not given, is a failure too.
    return { ...answer, masking: "", unchecked: useAI && answer.notice ? [answer.notice] : [] };
  }

  /**
   * Runs the check behind the "analyzing" state. It returns null if the sender cancels.
   * @param {Draft} draft
   * @param {HTMLElement | null} preview
   * @returns {Promise<Verdict | null>}
   */
  async #analyze(draft, preview) {
    const over = new AbortController();
    const title = !draft.file ? this.#t("Analyzing the message", "메시지를 분석하고 있습니다")
      : isImage(draft.file) ? this.#t("Analyzing the image", "이미지를 분석하고 있습니다") : this.#t("Analyzing the file", "파일을 분석하고 있습니다");
    const form = make("form", { className: "analyzing" },
      make("h2", { id: "title", tabIndex: -1 }, title),
      preview,
      make("p", { id: "account", className: "progress" }, this.#t("Looking for personal data. Nothing has been sent yet.", "개인정보가 있는지 확인하는 중입니다. 아직 보내지 않았습니다.")),
      make("footer", {}, make("button", { value: "cancel" }, this.#t("Cancel", "취소"))));
    let timer;
    const cancelled = new Promise((resolve) => {
      timer = setTimeout(() => resolve(this.#choice(form, over.signal)), draft.file || this.#dialog.open ? 0 : unnoticed);
    });
    try {
      return await Promise.race([this.check(draft, AbortSignal.any([over.signal, AbortSignal.timeout(timeLimit)])), cancelled.then(() => null)]);
    } catch (error) {
      return unjudged(this.#explain(error)); // a guard that fails is a warning, not a pass
    } finally {
      clearTimeout(timer);
      over.abort();
    }
  }

  /**
   * Shows a form, and returns the value of the button that is pressed.
   * @param {HTMLFormElement} form
   * @param {AbortSignal} [signal] ends the listening
   * @returns {Promise<string>}
   */
  #choice(form, signal) {
    const dialog = this.#dialog;
    dialog.replaceChildren(form);
    if (!dialog.open) dialog.showModal();
    form.querySelector("h2")?.focus(); // no button, or the Enter that sent the draft might press it
    return new Promise((resolve) => {
      dialog.onclose = () => dialog.open || resolve("cancel"); // the last review's event may come late
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        resolve(event.submitter?.getAttribute("value") ?? "cancel");
      }, { signal });
    });
  }

  /** @param {File} file */
  #preview(file) {
    if (!isImage(file)) return make("p", { className: "file" }, file.name);
    return make("figure", {}, make("img", { src: URL.createObjectURL(file), alt: this.#t("The image to be sent", "보낼 이미지") }), make("figcaption", {}, file.name));
  }

  /**
   * @param {Verdict} verdict
   * @param {HTMLElement | null} preview
   */
  #alert(verdict, preview) {
    const found = verdict.risk_level !== "LOW", failed = verdict.unchecked.length > 0;
    const canHide = this.hasAttribute("secret") && verdict.recipients?.length !== 0;
    const badge = !found && failed ? this.#t("Not checked", "검사 실패") : [
      this.#t("Low risk", "위험도 낮음"), this.#t("Medium risk", "위험도 보통"), this.#t("High risk", "위험도 높음"), this.#t("Critical risk", "위험도 매우 높음"),
    ][risks.indexOf(verdict.risk_level)];
    const title = found ? this.#t("This holds personal data", "개인정보가 들어 있습니다")
      : failed ? this.#t("This could not be checked for personal data", "개인정보가 있는지 확인하지 못했습니다") : this.#t("Send as a secret", "시크릿으로 보내기");
    const advice = !found ? this.#t("Look it over yourself before sending", "내용을 직접 확인한 뒤 전송")
      : canHide ? this.#t("Send it as a secret", verdict.recommended_action) : this.#t("Send it masked, or not at all", "개인정보를 가리거나 지운 뒤 전송");
    /** @type {(value: string, english: string, korean: string, primary?: boolean) => HTMLElement} */
    const button = (value, english, korean, primary = false) =>
      make("button", { value, formNoValidate: value !== "secret", className: primary ? "primary" : value === "cancel" ? "quiet" : "" }, this.#t(english, korean));

    return make("form", { className: "alert" },
      make("header", {}, make("span", { className: `badge ${found || !failed ? verdict.risk_level : ""}` }, badge), make("h2", { id: "title", tabIndex: -1 }, title)),
      make("div", { id: "account" },
        verdict.reasons.length > 0 && make("ul", {}, ...this.#reasons(verdict).map((reason) => make("li", {}, reason))),
        isClear(verdict) && this.#t("No personal data was found.", "개인정보는 찾지 못했습니다."),
        ...verdict.unchecked.map((why) => make("p", { className: "unchecked" }, why))),
      !isClear(verdict) && make("p", { className: "advice" }, make("span", { className: "quiet" }, this.#t("Recommended", "권장 조치")), make("b", {}, advice)),
      preview,
      verdict.masking && this.#masked(verdict),
      canHide && this.#terms(verdict),
      make("footer", {},
        button("cancel", "Cancel", "취소"),
        failed && !verdict.masking && button("retry", "Check again", "다시 검사"),
        !isClear(verdict) && button("anyway", "Send anyway", "그대로 보내기"),
        verdict.masking && button("masked", "Send masked", "가려서 보내기", !canHide),
        canHide && button("secret", "Send as secret", "시크릿 전송", true)));
  }

  /** @param {Verdict} verdict */
  #reasons({ reasons, findings = [] }) {
    if (!this.#inEnglish || findings.length === 0) return reasons;
    return [...new Set(findings.map(({ type }) => `${englishNames[type] ?? "Other personal data"} was found.`))];
  }

  /** @param {Verdict} verdict */
  #masked({ masking, masked_text: text }) {
    const caption = masking === "image" ? this.#t("Sent masked, this text goes instead of the image", "가려서 보내면 이미지 대신 이 글이 갑니다")
      : masking === "document" ? this.#t("Sent masked, the file goes with its personal data starred out", "가려서 보내면 파일 속 개인정보가 *로 바뀝니다")
        : this.#t("Sent masked, it reads", "가려서 보내면 이렇게 보입니다");
    return make("figure", {}, make("figcaption", {}, caption), text && make("p", { className: "masked", tabIndex: 0 }, text));
  }

  /** @param {Verdict} verdict */
  #terms({ recipients }) {
    const hour = 3600;
    const who = recipients && make("select", { name: "recipient", required: true },
      recipients.length > 1 && new Option(this.#t("Choose…", "선택하세요"), ""), ...recipients.map((r) => new Option(r.name, r.id)));
    const limit = make("select", { name: "seconds" },
      new Option(this.#t("5 minutes", "5분"), "300"), new Option(this.#t("1 hour", "1시간"), `${hour}`),
      new Option(this.#t("1 day", "1일"), `${24 * hour}`, true, true), new Option(this.#t("7 days", "7일"), `${7 * 24 * hour}`));
    return make("div", { className: "secret" },
      make("div", { className: "terms" }, who && make("label", {}, this.#t("Secret for", "시크릿 받을 사람"), who), make("label", {}, this.#t("Time limit", "열람 기한"), limit)),
      make("small", {}, this.#t("A secret is erased once it is opened, or when its time is up.", "시크릿은 한 번 열어 보거나 기한이 지나면 삭제됩니다.")));
  }

  /** @param {unknown} error */
  #explain(error) {
    if (error instanceof Error && !(error instanceof TypeError || error instanceof DOMException || error instanceof SyntaxError)) return error.message;
    return this.#t("The guard did not answer.", "검사 서버가 응답하지 않습니다.");
  }

  /**
   * Returns Korean, unless the element stands where English is spoken.
   * @param {string} english
   * @param {string} korean
   */
  #t(english, korean) {
    return this.#inEnglish ? english : korean;
  }

  get #inEnglish() {
    return this.closest("[lang]")?.getAttribute("lang")?.startsWith("en");
  }
}

if (!customElements.get("seogi-guard")) customElements.define("seogi-guard", SeogiGuard);
