import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { shownContacts } from "../../../src/solver/contacts/shown";
import { startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { Health, healthOf } from "../../../src/solver/outcome";
import { diagnosticsOf, measurementOf, runTo, solverOf } from "./support";

const ENDING = ".scene.json";
const names = readdirSync("examples").flatMap((file) =>
  file.endsWith(ENDING) ? [file.slice(0, -ENDING.length)] : [],
);
const textOf = (name) => readFileSync(`examples/${name}${ENDING}`, "utf8");
const hashOf = ({ system }) =>
  createHash("sha256").update(system.pose).update(system.velocity).digest("hex").slice(0, 16);

describe.each(names)("%s", (name) => {
  it("has a title, a description of one line, and nothing to warn of", () => {
    expect(diagnosticsOf(textOf(name))).toEqual([]);
    const { title, description } = solverOf(textOf(name)).model;
    expect(`${title}\n${description}`).toMatch(/^.+\n.+\.$/);
  });

  // A change of bits is a change of the solver. If it is meant, `npx vitest run examples -u` records it.
  it("gives the recorded bits after 60 frames or passes", () => {
    const solver = runTo(solverOf(textOf(name)), 60);
    expect(healthOf(solver)).toBe(Health.sound);
    expect(hashOf(solver)).toMatchSnapshot();
  });
});

const shipped = ["examples", "examples/traces", "lessons"].flatMap((folder) =>
  readdirSync(folder).flatMap((file) => (file.endsWith(ENDING) ? `${folder}/${file}` : [])),
);

it.each(shipped)("%s has no line over 50 columns", (path) => {
  expect(readFileSync(path, "utf8")).not.toMatch(/.{51}/);
});

it.each([
  ["breaking-bridge", 44, 56],
  ["stacked-cubes", 36, 44],
  ["balloon", 30, 40],
  ["ragdoll", 8, 12],
  ["door", 5, 15],
])("%s gives the same bits from frame %d to %d when it is rewound and stepped", (name, from, to) => {
  const solver = runTo(solverOf(textOf(name)), from);
  const keyframe = solver.save();
  const momentOf = () =>
    Buffer.concat([solver.arena, new Uint8Array(shownContacts(solver).buffer)]).toString("hex");
  const start = momentOf();
  const broken = () => Array.from(solver.life, (_, c) => measurementOf(solver, c).state).includes("broken");
  expect(broken()).toBe(false);
  runTo(solver, to);
  const end = momentOf();
  expect(broken()).toBe(name === "breaking-bridge");

  solver.advance({ ...startOfPass(solver.cursor, 1), item: 1 });
  solver.restore(keyframe);
  expect(momentOf()).toBe(start);
  solver.advance(startOfFrame(to), Infinity, () => false);
  expect(momentOf()).toBe(end);
});
