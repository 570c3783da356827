import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readScene } from "../../../../src/compile/read-scene";
import { ConstraintState } from "../../../../src/constraints/system";
import { startCursor } from "../../../../src/debug/launch";
import { LESSONS, withSteps } from "../../../../src/editor/teaching/lesson-list";
import { ORIGIN, startOfFrame, startOfPass } from "../../../../src/solver/cursor";
import { measure, measureEnergy, measureResidual } from "../../../../src/solver/measure";
import { Solver } from "../../../../src/solver/solver";

const read = (path: string) => readFileSync(new URL(`../../../../${path}`, import.meta.url), "utf8");

/** A lesson's scene, or its nth compared run, with changes such as "Now try" asks for. */
function open(name: string, changes: any = {}, compared?: number) {
  const text = read(`lessons/${name}.scene.json`);
  const base: any = compared === undefined ? {} : readScene(text).scene!.compare[compared];
  const chain = { ...base.set?.chain, ...changes.set?.chain };
  const set = { ...changes.set, ...(Object.keys(chain).length > 0 && { chain }) };
  const { model } = readScene(text, {
    variant: { solver: { ...base.solver, ...changes.solver }, set },
  }).scene!;
  const solver = new Solver(model);
  const node = (id: string) => model.nodes.names.indexOf(id);
  const run = {
    model,
    solver,
    pause: () => (solver.advance(startCursor(LESSONS.find((lesson) => lesson.name === name)!)), run),
    pass: (n: number) => (solver.advance(startOfPass(ORIGIN, n)), run),
    frame: (n: number) => (solver.advance(startOfFrame(n)), run),
    x: (id: string) => solver.system.pose[3 * node(id)],
    y: (id: string) => solver.system.pose[3 * node(id) + 1],
    vy: (id: string) => solver.system.velocity[3 * node(id) + 1],
    mass: (id: string) => model.nodes.mass[node(id)],
    moved: (id: string) => Math.abs(run.x(id) - model.nodes.pose[3 * node(id)]),
    link: (id: string) => measure(solver, model.constraints.names.indexOf(id)),
    residual: () => measureResidual(solver).max,
    /** The count of the first pass or frame after which something holds. */
    first(unit: "pass" | "frame", holds: () => boolean, from = 0) {
      for (let n = from; n < 2000; n++) if (run[unit](n) && holds()) return n;
      return Infinity;
    },
    passesTo: (goal: number) => run.first("pass", () => run.residual() < goal),
  };
  return run;
}

const NUMBER = /(?<![\w.])-?\d+(\.\d+)?/g;
const GOAL = 0.001;
/** A number that the learner is told to type, or a constant of a formula. */
const given = (value: number) => value;

