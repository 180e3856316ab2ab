// One occurrence at a time.

import { $, bdi, button, counted, el, marked, percent } from "./dom.js";
import { addSense, editSenses, senseAt, senseButtons, sensesOf } from "./senses.js";
import { ask } from "./server.js";
import { NONE, act, events, quietly, remember, saved, state } from "./state.js";

const WHY = {
  random: "Drawn at random, to measure accuracy",
  doubt: "The model is in doubt",
  variety: "Unlike what you have labelled",
};
const NO_DRAWS = "No random draw is at hand, so this one is picked";
const RETRY_MS = 150;
const windowName = crypto.randomUUID();

let offer = null, isWide = false, isTesting = false, retry = null, isOpen = false, drawn = "";

async function next() {
  clearTimeout(retry);
  show(await ask("offer", { window: windowName, word: state.chosen, random: isTesting }));
}

/** Show an occurrence again, with the senses and the guess as they now are. */
async function again({ word, key, chosen } = offer ?? {}) {
  const answer = key ? await ask("again", { word: word.word, key, chosen }) : {};
  if (answer.key) show(answer);
  else await next();
}

function show(answer) {
  if (!isOpen) return;
  clearTimeout(retry);
  isWide &&= answer.key === offer?.key;
  offer = answer.key ? answer : null;
  if (offer) {
    state.shown = offer.word.word;
    drawn = "";
    return remember(offer.word);
  }
  if (!answer.exhausted) retry = setTimeout(() => next().catch(quietly), RETRY_MS);
  $("main").replaceChildren(el("section.card.empty", {},
    el("h2", {}, answer.exhausted ? "Nothing is left to label" : "Reading the text…"),
    answer.exhausted && el("p", {}, state.chosen
      ? "Each occurrence of this word is labelled, skipped, or a near-copy of one that is."
      : "Review the labels, or save the model."),
    answer.exhausted && el("div.actions", {},
      button("Undo", "U", () => events.dispatchEvent(new Event("undo"))),
      editableWord() ? button("Edit senses", "E", () => editSenses(editableWord(), next)) : null)));
}

const editableWord = () => state.chosen || state.shown;

function guess() {
  const shares = Object.entries(offer.probabilities).sort((a, b) => b[1] - a[1]);
  return shares.length && shares[0][1] - (shares[1]?.[1] ?? 0) > 1e-6 ? shares[0][0] : null;
}

async function label(sense, earlier = []) {
  const { word: { word }, key, chosen } = offer;
  const { step } = await ask("label", { word, keys: [key], sense, chosen });
  saved(word, [...earlier, step], `${word} as ${sense === NONE ? "none of these" : sense}`, offer);
  await next();
}

async function skip(reason) {
  const { step } = await ask("skip", { word: offer.word.word, key: offer.key, reason });
  saved(offer.word.word, [step], reason === "unsure" ? "skipped" : reason, offer);
  await next();
}

const keys = {
  Enter: () => guess() !== null && label(guess()),
  N: () => label(NONE),
  X: () => skip("not this word"),
  S: () => skip("unsure"),
  M: () => { isWide = !isWide; draw(); },
  A: () => addSense(offer.word.word, label),
  E: () => editSenses(offer.word.word, again),
  T: () => { isTesting = !isTesting; return next(); },
};

function figures({ found, labelled, skipped, none, accuracy }) {
  const counts = [`${counted(found, "occurrence")}${state.reading ? " so far" : ""}`, `${labelled} labelled`];
  if (none) counts.push(`${none} with none of these`);
  if (skipped) counts.push(`${skipped} skipped`);
  const estimate = accuracy
    ? [el("b", {}, `${percent(accuracy.value)} right`), ` (${percent(accuracy.low)} to ${percent(accuracy.high)}), ` +
      `on ${counted(accuracy.drawn, "random draw")}`]
    : "No accuracy yet: that takes random draws";
  return [el("span", {}, counts.join(" · ")), el("span", { id: "accuracy" }, estimate)];
}

function draw() {
  const word = offer.word.word, keyed = (text, key, more) => button(text, key, () => act(keys[key]), more);
  const hasMore = offer.more.join("").trim() !== offer.passage.join("").trim();
  $("main").replaceChildren(
    el("section.card", { "data-key": offer.key },
      el("div.heading", {}, el("h2", {}, bdi(word)), el("span.why", {}, isTesting && offer.chosen !== "random" ? NO_DRAWS : WHY[offer.chosen])),
      marked(isWide ? "p.passage.wide" : "p.passage", isWide ? offer.more : offer.passage),
      el("div.source", {}, bdi(offer.document ?? ""),
        hasMore && keyed(isWide ? "Less context" : "More context", "M")),
      el("div.senses", {}, senseButtons(word, label, offer.probabilities, guess()),
        !sensesOf(word).length && el("p.quiet", {},
          "This word has no senses yet. Name the one that you see here, or look at its groups first.")),
      el("div.actions", {},
        keyed("Add a sense", "A", { class: sensesOf(word).length ? null : "primary" }),
        keyed("None of these", "N", { class: guess() === NONE ? "guess" : null }),
        keyed("Not this word", "X"), keyed("Skip", "S"),
        button("Undo", "U", () => events.dispatchEvent(new Event("undo"))), keyed("Edit senses", "E"))),
    el("div.tally", {}, el("p"), keyed("Test the model", "T", { "aria-pressed": String(isTesting) })));
  if (isWide) $("main mark").scrollIntoView({ block: "center" });
  update();
}

function update() {
  if (!isOpen || !offer) return;
  const word = state.words.get(offer.word.word), senses = JSON.stringify(word.senses);
  // Drawing again would take the focus from a button, so it waits for a real change.
  if (senses !== drawn) {
    drawn = senses;
    return draw();
  }
  $(".tally p").replaceChildren(...figures(word));
}

events.addEventListener("words", update);

export default {
  open(undone) {
    isOpen = true;
    if (undone?.offer) return again(undone.offer);
    return offer && [offer.word.word, ""].includes(state.chosen) ? again() : next();
  },
  close() {
    isOpen = false;
    clearTimeout(retry);
  },
  action(key) {
    if (!offer) return key === "E" && editableWord() && (() => editSenses(editableWord(), next));
    const sense = senseAt(key);
    return sense === undefined ? keys[key] : () => label(sense);
  },
};
