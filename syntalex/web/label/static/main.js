// The frame around the views: the list of words, the keys, undo, and saving the model.

import { $, bdi, counted, el, percent } from "./dom.js";
import groups from "./groups.js";
import label from "./label.js";
import review from "./review.js";
import { ask, report } from "./server.js";
import { act, events, quietly, refresh, say, state } from "./state.js";

const VIEWS = { label, groups, review };
const POLL_MS = 1000;

let view = "label", listed = "";

function open(name = view, undone = null) {
  VIEWS[view].close?.();
  view = name;
  for (const tab of document.querySelectorAll("[data-view]")) {
    tab.setAttribute("aria-pressed", tab.dataset.view === name);
  }
  return VIEWS[name].open(undone);
}

function choose(word) {
  state.chosen = word;
  listWords();
  $("#words [aria-pressed=true]").scrollIntoView({ block: "nearest", inline: "nearest" });
  return open();
}

function stepWord(step) {
  const words = ["", ...state.words.keys()];
  return choose(words.at((words.indexOf(state.chosen) + step) % words.length));
}

function listWords() {
  const words = [...state.words.values()];
  const tally = ({ labelled, found, accuracy }) => [
    `${labelled.toLocaleString("en")} of ${found.toLocaleString("en")}`,
    accuracy && `${percent(accuracy.value)} (${Math.round(100 * accuracy.low)}–${percent(accuracy.high)})`,
  ];
  const total = words.reduce((sum, word) => sum + word.labelled, 0);
  const entries = [["", counted(total, "label")], ...words.map(word => [word.word, ...tally(word)])];
  // Drawing again would take the focus from a button, so it waits for a real change.
  if (listed === (listed = JSON.stringify([entries, state.chosen]))) return;
  const focused = [...$("#words").children].findIndex(item => item.contains(document.activeElement));
  $("#words").replaceChildren(...entries.map(([word, counts, accuracy]) => el("li", {},
    el("button", { "aria-pressed": String(word === state.chosen), onclick: () => act(() => choose(word)) },
      el("b", {}, word ? bdi(word) : "All words"), el("span", {}, counts), accuracy && el("span", {}, accuracy)))));
  $("#words").children[focused]?.firstChild.focus();
}

async function undo() {
  const last = state.history.at(-1);
  if (!last) return say("There is nothing to undo");
  await ask("undo", { word: last.word, steps: last.steps });
  state.history.pop();
  say(`Undone: ${last.text}`);
  await open(view, last);
}

/** Labelling may go on meanwhile. */
async function save() {
  if ($("#save").disabled) return;
  $("#save").disabled = true;
  say("Training…");
  try {
    say(`Wrote ${(await ask("save")).file}`);
  } catch (error) {
    quietly(error);
    say("");
    report("action", `The model was not saved: ${error.message}`);
  }
  $("#save").disabled = false;
}

const KEYS = {
  L: () => open("label"),
  G: () => open("groups"),
  R: () => open("review"),
  U: undo,
  W: () => stepWord(1),
  Q: () => stepWord(-1),
  "?": () => $("#keys").showModal(),
};

/** A key's name. Digits, and letters outside the Latin alphabet, go by their place. */
function nameOf({ key, code, shiftKey }) {
  if ("+-?/".includes(key) && !code.startsWith("Digit")) return key;
  if (/^Digit\d$/.test(code) && !(shiftKey && "+-?/".includes(key))) return code.at(-1);
  const letter = /^[a-z]$/i.test(key) ? key : /^Key[A-Z]$/.test(code) ? code.at(-1) : null;
  return letter ? (shiftKey ? "⇧" : "") + letter.toUpperCase() : key === "=" ? "+" : key;
}

addEventListener("keydown", event => {
  const key = nameOf(event), { target } = event;
  if (key === "S" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    return save();
  }
  // On a row's closed menu, an arrow would change the label.
  if (target.matches("main select")) target.blur();
  const isTyping = $("dialog[open]") || target.matches("input:not([type=checkbox])");
  const isPressing = target.matches("button") && ["Enter", " "].includes(key);
  if (isTyping || isPressing || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = KEYS[key] ?? VIEWS[view].action(key);
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not label what nobody has read.
  if (!event.repeat || key.startsWith("Arrow")) act(action);
});

addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  if (button?.matches("[data-close]")) button.closest("dialog").close();
  if (button?.dataset.view) act(() => open(button.dataset.view));
  // After a click, Enter should accept the guess, and not press that button again.
  if (detail) button?.blur();
});
$("#save").onclick = save;
$("#show-keys").onclick = KEYS["?"];
events.addEventListener("words", listWords);
events.addEventListener("undo", () => act(undo));
// Another window may have changed what this one shows.
events.addEventListener("refused", () => open().catch(quietly));
// A server that was started again has another token, and none of this page's steps.
addEventListener("hashchange", () => location.reload());

async function poll() {
  await refresh().catch(quietly);
  setTimeout(poll, POLL_MS);
}

act(open).then(poll);
