import { expect, test } from "vitest";
import { readScene } from "../../../src/compile/read-scene";
import { SAMPLES, sceneOf } from "../constraints/samples";
import { asText, fixed, PAIR, read } from "./support";

const titles = (scene: unknown) =>
  readScene(asText(scene)).diagnostics[0].fixes?.map(({ title }) => title) ?? [];
const declared = (scene: unknown) => JSON.parse(fixed(scene)).particles.at(-1);

test.each(SAMPLES)("each way to declare an end of $title leaves a sound scene", (sample) => {
  const scene = sceneOf(sample, 2);
  const constraint = scene.constraints[0];
  if (constraint.particles) constraint.particles[1] = "missing";
  else if (constraint.triangles)
    constraint.triangles = constraint.triangles.map((ends) =>
      ends.map((end) => (end === 3 ? "missing" : end)),
    );
  else constraint.b = "missing";
  const ways = titles(scene).flatMap((title, place) => (title.startsWith("Declare") ? place : []));
  expect(ways).not.toEqual([]);
  for (const way of ways) expect(read(fixed(scene, {}, way)).model.constraints.count).toBe(1);
});

test("it stands at the constraint's length, where there is room", () => {
  const particles = [{ position: [0.1, 0] }, { position: [0.3, 0] }];
  const rod = (a: number) => ({ particles, constraints: [{ a, b: "tip", length: 0.2 }] });
  expect(declared(rod(1))).toEqual({ id: "tip", position: [0.5, 0] });
  expect(declared(rod(0))).toEqual({ id: "tip", position: [0.1, -0.2] });
});

test("with no length it follows the scene's scale and dimension", () => {
  const builders = [{ type: "chain", id: "c", from: [0, 0, 5], to: [400, 0, 5], links: 10 }];
  expect(declared({ builders, constraints: [{ a: "c[10]", b: "load" }] }).position).toEqual([440, 0, 5]);
});

test("both ends can be declared in an empty scene", () => {
  const { particles } = JSON.parse(fixed(fixed({ constraints: [{ a: "left", b: "right" }] })));
  expect(particles).toEqual([
    { id: "left", position: [0, 0] },
    { id: "right", position: [1, 0] },
  ]);
});

test("an event's particle can be declared", () => {
  const scene = { world: {}, particles: PAIR, events: [{ frame: 1, impulse: [1, 0], on: "target" }] };
  expect(read(fixed(scene)).model.events).toMatchObject([{ node: 2 }]);
});

test("a likely slip is offered first, and an id that is taken or a place is never declared", () => {
  const rodTo = (b: unknown) => titles({ particles: PAIR, constraints: [{ id: "rod", a: 0, b }] });
  expect(rodTo("P7")).toEqual(['Write "P1"', "Declare the particle P7", "Remove the constraint"]);
  for (const b of ["rod", 7, ""]) expect(rodTo(b).join()).not.toContain("Declare");
});

test("in a scene with bodies, the likelier sort comes first", () => {
  const bodies = [{ position: [0, 5, 0] }];
  const sorts = (keys: object) =>
    titles({ particles: PAIR, bodies, constraints: [{ b: "missing", ...keys }] })
      .join()
      .match(/particle|body/g);
  expect(sorts({ type: "rod", a: "P0" })).toEqual(["particle", "body"]);
  expect(sorts({ type: "hinge", a: "B0" })).toEqual(["body", "particle"]);
  expect(sorts({ type: "cone", a: "P0", angle: 10 })).toEqual(["body"]);
});
