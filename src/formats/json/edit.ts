import { drain } from "../../base/slices";
import { applySplices, joinSplices, type Splice } from "../../base/splices";
import { isKeys, setOwn, type Change, type Keys, type Path } from "../document";
import { spliceMembers, type NewMember } from "./members";
import type { JsonNode } from "./parser";
import type { JsonTree } from "./tree";
import { keepNarrow } from "./wrap";
import { writeInline, writeValue } from "./write";

/** What happens to one object or list. */
interface Plan {
  readonly removed: Set<JsonNode>;
  readonly added: NewMember[];
  readonly newKeys: Keys;
}

/** The splices that make these changes, and touch nothing else. Paths are those of the text as it is. */
export function editJson(tree: JsonTree, changes: readonly Change[]): Splice[] {
  const plans = new Map<JsonNode, Plan>();
  const planFor = (node: JsonNode): Plan => {
    const plan = plans.get(node) ?? { removed: new Set(), added: [], newKeys: {} };
    plans.set(node, plan);
    return plan;
  };
  const replaced = new Map<JsonNode, Keys>();
  const moves: { list: JsonNode; node: JsonNode; before: number }[] = [];
  let splices: Splice[] = [];

  for (const change of changes) {
    const { node, rest } = tree.reach(change.path);
    const parent = (): JsonNode => tree.reach(change.path.slice(0, -1)).node;
    const found = rest.length === 0;
    if ("renameTo" in change) {
      if (found)
        splices.push({ start: node.keyStart, end: node.keyEnd, text: JSON.stringify(change.renameTo) });
    } else if ("moveBefore" in change) {
      moves.push({ list: parent(), node, before: change.moveBefore ?? tree.childrenOf(parent()).length });
    } else if ("set" in change && change.set === undefined) {
      if (found) planFor(parent()).removed.add(node);
    } else if ("insert" in change && found && tree.isList(node)) {
      const before = change.before ?? tree.childrenOf(node).length;
      for (const value of change.insert)
        planFor(node).added.push({ before, write: () => writeInline(value) });
    } else if (!found && tree.isObject(node)) {
      put(planFor(node).newKeys, rest, change);
    } else if ("set" in change && found && holdsSameCount(tree, node, change.set)) {
      // A vector keeps its layout and its comments.
      const numbers = change.set;
      tree.childrenOf(node).forEach(({ start, end }, place) => {
        const text = writeInline(numbers[place]);
        if (tree.text.slice(start, end) !== text) splices.push({ start, end, text });
      });
    } else {
      // What stands there, null perhaps, makes way.
      const holder = replaced.get(node) ?? {};
      replaced.set(node, holder);
      put(holder, ["value", ...rest], change);
    }
  }

  for (const [{ start, end }, { value }] of replaced) splices.push({ start, end, text: writeInline(value) });
  const finish = (node: JsonNode, plan: Plan): void => {
    const members = tree.childrenOf(node);
    for (const [key, value] of Object.entries(plan.newKeys)) {
      const name = JSON.stringify(key);
      plan.added.push({
        before: placeOfKey(key, members),
        write: (indent, layout) =>
          `${name}: ${indent === null ? writeInline(value) : drain(writeValue(value, indent, layout))}`,
      });
    }
    for (const splice of spliceMembers(tree, node, plan.removed, plan.added)) splices.push(splice);
    plans.delete(node);
  };
  // An element that moves takes its own changes along, so those come first.
  for (const { list, node, before } of moves) {
    const inside = ({ start, end }: JsonNode | Splice): boolean =>
      start >= node.start && end <= node.end && start < node.end;
    for (const [container, plan] of plans) if (inside(container)) finish(container, plan);
    const own = joinSplices(splices.filter((splice) => inside(splice) && splice.start > node.start));
    splices = splices.filter((splice) => !inside(splice) || splice.start === node.start);
    const text = applySplices(tree.text.slice(0, node.end), own).slice(node.start);
    planFor(list).removed.add(node);
    planFor(list).added.push({ before, write: () => text, movedFrom: node });
  }
  for (const [node, plan] of plans) finish(node, plan);
  return keepNarrow(tree, joinSplices(splices));
}

function holdsSameCount(tree: JsonTree, node: JsonNode, value: unknown): value is number[] {
  if (!Array.isArray(value) || !tree.isList(node)) return false;
  return (
    value.length === tree.childrenOf(node).length && value.every((element) => typeof element === "number")
  );
}

/** Makes a change in values that are yet to be written. */
function put(holder: Keys, [step, ...rest]: Path, change: Change): void {
  const key = String(step);
  const old = Object.hasOwn(holder, key) ? holder[key] : undefined;
  if (rest.length > 0) {
    const inner = isKeys(old) ? { ...old } : {};
    setOwn(holder, key, inner);
    put(inner, rest, change);
  } else if ("insert" in change) setOwn(holder, key, [...(Array.isArray(old) ? old : []), ...change.insert]);
  else if ("set" in change) setOwn(holder, key, change.set);
}

/** A new key goes last, but for these, which a reader looks for above the long lists. */
const GOES_BEFORE = new Map([
  ["yDown", ["solver", "world", "builders", "particles", "bodies", "constraints"]],
  ["solver", ["world", "builders", "particles", "bodies", "constraints"]],
  ["world", ["builders", "particles", "bodies", "constraints"]],
  ["particles", ["bodies", "constraints", "events", "compare"]],
  ["constraints", ["events", "compare"]],
]);

function placeOfKey(key: string, members: readonly JsonNode[]): number {
  if (key === "id") return 0;
  const place = members.findIndex((member) => GOES_BEFORE.get(key)?.includes(member.key ?? ""));
  return place < 0 ? members.length : place;
}
