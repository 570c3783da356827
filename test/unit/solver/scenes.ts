// Scenes with closed forms, for collisions and drives.
import { METHODS } from "../../../src/solver/methods/registry";

export const G = 9.81;

/** Each method, with enough effort for scenes of a few things. */
export const EVERY_METHOD = METHODS.map(({ name: method, projection }) => ({
  method,
  ...(method === "jacobi-averaged"
    ? { passes: 10, substeps: 8 }
    : method === "direct"
      ? { passes: 4 }
      : projection || method === "soft-step"
        ? { passes: 4, substeps: 8 }
        : { passes: 12, substeps: 2 }),
}));

/** Sequential impulses apply drag to gravity's share of the velocity too, so things weigh that much less. */
export const gravityIn = ({ model, system }) =>
  G / (model.solver.method === "impulses" ? 1 + model.world.drag * system.h : 1);

export const all = (more = {}) => ({ collisions: "all", ...more });

/** A flat vector, or the same with a z. */
export const inSpace = (dimension, [x, y], z = 0) => (dimension === 2 ? [x, y] : [x, y, z]);

export const turnedBy = (dimension, degrees) =>
  dimension === 2
    ? { angle: degrees }
    : { orientation: [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)] };

export const box = (dimension, id, position, size, more = {}) => ({
  id,
  position: inSpace(dimension, position),
  shape: { box: inSpace(dimension, size, size[2] ?? size[0]) },
  ...more,
});

export const round = (dimension, radius) => (dimension === 2 ? { circle: radius } : { sphere: radius });
