import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { ORIGIN, Role, compareCursors, startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { measureResidual } from "../../../src/solver/measure";
import { Solver } from "../../../src/solver/solver";
import { startOfMotion, startOfTick } from "../../../src/timeline/boundaries";
import { Run } from "../../../src/timeline/run";
import { Search } from "../../../src/timeline/search";
import { stepBack } from "../../../src/timeline/step-back";
import { TWO_RODS, modelFrom, randomScene, stretchedChain, swingingChain } from "./scenes";

const step = (run, size) => drain(new Search(run, { faults: [] }).step(size));
const bytes = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength).toString("hex");

function straightTo(model, cursor) {
  const solver = new Solver(model);
  solver.advance(cursor);
  return solver;
}

const size = fc.constantFrom("projection", "pass", "frame");
const move = fc.oneof(
  fc.record({ step: size }),
  fc.record({ back: size }),
  fc.record({ tick: fc.nat(70) }),
  fc.record({ tick: fc.nat(20), pass: fc.nat(4), item: fc.nat(6), size }),
);

test("any walk of steps, back-steps and seeks matches a straight run bit for bit", () => {
  const walk = fc.array(move, { minLength: 5, maxLength: 30 });
  fc.assert(
    fc.property(randomScene, walk, fc.constantFrom(0, 4000, 1e6), (scene, moves, historyBytes) => {
      const model = modelFrom(scene);
      const run = Run.of(model, { historyBytes, keyframeSpacing: 2 });
      for (const { step: forward, back, tick, pass, item, size } of moves) {
        if (forward) step(run, forward);
        else if (back) drain(stepBack(run, back));
        else if (pass === undefined) drain(run.seek(startOfTick(run.source, tick), "pass"));
        else drain(run.seek({ ...startOfPass(startOfFrame(model.world ? tick : 0), pass), item }, size));

        const straight = straightTo(model, run.cursor);
        expect(straight.cursor).toEqual(run.cursor);
        expect(straight.last).toEqual(run.source.last);
        expect(bytes(run.source.arena)).toBe(bytes(straight.arena));
        expect(bytes(run.source.pending)).toBe(bytes(straight.pending));
        for (const { at, max } of run.passes.samples.slice(-2)) {
          expect(max).toBe(measureResidual(straightTo(model, startOfPass(run.passes.substep, at))).max);
        }
        if (forward === "pass" && scene.world === undefined) {
          const start = startOfMotion(run.source, run.cursor, "pass");
          expect(bytes(run.before)).toBe(bytes(straightTo(model, start).system.pose));
        }
      }
    }),
    { seed: 20261225, numRuns: 100 },
  );
});

test("a step back from a boundary undoes a step of its size", () => {
  fc.assert(
    fc.property(randomScene, size, fc.nat(40), (scene, stepSize, steps) => {
      const run = Run.of(modelFrom(scene));
      for (let taken = 0; taken < steps; taken++) step(run, stepSize);
      const from = run.cursor;
      fc.pre(from.role !== Role.done);
      step(run, stepSize);
      expect(compareCursors(run.cursor, from)).toBeGreaterThan(0);
      drain(stepBack(run, stepSize));
      expect(run.cursor).toEqual(from);
    }),
    { seed: 7, numRuns: 200 },
  );
});

