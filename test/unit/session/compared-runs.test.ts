import { describe, expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { readScene } from "../../../src/compile/read-scene";
import { Runs } from "../../../src/session/runs";
import { startOfFrame } from "../../../src/solver/cursor";
import { openTape } from "../../../src/solver/tape";

const DT = 1 / 60;
/** Longer and shorter, dividing evenly and not. All end a frame together after every 30 of the scene's. */
const STEPS = [2, 3, 1.5, 2.5, 0.5, 0.4, 0.75].map((ratio) => ratio * DT);

const sceneOf = (keys) => readScene(JSON.stringify(keys)).scene;
const start = (scene, inputs = []) => drain(Runs.start(scene, [], inputs));

function weightless(dt, keys = {}) {
  const particles = [{ id: "p", position: [0, 0] }];
  return sceneOf({ world: { gravity: [0, 0] }, particles, compare: [{ world: { dt } }], ...keys });
}

function goTo(runs, frame) {
  drain(runs.main.seek(startOfFrame(frame)));
  drain(runs.follow());
  return runs.shown.map(({ source }) => source.system);
}

function drag(runs, frames, place, node = 0) {
  for (const frame of frames) {
    goTo(runs, frame - 1);
    drain(runs.record({ type: "move", frame, node, to: place(frame), frames: 1 }));
  }
}

const between = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
const bitsOf = (runs) => runs.shown.map(({ source }) => Buffer.from(source.arena).toString("hex"));

describe.each(STEPS)("in a variant with a step of %f s", (dt) => {
  test("an impulse comes less than a frame from its time", () => {
    const [own, varied] = goTo(
      start(weightless(dt, { events: [{ frame: 41, impulse: [1, 0], on: "p" }] })),
      60,
    );
    expect(varied.velocity[0]).toBeCloseTo(1, 9);
    expect(Math.abs(varied.pose[0] - own.pose[0])).toBeLessThan(dt);
  });

  test("constraints come and go between the same moments", () => {
    const scene = weightless(dt, {
      particles: [0, 1, 2, 3].map((x) => ({ position: [x, 0] })),
      constraints: [
        { a: 0, b: 1 },
        { a: 1, b: 2, enabled: false },
        { a: 2, b: 3 },
      ],
      events: [
        { frame: 30, remove: "c0" },
        { frame: 31, enable: "c1" },
        { frame: 61, remove: "P3" },
      ],
    });
    const runs = start(scene);
    for (const frame of [30, 60, 90]) {
      goTo(runs, frame);
      const [own, varied] = runs.shown.map(({ source }) => [...source.life]);
      expect(varied).toEqual(own);
    }
  });

  test("a move takes as long, and throws as fast", () => {
    const runs = start(weightless(dt, { events: [{ frame: 1, move: "p", to: [47, 0], frames: 47 }] }));
    expect(goTo(runs, 30)[1].pose[0]).toBeCloseTo(30, 9);
    expect(goTo(runs, 60)[1].velocity[0]).toBeCloseTo(60, 6);
  });

  test("an impulse just after a move is not lost", () => {
    const events = [
      { frame: 1, move: "p", to: [1, 0], frames: 7 },
      { frame: 8, impulse: [0, 5], on: "p" },
    ];
    expect(goTo(start(weightless(dt, { events })), 30)[1].velocity[1]).toBeCloseTo(5, 9);
  });

  test("a rest after a move holds the particle where the move took it", () => {
    const events = [
      { frame: 1, move: "p", to: [7, 0], frames: 7 },
      { frame: 8, move: "p", to: [7, 0], frames: 99 },
    ];
    expect(goTo(start(weightless(dt, { events })), 30)[1].pose[0]).toBe(7);
  });

  test("a drag keeps its path and its speed", () => {
    const runs = start(weightless(dt));
    drag(runs, between(1, 47), (frame) => [frame, 0, 0]);
    expect(goTo(runs, 30)[1].pose[0]).toBeCloseTo(30, 9);
    expect(goTo(runs, 60)[1].velocity[0]).toBeCloseTo(60, 6);
  });

  test("drags over older ones give the same bits live, after a rewind and in a new run", () => {
    const builders = [{ type: "chain", from: [0, 0], to: [2, 0], links: 4 }];
    const scene = sceneOf({ world: {}, builders, compare: [{ world: { dt } }] });
    const runs = start(scene);
    drag(runs, between(4, 50), (frame) => [Math.sin(frame), 1, 0], 4);
    drag(runs, between(20, 24), (frame) => [1, frame / 20, 0], 2);
    drag(runs, between(36, 37), (frame) => [frame / 30, -1, 0], 4);
    const [own, varied] = goTo(runs, 90);
    const live = bitsOf(runs);
    expect(varied.pose).not.toEqual(goTo(start(scene), 90)[1].pose);
    expect(varied.pose).not.toEqual(own.pose);

    goTo(runs, 2);
    goTo(runs, 90);
    const replayed = start(scene, runs.main.inputs);
    goTo(replayed, 90);
    expect([bitsOf(runs), bitsOf(replayed)]).toEqual([live, live]);
  });
});

describe("in a variant with other particles", () => {
  const scene = (keys = {}) =>
    sceneOf({
      world: {},
      builders: [{ type: "chain", from: [0, 0], to: [2, 0], links: 4 }],
      particles: [{ id: "lamp", position: [5, 5], pinned: true }],
      compare: [{ title: "Short", set: { chain: { links: 2 } } }],
      ...keys,
    });

  test("a drag reaches the one with its id, and no other", () => {
    const runs = start(scene());
    drag(runs, [1], () => [7, 8, 0], 5);
    drag(runs, [2], () => [3, 3, 0], 3);
    for (const each of [runs, start(scene(), runs.main.inputs)])
      expect([...goTo(each, 2)[1].pose.subarray(9)]).toEqual([7, 8, 0]);
  });

  test("an event on one that it lacks is named as why it is left out", () => {
    const runs = start(scene({ events: [{ frame: 1, impulse: [1, 0], on: "chain[4]" }] }));
    expect(runs.caveat.text).toMatch(/^"Short" is left out of the comparison.*chain\[4\]/);
  });
});

test("a recording that a drag cannot reach is named", () => {
  const runs = drain(
    Runs.start(
      weightless(DT),
      [
        {
          id: "t",
          title: "Mine",
          create: (model) =>
            openTape(model, [{ frame: 1, substep: 1, pass: 1, positions: model.nodes.pose }]),
        },
      ],
      [],
    ),
  );
  expect(runs.caveat).toBeNull();
  drag(runs, [1], () => [1, 0, 0]);
  expect(runs.caveat.text).toBe('Your drags do not reach "Mine", which is a recording.');
});
