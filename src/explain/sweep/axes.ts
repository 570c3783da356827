import { pathOf } from "../../compile/source-map";
import { writtenKeys } from "../../edits/change-scene";
import { setKeys } from "../../formats/document";
import { ORDERS } from "../../model/choices";
import { retimeEvents } from "../../model/retime";
import { lackedBy } from "../../solver/method";
import { METHODS } from "../../solver/methods/registry";
import type { SweepParameter, SweepValue } from "../explanation";
import { changedScene, methodChanges, rounded, solverChanges } from "../remedies/changes";
import type { Subject } from "../subject";
import { withLinks } from "./links";

/** One thing that a scene can be swept over. */
export interface Axis {
  readonly current: SweepValue;
  /** Those that are tried unless others are asked for. */
  readonly values: readonly SweepValue[];
  /** Null if the scene has errors with that value. */
  sceneAt(value: SweepValue): Subject | null;
}

const OMEGAS = [0.5, 0.75, 1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 1.9, 1.95];
const END_MASS_RATIOS = [1, 3, 10, 30, 100, 300, 1000];

/** `value` times 2^from up to 2^to. */
function doublings(value: number, from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, place) => value * 2 ** (from + place));
}

function whole(values: readonly number[]): number[] {
  return values.map((value) => Math.max(1, Math.round(value)));
}

/** Null where the scene has no such thing to vary. */
export function axisOf(scene: Subject, parameter: SweepParameter): Axis | null {
  const { model } = scene;
  const { solver, world } = model;
  const setting = (current: SweepValue, values: readonly SweepValue[]): Axis => ({
    current,
    values,
    sceneAt: (value) => changedScene(scene, solverChanges({ [parameter]: value })),
  });
  const counts = (current: number): Axis =>
    setting(current, [1, ...whole(doublings(current, -4, world ? 3 : 7))]);
  switch (parameter) {
    case "passes":
      return counts(solver.passes);
    case "substeps":
      return world && counts(solver.substeps);
    case "omega":
      return setting(solver.omega, OMEGAS);
    case "order":
      return setting(typeof solver.order === "string" ? solver.order : "listed", ORDERS);
    case "method": {
      const able = METHODS.filter((method) => lackedBy(method, model).length === 0);
      return {
        current: solver.method,
        values: able.map(({ name }) => name),
        sceneAt: (name) => changedScene(scene, methodChanges(model, String(name))),
      };
    }
    case "dt":
      return (
        world && {
          current: world.dt,
          values: doublings(world.dt, -3, 2),
          sceneAt: (dt) => withDt(scene, world.dt, Number(dt)),
        }
      );
    default:
      return chainAxis(scene, parameter);
  }
}

/** Events keep their times in seconds. */
function withDt(scene: Subject, from: number, dt: number): Subject | null {
  const changed = changedScene(scene, setKeys(["world"], { dt }));
  return (
    changed && { ...changed, model: { ...changed.model, events: retimeEvents(scene.model.events, from, dt) } }
  );
}

function chainAxis(scene: Subject, parameter: "links" | "endMass"): Axis | null {
  const builders = scene.source.entries.filter(({ sort }) => sort === "builder");
  const keysOf = builders.length > 0 ? writtenKeys(scene) : null;
  const chain = builders.find((entry) => keysOf?.(entry).links !== undefined);
  if (!chain) return null;
  const links = chain.nodeCount - 1;
  if (parameter === "links")
    return {
      current: links,
      values: whole(doublings(links, -4, 2)),
      sceneAt: (count) => withLinks(scene, chain, Number(count)),
    };
  const { mass, inverseMass } = scene.model.nodes;
  const last = chain.firstNode + links;
  if (inverseMass[last] === 0) return null;
  return {
    current: mass[last],
    values: END_MASS_RATIOS.map((ratio) => rounded(ratio * mass[last - 1])),
    sceneAt: (endMass) => changedScene(scene, setKeys(pathOf(chain), { endMass })),
  };
}
