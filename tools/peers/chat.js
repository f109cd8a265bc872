// Talks to "seogi serve" with the official OpenAI client, and prints what it got as JSON.
// Usage: node chat.js BASE_URL MESSAGE

import OpenAI from "openai";

const [baseURL, content] = process.argv.slice(2);
const client = new OpenAI({ baseURL, apiKey: "unused" });

const models = [];
for await (const model of client.models.list()) models.push(model.id);

/** @type {{model: string, messages: OpenAI.ChatCompletionMessageParam[]}} */
const request = { model: models[0], messages: [{ role: "user", content }] };
const whole = await client.chat.completions.create(request);

// The helper joins the chunks, and throws if a stream lacks its role or its finish reason.
const stream = client.chat.completions.stream({ ...request, stream_options: { include_usage: true } });
let chunks = 0;
stream.on("content", () => chunks++);
const streamed = await stream.finalChatCompletion();

const unknownModel = await client.chat.completions.create({ ...request, model: "none" }).then(
  () => "accepted",
  (error) => (error instanceof OpenAI.NotFoundError ? error.code : String(error)),
);

/** @param {OpenAI.ChatCompletion} completion */
const summary = ({ choices: [choice], usage }) => ({
  content: choice.message.content,
  finish: choice.finish_reason,
  tokens: usage?.total_tokens,
});
console.log(JSON.stringify({ models, whole: summary(whole), streamed: summary(streamed), chunks, unknownModel }));
