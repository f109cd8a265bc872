// Fills a form through "seogi mcp" with the official TypeScript client, as an assistant would.
// The client checks each structured result against the tool's schema.
// Usage: node mcp.js URL, or node mcp.js COMMAND ARGUMENT...

import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [target, ...args] = process.argv.slice(2);
const client = new Client({ name: "peer", version: "1" });
await client.connect(
  target.startsWith("http://")
    ? new StreamableHTTPClientTransport(new URL(target))
    : new StdioClientTransport({ command: target, args, env: /** @type {Record<string, string>} */ (process.env) }),
);

/**
 * @param {string} name
 * @param {Record<string, unknown>} input
 * @returns {Promise<any>}
 */
async function call(name, input) {
  const result = await client.callTool({ name, arguments: input });
  assert.ok(!result.isError, JSON.stringify(result.content));
  return result.structuredContent;
}

try {
  const { tools } = await client.listTools();
  const { blanks } = await call("inspect_form", { path: "form.hwpx" });

  // The rules cannot know what this key means, so they leave it and its blank open.
  const job = { form: "form.hwpx", values: { 회사명: "가나상사", x7: "바다하늘관" } };
  const plan = await call("plan_form", job);
  const open = plan.empty.find((/** @type {{label: string}} */ blank) => blank.label.includes("부스"));
  const { saved } = await call("fill_form", { ...job, amend: [{ blank: open.blank, keys: plan.unused_keys }] });
  const { text } = await call("read_file", { path: saved });
  const failure = await client.callTool({ name: "read_file", arguments: { path: "missing.txt" } });

  console.log(
    JSON.stringify({
      writers: tools.filter((tool) => !tool.annotations?.readOnlyHint).map((tool) => tool.name),
      blanks: blanks.length,
      unused: plan.unused_keys,
      text,
      failed: failure.isError,
    }),
  );
} finally {
  await client.close();
}
