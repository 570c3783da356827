import { expect } from "vitest";
import { applySplices } from "../../../src/base/splices";
import { readScene } from "../../../src/compile/read-scene";
import type { ReadOptions, Scene } from "../../../src/compile/scene";
import { KINDS } from "../../../src/constraints/registry";
import { planEdit } from "../../../src/edits/plan-edit";
import type { SceneEdit } from "../../../src/edits/scene-edit";
import type { Model } from "../../../src/model/model";

export const asText = (scene: unknown) => (typeof scene === "string" ? scene : JSON.stringify(scene));

/** A scene that must have no errors. */
export function read(scene: unknown, options?: ReadOptions): Scene {
  const result = readScene(asText(scene), options);
  expect(result.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return result.scene!;
}

/** Each diagnostic as "severity at text: message". */
export function remarks(scene: unknown, options?: ReadOptions) {
  const text = asText(scene);
  return readScene(text, options).diagnostics.map(
    ({ severity, start, end, message }) => `${severity} at ${text.slice(start, end)}: ${message}`,
  );
}

/** The text after one quick fix of its first diagnostic. */
export function fixed(scene: unknown, options?: ReadOptions, which = 0) {
  const text = asText(scene);
  return applySplices(text, readScene(text, options).diagnostics[0].fixes![which].splices);
}

export function edited(scene: Scene, edit: SceneEdit) {
  const plan = planEdit(scene, edit);
  if (!("splices" in plan)) throw new Error(`No splices: ${JSON.stringify(plan)}`);
  return applySplices(scene.text, plan.splices);
}

export const positionsOf = ({ nodes }: Model) =>
  Array.from({ length: nodes.count }, (_, node) => [...nodes.pose.subarray(3 * node, 3 * node + 3)]);

/** A model by its ids, so that two can be compared whatever their indices. */
export function byId(model: Model) {
  const { nodes, constraints } = model;
  const positions = positionsOf(model);
  return {
    nodes: new Map(
      positions.map((position, node) => [
        nodes.names.at(node),
        {
          position,
          velocity: [...nodes.velocity.subarray(3 * node, 3 * node + 3)],
          mass: nodes.mass[node],
          w: nodes.inverseMass[node],
          radius: nodes.radius[node],
          color: nodes.colors.get(node),
        },
      ]),
    ),
    constraints: new Map(
      Array.from({ length: constraints.count }, (_, c) => [
        constraints.names.at(c),
        {
          type: KINDS[constraints.kind[c]].name,
          ends: Array.from(
            constraints.ends.subarray(constraints.endStart[c], constraints.endStart[c + 1]),
            (node) => nodes.names.at(node),
          ),
          params: [...constraints.params.subarray(constraints.paramStart[c], constraints.paramStart[c + 1])],
          enabled: constraints.enabled[c],
          breakForce: constraints.breakForce[c],
        },
      ]),
    ),
  };
}

/** Matches these constraints, with each parameter right to about four digits. */
export const roughly = (constraints: ReturnType<typeof byId>["constraints"]) =>
  new Map(
    [...constraints].map(([id, constraint]) => {
      const near = (value: number) =>
        Number.isFinite(value)
          ? expect.closeTo(value, 2.99 - Math.log10(Math.max(1, Math.abs(value))))
          : value;
      return [id, { ...constraint, params: constraint.params.map(near) }];
    }),
  );

/** All that decides how a model runs, in order. */
export function essence(model: Model) {
  const { nodes, constraints } = byId(model);
  const { dimension, yDown, solver, world, events } = model;
  return {
    dimension,
    yDown,
    solver,
    world,
    events,
    bodies: model.nodes.bodies,
    nodes: [...nodes],
    constraints: [...constraints],
  };
}

export const TWO_RODS = `{
  "title": "Two rods",
  "solver": { "passes": 2 },
  "particles": [
    { "id": "P0", "position": [0, 0], "pinned": true },
    { "id": "P1", "position": [2, 0] }, // the middle
    { "id": "P2", "position": [4, 0] }
  ],
  "constraints": [
    // from the pin outward
    { "type": "rod", "a": "P0", "b": "P1", "length": 1 }, // first
    { "type": "rod", "a": "P1", "b": "P2" }
  ]
}
`;

export const PAIR = [{ position: [0, 0] }, { position: [3, 4] }];

export const JOINT_FILE = `# A pendulum
world {
  title = "Pendulum"
  entity top { position = (0, 2, 0) dynamic = false color = 0x6cf size = 0.25 }
  entity bob { position = (1, 2, 0); velocity = (0, 0, 1); mass = 4 } # the weight
}
systems {
  gravity { gravity_y = -10; dt = 0.02 }
  integrate { dt = 1 / 50 }
  joint { on = top; other = bob; type = distance; length = 1.5; iterations = 12 }
}
`;

/** A scene with ids of each sort to name in expressions, and one more key. */
export const sceneWith = (key, value) =>
  JSON.stringify({
    world: {},
    builders: [{ type: "chain", id: "rope", from: [0, 0], to: [2, 0], links: 2 }],
    particles: [
      { id: "hook", position: [6, 0] },
      { id: "left hand", position: [7, 0] },
    ],
    [key]: value,
  });
