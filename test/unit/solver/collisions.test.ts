import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SeededRandom } from "../../../src/math/random";
import { magnitude } from "../../../src/math/vec3";
import { contactName, findContact } from "../../../src/model/contact-ids";
import { Role } from "../../../src/solver/cursor";
import { measureEnergy } from "../../../src/solver/measure";
import { worstStrain } from "../../../src/solver/strain";
import { EVERY_METHOD, G, all, box, inSpace, round, turnedBy } from "./scenes";
import {
  diagnosticsOf,
  expectNear,
  momentumOf,
  pin,
  positionOf,
  run,
  runTo,
  solverOf,
  spinOf,
  stepOnce,
  velocityOf,
} from "./support";

const EVERYWHERE = EVERY_METHOD.flatMap((solver) =>
  [2, 3].map((dimension) => ({ ...solver, solver, dimension })),
);
const FINE = { passes: 2, substeps: 20 };

/** The contacts that push as the next substep's passes end, by name. */
function pushing(solver) {
  solver.advance({ ...solver.cursor, role: Role.finish, pass: 0, item: 0 });
  const { contacts, system } = solver;
  const all = Array.from({ length: contacts.count }, (_, i) => [
    contacts.titleOf(i),
    contacts.lambda[i] / system.h ** 2,
  ]);
  return Object.fromEntries(all.filter(([, force]) => force > 0));
}

const total = (forces, part) =>
  Object.entries(forces).reduce((sum, [name, force]) => sum + (name.includes(part) ? force : 0), 0);

function slope(
  dimension,
  solver,
  degrees,
  friction,
  thing = { shape: { box: inSpace(dimension, [0.6, 0.3], 0.5) } },
) {
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180));
  const turn = turnedBy(dimension, -degrees);
  const scene = {
    dimension,
    solver,
    world: all(),
    bodies: [
      box(dimension, "ramp", [0, 0], [40, 1, 4], { motion: "static", ...turn }),
      { id: "block", position: inSpace(dimension, [0.65 * sin, 0.65 * cos]), friction, ...turn, ...thing },
    ],
  };
  return { scene, sin, cos };
}

