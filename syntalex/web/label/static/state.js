// What the views share: the words, which one is chosen, and what can be undone.

import { $ } from "./dom.js";
import { Refusal, ask, report } from "./server.js";

export const NONE = "none-of-these";
export const state = {
  /** Each word's counts and senses, by its name. */
  words: new Map(),
  /** The word that the labeller keeps to, or "" for all. */
  chosen: "",
  /** The word that is on the page. */
  shown: "",
  reading: true,
  labels: "",
  history: [],
};
export const events = new EventTarget();

export const say = text => { $("#status").textContent = text; };

let updates = 0;

export function remember(word) {
  state.words.set(word.word, word);
  updates++;
  events.dispatchEvent(new Event("words"));
}

export async function refresh() {
  const started = ++updates;
  const { words, reading, labels, model } = await ask("overview");
  // An answer that was overtaken would bring back old counts.
  if (started !== updates) return;
  Object.assign(state, { words: new Map(words.map(word => [word.word, word])), reading, labels });
  $("#save").title = `Train on all the labels, and write ${model} (Ctrl+S)`;
  events.dispatchEvent(new Event("words"));
}

/** Record something that the server has written to the disk. `offer` is shown again on undo. */
export function saved(word, steps, text, offer = null) {
  state.history.push({ word, steps, text, offer });
  say(`Saved: ${text}`);
}

let isBusy = false;

/** Run one action at a time. A key that comes meanwhile was meant for what is not yet shown. */
export async function act(action) {
  if (isBusy) return;
  isBusy = true;
  document.body.setAttribute("aria-busy", "true");
  try {
    report("action", "");
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say("");
    report("action", `Not saved: ${error.message}`);
    events.dispatchEvent(new Event("refused"));
  } finally {
    isBusy = false;
    document.body.removeAttribute("aria-busy");
  }
}

/** For what runs behind the labeller. The alert shows already if the server is gone. */
export function quietly(error) {
  if (!(error instanceof Refusal)) throw error;
}
