import { expect, test } from "vitest";
import { toSceneText } from "../../../../src/edits/convert";
import { planEdit } from "../../../../src/edits/plan-edit";
import type { SceneEdit } from "../../../../src/edits/scene-edit";
import { JOINT_FILE, byId, edited, essence, fixed, read, remarks } from "../../compile/support";

const pwe = { format: "pwe" } as const;
const JOINT = "type = distance; length = 1.5; iterations = 12";
const withJoint = (keys: string) => JOINT_FILE.replace(JOINT, keys);
const withSystem = (block: string) => JOINT_FILE.replace("systems {", `systems {\n  ${block}`);
const jointOf = (keys: string) => byId(read(withJoint(keys), pwe).model).constraints.get("c0")!;
const SOFT = withSystem("soft { body = gel; stiffness = 0.5; damping = 0.25; iterations = 20 }").replace(
  "world {",
  "world { soft gel { nx = 3; ny = 3; nz = 3; spacing = 0.5; origin = (1, 2, 3); mass = 0.1 }",
);

test("a joint file is the scene that it describes", () => {
  const scene = read(JOINT_FILE, pwe);
  const same = {
    solver: { passes: 12 },
    world: { gravity: [0, -10, 0], dt: 0.02 },
    particles: [
      { id: "top", position: [0, 2, 0], pinned: true, color: "#0006cf", radius: 0.25 },
      { id: "bob", position: [1, 2, 0], velocity: [0, 0, 1], mass: 4 },
    ],
    constraints: [{ a: "top", b: "bob", length: 1.5 }],
  };
  expect(essence(scene.model)).toEqual(essence(read(same).model));
  expect(remarks(JOINT_FILE, pwe)).toEqual([]);
  expect(
    scene.source.entries.map(({ start, end }) => JOINT_FILE.slice(start, end).replace(/\{.*\}/, "")),
  ).toEqual(["entity top ", "entity bob ", "joint "]);
});

test("the passes are the free-standing iterations, else the most on a joint, else 4", () => {
  const texts = [
    withSystem("iterations = 3"),
    withSystem("joint { on = top other = bob iterations = 30 }"),
    withJoint(""),
  ];
  expect(texts.map((text) => read(text, pwe).model.solver.passes)).toEqual([3, 30, 4]);
});

test("a spring is a damped rod, unless its stiffness can only be N/m", () => {
  expect(jointOf("type = spring; stiffness = 0.5; damping = 0.25")).toMatchObject({
    type: "rod",
    params: [1, 0.5, 0, 0.25, 0],
  });
  expect(jointOf("type = spring; stiffness = 20; damping = 3")).toMatchObject({
    type: "spring",
    params: [1, 20, 3, 0],
  });
});

test("damping and ground_contact become drag and a ground", () => {
  const { world } = read(
    withSystem("damping { factor = 0.8 } ground_contact { restitution = 0.5 }"),
    pwe,
  ).model;
  expect(1 / (1 + world!.drag * world!.dt)).toBeCloseTo(0.8, 14);
  expect(world?.ground).toEqual({ y: 0, friction: 0, restitution: 0.5 });
});

test("a soft body is a grid with structural, shear and bend links", () => {
  const { model } = read(SOFT, pwe);
  const { nodes, constraints } = byId(model);
  const count = (name: string) => [...constraints.keys()].filter((id) => id.startsWith(`gel.${name}`)).length;
  expect([nodes.get("gel[26]")?.position, nodes.get("gel[0]")?.mass, model.solver.passes]).toEqual([
    [2, 3, 4],
    0.1,
    20,
  ]);
  expect(["link", "shear", "bend"].map(count)).toEqual([54, 72, 27]);
  expect(constraints.get("gel.bend[0]")?.params).toEqual([1, 0.5, 0, 0.25, 0]);
});

test.each([
  SOFT,
  withJoint("type = slider; limit = (0, 2)"),
  withJoint("type = weld"),
  JOINT_FILE.replaceAll("bob", "c0"),
])("conversion gives the same model (%#)", (text) => {
  const scene = read(text, pwe);
  expect(remarks(toSceneText(scene))).toEqual([]);
  expect(essence(read(toSceneText(scene)).model)).toEqual(essence(scene.model));
});

