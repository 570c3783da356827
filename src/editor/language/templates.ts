import { wrapLines } from "../../formats/json/wrap";
import { PLAIN, writeScene } from "../../formats/json/write";
import { VERSION } from "../../model/limits";

export interface Template {
  readonly label: string;
  readonly detail: string;
  readonly keys: Readonly<Record<string, unknown>>;
}

const pin = { id: "pin", position: [0, 0], pinned: true };

export const EMPTY: Template = {
  label: "Empty",
  detail: "Nothing yet. Build it in the view: right-click to add particles, links and gravity.",
  keys: { title: undefined },
};

export const TEMPLATES: readonly Template[] = [
  EMPTY,
  {
    label: "Rods",
    detail: "Three particles and no time: only passes (solver iterations).",
    keys: {
      solver: { passes: 8 },
      particles: [pin, { id: "middle", position: [2, 0] }, { id: "tip", position: [4, -1] }],
      constraints: [
        { type: "rod", a: "pin", b: "middle", length: 1 },
        { type: "rod", a: "middle", b: "tip", length: 1 },
      ],
    },
  },
  {
    label: "Chain",
    detail: "Twenty links that swing from a pin, with a load at the end.",
    keys: {
      solver: { passes: 8, substeps: 1 },
      world: { gravity: [0, -9.81], drag: 0.5 },
      builders: [{ type: "chain", id: "chain", from: [0, 0], to: [4, 0], links: 20, endMass: 5 }],
    },
  },
  {
    label: "Bridge in pixels",
    detail: "A slack rope between two pins, with y down and gravity in pixels.",
    keys: {
      solver: { passes: 8 },
      world: { gravity: [0, 980], drag: 0.5 },
      builders: [
        {
          type: "chain",
          id: "bridge",
          from: [100, 100],
          to: [500, 100],
          links: 16,
          length: 460,
          pin: "both",
          link: { type: "rope" },
        },
      ],
    },
  },
  {
    label: "Cloth",
    detail: "A sheet that hangs from its two top corners.",
    keys: {
      solver: { passes: 4, substeps: 4 },
      world: { drag: 1 },
      builders: [{ type: "cloth", id: "cloth", columns: 12, rows: 10, spacing: 0.25, pin: "corners" }],
    },
  },
  {
    label: "Spring",
    detail: "A weight on a damped spring.",
    keys: {
      world: { gravity: [0, -9.81] },
      particles: [pin, { id: "weight", position: [1, -1] }],
      constraints: [{ type: "spring", a: "pin", b: "weight", stiffness: 40, length: 1, damping: 0.5 }],
    },
  },
  {
    label: "Soft cube",
    detail: "A shape-matched cube that drops on the ground, in 3D.",
    keys: {
      solver: { passes: 3, substeps: 3 },
      world: { ground: { y: 0, friction: 0.5 } },
      builders: [{ type: "softCube", id: "cube", center: [0, 5, 0], stiffness: 0.18, rotation: true }],
    },
  },
  {
    label: "Rigid bodies",
    detail: "A box that swings from a static one by a ball joint, in 3D.",
    keys: {
      solver: { passes: 1, substeps: 20 },
      world: {},
      bodies: [
        { id: "ceiling", position: [0, 0, 0], motion: "static" },
        { id: "box", position: [0, -2.5, 0], shape: { box: [0.5, 3, 0.5] }, velocity: [2, 0, 0] },
      ],
      constraints: [{ type: "ball", a: "ceiling", b: "box", anchorA: [0, -1, 0], anchorB: [0, 1.5, 0] }],
    },
  },
];

export function textOf({ label, keys }: Template): string {
  return wrapLines(writeScene({ version: VERSION, title: label, ...keys }), PLAIN);
}
