import { expect, test } from "vitest";
import { applySplices } from "../../../src/base/splices";
import { readScene } from "../../../src/compile/read-scene";
import { asText, fixed, read, remarks } from "./support";

const chain = (world: object, keys: object = {}) => ({
  world: { ground: {}, ...world },
  builders: [{ type: "chain", from: [0, 2], to: [3, -2], links: 10, ...keys }],
});

test("what is tied to a pin and starts in the ground is named once, at its deepest", () => {
  expect(remarks(chain({}))).toEqual([expect.stringContaining("chain[10] starts 2 inside the ground")]);
  expect(remarks(chain({ gravity: [0, 980] }))).toEqual([
    expect.stringContaining("chain[1] starts 1.6 inside"),
  ]);
  expect(remarks(chain({}, { pin: "none" }))).toEqual([]);
  expect(remarks(chain({ ground: { y: -2 } }))).toEqual([]);
});

test("a spin of half a turn in a substep is told how many substeps it needs", () => {
  const scene = { world: {}, bodies: [{ position: [0, 0, 0], angularVelocity: [0, 0, 300] }] };
  expect(remarks(scene)).toEqual([expect.stringContaining("at least 2 substeps")]);
  expect(read(fixed(scene)).model.solver.substeps).toBe(2);
  expect(remarks(fixed(scene))).toEqual([]);
});

test("collisions in a scene with bodies say that the bodies take no part", () => {
  const bodies = [{ id: "block", position: [2, 0, 0], motion: "static" }];
  expect(remarks({ world: { collisions: true }, bodies })).toEqual([
    expect.stringMatching(/^warning at true: bodies collide with nothing but the ground.* through block/),
  ]);
  expect(remarks({ world: {}, bodies })).toEqual([]);
  expect(remarks({ world: { collisions: true }, particles: [{ position: [0, 0] }] })).toEqual([]);
});

const comparing = (variant: object, keys: object = {}) => ({
  builders: [{ type: "chain", id: "chain", from: [0, 0], to: [4, 0], links: 2000 }],
  ...keys,
  compare: [{ title: "Plain" }, variant],
});
const SPINNING = { world: {}, bodies: [{ position: [0, 0, 0], angularVelocity: [0, 0, 300] }] };
const STIFFNESS = { world: {}, constraints: [{ a: "chain[0]", b: "chain[2]", stiffness: 0.5 }] };

test.each([
  [{ solver: { omega: 2 } }, {}, /^warning at 2: .* overshoots; a still solve fails from 2 on/],
  [{ solver: { sor: 2 }, set: { chain: { endMass: 9 } } }, {}, /^warning at 2: .* overshoots/],
  [{ solver: { omega: 1.5 }, world: {} }, {}, /^warning at 1.5: .* a moving scene can fail/],
  [{ solver: { hertz: 30 } }, {}, /^warning at 30: "hertz" is ignored/],
  [{ solver: { method: "impulses" } }, {}, /^warning at "impulses": this variant is left out: .* "world"/],
  [{ solver: { method: "avbd" } }, STIFFNESS, /^warning at "avbd": this variant is left out: .*"stiffness"/],
  [{ solver: { substeps: 1 } }, { ...SPINNING, solver: { substeps: 4 } }, /^warning at 1: B0 turns half/],
  [{ world: { dt: 0.1 } }, { ...SPINNING, solver: { substeps: 4 } }, /^warning at 0.1: .* 10 substeps/],
])("the variant %j is warned at its own key, and mended there", (variant, keys, warning) => {
  const scene = comparing(variant, keys);
  const warnings = (text) => remarks(text).filter((remark) => !remark.startsWith("hint"));
  expect(warnings(scene)).toEqual([expect.stringMatching(warning)]);
  const { fixes } = readScene(asText(scene)).diagnostics.find(({ severity }) => severity === "warning")!;
  const mended = applySplices(asText(scene), fixes![0].splices);
  expect(warnings(mended)).toEqual([]);
  expect({ ...JSON.parse(mended), compare: [] }).toEqual({ ...scene, compare: [] });
});

test("a variant that multiplies the scene's work is warned at the factor that it wrote", () => {
  const keys = { world: {}, solver: { substeps: 1000 } };
  expect(remarks(comparing({ solver: { passes: 500 } }, keys))).toEqual([
    expect.stringMatching(/^warning at 500: each frame takes 1,000,000,000 projections/),
  ]);
});

