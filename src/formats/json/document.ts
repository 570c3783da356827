import type { Sliced } from "../../base/slices";
import type { Span } from "../../base/splices";
import type { Diagnostics } from "../diagnostics";
import { isKeys, spansFrom, type SceneDocument } from "../document";
import { editJson } from "./edit";
import { Parser } from "./parser";
import { JsonTree } from "./tree";

/** The scene, its sections and their entries. */
const ENTRY_DEPTH = 2;

/** Null if the text is too broken for its values to be checked. */
export function* readJson(text: string, diagnostics?: Diagnostics): Sliced<SceneDocument | null> {
  const parser = new Parser(text, 0, ENTRY_DEPTH, diagnostics);
  const parsed = yield* parser.parse();
  if (!parsed) {
    const end = { start: text.length, end: text.length };
    diagnostics?.addSyntax(
      "error",
      end,
      "the file is empty; a scene is an object, at least {}",
      "\n{}\n",
      "Add {}",
    );
    return null;
  }
  const { value, node: root } = parsed;
  if (!isKeys(value)) {
    const message = 'a scene is one object; start it with {, as in { "particles": [] }';
    diagnostics?.addLazily("error", () => ({ start: root.start, end: root.start + 1, message }));
    return null;
  }
  parser.expectEnd();
  if (parser.lost) return null;

  const tree = new JsonTree(text, root);
  return {
    value,
    spansOf(section) {
      const node = tree.child(root, section);
      return node ? tree.spansIn(node) : spansFrom([]);
    },
    spanOf(path, part) {
      const { node, rest } = tree.reach(path);
      if (node === root) return { start: root.start, end: root.start + 1 };
      if (typeof part === "object" && rest.length === 0 && part.end > part.start)
        return { start: offsetInString(text, node, part.start), end: offsetInString(text, node, part.end) };
      const onKey = part === "key" && rest.length === 0 && node.key !== null;
      return onKey ? { start: node.keyStart, end: node.keyEnd } : { start: node.start, end: node.end };
    },
    splicesFor: (changes) => editJson(tree, changes),
  };
}

/** Where a string's character is written, since an escape takes more room than what it means. */
function offsetInString(text: string, { start, end }: Span, index: number): number {
  let at = start + 1;
  for (let count = 0; count < index; count++) at += text[at] !== "\\" ? 1 : text[at + 1] === "u" ? 6 : 2;
  return Math.min(at, end);
}
