// Joint files are shared with the PWE engine: what it reads must open, and what we write it must read.
import fc from "fast-check";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inRoot } from "../../../../scripts/lib/paths.mjs";
import { drain } from "../../../../src/base/slices";
import { applySplices } from "../../../../src/base/splices";
import { planEdit } from "../../../../src/edits/plan-edit";
import type { SceneEdit } from "../../../../src/edits/scene-edit";
import { slotAt } from "../../../../src/language/completion";
import { Symbols } from "../../../../src/language/symbols";
import { edited, essence, fixed, read, remarks } from "../../compile/support";

const pwe = { format: "pwe" } as const;
const JOINT = "joint { on = a; other = b; length = 1 }";
const STEP = "integrate { dt = 0.01 }";
const file = ({ a = "", world = "", systems = JOINT } = {}) => `world {
  entity a { ${a} dynamic = false }
  entity b { position = (3, 4, 0) mass = 2 }
  ${world}
}
systems {
  ${systems}
}
`;
const meaning = (text: string) => essence(read(text, pwe).model);

test.each([
  { a: "size = (1, 2, 3)" },
  { a: "tag = red, heavy" },
  { a: "tag = red,\n heavy; tag = third" },
  { a: "tag = red," },
  { a: "array 3 v" },
  { a: "array 2 w { 1, 2 }; array 1 u;" },
  { a: "state = (x = 1 [m/s^2], vec3 p, q = (r = 1 / 2)) hull = [(0, 0, 0),\n (1, 0, 0)] parent = b" },
  { a: "rotation = (0, 1, 0) box = (1, 1, 1) shape = ring opacity = 1 glow = 1 label = true vector = false" },
  { world: "bond a b" },
  { world: "bond a b order = 2 polarity = 1 / 2 cloud = true\n min = 0 max = 2 bond b a" },
  { world: 'shape s { part svg = "M 0 0\n L 1 1" } lang_version = "0.3"' },
  { world: "bonds { tag = red; within = 2 } params { k = 1 [N/m] } pool p[2] { array 2 v { 1, 2 } }" },
])("%j is passed over, and says so", (parts) => {
  expect(meaning(file(parts))).toEqual(meaning(file()));
  expect(remarks(file(parts), pwe).join()).toMatch(/^warning at [^:]+: .*ignored/);
});

test("what follows a bond or an array on its line is read", () => {
  const text = "world { entity a { array 1 v mass = 2 } bond a a max = 1 entity b { } title = x }";
  const { nodes, title } = read(text, pwe).model;
  expect([[...nodes.mass], title]).toEqual([[2, 1], "x"]);
});

test.each(["\n", "\r\n"])("a text runs across %j", (lineBreak) => {
  const { model } = read(file({ world: `title = "one }${lineBreak}# two${lineBreak}"` }), pwe);
  expect(model.title).toBe("one }\n# two\n");
});

test("a text that is left open is blamed, and not the next one", () => {
  const text = file({ world: 'title = "open\n entity "left hand" { }' });
  expect(remarks(text, pwe)).toEqual(['error at "open: this text is never closed; end it with "']);
});

test("a unit may stand on the next line", () => {
  expect(remarks(file({ systems: "integrate { dt = 0.01\n [s] }" }), pwe)).toEqual([]);
});

test("a soft body is 8 by 8 unless it says otherwise", () => {
  const soft = (keys: string) => `world { soft s { ${keys} } } systems { soft { body = s } }`;
  expect(meaning(soft(""))).toEqual(meaning(soft("nx = 8; ny = 8; nz = 1; spacing = 1")));
});