test("a variant is warned of what it inherits only if it makes that worse", () => {
  const keys = { world: {}, solver: { omega: 1.2 } };
  const atOmega = expect.stringMatching(/^warning at 1.2: /);
  expect(remarks(comparing({ solver: { method: "impulses", passes: 2 } }, keys))).toEqual([atOmega]);
  expect(remarks(comparing({ solver: { method: "jacobi" } }, keys))).toEqual([
    atOmega,
    expect.stringMatching(/^warning at "jacobi": .* under Jacobi/),
  ]);
  const soft = { world: {}, solver: { method: "soft-step", hertz: 10 } };
  expect(remarks(comparing({ solver: { method: "jacobi" } }, soft))).toEqual([]);
});

test("a variant is not judged by constraints that its set has changed", () => {
  const softer = { solver: { omega: 2 }, set: { chain: { link: { stiffness: 0.5 } } } };
  expect(remarks(comparing(softer))).toEqual([]);
});

test("Box2D's settings are read, or pointed to ours, and one that the step holds back says so", () => {
  const under = (solver) => ({ world: {}, solver });
  expect(read(under({ method: "impulses", warmStart: false })).model.solver.settings).toEqual({
    warmStart: 0,
  });
  expect(remarks({ solver: { warmStart: false }, compare: [{ solver: { warmStart: false } }] })).toEqual([]);
  expect(remarks(under({ velocityIterations: 6 }))).toEqual([
    expect.stringMatching(/^warning .* called "passes"/),
  ]);
  expect(remarks(under({ method: "soft-step", hertz: 240 }))).toEqual([
    expect.stringMatching(/^warning at 240: "hertz" is capped at 15 .* needs 16 substeps/),
  ]);
  expect(remarks(under({ method: "soft-step", hertz: 240, substeps: 16 }))).toEqual([]);
});

const post = (keys) => ({ bodies: [{ position: [0, 0, 0], ...keys }] });
const cable = (keys) => ({ builders: [{ type: "chain", from: [0, 0], to: [2, 0], links: 2, ...keys }] });
const shaken = (keys) => ({
  ...cable({}),
  world: {},
  events: [{ frame: 1, oscillate: "chain[0]", ...keys }],
});

test.each([
  [post({ static: true }), /^warning .* write "motion": "static"$/, post({ motion: "static" })],
  [post({ isStatic: false }), /^warning .* write "motion": "dynamic"$/, post({ motion: "dynamic" })],
  [post({ pinned: true }), /^warning .* write "motion": "static"$/, post({ motion: "static" })],
  [post({ bounciness: 0.5 }), /^warning .* called "restitution"/, post({ restitution: 0.5 })],
  [{ world: { damping: 0.5 } }, /^warning .* called "drag", a rate/, { world: { drag: 0.5 } }],
  [{ world: { ground: 0 } }, /^error .* write { "y": 0 }$/, { world: { ground: { y: 0 } } }],
  [cable({ bend: 0.8 }), /^warning .* write { "stiffness": 0.8 }$/, cable({ bend: { stiffness: 0.8 } })],
  [cable({ link: 0.8 }), /^error .* write { "stiffness": 0.8 }$/, cable({ link: { stiffness: 0.8 } })],
])("%j is told what to write, and the quick fix writes it", (scene, remark, meant) => {
  expect(remarks(scene)).toEqual([expect.stringMatching(remark)]);
  expect(JSON.parse(fixed(scene))).toEqual(meant);
});

test("an event's missing key is reported together with its bad ones", () => {
  expect(remarks(shaken({ amplitude: 0.1, frequency: 4 })).join("\n")).toMatch(
    /^(?=.*"period" is missing)(?=.*"amplitude" cannot be)(?=.*write "period": 0.25)/s,
  );
  expect(remarks(shaken({ amplitude: [0, 1], perod: 4 }))).toHaveLength(1);
});

test("an angle's limit that is counted from straight is told how ours are counted", () => {
  const constraints = [{ type: "angle", particles: ["chain[0]", "chain[1]", "chain[2]"], limit: [-10, 10] }];
  expect(remarks({ ...cable({}), constraints })).toEqual([expect.stringContaining("is [170, 180]")]);
});
