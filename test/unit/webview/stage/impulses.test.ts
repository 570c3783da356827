import { expect, test } from "vitest";
import { glyphs, open } from "./support";

/** The bob leaves along the rod at 3 and across it at 4. */
const thrown = (solver, velocity = [3, 4]) => ({
  solver,
  world: { gravity: [0, 0] },
  particles: [
    { position: [0, 0], pinned: true },
    { position: [2, 0], velocity },
  ],
  constraints: [{ a: 0, b: 1 }],
});

async function atFirstPass(scene) {
  const stage = await open(scene);
  await stage.step("projection", 2);
  const { picture, runs } = stage.draw();
  const shapesOf = (role) => glyphs(picture, "role", role).flatMap(({ shapes }) => shapes);
  const words = picture.panes
    .flatMap((pane) => pane.glyphs)
    .flatMap(({ shapes }) => shapes)
    .flatMap(({ text }) => text ?? []);
  return {
    bob: runs[0].context.at(1),
    velocities: shapesOf("velocities"),
    impulses: shapesOf("impulses"),
    words,
  };
}

const rounded = (point) => point.map((part) => Number(part.toFixed(6)));

/** A solid arrow's outline goes from one side of its tail, by its tip, to the other. */
const endsOf = ({ points }) => [points[0].map((part, axis) => (part + points.at(-1)[axis]) / 2), points[3]];

test("an impulse runs from the tip of the velocity to that of the new one", async () => {
  const { bob, velocities, impulses, words } = await atFirstPass(thrown({ method: "impulses" }));
  const [[tail, tip], [from, to]] = [velocities[0].points, endsOf(impulses[0])];
  const pixels = (tip[0] - tail[0]) / 3;
  expect([tail, tip, from, to].map(rounded)).toEqual(
    [bob, [bob[0] + 3 * pixels, bob[1] - 4 * pixels], tip, [bob[0], bob[1] - 4 * pixels]].map(rounded),
  );
  expect(words).toEqual(expect.arrayContaining(["v = 2", "next Δv ×1"]));
});

test("a small impulse is enlarged by the factor that the legend gives", async () => {
  const { velocities, impulses, words } = await atFirstPass(thrown({ method: "impulses" }, [0.01, 4]));
  const [[tail, tip], [from, to]] = [velocities[0].points, endsOf(impulses[0])];
  expect(words).toContain("next Δv ×200");
  expect((from[0] - to[0]) / (tail[1] - tip[1])).toBeCloseTo((200 * 0.01) / 4);
});

test("work on positions draws no velocities", async () => {
  expect(await atFirstPass(thrown({}))).toMatchObject({ velocities: [], impulses: [] });
});
