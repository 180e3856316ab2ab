// A table or a plot as a file. A table comes as it stands: filtered and sorted, but never folded.

function cellText(cell) {
  const parts = [...cell.childNodes];
  return parts.map((n) => (n.nodeName === "MARK" ? `[${n.textContent}]` : n.textContent)).join("");
}

function asCsv(table) {
  const [header, ...rows] = [...table.rows].map((row) => [...row.cells]);
  const split = header.map((_, n) => rows.some((row) => row[n].dataset.v?.includes(" ")));
  const text = (cell) => cell.dataset.csv ?? cellText(cell);
  const fields = (cell, n) => cell.dataset.v?.split(" ") ?? Array(1 + split[n]).fill(text(cell));
  const names = (cell, n) => (split[n] ? [`${text(cell)} from`, `${text(cell)} to`] : text(cell));
  const quoted = (field) => (/[",]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field);
  const lines = [header.flatMap(names), ...rows.map((row) => row.flatMap(fields))];
  return lines.map((line) => `${line.map(quoted).join(",")}\n`).join("");
}

function asLatex(table, { title, caption }) {
  const escaped = (text) => [...text].map((c) => LATEX.escapes[c.codePointAt(0)] ?? c).join("");
  const written = (cell) => {
    const text = cellText(cell);
    if (cell.matches(".diagonal")) return `\\textbf{${text}}`;
    if (!cell.dataset.v || !/^[-+]/.test(text)) return escaped(text);
    return text.split(" to ").map((end) => `$${end}$`).join(" to ");
  };
  const [header, ...rows] = [...table.rows].map((r) => `${[...r.cells].map(written).join(" & ")} \\\\`);
  const alignment = [...table.rows[0].cells].map((cell) => (cell.matches(".n") ? "r" : "l")).join("");
  const floats = [];
  for (let start = 0; start < Math.max(rows.length, 1); start += LATEX.rows) {
    const body = rows.slice(start, start + LATEX.rows).map((row) => `${row}\n`).join("");
    const values = [alignment, header, body, escaped(start ? `${title}, continued` : caption)];
    floats.push(LATEX.float.replace(/%[%s]/g, (mark) => (mark === "%%" ? "%" : values.shift())));
  }
  return `% ${LATEX.needs}\n\n${floats.join("\n\n\\clearpage\n\n")}\n`;
}

function asSvg(svg) {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(svg)}\n`;
}

// In the colours for paper, whatever the page's theme.
function heatMapSvg(table) {
  const [width, height, font] = [34, 22, "11px sans-serif"];
  const made = (name, attributes, text = "") => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
    node.textContent = text.replace(/[\ufffe\uffff]/g, "\ufffd");
    return node;
  };
  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font });
  const room = (cells) => 12 + Math.ceil(1.1 * Math.max(...cells.map((c) => ruler.measureText(c.textContent).width)));
  const [[, ...header], ...rows] = [...table.rows].map((row) => [...row.cells]);
  const [left, top] = [room(rows.map(([name]) => name)), room(header)];
  const size = { width: left + width * header.length + 1, height: top + height * rows.length + 1 };
  const svg = made("svg", { ...size, viewBox: `0 0 ${size.width} ${size.height}`, "font-family": "sans-serif", "font-size": 11, fill: "#1c2430" });
  header.forEach((cell, n) => {
    const transform = `translate(${left + width * (n + 0.5) + 4} ${top - 5}) rotate(-90)`;
    svg.append(made("text", { transform }, cell.textContent));
  });
  rows.forEach(([name, ...cells], row) => {
    const y = top + height * row;
    svg.append(made("text", { x: left - 5, y: y + 15, "text-anchor": "end" }, name.textContent));
    cells.forEach((cell, n) => {
      const [x, shade] = [left + width * n, Number(/s(\d)/.exec(cell.className)?.[1] ?? 0)];
      const edge = cell.matches(".diagonal") ? { stroke: "#d55e00" } : {};
      svg.append(made("rect", { x, y, width: width - 1, height: height - 1, fill: SHADES[shade - 1] ?? "#f6f7f9", ...edge }));
      if (cell.matches(".nil") || !cell.textContent) return;
      const ink = shade >= FIRST_DARK_SHADE ? { fill: "#fff" } : {};
      svg.append(made("text", { x: x + width / 2, y: y + 15, "text-anchor": "middle", ...ink }, cell.textContent));
    });
  });
  return svg;
}

// What an exhibit can be saved as: a label, the file's ending, its type, and what makes its text.
function formatsOf(exhibit) {
  const table = exhibit.querySelector("table");
  const drawing = () => asSvg(table ? heatMapSvg(table) : exhibit.querySelector("svg"));
  const svg = ["SVG", "svg", "image/svg+xml", drawing];
  if (!table) return [svg];
  const csv = ["CSV", "csv", "text/csv", () => asCsv(table)];
  const latex = ["LaTeX", "tex", "application/x-tex", () => asLatex(table, exhibit.dataset)];
  return table.matches(".heat") ? [csv, latex, svg] : [csv, latex];
}

function save(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
