// Building elements. Strings only ever become text nodes, so users' text stays text.

export const $ = (selector, within = document) => within.querySelector(selector);

export function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value);
  }
  element.append(...children.flat().filter(child => child !== false && child != null));
  return element;
}

export const bdi = text => el("bdi", {}, text);
export const kbd = key => el("kbd", {}, key);
export const button = (text, key, onclick, more = {}) =>
  el("button", { onclick, ...more }, text, " ", kbd(key));
export const percent = share => `${Math.round(100 * share)}%`;
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu;

// A browser goes by the first letter, and a passage may well start with a foreign name.
function direction(text) {
  const count = pattern => text.match(pattern)?.length ?? 0;
  return 2 * count(RIGHT_TO_LEFT) > count(/\p{L}/gu) ? "rtl" : "ltr";
}

export function marked(name, [left, target, right]) {
  const side = text => el("span", {}, el("span", {}, text));
  return el(name, { dir: direction(left + target + right) }, side(left), el("mark", {}, target), side(right));
}

/** Make one of a list's rows the current one, and give its number. */
export function moveTo(list, number) {
  number = Math.max(0, Math.min(number, list.children.length - 1));
  $("[aria-current]", list)?.removeAttribute("aria-current");
  list.children[number]?.setAttribute("aria-current", "true");
  list.children[number]?.scrollIntoView({ block: "nearest" });
  return number;
}
