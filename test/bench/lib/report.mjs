/** Three significant digits. */
export const figure = (value) => Number(value.toPrecision(3)).toLocaleString("en-US");

/** Prints rows, of which the first is the heading, as a Markdown table. */
export function table(rows) {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "number" ? figure(cell) : cell)));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  cells.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  for (const row of cells) console.log(`| ${row.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`);
  console.log();
}

const target = (words, holds) => (what, value, limit, unit) => [
  what,
  `${figure(value)} ${unit}`,
  `${words} ${figure(limit)}`,
  holds(value, limit) ? "met" : "MISSED",
];

/** Each makes a row of the table of targets. */
export const atMost = target("at most", (value, limit) => value <= limit);
export const atLeast = target("at least", (value, limit) => value >= limit);
