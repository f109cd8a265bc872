// The page that edits a profile.

import { around, explain, find, guardLeaving, onFiles, post, t, toast } from "./ui.js";

/** @import {Fact} from "./editor.js" */

const form = find("#profile", HTMLFormElement);
const name = find("#name", HTMLInputElement);
const list = find("#facts", HTMLElement);
const problem = find("#problem", HTMLElement);
let unsaved = false;
let saving = false;

/** @param {Element} row */
const fieldsOf = (row) => ({ key: find("input", HTMLInputElement, row), value: find("textarea", HTMLTextAreaElement, row) });
const rows = () => [...list.children].map(fieldsOf);

/** @param {Fact} fact */
function addRow(fact) {
  list.append(find("#fact", HTMLTemplateElement).content.cloneNode(true));
  const row = fieldsOf(list.children[list.children.length - 1]);
  [row.key.value, row.value.value] = [fact.key, fact.value];
  return row;
}

/**
 * Adds what a file holds. A value that is there already is never written over.
 * @param {Fact[]} facts
 */
function merge(facts) {
  for (const row of rows()) if (!row.value.value.trim()) row.key.closest("li")?.remove();
  const held = new Set(rows().map((row) => row.key.value.trim()));
  const fresh = facts.filter((fact) => !held.has(fact.key));
  fresh.forEach(addRow);
  const kept = facts.length - fresh.length;
  toast(t(`${fresh.length} values were read. Look them over, and save.`, `항목 ${fresh.length}개를 가져왔습니다. 살펴보고 저장해 주세요.`) +
    (kept > 0 ? t(` ${kept} that were here already stay as they are.`, ` 이미 있던 ${kept}개는 그대로 두었습니다.`) : ""));
}

/** @param {boolean} asCopy */
async function submit(asCopy) {
  if (saving || !form.reportValidity()) return;
  saving = true;
  try {
    const data = rows().map((row) => ({ key: row.key.value, value: row.value.value }));
    await post("/profiles", asCopy
      ? { name: name.value + t(" (copy)", " (사본)"), data }
      : { name: name.value, data, id: form.dataset.id, revision: Number(form.dataset.revision) });
    unsaved = false;
    location.assign("/profiles");
  } catch (error) {
    problem.textContent = explain(error);
  } finally {
    saving = false;
  }
}

if (!form.dataset.id) for (const key of ["회사명", "대표자", "사업자등록번호", "주소", "전화번호", "이메일"]) addRow({ key, value: "" });

guardLeaving(() => unsaved);
form.addEventListener("input", () => (unsaved = true));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(false);
});
find("#copy", HTMLElement).addEventListener("click", () => submit(true));
find("#add", HTMLElement).addEventListener("click", () => addRow({ key: "", value: "" }).key.focus());
list.addEventListener("click", (event) => {
  const row = around(event, "[data-remove]")?.closest("li");
  if (!row) return;
  (row.nextElementSibling?.querySelector("button") ?? find("#add", HTMLElement)).focus();
  row.remove();
  unsaved = true;
});

onFiles(find("[data-field=data]", HTMLInputElement), async (files) => {
  const body = new FormData();
  for (const file of files) body.append("data", file);
  try {
    merge(await (await post("/profiles/read", body)).json());
    name.value ||= files[0].name.replace(/\.[^.]*$/, "").slice(0, name.maxLength);
    problem.textContent = "";
    unsaved = true;
  } catch (error) {
    problem.textContent = explain(error);
  }
});
