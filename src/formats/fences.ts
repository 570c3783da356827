import { lineEnd } from "../base/lines";
import type { Diagnostics } from "./diagnostics";

export const FENCE = "```";

/** Reports the code fence that came along with a text pasted from a page or a chat. Returns its end. */
export function skipFence(text: string, start: number, diagnostics?: Diagnostics): number {
  const end = lineEnd(text, start);
  diagnostics?.addSyntax("error", { start, end }, "this is a Markdown code fence; remove the line", "");
  return end;
}
