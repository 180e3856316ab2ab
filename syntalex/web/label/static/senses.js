// A word's senses: their keys, their buttons, and the dialogs that change them.

import { $, bdi, counted, el, kbd, percent } from "./dom.js";
import { Refusal, ask, report } from "./server.js";
import { act, quietly, refresh, saved, state } from "./state.js";

const KEYS = [..."1234567890", ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map(letter => `⇧${letter}`)];

export const sensesOf = word => state.words.get(word)?.senses ?? [];
/** The sense that the page shows for a key. Another window may have changed the list since. */
export const senseAt = key => document.querySelectorAll("main .sense")[KEYS.indexOf(key)]?.dataset.name;

/** A button for each sense. Their order never changes, so that the hand can learn the keys. */
export function senseButtons(word, choose, probabilities = {}, guess = null) {
  const shares = new Map(Object.entries(probabilities));
  return sensesOf(word).map(({ name, definition, count }, number) => {
    const share = guess === null ? undefined : shares.get(name);
    const button = el(
      name === guess ? "button.sense.guess" : "button.sense",
      { "data-name": name, onclick: () => act(() => choose(name)) },
      kbd(KEYS[number] ?? "·"),
      el("span.about", {}, el("b", {}, bdi(name)),
        definition && definition !== name ? el("span.definition", { dir: "auto" }, definition) : null),
      el("span.figures", {},
        name === guess && el("span.badge", {}, "guess ", kbd("Enter")),
        share !== undefined && el("span.share", {}, percent(share)),
        el("span.count", { title: "Labels so far" }, counted(count, "label"))),
    );
    button.style.setProperty("--share", share ?? 0);
    return button;
  });
}

async function inDialog(dialog, action) {
  try {
    $(".problem", dialog).textContent = "";
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    $(".problem", dialog).textContent = `Not saved: ${error.message}`;
    if (!dialog.open) report("action", `Not saved: ${error.message}`);
  }
}

/** Ask for a new sense, and call `use` with its name and the step that added it. */
export function addSense(word, use) {
  const dialog = $("#new-sense"), form = $("form", dialog);
  form.reset();
  $(".problem", dialog).textContent = "";
  form.onsubmit = event => {
    event.preventDefault();
    const { sense, definition } = Object.fromEntries(new FormData(form));
    act(() => inDialog(dialog, async () => {
      const added = await ask("define", { word, sense, definition: definition.trim() || null });
      dialog.close();
      await use(added.sense, [added.step]);
    }));
  };
  dialog.showModal();
}

/** Rename, define, merge, remove and add. `done` is called when all is saved and the dialog shut. */
export function editSenses(word, done) {
  const dialog = $("#senses"), rows = $(".rows", dialog);
  // Changes go one after another, since the next may use the name that the last gave.
  let queue = Promise.resolve();

  const change = (action, body, text) => {
    queue = queue.then(() => inDialog(dialog, async () => {
      const { step } = await ask(action, { word, ...body() });
      saved(word, [step], text);
      await refresh();
    })).then(draw);
  };

  function row({ name, definition, count }) {
    const field = (label, value, onchange) =>
      el("input", { "aria-label": label, placeholder: label, dir: "auto", value, onchange });
    const rename = ({ target: { value } }) =>
      change("rename", () => ({ sense: name, name: value }), `${name} is now ${value}`);
    const line = el("div", {},
      field("Name", name, rename),
      field("Definition", definition, ({ target: { value } }) =>
        change("define", () => ({ sense: $("input", line).value, definition: value }), `the definition of ${name}`)));
    const others = sensesOf(word).filter(other => other.name !== name);
    const into = el("select", { "aria-label": `Merge ${name} into` },
      el("option", { value: "" }, "Merge into…"), others.map(other => el("option", { value: other.name }, other.name)));
    line.append(into,
      el("button", { onclick: () => into.value && rename({ target: into }) }, "Merge"),
      el("button", { disabled: count > 0, title: count ? `It has ${counted(count, "label")}` : null,
        onclick: () => change("remove", () => ({ sense: name }), `${name} is removed`) }, "Remove"));
    return line;
  }

  function draw() {
    const controls = () => [...rows.querySelectorAll("input, select, button")];
    const focused = document.activeElement, place = controls().indexOf(focused), before = controls().length;
    const add = ({ target: { value } }) => change("define", () => ({ sense: value }), `the sense ${value}`);
    // Taking out a field that is being typed in would count as leaving it.
    const typed = focused.value !== focused.defaultValue && focused.matches("input") ? focused : null;
    const fresh = [...sensesOf(word).map(row),
      el("div", {}, el("input", { "aria-label": "Another sense", placeholder: "Another sense", dir: "auto", onchange: add }))];
    if (typed && typed.dataset.sent !== typed.value) return;
    rows.replaceChildren(...fresh);
    if (place < 0) return;
    const next = controls()[Math.min(place + (controls().length > before), controls().length - 1)];
    next.focus();
    next.select?.();
  }

  rows.onchange = ({ target }) => { target.dataset.sent = target.value; };
  $("h2", dialog).replaceChildren("The senses of ", bdi(word));
  $(".problem", dialog).textContent = "";
  dialog.onclose = () => queue.then(done).catch(quietly);
  draw();
  dialog.showModal();
}