/** Every number in each lesson, in the order in which it is quoted. */
const NUMBERS: Record<string, () => number[]> = {
  "one-rod"() {
    const [start, end] = [open("one-rod"), open("one-rod").pass(1)];
    const centre = (run: typeof start) => (run.x("light") + 3 * run.x("heavy")) / 4;
    expect(centre(end)).toBe(centre(start));
    const pinned = open("one-rod", { set: { heavy: { pinned: true } } }).pass(1);
    return [
      end.x("heavy") - end.x("light"),
      start.x("heavy") - start.x("light"),
      start.mass("light"),
      start.mass("heavy"),
      start.link("rod").error,
      end.moved("light"),
      end.moved("heavy"),
      centre(end),
      pinned.model.nodes.inverseMass[1],
      pinned.moved("light"),
    ];
  },
  "two-rods"() {
    const run = open("two-rods");
    const atStart = run.link("first").error;
    const paused = [run.pause().link("first").error, run.link("second").error];
    expect(run.pass(1).link("first").error).toBe(atStart);
    const heavy = open("two-rods", { set: { tip: { mass: 9 } } });
    return [
      ...paused,
      run.link("first").error,
      ...[1, 2, 3, 4].map((n) => run.pass(n).residual()),
      open("two-rods").passesTo(GOAL),
      GOAL,
      given(9),
      1 / (heavy.pass(1).residual() / heavy.pass(2).residual()),
      open("two-rods", { set: { tip: { mass: 9 } } }).passesTo(GOAL),
    ];
  },
  order() {
    const ids = Array.from({ length: open("order").model.nodes.count - 1 }, (_, n) => `chain[${n}]`);
    const movedBy = (run: ReturnType<typeof open>) => ids.filter((id) => run.pass(1).moved(id) > 0).length;
    const stirs = (run: ReturnType<typeof open>) => run.first("pass", () => run.moved("chain[0]") > 0);
    return [
      ids.length,
      movedBy(open("order")),
      stirs(open("order")),
      movedBy(open("order", {}, 0)),
      GOAL,
      open("order").passesTo(GOAL),
      open("order", {}, 0).passesTo(GOAL),
      stirs(open("order", { solver: { order: "colored" } })),
    ];
  },
  jacobi() {
    const at = (omega: number) => open("jacobi", { solver: { omega } }, 1).passesTo(GOAL);
    expect(at(2)).toBe(Infinity);
    return [
      open("jacobi", {}, 1).model.solver.omega,
      open("jacobi").passesTo(GOAL),
      GOAL,
      open("jacobi", {}, 0).passesTo(GOAL),
      open("jacobi", {}, 1).passesTo(GOAL),
      given(1.6),
      at(1.6),
      given(1.9),
      at(1.9),
      given(2),
    ];
  },
  "long-chain"() {
    const { model } = open("long-chain");
    const length = -open("long-chain").y("chain[100]");
    const sag = (run: ReturnType<typeof open>) => -run.frame(600).y("chain[100]") - length;
    const [passes, substeps] = [sag(open("long-chain")), sag(open("long-chain", {}, 0))];
    const withPasses = (count: number) => sag(open("long-chain", { solver: { passes: count } }));
    return [
      model.constraints.count,
      length,
      model.solver.passes,
      open("long-chain", {}, 0).model.solver.substeps,
      passes,
      substeps,
      passes / substeps,
      given(16),
      withPasses(16),
      given(64),
      withPasses(64),
    ];
  },
  "heavy-load"() {
    const [light, heavy] = [open("heavy-load"), open("heavy-load", {}, 0)];
    const length = -light.y("chain[10]");
    const sag = (run: typeof light) => -run.frame(600).y("chain[10]") - length;
    expect(sag(heavy) / sag(light)).toBeGreaterThan(100);
    return [
      light.model.constraints.count,
      length,
      light.model.solver.passes,
      light.mass("chain[5]"),
      heavy.mass("chain[10]"),
      sag(light),
      sag(heavy),
      given(100),
      100 / (1 + heavy.mass("chain[10]")),
      given(10),
      sag(open("heavy-load", { set: { chain: { mass: 10 } } }, 0)),
    ];
  },
  ropes() {
    const run = open("ropes").pause();
    expect([Math.abs(run.y("ball")) < 0.05, run.vy("ball") > 0]).toEqual([true, true]);
    const isSlack = () => run.link("rope").state === ConstraintState.slack;
    const parts = run.first("frame", isSlack, 1);
    expect(run.vy("ball")).toBeGreaterThan(0);
    const rod = open("ropes");
    expect(rod.first("frame", () => rod.link("rod").force < 0)).toBe(parts);
    return [run.model.nodes.velocity[3], parts, run.y("ball"), run.first("frame", () => !isSlack(), parts)];
  },
  "explicit-euler"() {
    const energy = ({ solver }: ReturnType<typeof open>) =>
      Object.values(measureEnergy(solver)).reduce((a, b) => a + b);
    const swing = (run: ReturnType<typeof open>) => Math.sqrt((2 * energy(run.frame(300))) / 40);
    const euler = (changes = {}) => open("explicit-euler", changes, 0);
    const growth = (frames: number) => energy(euler().frame(frames)) / energy(euler());
    return [
      euler().link("coil").error,
      300 * euler().model.world!.dt,
      swing(open("explicit-euler")),
      swing(euler()),
      given(1),
      growth(1),
      given(300),
      growth(300),
      given(10),
      swing(euler({ solver: { substeps: 10 } })),
    ];
  },
  "stiff-spring"() {
    const coil = (frames: number) => open("stiff-spring").frame(frames).link("coil").error;
    const widest = (stiffness: number, substeps: number) => {
      const run = open("stiff-spring", { solver: { substeps }, set: { coil: { stiffness } } });
      return Math.max(...Array.from({ length: 300 }, (_, n) => Math.abs(run.frame(n).link("coil").error)));
    };
    const limit = (substeps: number) => {
      const k = 4 * (60 * substeps) ** 2;
      expect([widest(0.99 * k, substeps) < 0.2, widest(1.01 * k, substeps) < 100]).toEqual([true, false]);
      return k;
    };
    const start = open("stiff-spring");
    const stiffness = start.link("coil").force / start.link("coil").error;
    expect(Math.abs(open("stiff-spring").frame(6).link("bar").error)).toBeLessThan(1e-4);
    expect(
      JSON.parse(read("lessons/stiff-spring.scene.json")).constraints[1].compliance * stiffness,
    ).toBeCloseTo(1, 9);
    return [
      stiffness,
      start.mass("bob"),
      start.link("bar").error,
      given(6),
      coil(6),
      ...[0, 1, 2, 3].map(coil),
      given(4),
      limit(1),
      given(2),
      limit(2),
      widest(stiffness, 2),
    ];
  },
};

test.each(LESSONS)("every number in the lesson $name is the solver's", ({ name }) => {
  const quoted = read(`lessons/${name}.md`).match(NUMBER)!;
  const decimals = (place: number) => quoted[place]?.split(".")[1]?.length ?? 0;
  expect(NUMBERS[name]().map((value, place) => value.toFixed(decimals(place)))).toEqual(quoted);
});

test.each(LESSONS)("the scene of $name asks the lesson's question, with the lesson's numbers", ({ name }) => {
  const markdown = read(`lessons/${name}.md`);
  const { description, question } = open(name).model;
  const asked = /## Predict\s+([^]+?)\s+## See/.exec(markdown)![1];
  expect(question).toBe(asked.replaceAll("`", "").replace(/\s+/g, " "));
  expect(description).toMatch(/\.$/);
  expect(markdown.match(NUMBER)).toEqual(expect.arrayContaining(description.match(NUMBER) ?? []));
});

test.each(LESSONS)("the copy of $name says what to press, asks once, and is narrow", ({ name }) => {
  const copy = withSteps(read(`lessons/${name}.scene.json`), read(`lessons/${name}.md`));
  expect(copy).toMatch(/^\/\/ Make your prediction first\. Press [^?]+\.\n\{\n/);
  expect(copy).not.toMatch(/.{51}/);
  expect(readScene(copy).scene!.model.question).toBe(open(name).model.question);
});

test("the walkthrough has each lesson in order, under its own title, with its own button", () => {
  const { steps } = JSON.parse(read("package.json")).contributes.walkthroughs[0];
  expect(steps.map(({ id }: any) => id)).toEqual([...LESSONS.map(({ name }) => name), "your-solver"]);
  for (const { title, media } of steps) expect(read(media.markdown).split("\n")[0]).toBe(`# ${title}`);
  LESSONS.forEach(({ name }, place) =>
    expect(decodeURIComponent(steps[place].description)).toContain(`tautline.openLesson?["${name}"]`),
  );
});
