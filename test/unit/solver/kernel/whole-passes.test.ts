import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { readScene } from "../../../../src/compile/read-scene";
import { MISTAKES, ORDERS } from "../../../../src/model/choices";
import { ORIGIN, Role, startOfFrame, startOfPass } from "../../../../src/solver/cursor";
import { workspaceFor } from "../../../../src/solver/kernel/workspace";
import { Solver } from "../../../../src/solver/solver";
import { bits } from "./bits";

const cloth = (side, keys = {}) => ({ type: "cloth", id: "it", columns: side, rows: side, ...keys });
const chain = (links, keys = {}) => ({ type: "chain", id: "it", from: [0, 0], to: [9, 0], links, ...keys });

const boxOn = (a) => ({
  bodies: [{ id: "box", position: [3, 0.6, 0.2], shape: { box: [1, 1, 1] } }],
  constraints: [{ type: "ball", a, b: "box" }],
});

/** A solver that notes the passes of each call that the kernel takes, and one that has no kernel. */
function pair(scene) {
  const { scene: read, diagnostics } = readScene(JSON.stringify(scene));
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const { model, rules } = new Solver(read!.model);
  const calls: number[] = [];
  const quick = new Solver(model, rules);
  const plain = new Solver(model, { ...new Solver(model).rules, kernel: false });
  for (const sweep of quick.stages.flatMap(({ sweeps }) => sweeps)) {
    const { wholePasses } = sweep;
    sweep.wholePasses &&= (...args) => {
      const passes = wholePasses(...args);
      if (passes > 0) calls.push(passes);
      return passes;
    };
  }
  const advance = (until, budget = Infinity) => {
    while (quick.advance(until, budget) === "spent");
    plain.advance(until);
    expect(summary(quick)).toEqual(summary(plain));
  };
  return { quick, calls, advance };
}

function summary({ system, kept, life, cursor, last }: Solver) {
  return {
    cursor,
    last,
    life: life.join(),
    bits: bits(system.pose, system.velocity, system.multipliers, kept),
  };
}

afterEach(() => vi.unstubAllGlobals());

test("a run has the same bits and cursors with the kernel, wherever it is stopped", () => {
  const link = fc.constantFrom({}, { type: "rope" }, { compliance: 1e-4 }, { breakForce: 300, damping: 0.1 });
  const property = fc.property(
    fc.record({
      builder: link.chain((link) => fc.constantFrom(chain(150, { link }), cloth(7, { link, shear: true }))),
      order: fc.constantFrom(...ORDERS, ["it.link[5]", "it.link[2]"]),
      method: fc.constantFrom("gauss-seidel", "gauss-seidel", "jacobi-averaged", "impulses", "soft-step"),
      contactOrder: fc.constantFrom("first", undefined),
      box: fc.constantFrom({}, boxOn("it[40]")),
      substeps: fc.integer({ min: 1, max: 2 }),
      omega: fc.constantFrom(1, 1.2),
      ground: fc.constantFrom(undefined, { y: -0.01, friction: 0.5 }),
      stop: fc.record({ pass: fc.nat(11), item: fc.constantFrom(0, 0, 7) }),
      budget: fc.constantFrom(Infinity, 50_000, 1000),
    }),
    ({ builder, order, method, contactOrder, box, substeps, omega, ground, stop, budget }) => {
      const { calls, advance } = pair({
        solver: { passes: 12, order, method, contactOrder, substeps, omega },
        world: { ground },
        builders: [builder],
        ...box,
        events: [
          { frame: 9, move: "it[20]", to: [1, 1], frames: 2 },
          { frame: 10, dt: 0.05 },
          { frame: 11, remove: "it.link[30]" },
        ],
      });
      advance({ frame: 9, substep: 0, role: Role.solve, ...stop }, budget);
      advance(startOfFrame(18), budget);
      if (!ground && !builder.link.breakForce && order !== "alternating") expect(calls).not.toEqual([]);
    },
  );
  fc.assert(property, { seed: 8, numRuns: 20 });
});

test("a still solve stops at the pass that was asked for", () => {
  const { calls, advance } = pair({ builders: [chain(100, { length: 5 })] });
  advance(startOfPass(ORIGIN, 300));
  advance({ ...startOfPass(ORIGIN, 320), item: 3 });
  expect(calls).toEqual([300, 20]);
});

test.each([undefined, "first"])("contacts keep their place between the passes: %s", (contactOrder) => {
  const { quick, calls, advance } = pair({
    solver: { contactOrder },
    world: { ground: { y: -19 } },
    builders: [cloth(20)],
  });
  advance(startOfPass(startOfFrame(4), 3));
  expect(quick.contacts.count).toBeGreaterThan(0);
  expect(new Set(calls)).toEqual(new Set([1]));
});

const boxes = Array.from({ length: 100 }, (_, i) => ({
  id: `B${i}`,
  position: [2 * i, 0, 0],
  angularVelocity: [1, i % 3, 0],
}));
const joints = boxes
  .slice(1)
  .map(({ id }, i) => ({ type: i === 50 ? "weld" : "ball", a: `B${i}`, b: id, anchorA: [1, 0, 0] }));

