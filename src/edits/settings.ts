import type { Variant } from "../compile/scene";
import type { Keys } from "../formats/document";
import { writeInline } from "../formats/json/write";
import { toDegrees } from "../math/trig";
import type { Vec3 } from "../math/vec3";
import type { Model, SceneEvent } from "../model/model";
import { keysRefusedBy } from "../solver/methods/registry";
import type { Draft } from "./draft";

/** A change of `solver` that also removes each key of the scene that a new method would refuse. */
export function withoutRefused({ solver }: Model, keys: Readonly<Keys>): Keys {
  const refused = keysRefusedBy(keys.method ?? solver.method, solver.settings);
  return { ...Object.fromEntries(refused.map((key) => [key, undefined])), ...keys };
}

export function setSolver(draft: Draft, keys: Readonly<Keys>): void {
  if (Object.values(keys).every((value) => value === null))
    return draft.removeFrom("solver", Object.keys(keys));
  for (const [key, value] of Object.entries(withoutRefused(draft.model, keys)))
    draft.set(["solver", key], value ?? undefined);
}

export function setGravity(draft: Draft, to: Vec3 | null): void {
  const { keys, model, scene } = draft;
  if (to) draft.set(["world", "gravity"], draft.vector(to));
  else draft.remove(["world"]);
  // Which way is down follows gravity unless it is written, and what has been built must not turn over.
  const turnsOver = keys.yDown === undefined && (to !== null && to[1] > 0) !== model.yDown;
  if (turnsOver && model.nodes.count > 0 && scene.format === "json") draft.set(["yDown"], model.yDown);
}

export function addEvents(draft: Draft, events: readonly SceneEvent[]): void {
  if (events.length > 0)
    draft.changes.push({ path: ["events"], insert: events.map((event) => eventKeys(draft, event)) });
}

/** An event as it would be written. */
export function eventKeys(draft: Draft, event: SceneEvent): Keys {
  const { nodes, constraints } = draft.model;
  const { frame } = event;
  switch (event.type) {
    case "impulse": {
      const at = event.at.some((part) => part !== 0) ? draft.vector(event.at) : undefined;
      return { frame, impulse: draft.vector(event.impulse), on: nodes.names.at(event.node), at };
    }
    case "move":
      return {
        frame,
        move: nodes.names.at(event.node),
        to: draft.vector(event.to),
        frames: event.frames > 1 ? event.frames : undefined,
      };
    case "oscillate":
      return {
        frame,
        oscillate: nodes.names.at(event.node),
        amplitude: draft.vector(event.amplitude),
        period: event.period,
        phase: toDegrees(event.phase) || undefined,
        frames: event.frames < Infinity ? event.frames : undefined,
      };
    case "dt":
      return { frame, dt: event.dt, frames: event.frames > 1 ? event.frames : undefined };
    case "detach":
      return { frame, remove: nodes.names.at(event.node) };
    default:
      return { frame, [event.type]: constraints.names.at(event.constraint) };
  }
}

/** Variants that stay are left as they are written. */
export function setCompare(draft: Draft, variants: readonly Variant[]): void {
  const olds = draft.scene.compare.map(writeInline);
  if (variants.length === 0) return draft.removeFrom("compare", [...olds.keys()]);
  let next = 0;
  for (const variant of variants) {
    const same = olds.indexOf(writeInline(variant), next);
    if (same < 0) draft.changes.push({ path: ["compare"], insert: [variant], before: next });
    for (; next <= same; next++) if (next < same) draft.remove(["compare", next]);
  }
  for (; next < olds.length; next++) draft.remove(["compare", next]);
}