describe.each(EVERYWHERE)("$method in $dimension dimensions", ({ solver, dimension, method }) => {
  it("holds a block on a slope just under its limit, with no creep", () => {
    const solving = run(slope(dimension, solver, 25, 0.5).scene, 60);
    const settled = positionOf(solving, "block");
    expectNear(settled, solving.model.nodes.pose.slice(3, 6), 5e-3);
    expectNear(positionOf(runTo(solving, 300), "block"), settled, 1e-5);
  });

  it("slides it at g (sin θ - μ cos θ) over that", () => {
    const { scene, sin, cos } = slope(dimension, solver, 35, 0.4);
    const solving = run(scene, 30);
    const early = magnitude(velocityOf(solving, "block"));
    const gained = magnitude(velocityOf(runTo(solving, 90), "block")) - early;
    expectNear(gained / (G * (sin - 0.4 * cos)), 1, 0.01);
  });

  it("rolls a ball down it at g sin θ / (1 + I / m r²)", () => {
    const { scene, sin } = slope(dimension, solver, 20, 0.9, { shape: round(dimension, 0.15) });
    const solving = run(scene, 60);
    const speed = magnitude(velocityOf(solving, "block"));
    expectNear(speed / ((G * sin) / (dimension === 2 ? 1.5 : 1.4)), 1, 0.02);
    expectNear((0.15 * magnitude(spinOf(solving, 1))) / speed, 1, 0.02);
  });

  it("lets nothing creep on the ground under a sideways pull", () => {
    const world = all({ gravity: [4, -G], ground: { friction: 0.5 } });
    const scene = {
      dimension,
      solver,
      world,
      particles: [{ position: [3, 0.1], radius: 0.1 }],
      bodies: [box(dimension, "b", [0, 0.2], [1, 0.4])],
    };
    const solving = run(scene, 60);
    const settled = solving.system.pose.slice();
    expectNear(runTo(solving, 300).system.pose, settled, 1e-5);
  });

  it("bounces a ball to e² of its height, with the larger restitution of the two", () => {
    const bodies = [box(dimension, "slab", [0, -0.5], [4, 1], { motion: "static", restitution: 0.8 })];
    const particles = [{ position: [0.3, 2.1], radius: 0.1, restitution: 0.3 }];
    const solving = run(
      { dimension, solver: { ...solver, substeps: 8 }, world: all(), particles, bodies },
      45,
    );
    let top = 0;
    for (let frame = 46; frame < 90; frame++)
      top = Math.max(top, positionOf(runTo(solving, frame), 0)[1] - 0.1);
    expectNear(top / (2 * 0.8 ** 2), 1, 0.02);
  });

  it("keeps momentum as a box, a capsule, a ball and a rod collide, and gains no energy", () => {
    const rough = { friction: 0.4, restitution: 0.5 };
    const solving = solverOf({
      dimension,
      solver,
      world: all({ gravity: [0, 0] }),
      particles: [-1, 1].map((x) => ({ position: [x, 1.6], velocity: [0, -2], radius: 0.05 })),
      constraints: [{ a: 0, b: 1 }],
      bodies: [
        box(dimension, "box", [0, 0], [1, 0.7], { mass: 3, ...rough, ...turnedBy(dimension, 20) }),
        {
          position: inSpace(dimension, [-2, 0.2], 0.1),
          shape: { capsule: [0.2, 0.8] },
          velocity: [3, 0],
          ...rough,
        },
        {
          position: inSpace(dimension, [2, -0.2], -0.2),
          shape: round(dimension, 0.3),
          velocity: [-2, 0],
          mass: 2,
        },
        box(dimension, "other", [0.3, -2], [0.5, 0.5], { velocity: [0, 2.5] }),
      ],
    });
    const [before, energy] = [momentumOf(solving), measureEnergy(solving).kinetic];
    const after = momentumOf(runTo(solving, 90));
    // AVBD moves one node at a time, so its forces balance only once it has converged.
    expectNear(after.linear, before.linear, method === "avbd" ? 0.3 : 1e-9);
    expectNear(after.angular, before.angular, method === "avbd" ? 0.3 : 0.1);
    expect(measureEnergy(solving).kinetic).toBeLessThan(0.8 * energy);
    expect(Math.abs(velocityOf(solving, 3)[0] - 3)).toBeGreaterThan(1);
    expect(velocityOf(solving, 0)[1] + velocityOf(solving, 1)[1]).toBeGreaterThan(-2);
  });

  it("stands four boxes for 5 s, each on the weight of those over it", () => {
    const bodies = [0, 1, 2, 3].map((i) =>
      box(dimension, `b${i}`, [0.05 * (i % 2), 0.5 + i], [1, 1], { friction: 0.5 }),
    );
    const solving = run({ dimension, solver, world: all({ ground: {} }), bodies }, 300);
    expectNear(solving.system.pose, solving.model.nodes.pose, 0.02);
    const forces = pushing(solving);
    expectNear([total(forces, "ground") / G, total(forces, "b2~b3") / G], [4, 1], 0.1);
  });

  it("holds a crate on a rope of no thickness, between two of its particles", () => {
    const rows = dimension === 2 ? [0] : [-0.15, 0.15];
    const builders = rows.map((z) => ({
      type: "chain",
      from: inSpace(dimension, [-1.5, 0], z),
      to: inSpace(dimension, [1.5, 0], z),
      links: 3,
      length: 3.1,
      pin: "both",
    }));
    const bodies = [box(dimension, "crate", [0, 0.1], [0.6, 0.3], { friction: 0.6, angularDrag: 2 })];
    const solving = run({ dimension, solver, world: all({ drag: 2 }), builders, bodies }, 180);
    expectNear(positionOf(solving, "crate")[1] - positionOf(solving, "chain[1]")[1], 0.15, 0.01);
    expectNear(total(pushing(solving), "link[1]") / G, 1, 0.05);
  });

  it("catches a rope on a post between two of its particles", () => {
    const builders = [{ type: "chain", from: [0, 0], to: [4, 0], links: 8, radius: 0.03 }];
    const solving = run(
      {
        dimension,
        solver,
        world: all({ drag: 1 }),
        builders,
        particles: [pin([1.1, -0.7], { radius: 0.12, friction: 0.3 })],
      },
      400,
    );
    expectNear(positionOf(solving, "chain[8]")[0], 1.35, 0.11);
  });
});

