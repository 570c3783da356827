import { mapSliced, type Sliced } from "../base/slices";
import type { Span } from "../base/splices";
import { peekKey } from "../compile/overrides";
import { readDocument } from "../compile/read-scene";

export interface Listed extends Span {
  readonly label: string;
  /** Its `from` and `to`, in words. */
  readonly range: string;
}

/** The expectations in a scene's text, without the cost of building the scene. Null if the text does not parse. */
export function* listExpectations(text: string): Sliced<Listed[] | null> {
  if (!/expect\W*[:=]/i.test(text)) return [];
  const document = yield* readDocument(text, "json");
  if (!document) return null;
  const list = peekKey(document.value, "expect");
  return yield* mapSliced(Array.isArray(list) ? list : [], (written: unknown, place) => {
    const { start, end } = document.spanOf(["expect", place]);
    const that = peekKey(written, "that") ?? written;
    const range = ["from", "to"].flatMap((key) => {
      const value = peekKey(written, key);
      return value === undefined ? [] : `${key} ${String(value)}`;
    });
    const label = typeof that === "string" && that.trim() ? that : text.slice(start, end);
    return { start, end, label: label.replace(/\s+/g, " "), range: range.join(" ") };
  });
}
