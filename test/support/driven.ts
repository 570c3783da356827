/** A scene with every key for bending, ranges, drives and collisions. */
export const DRIVEN: any = {
  dimension: 2,
  solver: { passes: 8, substeps: 4, contactOrder: "first" },
  world: { gravity: [0, -10], collisions: "all" },
  builders: [
    {
      type: "chain",
      id: "cable",
      from: [0, 0],
      to: [2, 0],
      links: 4,
      radius: 0.05,
      bend: { compliance: 0.01 },
      tethers: true,
      friction: 0.4,
      restitution: 0.1,
      group: 3,
    },
  ],
  particles: [
    { id: "hook", position: [6, 0], pinned: true },
    { id: "knee", position: [7, 0], radius: 0.1, friction: 0.2, restitution: 0.3, group: 1 },
    { id: "foot", position: [7, -1] },
  ],
  bodies: [
    { id: "block", position: [2, -1.5], shape: { box: [2, 1] }, motion: "static", friction: 0.5 },
    { id: "base", position: [12, 0], shape: { circle: 0.2 }, motion: "static", group: 2 },
    { id: "arm", position: [12, 0], shape: { capsule: [0.1, 1] }, group: 2 },
    { id: "head", position: [12, 3], shape: { box: [1, 1] }, restitution: 0.5 },
  ],
  constraints: [
    { id: "thigh", a: "hook", b: "knee", minLength: 0.5, maxLength: 1.5, collides: false },
    { id: "shin", a: "knee", b: "foot" },
    { id: "joint", type: "angle", particles: ["hook", "knee", "foot"], compliance: 0.001 },
    { id: "axle", type: "hinge", a: "base", b: "arm", motor: { speed: 90, maxForce: 100 } },
    { id: "ram", type: "slider", a: "base", b: "head", axis: [0, 1], motor: { speed: 1, maxForce: 9 } },
  ],
  events: [
    { frame: 3, oscillate: "hook", amplitude: [0.5, 0], period: 1, phase: 90, frames: 100 },
    { frame: 20, dt: 0.05, frames: 2 },
  ],
};