describe.each([{}, { passes: 1, substeps: 20 }, { method: "soft-step", passes: 1, substeps: 4 }])(
  "with the solver %j",
  (solver) => {
    it.each([2, 3])("four boxes stand for 5 s in %d dimensions, in metres and in pixels", (dimension) => {
      for (const [unit, down] of [
        [1, -1],
        [50, 1],
      ]) {
        const bodies = [0, 1, 2, 3].map((i) =>
          box(dimension, `b${i}`, [0, -down * unit * (0.5 + i)], [unit, unit], { friction: 0.5 }),
        );
        const solving = run(
          { dimension, solver, world: all({ gravity: [0, down * unit * G], ground: {} }), bodies },
          300,
        );
        expectNear(solving.system.pose, solving.model.nodes.pose, 0.01 * unit);
      }
    });

    it("four boxes with no friction stand too", () => {
      const bodies = [0, 1, 2, 3].map((i) => box(2, `b${i}`, [0, 0.5 + i], [1, 1]));
      const solving = run({ dimension: 2, solver, world: all({ ground: {} }), bodies }, 300);
      expectNear(solving.system.pose, solving.model.nodes.pose, 0.01);
    });

    it("a box slides over a row of tiles, and does not catch on their sides", () => {
      const tiles = [0, 1, 2, 3, 4].map((i) => box(2, `t${i}`, [i, -0.25], [1, 0.5], { motion: "static" }));
      const bodies = [box(2, "box", [0, 0.25], [0.5, 0.5], { velocity: [2, 0] }), ...tiles];
      expectNear(velocityOf(run({ dimension: 2, solver, world: all(), bodies }, 110), 0)[0], 2, 0.02);
    });

    it("a box that starts half inside another comes out, and is not thrown", () => {
      const bodies = [
        box(2, "box", [0, 0], [1, 1]),
        box(2, "slab", [0.3, -0.5], [4, 1], { motion: "static" }),
      ];
      const solving = solverOf({ dimension: 2, solver, world: all(), bodies });
      for (let frame = 1; frame < 60; frame++)
        expect(positionOf(runTo(solving, frame), 0)[1]).toBeLessThan(0.51);
      expectNear(positionOf(solving, 0), [0, 0.5, 0], 0.02);
    });
  },
);

describe("a rope on a post", () => {
  /** How far the heavy end has sunk between 1 and 3 s. Half a turn of it lies on the post. */
  function slip(ratio, friction, dimension) {
    const [radius, step] = [0.52, Math.PI / 12];
    const over = Array.from({ length: 13 }, (_, i) => [
      -radius * Math.cos(i * step),
      radius * Math.sin(i * step),
    ]);
    const hanging = [1, 2, 3, 4, 5, 6].map((i) => -0.15 * i);
    const points = [
      ...hanging.toReversed().map((y) => [-radius, y]),
      ...over,
      ...hanging.map((y) => [radius, y]),
    ];
    const last = points.length - 1;
    const particles = points.map((position, i) => ({
      position,
      radius: 0.02,
      mass: i === 0 ? 1 : i === last ? ratio : 0.005,
    }));
    const shape =
      dimension === 2
        ? { shape: { circle: 0.495 } }
        : { shape: { capsule: [0.495, 2] }, orientation: [1, 0, 0, 1] };
    const bodies = [{ position: [0, 0], motion: "static", friction, ...shape }];
    const constraints = points.slice(1).map((_, i) => ({ a: i, b: i + 1 }));
    const solving = run(
      {
        dimension,
        solver: { passes: 4, substeps: 40 },
        world: all({ drag: 4 }),
        particles,
        bodies,
        constraints,
      },
      40,
    );
    const early = positionOf(solving, last)[1];
    return early - positionOf(runTo(solving, 100), last)[1];
  }

  it.each([
    [0.2, 2],
    [0.4, 3],
  ])("slips at about the capstan's e^(μ π), with μ = %d in %d dimensions", (friction, dimension) => {
    const limit = Math.exp(friction * Math.PI);
    expect(Math.abs(slip(0.9 * limit, friction, dimension))).toBeLessThan(1e-3);
    expect(slip(1.15 * limit, friction, dimension)).toBeGreaterThan(0.05);
  });
});

