const MOST_LINES = 200;
const LONGEST_LINE = 1000;
const METHODS = ["log", "info", "warn", "error", "debug", "trace", "table", "dir"];

function show(value: unknown): string {
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  try {
    // JSON would turn NaN into null, and that is the very value that people print to find.
    const marked = JSON.stringify(value, (_, part: unknown) =>
      typeof part === "number" && !Number.isFinite(part) ? `<${part}>` : part,
    );
    return marked.replace(/"<(NaN|-?Infinity)>"/g, "$1");
  } catch {
    return String(value);
  }
}

/** A console for the user's code. It keeps what is printed, since a worker's own output is seen by nobody. */
export function recordingConsole(lines: string[]): object {
  const print = (...values: unknown[]): void => {
    if (lines.length < MOST_LINES) lines.push(values.map(show).join(" ").slice(0, LONGEST_LINE));
    else if (lines.length === MOST_LINES) lines.push(`(only the first ${MOST_LINES} lines are kept)`);
  };
  return { ...console, ...Object.fromEntries(METHODS.map((method) => [method, print])) };
}
