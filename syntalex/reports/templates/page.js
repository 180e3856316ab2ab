const collator = new Intl.Collator(undefined, { numeric: true });
const MOST_SUGGESTIONS = 500;
// The printable width of A4, the narrower of the usual papers, in CSS pixels.
const PAPER_WIDTH = 680;
const frames = [];

function element(name, properties, label) {
  const node = Object.assign(document.createElement(name), properties);
  if (label) node.setAttribute("aria-label", label);
  return node;
}

// Sorting, filtering and folding. Rows that the filter leaves out are kept off the page.
class Rows {
  constructor(exhibit, table) {
    Object.assign(this, { exhibit, table, all: [...table.tBodies[0].rows], query: "" });
    this.status = element("output");
    this.more = element("button", { className: "more", hidden: true, onclick: () => this.toggle() });
    exhibit.append(this.more);
    for (const heading of this.all.length > 1 ? table.rows[0].cells : []) {
      heading.tabIndex = 0;
      heading.onclick = () => this.sortBy(heading);
      heading.onkeydown = (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        this.sortBy(heading);
      };
    }
    this.describe();
  }

  filterBox() {
    const names = element("datalist", { id: `names-${frames.length}` });
    const label = `Filter ${this.exhibit.dataset.title}`;
    const box = element("input", { type: "search", placeholder: "Filter by name" }, label);
    box.setAttribute("list", names.id);
    box.addEventListener("focus", () => {
      const leading = this.all.flatMap((row) => [...row.cells].slice(0, this.table.dataset.names));
      const distinct = new Set(leading.filter((c) => !c.dataset.v).map((c) => c.textContent));
      if (distinct.size > MOST_SUGGESTIONS) return;
      names.append(...[...distinct].sort(collator.compare).map((value) => element("option", { value })));
    }, { once: true });
    box.oninput = () => {
      this.query = box.value.trim();
      this.show();
    };
    return [box, names];
  }

  // A whole name picks just its rows, so "art" leaves out "chart". Anything else is looked for.
  matching() {
    if (!this.query) return this.all;
    this.texts ??= new Map(this.all.map((row) => {
      const texts = [...row.cells].filter((c) => !c.dataset.v).map((c) => c.textContent.toLowerCase());
      return [row, texts];
    }));
    const query = this.query.toLowerCase();
    const names = new Set([...this.texts.values()].flat());
    const terms = names.has(query) ? [query] : query.split(/\s+/);
    const has = (texts, term) => (names.has(term) ? texts.includes(term) : texts.some((t) => t.includes(term)));
    return this.all.filter((row) => terms.every((term) => has(this.texts.get(row), term)));
  }

  sortBy(heading) {
    const numeric = heading.matches(".n");
    const order = heading.getAttribute("aria-sort");
    const descending = order ? order === "ascending" : numeric;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const sign = descending ? -1 : 1;
    // An interval sorts by its low end, and an empty cell comes last either way.
    const key = (cell) => (numeric ? parseFloat(cell.dataset.v ?? sign * Number.MAX_VALUE) : cell.textContent);
    const compare = numeric ? (a, b) => (a > b) - (a < b) : collator.compare;
    const keyed = this.all.map((row) => [key(row.cells[heading.cellIndex]), row]);
    this.all = keyed.sort(([a], [b]) => sign * compare(a, b)).map(([, row]) => row);
    this.show();
  }

  show() {
    const body = document.createElement("tbody");
    this.table.tBodies[0].replaceChildren();
    for (const row of this.matching()) body.append(row);
    this.table.tBodies[0].replaceWith(body);
    this.describe();
  }

  toggle() {
    const folded = this.exhibit.classList.toggle("folded");
    this.describe();
    if (folded) this.more.scrollIntoView({ block: "nearest" });
  }

  describe() {
    const count = this.table.tBodies[0].rows.length;
    const [shown, all] = [count, this.all.length].map((n) => n.toLocaleString("en"));
    const folded = this.exhibit.matches(".folded");
    this.status.value = this.query ? `${shown} of ${all} rows match “${this.query}”` : `${all} rows`;
    this.more.hidden = count <= FOLDED_ROWS;
    this.more.textContent = folded ? `Show all ${shown} rows` : `Show the first ${FOLDED_ROWS}`;
    this.more.setAttribute("aria-expanded", !folded);
  }
}