describe("what collides", () => {
  const pair = (first, second, more = {}) => ({
    world: all({ gravity: [0, 0] }),
    particles: [
      { position: [0, 0], radius: 0.5, ...first },
      { position: [1, 0], radius: 0.5, velocity: [-1, 0], ...second },
    ],
    ...more,
  });
  const names = (scene) => Object.keys(pushing(solverOf(scene)));

  it("is all but what is tied or in one group", () => {
    expect(names(pair({}, {}))).toEqual(["P0~P1"]);
    expect(names(pair({ group: 1 }, { group: 2 }))).toEqual(["P0~P1"]);
    expect(names(pair({ group: -3 }, { group: -3 }))).toEqual([]);
    expect(names({ ...pair({ group: 1 }, { group: 1 }), world: { collisions: true } })).toEqual([]);
    for (const tie of [
      { type: "rope", length: 5 },
      { type: "spring", stiffness: 1 },
    ])
      expect(names(pair({}, {}, { constraints: [{ a: 0, b: 1, ...tie }] }))).toEqual([]);
    expect(names(pair({}, {}, { constraints: [{ a: 0, b: 1, enabled: false }] }))).toEqual(["P0~P1"]);
  });

  it('is nothing for what has "collides": false, on the ground either', () => {
    for (const collisions of [true, "all"]) {
      const touching = (keys) => names({ ...pair(keys, {}), world: { collisions, ground: { y: 0 } } });
      expect(touching({})).toContain("P0~ground");
      expect(touching({ collides: false })).toEqual(["P1~ground"]);
    }
  });

  it("leaves a cloth's own diagonals and tethers out, but not two ropes that cross in space", () => {
    const cloth = {
      type: "cloth",
      columns: 5,
      rows: 5,
      radius: 0.2,
      shear: true,
      bend: true,
      tethers: true,
      origin: [0, 0, 0],
    };
    expect(names({ world: all(), builders: [cloth] })).toEqual([]);
    const rope = (id, from, to, more) => ({
      type: "chain",
      id,
      from,
      to,
      links: 1,
      radius: 0.1,
      pin: "none",
      ...more,
    });
    const crossed = (more) => ({
      world: all(),
      builders: [
        rope("a", [-1, 0, 0], [1, 0, 0], { pin: "both", links: 3 }),
        rope("b", [0, 0.2, -1], [0, 0.2, 1], more),
      ],
    });
    expect(Object.keys(pushing(run(crossed({}), 20)))).toEqual(["a.link[1]~b.link[0]"]);
    expect(positionOf(run(crossed({ link: { collides: false } }), 30), "b[0]")[1]).toBeLessThan(-1);
  });

  it("includes a rope that is tied to a body", () => {
    const solving = run(
      {
        dimension: 2,
        solver: FINE,
        world: all({ drag: 2 }),
        particles: [pin([0, 0]), pin([1, -0.5], { radius: 0.2 })],
        bodies: [box(2, "load", [3.2, 0], [0.4, 0.4]), box(2, "far", [9, 0], [1, 1], { motion: "static" })],
        constraints: [{ type: "rope", a: 0, b: "load", anchorB: [-0.2, 0] }],
      },
      240,
    );
    expect(Object.keys(pushing(solving))).toEqual(["P1~c0"]);
  });

  it("hangs a rope of no thickness over a polygon that is written far from its position", () => {
    const bodies = [
      {
        position: [0, 0],
        motion: "static",
        friction: 0.5,
        shape: {
          polygon: [
            [-0.4, 4],
            [0, 5],
            [0.4, 4],
          ],
        },
      },
    ];
    const builders = [{ type: "chain", from: [-1.5, 5.05], to: [1.5, 5.05], links: 3, pin: "none" }];
    const solving = run({ dimension: 2, solver: FINE, world: all({ drag: 2 }), builders, bodies }, 40);
    expect(Object.keys(pushing(solving))).toEqual(["B0~chain.link[1]:1"]);
  });

  it("lays a capsule on its side, on the ground and across another", () => {
    const lying = (y, orientation) => ({
      position: [0, y, 0],
      shape: { capsule: [0.25, 2] },
      orientation,
      friction: 0.8,
      angularDrag: 3,
    });
    const bodies = [lying(0.4, [0, 0, 1, 1]), lying(1.4, [1, 0, 0, 1])];
    const solving = run({ solver: FINE, world: all({ ground: {} }), bodies }, 50);
    expectNear(
      [0, 1].map((node) => positionOf(solving, node)[1]),
      [0.25, 0.75],
      1e-3,
    );
    expect(Object.keys(pushing(solving))).toEqual(["B0~ground:0", "B0~ground:1", "B0~B1:8"]);
  });

  it("balances a box on another by their edges", () => {
    const [sin, cos] = [Math.sin(Math.PI / 8), Math.cos(Math.PI / 8)];
    const bodies = [
      box(3, "low", [0, 0], [1, 1, 3], { orientation: [0, 0, sin, cos], motion: "static" }),
      box(3, "top", [0, 1.6], [3, 1, 1], { orientation: [sin, 0, 0, cos] }),
    ];
    const solving = run({ solver: FINE, world: all(), bodies }, 30);
    expectNear(positionOf(solving, "top"), [0, Math.SQRT2, 0], 1e-4);
    expectNear(Object.values(pushing(solving)), [G], 1e-3);
  });

  it("pushes back what is more than half way through, but misses what is clear at both ends of a substep", () => {
    const shot = (speed) =>
      positionOf(
        run(
          {
            dimension: 2,
            world: all({ gravity: [0, 0] }),
            particles: [{ position: [-0.5, 0], radius: 0.05, velocity: [speed, 0] }],
            bodies: [box(2, "wall", [0, 0], [0.1, 2], { motion: "static" })],
          },
          5,
        ),
        0,
      )[0];
    expectNear(shot(0.57 * 60), -0.1, 1e-9);
    expect(shot(60)).toBeGreaterThan(4);
  });

  it.each([2, 3])(
    "settles a heap of every shape in a tub with nothing deep in anything, in %d dimensions",
    (dimension) =>
      fc.assert(
        fc.property(fc.noBias(fc.nat()), (seed) => {
          const random = new SeededRandom(seed);
          const about = (size) => size * (2 * random.next() - 1);
          const shapes = [
            { box: inSpace(dimension, [0.7, 0.4], 0.5) },
            round(dimension, 0.3),
            { capsule: [0.15, 0.6] },
            dimension === 2
              ? {
                  polygon: [
                    [-0.4, -0.2],
                    [0, 0.4],
                    [0.4, -0.2],
                  ],
                }
              : { box: [0.3, 0.3, 0.9] },
          ];
          const things = Array.from({ length: 8 }, (_, i) => ({
            position: inSpace(dimension, [about(0.4), 0.7 + 1.1 * i], about(0.4)),
            shape: shapes[i % 4],
            friction: 0.5,
            angularDrag: 1,
            ...(dimension === 2 ? { angle: about(180) } : { orientation: [1, 2, 3, 4].map(() => about(1)) }),
          }));
          const walls = [-1.5, 1.5].flatMap((at) => [
            box(dimension, `x${at}`, [at, 4], [1, 10, 4], { motion: "static" }),
            ...(dimension === 3
              ? [{ position: [0, 4, at], shape: { box: [4, 10, 1] }, motion: "static" }]
              : []),
          ]);
          const floor = box(dimension, "floor", [0, -0.5], [4, 1, 4], { motion: "static" });
          const solving = solverOf({
            dimension,
            solver: { passes: 2, substeps: 6 },
            world: all({ drag: 0.5 }),
            bodies: [...things, ...walls, floor],
          });
          for (let frame = 1; frame <= 240; frame++) {
            const { kinetic, potential } = measureEnergy(runTo(solving, frame));
            expect(kinetic + potential).toBeLessThan(0);
            solving.contacts.find(solving.schedule);
            for (let i = 0; i < solving.contacts.count; i++)
              expect(solving.contacts.pointOf(i).depth).toBeLessThan(frame < 200 ? 0.03 : 2e-3);
            solving.contacts.clear();
          }
          expect(measureEnergy(solving).kinetic).toBeLessThan(0.1);
          things.forEach((_, node) => expect(positionOf(solving, node)[1]).toBeGreaterThan(0.14));
        }),
        { seed: 3, numRuns: 2, endOnFailure: true },
      ),
  );
});

