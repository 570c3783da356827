import type { z } from "zod";
import { clip, listOf, quote } from "../base/words";
import { toVec3 } from "../constraints/keys";
import type { Path } from "../formats/document";
import { toRadians } from "../math/trig";
import { ZERO } from "../math/vec3";
import type { Constraints, SceneEvent } from "../model/model";
import type { CompileContext } from "./context";
import { driveKeys, event as eventKeys, olderEvent } from "./definitions/entries";
import type { NodeColumns } from "./node-columns";
import { peekKey } from "./overrides";
import { removeFix } from "./reporter";

type EventKeys = z.output<typeof eventKeys>;

/** Null stands for an event with a bad key. */
export function checkEvents({ checker }: CompileContext, list: readonly unknown[]): (EventKeys | null)[] {
  return list.map((written, place) => {
    const action = ACTION_NAMES.find((name) => peekKey(written, name) !== undefined);
    return checker.whole(action ? definitionOf(action) : eventKeys, written, ["events", place]);
  });
}

const definitions = new Map<string, typeof eventKeys>();

/** It requires what the action needs, so that a missing key is reported together with the bad ones. */
function definitionOf(action: keyof typeof ACTIONS): typeof eventKeys {
  let definition = definitions.get(action);
  if (!definition) {
    const all = OLDER_ACTIONS.includes(action) ? olderEvent : eventKeys;
    const needed = Object.fromEntries(ACTIONS[action][0].map((key) => [key, true as const]));
    definition = all.required(needed as { frame: true }) as unknown as typeof eventKeys;
    definitions.set(action, definition);
  }
  return definition;
}

type Key = keyof EventKeys;

/** Each action, the keys that it needs, and those that it may have. */
const ACTIONS = {
  impulse: [["on"], ["at"]],
  move: [["to"], ["frames"]],
  remove: [[], []],
  enable: [[], []],
  oscillate: [
    ["amplitude", "period"],
    ["phase", "frames"],
  ],
  dt: [[], ["frames"]],
} satisfies Record<string, Key[][]>;
const ACTION_NAMES = Object.keys(ACTIONS) as (keyof typeof ACTIONS)[];
const OLDER_ACTIONS = ACTION_NAMES.filter((name) => !(name in driveKeys.shape));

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
  let lastSlow = 0;
  for (const { event, place } of events) {
    if (event.type === "dt") {
      if (event.frame <= lastSlow)
        context.report.error(
          ["events", place, "frame"],
          `another event sets the length of frames up to ${lastSlow}; start this one later`,
        );
      lastSlow = Math.max(lastSlow, event.frame + event.frames - 1);
    }
    if (event.type === "detach") goneAt.set(event.node, event.frame);
    if (event.type !== "enable" || goneAt.size === 0) continue;
    const { ends, endStart, names } = constraints;
    const gone = ends
      .subarray(endStart[event.constraint], endStart[event.constraint + 1])
      .find((node) => goneAt.has(node));
    if (gone === undefined) continue;
    const what = gone >= nodes.particleCount ? "body" : "particle";
    const message = `${clip(names.at(event.constraint))} names a ${what} that was removed in frame ${goneAt.get(gone)}`;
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
  const [action, ...more] = ACTION_NAMES.filter((name) => keys[name] !== undefined);
  const second = more.find((name) => OLDER_ACTIONS.includes(name) === OLDER_ACTIONS.includes(action));
  if (action === undefined || second !== undefined) {
    report.error(
      second ? [...path, second] : path,
      `an event does one thing; write one of ${listOf(ACTION_NAMES.map(quote))}`,
    );
    return null;
  }
  for (const name of more)
    report.warning(
      [...path, name],
      `"${name}" is ignored, as an event does one thing; give it an event of its own`,
    );
  const keysOf = (name: keyof typeof ACTIONS): Key[] => ACTIONS[name].flat();
  for (const key of new Set(ACTION_NAMES.flatMap(keysOf))) {
    if (keys[key] === undefined || keysOf(action).includes(key)) continue;
    const owners = listOf(ACTION_NAMES.filter((name) => keysOf(name).includes(key)).map(quote));
    report.warning(
      [...path, key],
      `"${key}" goes with ${owners}, and is ignored here`,
      removeFix([...path, key]),
    );
  }

  const { frame, impulse, on, move, to, remove, enable, oscillate = "", period = 1, dt = 0 } = keys;
  if (action === "dt") return { frame, type: "dt", dt, frames: keys.frames ?? 1 };
  if (action === "oscillate") {
    const node = ids.resolveNode(oscillate, path, ["oscillate"]);
    if (node < 0) return null;
    if (nodes.inverseMass[node] > 0) {
      const cure = node < nodes.particleCount ? '"pinned": true' : '"motion": "kinematic"';
      report.error(
        [...path, "oscillate"],
        `only a pin or a kinematic body can be carried to and fro, and this one is free; give it ${cure}`,
      );
    }
    const [amplitude, phase] = [toVec3(keys.amplitude ?? ZERO), toRadians(keys.phase ?? 0)];
    return { frame, type: "oscillate", node, amplitude, period, phase, frames: keys.frames ?? Infinity };
  }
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
