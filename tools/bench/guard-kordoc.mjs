// Times kordoc at finding and masking personal data, and prints the nanoseconds
// a message of the fastest round, which other work on the machine disturbs least.
//
//   node guard-kordoc.mjs FOLDER_WITH_NODE_MODULES MESSAGES.jsonl
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";

const [folder, messages] = process.argv.slice(2);
process.env.KORDOC_OFFLINE = "1";

/** @type {{redactText: (text: string, options: {rules: string[]}) => unknown}} */
const { redactText } = createRequire(resolve(folder, "package.json"))("kordoc");
const options = { rules: ["rrn", "phone", "email", "card", "account", "passport", "driver"] };

/** @type {string[]} */
const texts = readFileSync(messages, "utf8").trim().split("\n").map((line) => JSON.parse(line).text);

let fastest = Infinity;
for (let round = 0; round < 3000; round++) {
  const start = process.hrtime.bigint();
  for (const text of texts) redactText(text, options);
  fastest = Math.min(fastest, Number(process.hrtime.bigint() - start));
}
process.stdout.write(`${Math.round(fastest / texts.length)}\n`);