describe("the order of contacts", () => {
  const scene = (solver) => ({
    solver: { passes: 2, ...solver },
    world: all({ drag: 3 }),
    builders: [{ type: "chain", from: [-1, 0], to: [1, 0], links: 2, length: 2.1, pin: "both", radius: 0.1 }],
    particles: [{ id: "ball", position: [0, 0.1], radius: 0.3, mass: 10 }],
  });

  it.each(["gauss-seidel", "jacobi"])("gives the last word to contacts or to links under %s", (method) => {
    const [last, first] = ["last", "first"].map((contactOrder) => {
      const solving = run(scene({ method, contactOrder }), 100);
      solving.contacts.find(solving.schedule);
      const depths = Array.from(
        { length: solving.contacts.count },
        (_, i) => solving.contacts.pointOf(i).depth,
      );
      return { depth: Math.max(...depths), strain: worstStrain(solving).strain };
    });
    expect(first.depth).toBeGreaterThan(3 * Math.abs(last.depth));
    expect(first.strain).toBeLessThan(last.strain);
  });

  it.each(["direct", "avbd"])("is refused at the key by %s", (method) =>
    expect(diagnosticsOf(scene({ method, contactOrder: "first" }))).toMatchObject([
      { severity: "error", marked: '"first"' },
    ]),
  );
});