test.each([
  ["a chain with a box at its foot", { builders: [chain(200)], ...boxOn("it[200]") }],
  ["a chain of boxes", { bodies: boxes, constraints: joints }],
  ["a cloth in alternating order", { solver: { order: "alternating" }, builders: [cloth(20)] }],
  ["a cloth in random order", { solver: { order: "random" }, builders: [cloth(20)] }],
  ["a chain under Jacobi", { solver: { method: "jacobi-averaged" }, builders: [chain(200)] }],
  ["a chain under impulses", { solver: { method: "impulses" }, builders: [chain(200)] }],
])("%s has all a substep's passes in one call", (_, scene) => {
  const { calls, advance } = pair({ world: {}, ...scene });
  advance(startOfFrame(14));
  expect(calls).toContain(8);
});

test("a substep's passes are one call, even past the timeline's budget", () => {
  const { calls, advance } = pair({ solver: { passes: 40 }, world: {}, builders: [chain(2000)] });
  advance(startOfFrame(2), 50_000);
  expect(calls).toEqual([40, 40]);
});

test.each(["input", "colored", "alternating", "random"])(
  "a huge batch in %s order is spread over slices, and can be given up",
  (order) => {
    const { quick, calls, advance } = pair({
      world: {},
      solver: { passes: 10, order },
      builders: [cloth(110)],
    });
    const start = quick.save();
    advance(startOfPass(startOfFrame(1), 0), 10_000);
    expect(calls).toEqual([10]);
    const beginBatch = () => {
      const before = summary(quick);
      expect(quick.advance(startOfFrame(9), 10_000)).toBe("spent");
      expect(summary(quick)).toEqual(before);
    };

    beginBatch();
    advance(startOfPass(startOfFrame(1), 3), 10_000);
    advance(startOfPass(startOfFrame(2), 0), 10_000);
    beginBatch();
    quick.restore(start);
    advance(startOfFrame(3), 10_000);
    expect(calls).toEqual([10, 3, 7, 10, 10, 10]);
  },
);

test("solvers that take turns in the shared memory do not disturb each other", () => {
  const pairs = [cloth(12), chain(300)].map((builder) => pair({ world: {}, builders: [builder] }));
  for (let frame = 6; frame < 10; frame++) for (const { advance } of pairs) advance(startOfFrame(frame));
  for (const { calls } of pairs) expect(calls.length).toBeGreaterThan(3);
  // Others fill it, and write over these two.
  const { era } = workspaceFor(0)!;
  while (workspaceFor(0)!.era < era + 2)
    pair({ world: {}, builders: [cloth(60)] }).quick.advance(startOfFrame(1));
  for (const { advance } of pairs) advance(startOfFrame(12));
});

test.each([
  ...MISTAKES.map((mistake) => ({ mistakes: [mistake] })),
  ...ORDERS.map((order) => ({ order })),
  { method: "jacobi", omega: 0.3 },
  { method: "jacobi-averaged" },
])("%j gives the same bits with and without the kernel", (solver) => {
  const builders = [cloth(12, { link: { type: "rope", compliance: 1e-5 } })];
  pair({ solver, world: {}, builders }).advance(startOfFrame(8));
});

test("a scene with many of another kind, a tiny scene and a first step are left to TypeScript", () => {
  for (const [scene, until] of [
    [{ world: {}, builders: [cloth(12, { shear: { type: "ball" } })] }, startOfFrame(10)],
    [{ world: {}, builders: [chain(2)] }, startOfFrame(1000)],
    [{ world: {}, builders: [cloth(80)] }, startOfPass(ORIGIN, 1)],
  ]) {
    const { calls, advance } = pair(scene);
    advance(until);
    expect(calls).toEqual([]);
  }
});

test("a large scene gets its own memory, and runs on where that is refused", () => {
  const scene = { world: {}, builders: [cloth(100)] };
  const granted = pair(scene);
  granted.quick.advance(startOfFrame(1));
  expect(granted.calls).toEqual([8]);

  vi.stubGlobal("WebAssembly", undefined);
  const refused = pair(scene);
  refused.quick.advance(startOfFrame(1));
  expect(refused.calls).toEqual([]);
  expect(Buffer.compare(refused.quick.arena, granted.quick.arena)).toBe(0);
});

test("a module that may not be compiled is tried once", async () => {
  const Module = vi.fn(function () {
    throw new Error("Refused by the content security policy");
  });
  vi.stubGlobal("WebAssembly", { Module, Memory: WebAssembly.Memory });
  // The query makes a second copy of the module, which has compiled nothing yet.
  const { workspaceFor } = await import("../../../../src/solver/kernel/workspace?unused");
  expect([workspaceFor(100), workspaceFor(100), workspaceFor(1e7)]).toEqual([null, null, null]);
  expect(Module).toHaveBeenCalledTimes(1);
});
