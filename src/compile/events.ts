import type { z } from "zod";
import { clip, listOf, quote } from "../base/words";
import { toVec3 } from "../constraints/keys";
import type { Path } from "../formats/document";
import { ZERO } from "../math/vec3";
import type { Constraints, SceneEvent } from "../model/model";
import type { CompileContext } from "./context";
import { event as eventKeys } from "./definitions/entries";
import type { NodeColumns } from "./node-columns";
import { removeFix } from "./reporter";

type EventKeys = z.output<typeof eventKeys>;

/** Null stands for an event with a bad key. */
export function checkEvents({ checker }: CompileContext, list: readonly unknown[]): (EventKeys | null)[] {
  return list.map((written, place) => checker.whole(eventKeys, written, ["events", place]));
}

/** Each action, the key that it needs, and one that it may have. */
const ACTIONS = {
  impulse: ["on", "at"],
  move: ["to", "frames"],
  remove: [],
  enable: [],
} as const;
const ACTION_NAMES = Object.keys(ACTIONS) as (keyof typeof ACTIONS)[];

/** Sorted by frame, and within a frame as written. */
export function readEvents(
  context: CompileContext,
  list: readonly (EventKeys | null)[],
  nodes: NodeColumns,
  constraints: Constraints,
): SceneEvent[] {
  const events = list.flatMap((keys, place) => {
    const read = keys && readEvent(context, keys, ["events", place], nodes);
    return read ? [{ event: read, place }] : [];
  });
  events.sort((a, b) => a.event.frame - b.event.frame);

  const goneAt = new Map<number, number>();
  for (const { event, place } of events) {
    if (event.type === "detach") goneAt.set(event.node, event.frame);
    if (event.type !== "enable" || goneAt.size === 0) continue;
    const { ends, endStart, names } = constraints;
    const gone = ends
      .subarray(endStart[event.constraint], endStart[event.constraint + 1])
      .find((node) => goneAt.has(node));
    if (gone === undefined) continue;
    const what = gone >= nodes.particleCount ? "body" : "particle";
    const message = `${clip(names.at(event.constraint))} names a ${what} that is gone since frame ${goneAt.get(gone)}`;
    context.report.warning(["events", place, "enable"], message, removeFix(["events", place], "the event"));
  }
  return events.map(({ event }) => event);
}

function readEvent(
  context: CompileContext,
  keys: EventKeys,
  path: Path,
  nodes: NodeColumns,
): SceneEvent | null {
  const { ids, report } = context;
  const [action, second] = ACTION_NAMES.filter((name) => keys[name] !== undefined);
  if (action === undefined || second !== undefined) {
    report.error(
      second ? [...path, second] : path,
      `an event does one thing; write one of ${listOf(ACTION_NAMES.map(quote))}`,
    );
    return null;
  }
  for (const other of ACTION_NAMES.filter((name) => name !== action)) {
    for (const key of ACTIONS[other].filter((name) => keys[name] !== undefined)) {
      report.warning(
        [...path, key],
        `"${key}" goes with "${other}", and is ignored here`,
        removeFix([...path, key]),
      );
    }
  }
  const [needed] = ACTIONS[action];
  if (needed !== undefined && keys[needed] === undefined) {
    report.error(path, `"${needed}" is missing; "${action}" needs it`);
    return null;
  }

  const { frame, impulse, on, move, to, remove, enable } = keys;
  if (impulse && on !== undefined) {
    const node = ids.resolveNode(on, path, ["on"]);
    if (node < 0) return null;
    if (nodes.inverseMass[node] === 0)
      report.warning([...path, "on"], "this never moves, so the impulse does nothing");
    return { frame, type: "impulse", node, impulse: toVec3(impulse), at: keys.at ? toVec3(keys.at) : ZERO };
  }
  if (move !== undefined && to) {
    const node = ids.resolveNode(move, path, ["move"]);
    return node < 0 ? null : { frame, type: "move", node, to: toVec3(to), frames: keys.frames ?? 1 };
  }
  const item = ids.resolve(
    remove ?? enable ?? "",
    [...path, action],
    enable === undefined ? undefined : "constraint",
  );
  if (!item) return null;
  if (item.sort === "node") return { frame, type: "detach", node: item.index };
  return { frame, type: enable === undefined ? "remove" : "enable", constraint: item.index };
}
