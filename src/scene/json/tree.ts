import { meansKey } from "../definitions/spellings";
import type { Path } from "../document";
import { drain } from "../slices";
import { Parser, type JsonNode } from "./parser";

/** Ranges in a JSON text. Those inside an entry are found again when they are asked for. */
export class JsonTree {
  constructor(
    readonly text: string,
    readonly root: JsonNode,
  ) {}

  isList(node: JsonNode): boolean {
    return this.text[node.start] === "[";
  }

  isObject(node: JsonNode): boolean {
    return this.text[node.start] === "{";
  }

  childrenOf(node: JsonNode): readonly JsonNode[] {
    if (!this.isList(node) && !this.isObject(node)) return [];
    node.children ??= drain(new Parser(this.text, node.start, Infinity).parse())?.node.children ?? [];
    return node.children;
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