const joint = (keys: string) => `${STEP} joint { on = a; other = b; ${keys} }`;
test.each([
  [joint("type = spring; damping = 2"), joint("type = spring; damping = 1")],
  [joint("damping = -1"), joint("damping = 0")],
  [joint("type = slider; axis = (0, 0, 0)"), joint("type = slider")],
  [`${STEP} damping { factor = 0 }`, `${STEP} damping { factor = 0.000001 }`],
  [`${STEP} damping { factor = 1.5 }`, `${STEP} damping { factor = 1 }`],
  [`${STEP} ground_contact { restitution = 1.2 }`, `${STEP} ground_contact { restitution = 1 }`],
  [`${STEP} damping { factor = 0.5 } damping { factor = 0.25 }`, `${STEP} damping { factor = 0.125 }`],
  [`${STEP} gravity { gravity_y = -1 } gravity { gravity_y = -2 }`, `${STEP} gravity { gravity_y = -3 }`],
  [`${STEP} ${STEP}`, "integrate { dt = 0.02 }"],
  [
    `${STEP} ground_contact { restitution = 1 } ground_contact { }`,
    `${STEP} ground_contact { restitution = 1 }`,
  ],
  ["soft { body = s; damping = 3 }", "soft { body = s; damping = 1 }"],
  ["soft { body = s; stiffness = 0.5 } soft { body = s }", "soft { body = s; stiffness = 0.5 }"],
])("%s is read as %s, with a warning", (written, nearest) => {
  const world = written.startsWith("soft") ? "soft s { nx = 2; ny = 2 }" : "";
  const [text, plain] = [written, nearest].map((systems) => file({ world, systems }));
  expect(meaning(text)).toEqual(meaning(plain));
  expect(remarks(text, pwe).length).toBeGreaterThan(remarks(plain, pwe).length);
});

test("gravity and integrate, written twice over, are one frame under the same gravity", () => {
  const half = `gravity { gravity_y = -10; dt = 0.01 } ${STEP} `;
  expect(meaning(file({ systems: half + half })).world).toMatchObject({ gravity: [0, -10, 0], dt: 0.02 });
});

test("a mass of 0 pins, with a warning and a fix that pins in the engine too", () => {
  const text = "world { entity a { mass = 0 } entity b { mass = 0 dynamic = false } }";
  expect(remarks(text, pwe)).toEqual([expect.stringMatching(/^warning at 0: .*not in the PWE engine/)]);
  expect([...read(text, pwe).model.nodes.inverseMass]).toEqual([0, 0]);
  expect(fixed(text, pwe)).toBe(text.replace("mass = 0", "dynamic = false"));
});

/** The engine's grammar and rules, as far as entities, joints and soft bodies go. */
function expectEngineToRead(text: string) {
  const name = /[A-Za-z_]\w*/.source;
  const number = /-?\d+(\.\d+)?(e-?\d+)?( \/ \d+)?/.source;
  const value = String.raw`(0x[\da-f]{6}|${number}|${name}|\(${number}, ${number}, ${number}\))`;
  const body = String.raw`\{ (${name} = ${value};? )*\} `;
  const whole = String.raw`^world \{ (title = "[^"]*" |(entity|soft) ${name} ${body})*\} (systems \{ (${name} ${body})*\} )?$`;
  const plain = `${text.replace(/#.*/g, "").replace(/[{}]/g, " $& ")} `.replace(/\s+/g, " ");
  expect(plain).toMatch(new RegExp(whole));
  for (const [, count] of plain.matchAll(/iterations = (\d+)/g)) expect(Number(count)).toBeLessThan(65);
  for (const [block, ...ends] of plain.matchAll(/joint \{ on = (\w+); other = (\w+)[^}]*/g)) {
    if (/distance|spring/.test(block)) expect(block).toContain("length = ");
    for (const end of ends) expect(plain).toMatch(new RegExp(`entity ${end} \\{[^}]*(mass|dynamic) = `));
  }
}

test("the manual's joint files are fit for the engine", () => {
  const fences = [...readFileSync(inRoot("docs/joint-files.md"), "utf8").matchAll(/```pwe\n([^`]*)/g)];
  expect(fences.length).toBeGreaterThan(1);
  for (const [, text] of fences) expectEngineToRead(text);
});

