import { drain, forEachSliced, type Sliced } from "../../base/slices";
import { formatExact } from "../../math/format";
import { isKeys } from "../document";

export interface Layout {
  readonly lineBreak: string;
  /** One level of indentation. */
  readonly step: string;
}

export const PLAIN: Layout = { lineBreak: "\n", step: "  " };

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
export function* writeValue(value: unknown, indent: string, { lineBreak, step }: Layout): Sliced<string> {
  if (!Array.isArray(value) || !value.some(isKeys)) return writeInline(value);
  let text = "[";
  yield* forEachSliced(value, (element, place) => {
    text += [place > 0 ? "," : "", lineBreak, indent, step, writeInline(element)].join("");
  });
  return `${text}${lineBreak}${indent}]`;
}

/** A whole scene file. */
export function writeScene(scene: Readonly<Record<string, unknown>>): string {
  return drain(writeSceneSliced(scene));
}

export function* writeSceneSliced(scene: Readonly<Record<string, unknown>>): Sliced<string> {
  let text = "";
  for (const [key, value] of Object.entries(scene)) {
    if (value === undefined || (Array.isArray(value) && value.length === 0)) continue;
    text += `${text && ",\n"}${PLAIN.step}${JSON.stringify(key)}: ${yield* writeValue(value, PLAIN.step, PLAIN)}`;
  }
  return `{\n${text}\n}\n`;
}