describe("step sizes", () => {
  const places = (scene, stepSize, steps) => {
    const run = Run.of(modelFrom(scene));
    return Array.from({ length: steps }, () => {
      step(run, stepSize);
      const { frame, substep, pass, item } = run.cursor;
      return [frame, substep, pass, item].join(".");
    });
  };
  const moving = { ...TWO_RODS, solver: { passes: 2, substeps: 2 }, world: {} };

  test("a pass at a time runs on through substeps and frames", () => {
    expect(places(moving, "pass", 5)).toEqual(["0.0.1.0", "0.0.2.0", "0.1.1.0", "0.1.2.0", "1.0.1.0"]);
  });

  test("a still solve steps out to multiples of its budget, and beyond it", () => {
    expect(places(TWO_RODS, "frame", 3)).toEqual(["0.0.2.0", "0.0.4.0", "0.0.6.0"]);
  });

  test("a pass that an event brings is a step of its own", () => {
    const constraints = [{ ...TWO_RODS.constraints[0], enabled: false }];
    const late = { ...TWO_RODS, constraints, world: {}, events: [{ frame: 2, enable: "c0" }] };
    expect(places(late, "pass", 3)).toEqual(["1.0.0.0", "1.0.1.0", "1.0.2.0"]);
  });

  test("with only springs a step is a substep", () => {
    const springs = { ...moving, constraints: [{ type: "spring", a: 0, b: 1, stiffness: 1 }] };
    expect(places(springs, "pass", 3)).toEqual(["0.1.0.0", "1.0.0.0", "1.1.0.0"]);
  });
});

test("deltas are those of the last step alone, however the moment was reached", () => {
  const run = Run.of(modelFrom(TWO_RODS));
  const deltas = () => [3, 6].map((i) => run.source.system.pose[i] - run.before[i]);
  step(run, "pass");
  step(run, "pass");
  expect(deltas()).toEqual([-0.5, -0.5]);
  drain(stepBack(run, "projection"));
  expect(deltas()).toEqual([-1, 0]);
  drain(run.seek(startOfPass(ORIGIN, 1), "pass"));
  expect(deltas()).toEqual([0, -1]);
});

test("over 100,000 frames history stays within its budget, and an early frame still comes back", () => {
  const model = modelFrom(swingingChain(4, { passes: 1 }));
  const run = Run.of(model, { historyBytes: 40_000, keyframeSpacing: 1 });
  let most = 0;
  for (let frame = 1000; frame <= 100_000; frame += 1000) {
    drain(run.seek(startOfFrame(frame)));
    most = Math.max(most, run.keyframes.bytes);
  }
  expect(most).toBeLessThanOrEqual(40_000);
  expect(most).toBeGreaterThan(20_000);
  expect(run.frames.samples.length).toBeLessThanOrEqual(1024);
  expect(run.frames.lastAt).toBe(100_000);
  drain(run.seek(startOfFrame(5001)));
  expect(bytes(run.source.arena)).toBe(bytes(straightTo(model, startOfFrame(5001)).arena));
});

test("a long still solve is sampled, and is plotted finely again near its start", () => {
  const run = Run.of(modelFrom(stretchedChain(30)));
  drain(run.seek(startOfPass(ORIGIN, 5000)));
  expect(run.passes.samples.length).toBeLessThanOrEqual(256);
  expect(run.passes.samples.at(-1).at).toBeGreaterThan(4900);
  drain(run.seek(startOfPass(ORIGIN, 3)));
  expect(run.passes.samples.map(({ at }) => at)).toEqual([0, 1, 2, 3]);
});

test("a recorded drag is replayed after a rewind, and a new one replaces the future", () => {
  const scene = swingingChain(3);
  const drag = (frame, x) => ({ type: "move", frame, node: 3, to: [x, -1, 0], frames: 1 });
  const asEvent = (frame, x) => ({ frame, move: "chain[3]", to: [x, -1], frames: 1 });
  const run = Run.of(modelFrom(scene), { keyframeSpacing: 2 });
  const expectEvents = (...events) => {
    drain(run.seek(ORIGIN));
    drain(run.seek(startOfFrame(30)));
    const written = straightTo(modelFrom({ ...scene, events }), startOfFrame(30));
    expect(bytes(run.source.arena)).toBe(bytes(written.arena));
  };
  drain(run.seek(startOfFrame(10)));
  run.record(drag(11, 2));
  expectEvents(asEvent(11, 2));
  drain(run.seek(startOfFrame(4)));
  run.record(drag(5, 1));
  expectEvents(asEvent(5, 1));
});