// Headings stick by themselves in a table that fits. One that scrolls sideways needs help.
function measure(frame) {
  const table = frame.firstElementChild;
  if (!table.offsetWidth || matchMedia("print").matches) return;
  const [first, second] = table.rows[0].cells;
  const last = table.rows[0].cells[table.dataset.names - 1];
  const names = last.getBoundingClientRect().right - first.getBoundingClientRect().left;
  const fits = table.offsetWidth <= frame.clientWidth + 1;
  if (!fits && names > 0.55 * frame.clientWidth) frame.classList.add("crowded");
  frame.classList.toggle("fits", fits);
  if (fits) frame.removeAttribute("tabindex");
  else frame.tabIndex = 0;
  table.style.setProperty("--second", `${first.offsetWidth}px`);
  table.style.setProperty("--third", `${first.offsetWidth + (second?.offsetWidth ?? 0)}px`);
  table.style.setProperty("--zoom", Math.min(1, PAPER_WIDTH / table.offsetWidth));
}

function follow(frame) {
  const head = frame.firstElementChild.tHead;
  const { top, height } = frame.getBoundingClientRect();
  const shift = frame.matches(".fits") ? 0 : Math.min(-top, height - head.offsetHeight - 20);
  head.style.translate = shift > 0 && top + height > 0 ? `0 ${shift}px` : "";
}

// Measuring changes sizes, so it waits until the observer has done.
const sizes = new ResizeObserver((entries) => {
  requestAnimationFrame(() => {
    entries.forEach(({ target }) => measure(target.closest(".frame")));
    frames.forEach(follow);
  });
});

function equip(exhibit) {
  const tools = element("div", { className: "tools" });
  const [frame, table] = [".frame", ".sortable"].map((name) => exhibit.querySelector(name));
  const rows = table && new Rows(exhibit, table);
  const isLong = exhibit.matches(".folded");
  if (isLong) tools.append(...rows.filterBox());
  for (const [label, ending, type, text] of formatsOf(exhibit)) {
    const onclick = () => save(`${exhibit.dataset.file}.${ending}`, type, text());
    const name = `Download ${exhibit.dataset.title} as ${label}`;
    tools.append(element("button", { textContent: label, title: name, onclick }, name));
  }
  if (isLong) tools.append(rows.status);
  exhibit.prepend(tools);
  if (!frame) return;
  frame.setAttribute("role", "region");
  frame.setAttribute("aria-label", exhibit.dataset.title);
  frames.push(frame);
  sizes.observe(frame);
  sizes.observe(frame.firstElementChild);
}

// For each open word, the link that opened it.
const openers = new Map();

function equipPart(part) {
  if (part.querySelector(".back")) return;
  part.querySelectorAll(".exhibit").forEach(equip);
  const back = () => element("button", { className: "back", textContent: "Back to the list", onclick: () => leave(part) });
  part.firstElementChild.after(back());
  part.append(back());
}

function enter(part) {
  if (!part?.matches("details")) return;
  equipPart(part);
  part.open = true;
  part.firstElementChild.focus({ preventScroll: true });
  part.scrollIntoView();
}

function leave(part) {
  const opener = openers.get(part);
  const place = opener?.checkVisibility() ? opener : part.firstElementChild;
  openers.delete(part);
  part.open = false;
  if (location.hash === `#${part.id}`) history.replaceState(null, "", location.href.split("#")[0]);
  place.focus({ preventScroll: true });
  place.scrollIntoView({ block: "center" });
}

const partAt = (hash) => document.getElementById(hash.slice(1));

addEventListener("click", (event) => {
  const part = event.target.matches("td a") && partAt(event.target.hash);
  if (!part) return;
  event.preventDefault();
  openers.set(part, event.target);
  history.pushState(null, "", event.target.hash);
  enter(part);
});
addEventListener("hashchange", () => enter(partAt(location.hash)));
addEventListener("toggle", ({ target }) => target.open && equipPart(target), true);
addEventListener("keydown", ({ target, key }) => {
  const part = target.closest?.("details[open]");
  if (key === "Escape" && part && !target.value) leave(part);
});
addEventListener("scroll", () => frames.forEach(follow), { passive: true });
addEventListener("mouseover", ({ target }) => {
  if (!target.matches?.(".heat td")) return;
  const column = target.closest("table").tHead.rows[0].cells[target.cellIndex];
  target.parentNode.title = `row: ${target.parentNode.cells[0].textContent}\ncolumn: ${column.textContent}`;
});
document.querySelectorAll("section > .exhibit").forEach(equip);
enter(partAt(location.hash));
