const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const numeric = heading.classList.contains("n");
  const order = heading.getAttribute("aria-sort");
  const descending = order ? order === "ascending" : numeric;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const keyed = [...body.rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return [numeric ? Number(cell.dataset.v ?? -Number.MAX_VALUE) : cell.textContent, row];
  });
  const compare = numeric ? (a, b) => a - b : collator.compare;
  keyed.sort(([a], [b]) => (descending ? compare(b, a) : compare(a, b)));
  for (const [, row] of keyed) body.append(row);
}

function openPart(hash) {
  const part = document.getElementById(hash.slice(1));
  if (part?.tagName === "DETAILS") {
    part.open = true;
    part.scrollIntoView();
  }
}

addEventListener("click", ({ target }) => {
  if (target.matches(".sortable th")) sortBy(target);
  if (target.matches("a")) openPart(target.hash);
});
addEventListener("keydown", ({ target, key }) => {
  if (key === "Enter" && target.matches(".sortable th")) sortBy(target);
});
addEventListener("mouseover", ({ target }) => {
  if (!target.matches(".heat td")) return;
  const column = target.closest("table").tHead.rows[0].cells[target.cellIndex];
  target.title = `row: ${target.parentNode.cells[0].textContent}\ncolumn: ${column.textContent}`;
});
openPart(location.hash);