test.each([
  [JOINT_FILE.replace("other = bob", "other = bab"), "error at bab: no entity bab; did you mean bob?"],
  [JOINT_FILE.replace("other = bob;", ""), "error at joint: this joint has no other"],
  [JOINT_FILE.replace("mass = 4", "mass = -4"), "error at -4: "],
  [JOINT_FILE.replace("mass = 4", "mass = 4,5"), "error at ,: this is a decimal comma"],
  [JOINT_FILE.replace("mass = 4", "mas = 4"), "error at mas: unknown key mas; did you mean mass?"],
  [JOINT_FILE.replace("mass = 4", "mass = 4 mass = 5"), "error at mass: mass is written twice"],
  [JOINT_FILE.replace("mass = 4", "mass = 2 * 2"), "error at 2 * 2: mass cannot be 2 * 2; write a number"],
  [JOINT_FILE.replace("(1, 2, 0)", "(1,5, 2, 0)"), "error at (1,5, 2, 0): position cannot be"],
  [JOINT_FILE.replace("mass = 4 }", "mass = 4"), "error at systems: systems cannot stand inside world"],
  [JOINT_FILE.replace("0.25 }", "0.25"), "error at entity: entity cannot stand inside entity"],
  [JOINT_FILE.replace("world {", "world { entity bob { }"), "error at bob: the id bob is taken"],
  [withJoint("type = gear"), 'error at gear: a "gear" joint constrains'],
  [withJoint("type = cone"), 'error at cone: a "cone" joint constrains rotation'],
  [withJoint("type = hnge"), "error at hnge: no joint type hnge; did you mean hinge?"],
  [withJoint("iterations = 0"), "error at 0: iterations cannot be 0"],
  ["# nothing\n", "error at : the file is empty"],
  [withJoint("type = spring; stiffness = 20; damping = 0.5"), "warning at 20: as a scale on the correction"],
  [withJoint("type = weld; length = 2"), "warning at 2: length has no effect on a weld joint"],
  [
    withSystem("update { on = bob; repeat 3 { let x = sin(t) } }"),
    "warning at update: the update block is ignored",
  ],
  [
    JOINT_FILE.replace("mass = 4", "state = (x = 1, y = (2)); mass = 4"),
    "warning at state: state is ignored",
  ],
  [JOINT_FILE.replace(/ +integrate.*/, ""), "warning at gravity: nothing moves without integrate"],
  [
    withJoint("type = ball; anchor = (0, 1, 0)"),
    "hint at (0, 1, 0): anchor is added to both ends, so it cancels",
  ],
  [withJoint("Length = 1.5 [m]"), "hint at Length: Length is read as length"],
])("one remark, in place (%#)", (text, start) => {
  expect(remarks(text, pwe).map((remark) => remark.slice(0, start.length))).toEqual([start]);
});

test("an undeclared entity can be mended either way", () => {
  const text = JOINT_FILE.replace("other = bob", "other = bab");
  expect(fixed(text, pwe, 0)).toBe(JOINT_FILE);
  expect(fixed(text, pwe, 1)).toBe(
    text.replace("weight\n", "weight\n  entity bab { position = (1.5, 2, 0) mass = 1 }\n"),
  );
});

test.each<[SceneEdit, string, string]>([
  [{ type: "move", node: 1, to: [3, 4, 5] }, "(1, 2, 0)", "(3, 4, 5)"],
  [{ type: "pin", node: 1, pinned: true }, "mass = 4", "mass = 4; dynamic = false"],
  [{ type: "pin", node: 0, pinned: false }, "dynamic = false", "dynamic = true"],
  [{ type: "solver", set: { passes: 3 } }, "iterations = 12", "iterations = 3"],
  [
    { type: "addParticle", at: [1, 1, 1] },
    "weight\n",
    "weight\n  entity P2 { position = (1, 1, 1) mass = 1 }\n",
  ],
  [
    { type: "link", a: 1, b: 0, kind: "rod" },
    "12 }\n",
    "12 }\n  joint { on = bob; other = top; type = distance; length = 1 }\n",
  ],
  [
    { type: "delete", item: { sort: "constraint", index: 0 } },
    `  joint { on = top; other = bob; ${JOINT} }\n`,
    "",
  ],
])("%j is written in the file's own words", (edit, from, to) => {
  expect(edited(read(JOINT_FILE, pwe), edit)).toBe(JOINT_FILE.replace(from, to));
});

test("what a joint file cannot say is refused, with the way out", () => {
  for (const edit of [
    { type: "solver", set: { order: "reverse" } },
    { type: "link", a: 0, b: 1, kind: "rope" },
  ] as const) {
    expect(planEdit(read(JOINT_FILE, pwe), edit)).toEqual({ refusal: expect.stringContaining("Convert it") });
  }
});
