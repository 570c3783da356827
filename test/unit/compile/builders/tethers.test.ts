import { expect, test } from "vitest";
import { worstStrain } from "../../../../src/solver/strain";
import { run } from "../../solver/support";
import { byId, edited, essence, fixed, read, remarks } from "../support";

const chain = { type: "chain", id: "x", from: [0, 0], to: [4, 0], links: 4, tethers: true };
const cloth = { type: "cloth", id: "x", columns: 4, rows: 3, spacing: 2, tethers: true };

/** Each as "pin-particle length". */
const tethersOf = (builder, rest = {}) =>
  [...byId(read({ builders: [builder], ...rest }).model).constraints]
    .filter(([id]) => id.startsWith("x.tether"))
    .map(([, { ends, params }]) => `${ends.map((id) => id.slice(2, -1)).join("-")} ${+params[0].toFixed(3)}`);

test("a chain's tethers go from the nearest pin, and follow its length", () => {
  expect(tethersOf(chain)).toEqual(["0-1 1", "0-2 2", "0-3 3", "0-4 4"]);
  expect(tethersOf({ ...chain, pin: "end", length: 6 })).toEqual(["4-0 6", "4-1 4.5", "4-2 3", "4-3 1.5"]);
  const both = ["0-1 2", "0-2 4", "4-3 2"];
  expect(tethersOf({ ...chain, pin: "both", link: { length: 2 } })).toEqual(both);
  expect(tethersOf({ ...chain, endMass: 0, length: 8 })).toEqual(both);
  expect(tethersOf({ ...chain, tethers: false })).toEqual([]);
});

test("a cloth's go along its links, and along diagonals that do not give", () => {
  expect(tethersOf(cloth).slice(-4)).toEqual(["0-8 4", "0-9 6", "3-10 6", "3-11 4"]);
  expect(tethersOf({ ...cloth, shear: true })).toContain("0-9 4.828");
  expect(tethersOf({ ...cloth, shear: { compliance: 0.1 } })).toContain("0-9 6");
  expect(tethersOf({ ...cloth, pin: "top" })).toContain("1-9 4");
});

test("they are ropes, solved after their builder's links and before the next builder's", () => {
  const builders = [chain, { ...chain, id: "y", tethers: false }].map((one) => ({ ...one, links: 1 }));
  const made = [...byId(read({ builders }).model).constraints].map(([id, { type }]) => `${id} ${type}`);
  expect(made).toEqual(["x.link[0] rod", "x.tether[0] rope", "y.link[0] rod"]);
});

test("they stop a heavy load from stretching a chain", () => {
  const hung = { ...chain, to: [0, -4], links: 20, endMass: 100 };
  const strainOf = (tethers) =>
    worstStrain(run({ world: { drag: 2 }, builders: [{ ...hung, tethers }] }, 300)).strain;
  expect(strainOf(false)).toBeGreaterThan(0.1);
  expect(strainOf(true)).toBeLessThan(1e-9);
});

test("written out, they give the same model", () => {
  for (const builder of [
    { ...chain, length: 4.7, pin: "both" },
    { ...cloth, shear: true },
  ]) {
    const scene = read({ builders: [builder] });
    expect(essence(read(edited(scene, { type: "expandBuilder", entry: 0 })).model)).toEqual(
      essence(scene.model),
    );
  }
});

test.each([
  ["no pin", { pin: "none" }, []],
  ["springs", { link: { type: "spring", stiffness: 10 } }, []],
  ["can break", { link: { breakForce: 5 } }, []],
  ["disabled", { link: { enabled: false } }, []],
  ["removes x.link[2]", {}, [{ frame: 5, remove: "x.link[2]" }]],
  ["removes x[2]", {}, [{ frame: 5, remove: "x[2]" }]],
])("the key is ignored with a warning: %s", (reason, keys, events) => {
  const scene = { world: {}, builders: [{ ...chain, ...keys }], events };
  const [warning] = remarks(scene);
  expect(warning).toContain('warning at true: "tethers" is ignored');
  expect(warning).toContain(reason);
  expect(tethersOf(scene.builders[0], { world: {}, events })).toEqual([]);
  expect(fixed(scene)).not.toContain("tethers");
});

test("a pin that an event lets go takes its tethers with it, so they stay", () => {
  expect(remarks({ world: {}, builders: [cloth], events: [{ frame: 5, remove: "x[0]" }] })).toEqual([]);
});

test("a variant that changes one link is told that the tethers stay as they were", () => {
  const set = { "x.link[1]": { length: 3 } };
  expect(remarks({ builders: [chain], compare: [{ set }] })).toEqual([
    expect.stringContaining('warning at 3: the tethers of "x" do not follow'),
  ]);
  expect(remarks({ builders: [chain], compare: [{ set: { ...set, x: { tethers: false } } }] })).toEqual([]);
});

test("a value that does not fit, or a word like the key, is only a warning", () => {
  for (const keys of [{ tethers: 7 }, { tethers: undefined, tether: true }])
    expect(remarks({ builders: [{ ...chain, ...keys }] })).toEqual([expect.stringMatching(/^warning/)]);
});
