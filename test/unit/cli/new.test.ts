import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { HELP_EXAMPLES } from "../../../src/cli/help-examples";
import { shellWith } from "./shell";

const SOLVER = `export function projectPass(particles, constraints) {
  for (const { type, a, b, length, stiffness } of constraints) {
    const [A, B] = [particles[a], particles[b]];
    const d = { x: B.x - A.x, y: B.y - A.y, z: B.z - A.z };
    const dist = Math.hypot(d.x, d.y, d.z);
    if (dist === 0 || A.w + B.w === 0 || (type === "rope" && dist <= length)) continue;
    const k = (stiffness * (1 - length / dist)) / (A.w + B.w);
    for (const axis of "xyz") [A[axis], B[axis]] = [A[axis] + k * A.w * d[axis], B[axis] - k * B.w * d[axis]];
  }
}`;

test("each command's help has its examples, and they run", () => {
  const { sh } = shellWith({ "my-solver.js": SOLVER });
  const commands = [
    ...sh("tautline --help")
      .out.split("Commands:")[1]
      .matchAll(/^ {2}(?!help|tautline)([a-z]+)/gm),
  ];
  expect(commands.map(([, name]) => name)).toEqual(Object.keys(HELP_EXAMPLES));
  for (const [command, lines] of Object.entries(HELP_EXAMPLES)) {
    const help = sh(`tautline ${command} --help`).out;
    for (const line of lines) {
      expect(help).toContain(`\n  ${line}\n`);
      expect(sh(line), line).toMatchObject({ status: 0 });
    }
  }
});

test("new writes a first scene or an example, and never over a file", () => {
  const { sh, read } = shellWith({ "mine.scene.json": "mine", "cloth.scene.json": "" });
  expect(sh("tautline new rope.scene.json").out).toContain("tautline explain rope.scene.json");
  expect(sh("tautline check rope.scene.json")).toMatchObject({ status: 0, err: "" });
  for (const name of ["mine.scene.json", "door -o mine.scene.json", "cloth"])
    expect(sh(`tautline new ${name}`)).toMatchObject({
      status: 1,
      err: expect.stringContaining("exists already"),
    });
  expect([read("mine.scene.json"), read("cloth.scene.json")]).toEqual(["mine", ""]);
  expect(sh("tautline new door -o -").out).toBe(readFileSync("examples/door.scene.json", "utf8"));
  expect(sh("tautline new --list").out).toMatch(/^two-rods +Two rods[^]*^matter +A game for matter-js/m);
});

test.each([
  ["clotth", 2, 'did you mean "cloth"?'],
  ["../package", 2, "--list"],
  ["planck -o a.scene.json", 2, "should end in .mjs"],
  ["-o nowhere/a.scene.json", 1, "its folder does not exist"],
])("new %s is refused", (args, status, message) => {
  expect(shellWith({}).sh(`tautline new ${args}`)).toMatchObject({
    status,
    err: expect.stringContaining(message),
  });
});
