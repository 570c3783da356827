import { formatExact } from "../../math/format";
import { isKeys } from "../document";

export interface Layout {
  readonly lineBreak: string;
  /** One level of indentation. */
  readonly step: string;
}

const PLAIN: Layout = { lineBreak: "\n", step: "  " };

/** On one line, with numbers that read back to the same bits. */
export function writeInline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(writeInline).join(", ")}]`;
  if (!isKeys(value)) return typeof value === "number" ? formatExact(value) : JSON.stringify(value);
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}: ${writeInline(member)}`);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

/** A list of objects gets a line for each, so that each can take a breakpoint. The rest stays inline. */
export function writeValue(value: unknown, indent: string, { lineBreak, step }: Layout): string {
  if (!Array.isArray(value) || !value.some(isKeys)) return writeInline(value);
  const lines = value.map((element) => indent + step + writeInline(element));
  return `[${lineBreak}${lines.join(`,${lineBreak}`)}${lineBreak}${indent}]`;
}

/** A whole scene file. */
export function writeScene(scene: Readonly<Record<string, unknown>>): string {
  const members = Object.entries(scene)
    .filter(([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0))
    .map(([key, value]) => `${PLAIN.step}${JSON.stringify(key)}: ${writeValue(value, PLAIN.step, PLAIN)}`);
  return `{\n${members.join(",\n")}\n}\n`;
}
