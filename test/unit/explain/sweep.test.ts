import { expect, test } from "vitest";
import { readScene } from "../../../src/compile/read-scene";
import { explain } from "../../../src/explain/explain";
import { readSubject } from "../../../src/explain/subject";
import { parseRange } from "../../../src/explain/sweep/range";
import { sweep } from "../../../src/explain/sweep/sweep";
import { ORDERS } from "../../../src/model/choices";
import { measureResidual } from "../../../src/solver/measure";
import { worstStrain } from "../../../src/solver/strain";
import { run } from "../solver/support";

const subject = (scene, place = 0) =>
  readSubject({ text: JSON.stringify(scene), format: "json", files: new Map(), run: place });
const lamp = (links, keys = {}) => ({
  world: {},
  builders: [{ type: "chain", from: [0, 0], to: [0, -2], links, ...keys }],
  particles: [{ id: "lamp", position: [0, -3], mass: 5 }],
  constraints: [{ a: `chain[${links}]`, b: "lamp" }],
});

test("what hangs on a chain's end stays on it, with fewer links or more", () => {
  const { values, errors } = sweep(subject(lamp(4)), "links");
  expect(values).toEqual([1, 2, 4, 8, 16]);
  for (const links of [1, 16])
    expect(errors[values.indexOf(links)]).toBeCloseTo(explain(subject(lamp(links))).sag.solver, 6);
  expect(sweep(subject(lamp(4, { tethers: true })), "links", { values: [] }).current).toBe(4);
});

test("a compared run is swept with its own keys", () => {
  const compare = [{ solver: { passes: 1 }, set: { "chain[4]": { mass: 9 } } }];
  const swept = sweep(subject({ ...lamp(4), compare }, 1), "links", { values: [8] });
  const written = { ...lamp(8, { endMass: 9 }), solver: { passes: 1 } };
  expect(swept.strain.rest[1]).toBeCloseTo(explain(subject(written)).strain.rest, 6);
});

test("values that the scene cannot take are named", () => {
  const scene = { ...lamp(4), solver: { order: ["chain.link[3]", "chain.link[2]"] } };
  const { values, notes } = sweep(subject(scene), "links", { values: [1, 8] });
  expect([values, notes]).toEqual([[4, 8], ["Left out, as the scene has errors with links 1."]]);
});

test("a still solve that converges early gives what its whole budget gives", () => {
  const scene = { builders: [{ type: "chain", from: [0, 0], to: [0, -2], links: 4, length: 1 }] };
  const { values, errors, strain } = sweep(subject(scene), "passes", { values: [128, 512] });
  const solvers = values.map((passes) => run({ ...scene, solver: { passes } }, passes));
  expect([...errors]).toEqual(solvers.map((solver) => measureResidual(solver).max));
  expect(strain.rest[2]).toBe(worstStrain(solvers[2]).strain);
});

const bob = {
  particles: [{ position: [0, 0], pinned: true }, { position: [1, 0] }],
  constraints: [{ a: 0, b: 1 }],
};

test.each([
  ["peak strain", { ...lamp(4), events: [{ frame: 5, impulse: [0, -60], on: "lamp" }] }],
  ["strain at rest", { ...lamp(16), world: { drag: 5 } }],
  ["energy lost", { ...bob, world: {} }],
])("it follows the figure that the report leads with: %s", (label, scene) => {
  const { figure } = explain(subject(scene));
  const swept = sweep(subject(scene), "substeps", { values: [8] }).figure;
  expect([figure.label, swept.label, swept.values[0]]).toEqual([label, label, figure.value]);
  expect(swept.values[1]).toBeGreaterThan(0);
  expect(swept.values[1]).toBeLessThan(swept.values[0] / 2);
});

test("orders and methods are swept by name, the scene's own among them", () => {
  const scene = subject({ ...lamp(4), solver: { order: ["c0"] } });
  expect(sweep(scene, "order")).toMatchObject({ current: "listed", values: ["listed", ...ORDERS] });
  const { values, strain } = sweep(scene, "method");
  const [own, averaged] = ["gauss-seidel", "jacobi-averaged"].map(
    (name) => strain.rest[values.indexOf(name)],
  );
  expect(averaged).toBeGreaterThan(2 * own);
});

test.each([
  ["passes", "1..4", [1, 2, 3, 4]],
  ["passes", "4 - 2", [2, 3, 4]],
  ["passes", "1..1024", [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024]],
  ["substeps", " 8, 2,8 ", [2, 8]],
  ["omega", "1 to 2", [1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 1.9, 2]],
  ["dt", "1/60,1e-3", [0.001, 1 / 60]],
])("the range %s=%s is read", (parameter, text, values) => {
  expect(parseRange(parameter, text)).toEqual({ values });
});

test.each([
  ["passes", "0..4"],
  ["passes", "1.5"],
  ["passes", "1.."],
  ["passes", "1..2..3"],
  ["dt", "1/0"],
  ["endMass", "-1"],
  ["order", "1..2"],
])("the range %s=%s is refused", (parameter, text) => {
  expect(parseRange(parameter, text)).toHaveProperty("problem");
});

test("a sweep of dt moves a pin at the same speed at every point", () => {
  const errorAt = (dt: number, own: number) => {
    const text = JSON.stringify({
      solver: { passes: 1 },
      world: { gravity: [0, 0], dt: own, drag: 2 },
      builders: [{ type: "chain", from: [0, 0], to: [3, 0], links: 3 }],
      events: [{ frame: 1 + 1 / own, move: "chain[0]", to: [-8, 0], frames: 1 / own }],
    });
    const { values, errors } = sweep(readScene(text).scene, "dt");
    return errors[values.indexOf(dt)];
  };
  expect(errorAt(1 / 32, 1 / 32)).toBeGreaterThan(0.01);
  expect(errorAt(1 / 32, 1 / 64)).toBe(errorAt(1 / 32, 1 / 32));
});

test("a joint file is swept over more passes than its format can say", () => {
  const text = `world {
    entity a { position = (0, 0, 0) dynamic = false }
    entity b { position = (2, 0, 0) }
  }
  systems { joint { on = a; other = b; type = distance; length = 1; iterations = 4 } }`;
  const { scene } = readScene(text, { format: "pwe" });
  expect(sweep(scene, "passes").values).toContain(128);
});
