// A concordance in groups of like use, to label a group at once.

import { $, bdi, button, counted, el, marked, moveTo } from "./dom.js";
import { addSense, editSenses, senseAt, senseButtons } from "./senses.js";
import { ask } from "./server.js";
import { NONE, act, events, refresh, saved, say, state } from "./state.js";

const MOST_GROUPS = 50;

let word = "", groups = [], count = 0, current = 0, cursor = 0;
const unticked = new Set();

const rows = () => groups[current]?.rows ?? [];
const ticked = () => rows().filter(row => !unticked.has(row.key));

async function load() {
  [{ groups }] = await Promise.all([ask("groups", { word, count }), refresh()]);
  turnTo(current);
}

function turnTo(number) {
  current = Math.max(0, Math.min(number, groups.length - 1));
  cursor = 0;
  draw();
}

async function label(sense, earlier = []) {
  const keys = ticked().map(row => row.key);
  if (!keys.length) return load().then(() => say("No row is ticked"));
  const { step } = await ask("label", { word, keys, sense, chosen: "group" });
  saved(word, [...earlier, step], `${counted(keys.length, "occurrence")} of ${word} as ${sense}`);
  await load();
}

function tick(from, to) {
  const isTicked = unticked.has(rows()[from]?.key), boxes = document.querySelectorAll(".concordance input");
  rows().slice(from, to).forEach((row, offset) => {
    unticked[isTicked ? "delete" : "add"](row.key);
    boxes[from + offset].checked = isTicked;
  });
  cursor = moveTo($(".concordance"), from);
  $("#ticked").textContent = invitation();
}

const invitation = () => `Label the ${counted(ticked().length, "ticked row")} as`;
const regroup = more => () => {
  count = Math.max(1, Math.min((count || groups.length) + more, MOST_GROUPS));
  return load();
};

const keys = {
  ArrowLeft: () => turnTo(current - 1),
  ArrowRight: () => turnTo(current + 1),
  ArrowUp: () => { cursor = moveTo($(".concordance"), cursor - 1); },
  ArrowDown: () => { cursor = moveTo($(".concordance"), cursor + 1); },
  " ": () => tick(cursor, cursor + 1),
  B: () => tick(cursor),
  N: () => label(NONE),
  A: () => addSense(word, label),
  E: () => editSenses(word, load),
  "+": regroup(1),
  "-": regroup(-1),
};

function draw() {
  const keyed = (text, key) => button(text, key, () => act(keys[key]));
  const tab = (group, number) => el("button.group",
    { "aria-pressed": String(number === current), onclick: () => turnTo(number) },
    el("b", {}, counted(group.size, "occurrence"),
      group.rows.length < group.size && el("span.quiet", {}, `, ${group.rows.length} left`)),
    el("span", { dir: "auto" }, group.words.join(", ")));
  const line = (row, number) => el("li", {}, el("label", {},
    el("input", { type: "checkbox", tabindex: -1, checked: !unticked.has(row.key),
      onchange: ({ target }) => { tick(number, number + 1); target.blur(); } }),
    marked("span.line", row.passage)));
  $("main").replaceChildren(el("section.card", {},
    el("div.heading", {}, el("h2", {}, bdi(word), ` in ${counted(groups.length, "group")}`),
      el("span.actions", {}, keyed("Fewer", "-"), keyed("More", "+"))),
    el("div.groups", {}, groups.map(tab)),
    el("ul.concordance", { "aria-label": "The group's occurrences" }, rows().map(line)),
    el("p.quiet", {}, rows().length
      ? "The most typical come first, so read the last ones too. Space unticks a row, and B all from there down."
      : "Nothing is left to label in this group."),
    el("h3", { id: "ticked" }, invitation()),
    el("div.senses", {}, senseButtons(word, label)),
    el("div.actions", {}, keyed("A new sense", "A"), keyed("None of these", "N"),
      button("Undo", "U", () => events.dispatchEvent(new Event("undo"))), keyed("Edit senses", "E"))));
  moveTo($(".concordance"), cursor);
}

export default {
  open() {
    const wanted = state.chosen || state.shown || state.words.keys().next().value;
    if (wanted !== word) [word, count, current] = [wanted, 0, 0];
    groups = [];
    $("main").replaceChildren(el("section.card.empty", {}, el("h2", {}, "Grouping…")));
    return load();
  },
  action(key) {
    const sense = senseAt(key);
    return groups.length && (sense === undefined ? keys[key] : () => label(sense));
  },
};
