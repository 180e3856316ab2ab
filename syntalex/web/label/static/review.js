// Searching and correcting past labels, with the suspects first.

import { $, bdi, counted, el, marked, moveTo } from "./dom.js";
import { editSenses, senseAt, senseButtons, sensesOf } from "./senses.js";
import { ask } from "./server.js";
import { NONE, act, refresh, saved, state } from "./state.js";

const AT_ONCE = 100;

let rows = [], found = [], cursor = 0, shown = AT_ONCE, query = "";

const folded = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const isSuspect = row => row.preferred !== null && !row.isCorrected;

async function correct(sense, row = found[cursor]) {
  const { word, key } = row;
  const { step } = await ask("label", { word, keys: [key], sense, chosen: "doubt", was: row.senses[0] });
  saved(word, [step], `${word} as ${sense}`);
  Object.assign(row, { senses: [sense], isCorrected: true });
  await refresh();
  draw();
}

async function remove(row = found[cursor]) {
  const { step } = await ask("unlabel", { word: row.word, key: row.key });
  saved(row.word, [step], "the label is removed");
  [rows, found] = [rows, found].map(list => list.filter(other => other !== row));
  await refresh();
  draw();
}

function search() {
  const terms = folded(query).split(/\s+/);
  found = rows.filter(row => {
    row.folded ??= folded(row.text);
    return terms.every(term => row.folded.includes(term) || folded(row.senses.join(" ")).includes(term));
  });
  [cursor, shown] = [0, AT_ONCE];
  draw();
}

function leaveSearch(event) {
  if (!["Enter", "ArrowDown", "Escape"].includes(event.key)) return;
  event.preventDefault();
  event.target.blur();
}

function move(number) {
  if (number >= shown && shown < found.length) {
    shown += AT_ONCE;
    draw();
  }
  cursor = moveTo($(".labels"), number);
  const word = found[cursor]?.word;
  $("main .senses").replaceChildren(...(word ? senseButtons(word, correct) : []));
}

function line(row, number) {
  const names = [...new Set([...sensesOf(row.word).map(sense => sense.name), NONE])];
  const own = row.senses.join(", ");
  const choice = el("select",
    { "aria-label": "Sense", tabindex: -1, onchange: () => act(() => correct(choice.value, row)) },
    [...new Set([...names, own])].map(name =>
      el("option", { value: name, selected: name === own, disabled: !names.includes(name) }, name)));
  return el(isSuspect(row) ? "li.suspect" : "li", { onclick: () => move(number) },
    marked("p.passage", row.passage),
    el("div.verdict", {}, choice,
      el("button", { tabindex: -1, onclick: () => act(() => remove(row)) }, "Remove"),
      isSuspect(row) && el("span", {}, "The other labels suggest ", bdi(row.preferred))));
}

function draw() {
  const suspects = found.filter(isSuspect).length;
  $("#found").textContent = `${counted(found.length, "label")}, ${counted(suspects, "suspect")}`;
  $(".labels").replaceChildren(...found.slice(0, shown).map(line));
  $("#more").hidden = shown >= found.length;
  move(Math.min(cursor, shown - 1));
}

const keys = {
  ArrowUp: () => move(cursor - 1),
  ArrowDown: () => move(cursor + 1),
  N: () => correct(NONE),
  E: () => editSenses(found[cursor].word, view.open),
  Delete: () => remove(),
  Backspace: () => remove(),
};

const view = {
  async open() {
    found = [];
    $("main").replaceChildren(el("section.card.empty", {}, el("h2", {}, "Checking the labels…")));
    [{ rows }] = await Promise.all([ask("review", { word: state.chosen }), refresh()]);
    $("main").replaceChildren(el("section.card", {},
      el("div.heading", {},
        el("input", { type: "search", "aria-label": "Search", placeholder: "Search texts and senses ( / )",
          dir: "auto", value: query,
          oninput: ({ target }) => { query = target.value; search(); },
          onkeydown: leaveSearch }),
        el("span.why", { id: "found" })),
      el("ul.labels"),
      el("button", { id: "more", onclick: () => move(shown) }, "Show more"),
      el("div.senses")));
    search();
  },
  action(key) {
    if (key === "/") return () => $("main input")?.focus();
    const sense = senseAt(key);
    return found[cursor] && (sense === undefined ? keys[key] : () => correct(sense));
  },
};

export default view;
