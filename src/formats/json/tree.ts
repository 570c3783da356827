import { lineBreakOf } from "../../base/lines";
import { drain } from "../../base/slices";
import { spansFrom, type Path, type Spans } from "../document";
import { indentAt } from "../layout";
import { meansKey } from "../spellings";
import { Parser, type JsonNode } from "./parser";
import type { Layout } from "./write";

/** Ranges in a JSON text. Those inside an entry are found again when they are asked for. */
export class JsonTree {
  private found?: Layout;

  constructor(
    readonly text: string,
    readonly root: JsonNode,
  ) {}

  /** The style of the text, for what is added to it. */
  get layout(): Layout {
    const first = this.childrenOf(this.root).at(0);
    return (this.found ??= {
      lineBreak: lineBreakOf(this.text),
      step: (first && indentAt(this.text, first.keyStart)) || "  ",
    });
  }

  isList(node: JsonNode): boolean {
    return this.text[node.start] === "[";
  }

  isObject(node: JsonNode): boolean {
    return this.text[node.start] === "{";
  }

  childrenOf(node: JsonNode): readonly JsonNode[] {
    if (!this.isList(node) && !this.isObject(node)) return [];
    const { ranges } = node;
    if (ranges) {
      return (node.children ??= Array.from({ length: ranges.length / 2 }, (_, place) => {
        const [start, end] = [ranges[2 * place], ranges[2 * place + 1]];
        return { start, end, key: null, keyStart: start, keyEnd: start, children: null, ranges: null };
      }));
    }
    node.children ??= drain(new Parser(this.text, node.start, Infinity).parse())?.node.children ?? [];
    return node.children;
  }

  /** Where a list's elements are, without an object kept for each. */
  spansIn(node: JsonNode): Spans {
    const { ranges } = node;
    if (!ranges) return spansFrom(this.childrenOf(node));
    return {
      length: ranges.length / 2,
      at: (place) => ({ start: ranges[2 * place], end: ranges[2 * place + 1] }),
    };
  }

  /** Finds a key however it is spelled, and a vector's component in `{ "x": 1, "y": 2 }` too. */
  child(node: JsonNode, step: string | number): JsonNode | undefined {
    const children = this.childrenOf(node);
    if (this.isList(node)) return typeof step === "number" ? children[step] : undefined;
    const key = typeof step === "number" ? "xyzw"[step] : step;
    return (
      children.findLast((child) => child.key === key) ??
      children.findLast((child) => key !== undefined && meansKey(child.key ?? "", key))
    );
  }

  /** The last node on the way to `path`, and the steps that are left from there. */
  reach(path: Path): { node: JsonNode; rest: Path } {
    let node = this.root;
    for (const [depth, step] of path.entries()) {
      const next = this.child(node, step);
      if (!next) return { node, rest: path.slice(depth) };
      node = next;
    }
    return { node, rest: [] };
  }
}
