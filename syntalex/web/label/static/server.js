// Asking the server, and saying so when that fails.

import { $ } from "./dom.js";

const GONE = "The server is gone, so nothing more can be saved. What was shown as saved is safe. " +
  "Run syntalex label again, and open the address that it prints.";

export class Refusal extends Error {}

const trouble = { connection: "", action: "", reading: "" };

export function report(kind, text) {
  trouble[kind] = text;
  const shown = trouble.connection || trouble.action || trouble.reading;
  $("#alert").hidden = !shown;
  if ($("#alert").textContent !== shown) $("#alert").textContent = shown;
  document.body.classList.toggle("gone", Boolean(trouble.connection));
}

export async function ask(action, body = {}) {
  let response, text;
  try {
    response = await fetch(`api/${action}`, {
      method: "POST",
      headers: { "x-token": location.hash.slice(1), "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    text = await response.text();
  } catch {
    report("connection", GONE);
    throw new Refusal(GONE);
  }
  report("connection", response.status === 403 ? text : "");
  if (!response.ok) throw new Refusal(text);
  const answer = JSON.parse(text);
  report("reading", answer.problem);
  return answer;
}
