// Times kordoc at finding and masking personal data, and prints the CPU
// nanoseconds a message.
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

/**
 * @param {number} rounds
 * @returns {number} CPU nanoseconds a message
 */
function measure(rounds) {
  const start = process.cpuUsage();
  for (let round = 0; round < rounds; round++) {
    for (const text of texts) redactText(text, options);
  }
  const { user, system } = process.cpuUsage(start);
  return ((user + system) * 1000) / (rounds * texts.length);
}

measure(200); // so that the compiler has done its work
process.stdout.write(`${Math.round(measure(1000))}\n`);