test("whatever is done in the view, the file stays fit for the engine", () => {
  const index = fc.nat(3);
  const at = fc.tuple(fc.integer({ min: -9, max: 9 }), fc.constantFrom(0, 0.5, 1e-7), fc.constant(0));
  const edit = fc.oneof(
    fc.record({ type: fc.constant("addParticle"), at }),
    fc.record({ type: fc.constant("move"), node: index, to: at }),
    fc.record({ type: fc.constant("pin"), node: index, pinned: fc.boolean() }),
    fc.record({
      type: fc.constant("link"),
      a: index,
      b: index,
      kind: fc.constantFrom("rod", "spring", "ball"),
    }),
    fc.record({ type: fc.constant("solver"), set: fc.record({ passes: fc.constantFrom(1, 20, 64, 65) }) }),
    fc.record({ type: fc.constant("delete"), item: fc.record({ sort: fc.constant("node"), index }) }),
  );
  const starts = ["world { }", file(), file({ world: "entity c { } entity d { mass = 0 }" })];
  fc.assert(
    fc.property(fc.constantFrom(...starts), fc.array(edit, { minLength: 4 }), (text, edits) => {
      for (const one of edits) {
        const plan = planEdit(read(text, pwe), one as SceneEdit);
        if ("splices" in plan) expectEngineToRead((text = applySplices(text, plan.splices)));
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("the passes are written into each joint and soft system, as far as the engine goes", () => {
  const systems = (count: string) =>
    `joint { on = a; other = b${count} } soft { body = s${count && " iterations = 20"} }`;
  const world = "soft s { nx = 2; ny = 1 }";
  const scene = read(file({ world, systems: systems("") }), pwe);
  const after = edited(scene, { type: "solver", set: { passes: 20 } });
  expect(after).toBe(file({ world, systems: systems("; iterations = 20") }));
  expect(read(after, pwe).model.solver.passes).toBe(20);
  expect(planEdit(scene, { type: "solver", set: { passes: 65 } })).toHaveProperty("refusal");
});

test("a new spring is one that the engine does not blow up on", () => {
  const after = edited(read(file({ systems: "" }), pwe), { type: "link", a: 0, b: 1, kind: "spring" });
  expect(after).toContain("joint { on = a; other = b; type = spring; length = 5; stiffness = 0.1 }");
  expect(remarks(after, pwe)).toEqual([]);
});

test("a declared entity has a mass, and stands a joint's length from the other end", () => {
  const after = fixed(file({ systems: "joint { on = b; other = tip; length = 2 }" }), pwe);
  expect(after).toContain("entity tip { position = (5, 4, 0) mass = 1 }");
  expectEngineToRead(after);
});

test("a rename gives only names that the engine reads, and a soft body keeps its system", () => {
  const text = file({ world: "soft gel { nx = 2; ny = 1 }", systems: "soft { body = gel }" });
  const symbols = drain(Symbols.read(text, pwe))!;
  const rename = (id: string) => symbols.rename(symbols.at(text.indexOf("gel"))!.symbol, id);
  expect(applySplices(text, (rename("goo") as any).splices)).toBe(text.replaceAll("gel", "goo"));
  for (const id of ["left hand", "Škoda", "2nd"]) expect(rename(id)).toHaveProperty("refusal");
});

test("a rename reaches what is ignored", () => {
  const named = (b: string) =>
    file({
      a: `parent = ${b} tag = b`,
      world: `bond a ${b} bond ${b} a`,
      systems: `joint { on = a; other = ${b} } update { on = ${b}; b = @${b}.x }`,
    }).replace("entity b", `entity ${b}`);
  const symbols = drain(Symbols.read(named("b"), pwe))!;
  const { splices } = symbols.rename(symbols.at(named("b").indexOf("b {"))!.symbol, "bob") as any;
  expect(applySplices(named("b"), splices)).toBe(named("bob"));
});

test("iterations is suggested only where the engine takes it", () => {
  const offers = (text: string) => slotAt(text, "pwe", text.length)!.offers.map(({ label }) => label);
  for (const text of ["", "world { ", "systems { "]) expect(offers(text)).not.toContain("iterations");
  expect(offers("systems { joint { ")).toContain("iterations");
});