describe("a contact", () => {
  const stack = (solver) => ({
    solver,
    world: all({ ground: { friction: 0.3 } }),
    bodies: [0, 1].map((i) =>
      box(3, `b~${i}`, [0.1 * i, 0.5 + 1.02 * i], [1 - 0.3 * i, 1], {
        friction: 0.5,
        velocity: [1 - i, 0, 0],
      }),
    ),
    builders: [{ type: "chain", from: [-1, 2.1, 0], to: [1, 2.1, 0], links: 9, radius: 0.05, pin: "none" }],
  });

  it("keeps its id while it lasts, and is found by its name", () => {
    const solving = run(stack(FINE), 100);
    const names = Object.keys(pushing(solving)).filter((name) => !name.includes("chain"));
    expect(names).toHaveLength(8);
    expect(Object.keys(pushing(runTo(solving, 130)))).toEqual(expect.arrayContaining(names));
    const { contacts, model } = solving;
    for (const id of contacts.id.subarray(0, contacts.count))
      expect(findContact(model, contactName(model, id))).toBe(id);
    expect(new Set(contacts.id.subarray(0, contacts.count)).size).toBe(contacts.count);
    expect(findContact(model, "ground~b~0:1")).toBe(findContact(model, "b~0~ground:1"));
    expect(["b~0~b~0", "b~0~nothing", "b~0"].map((name) => findContact(model, name))).toEqual([
      null,
      null,
      null,
    ]);
  });

  it.each(EVERY_METHOD)("has the same bits when stepped, tried and rewound under $method", (solver) => {
    const [straight, stepped] = [0, 1].map(() => run(stack({ ...solver, substeps: 1 }), 12));
    const saved = stepped.save();
    runTo(straight, 15);
    runTo(stepped, 20).restore(saved);
    while (stepped.at.frame < 15) {
      stepped.tryNext({ term() {} });
      stepOnce(stepped);
    }
    expect(stepped.save()).toEqual(straight.save());
  });
});

describe("bad values", () => {
  const withShape = (shape, collisions = "all") => ({
    dimension: 2,
    world: { collisions },
    bodies: [{ position: [0, 0], shape, motion: "static" }],
  });
  const arrow = {
    polygon: [
      [0, 1],
      [-1, -1],
      [0, 0],
      [1, -1],
    ],
  };

  it("refuses a polygon that is not convex, where it would collide", () => {
    expect(diagnosticsOf(withShape(arrow))).toMatchObject([
      {
        severity: "error",
        marked: JSON.stringify(arrow.polygon),
        message: expect.stringContaining("not convex: it turns inwards at [0, 0]"),
      },
    ]);
    expect(diagnosticsOf(withShape(arrow, false))).toEqual([]);
  });

  it("still reads true in quotes, and opens a file with a new key in the wrong place", () => {
    expect(solverOf({ world: { collisions: "true" } }).model.world.collisions).toBe(true);
    expect(solverOf({ world: { collisions: "All" } }).model.world.collisions).toBe("all");
    expect(diagnosticsOf({ contactOrder: "first", particles: [pin([0, 0])] })).toMatchObject([
      { severity: "warning", message: expect.stringContaining('belongs in "solver"') },
    ]);
  });

  it("marks a capsule with no radius, and only warns of keys that version 1 ignored", () => {
    expect(diagnosticsOf(withShape({ capsule: [0, 1] }))[0]).toMatchObject({
      severity: "error",
      marked: "0",
    });
    const found = diagnosticsOf({
      solver: { contactOrder: 3 },
      particles: [{ position: [0, 0], friction: -1, restitution: 2, group: 0.5 }],
    });
    expect(found.map(({ severity, marked }) => [severity, marked])).toEqual(
      ["3", "-1", "2", "0.5"].map((marked) => ["warning", marked]),
    );
  });
});
