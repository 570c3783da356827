import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readScene } from "../../../../src/compile/read-scene";
import { ConstraintState } from "../../../../src/constraints/system";
import { startCursor } from "../../../../src/debug/launch";
import { LESSONS, withSteps } from "../../../../src/editor/teaching/lesson-list";
import { projectionsOf } from "../../../../src/solver/cost";
import { ORIGIN, startOfFrame, startOfPass } from "../../../../src/solver/cursor";
import { measure, measureEnergy, measureResidual } from "../../../../src/solver/measure";
import { hasConverged } from "../../../../src/solver/outcome";
import { Solver } from "../../../../src/solver/solver";
import { numbersIn } from "../../../support/lesson-script";

const read = (path: string) => readFileSync(new URL(`../../../../${path}`, import.meta.url), "utf8");

/** A lesson's scene, or its nth compared run, with changes such as "Now try" asks for. */
function open(name: string, changes: any = {}, compared?: number) {
  const text = read(`lessons/${name}.scene.json`);
  const base: any = compared === undefined ? {} : readScene(text).scene!.compare[compared];
  const chain = { ...base.set?.chain, ...changes.set?.chain };
  const set = { ...base.set, ...changes.set, ...(Object.keys(chain).length > 0 && { chain }) };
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
    speed: (id: string) => Math.hypot(solver.system.velocity[3 * node(id)], run.vy(id)),
    moved: (id: string) => Math.abs(run.x(id) - model.nodes.pose[3 * node(id)]),
    link: (id: string) => measure(solver, model.constraints.names.indexOf(id)),
    residual: () => measureResidual(solver).max,
    converges() {
      for (let n = 1; n < 20_000; n++) if (hasConverged(model, run.pass(n).residual())) return n;
      return Infinity;
    },
  };
  return run;
}

type Opened = ReturnType<typeof open>;
/** The scene's own run, and then each that it is compared with. */
const runsOf = (name: string, changes = {}): Opened[] => [
  open(name, changes),
  ...readScene(read(`lessons/${name}.scene.json`)).scene!.compare.map((_, n) => open(name, changes, n)),
];
const sagOf = (run: Opened, frame = 600) => {
  const end = run.model.nodes.count - 1;
  return run.model.nodes.pose[3 * end + 1] - run.frame(frame).solver.system.pose[3 * end + 1];
};

/** The answers of each lesson, which are its bold numbers. The editor's test finds them on screen; this one, whose they are. */
const ANSWERS: Record<string, () => number[]> = {
  "one-rod"() {
    const end = open("one-rod").pass(1);
    const pinned = open("one-rod", { set: { heavy: { pinned: true } } }).pass(1);
    return [end.moved("light"), end.moved("heavy"), pinned.moved("light")];
  },
  "two-rods"() {
    const [run, heavy] = [open("two-rods"), open("two-rods", { set: { tip: { mass: 9 } } })];
    const atStart = run.link("first").error;
    expect(run.pause().link("first").error).toBe(0);
    expect(run.pass(1).link("first").error).toBe(atStart);
    const rate = 1 / (heavy.pass(3).residual() / heavy.pass(4).residual());
    return [atStart, run.pass(2).residual(), run.pass(4).residual(), rate];
  },
  order() {
    const [along, against] = runsOf("order");
    expect([along.pass(6).moved("chain[0]"), against.pass(1).moved("chain[0]") > 0]).toEqual([0, true]);
    const colored = open("order", { solver: { order: "colored" } });
    expect(colored.pass(3).moved("chain[0]")).toBe(0);
    return [
      ...[along, against].map((run) => run.pass(7).moved("chain[0]")),
      ...[along, against].map((run) => run.converges()),
      colored.pass(4).moved("chain[0]"),
    ];
  },
  jacobi() {
    const at = (omega: number) => open("jacobi", { solver: { omega } }, 1).converges();
    expect(at(2)).toBe(Infinity);
    return [...runsOf("jacobi").map((run) => run.converges()), at(1.6), at(1.9)];
  },
  "long-chain": () =>
    [...runsOf("long-chain"), ...[16, 64].map((passes) => open("long-chain", { solver: { passes } }))].map(
      (run) => sagOf(run),
    ),
  "heavy-load": () =>
    [...runsOf("heavy-load"), open("heavy-load", { set: { chain: { mass: 10 } } }, 0)].map((run) =>
      sagOf(run),
    ),
  ropes() {
    const run = open("ropes").pause();
    expect([Math.abs(run.y("ball")) < 0.05, run.vy("ball") > 0]).toEqual([true, true]);
    const pulls = [run.frame(40).link("rope").force, run.frame(41).link("rod").force];
    expect([run.link("rope").state, run.vy("ball") > 0]).toEqual([ConstraintState.slack, true]);
    return [...pulls, run.frame(101).link("rope").force];
  },
  "explicit-euler"() {
    const energy = ({ solver }: Opened) => Object.values(measureEnergy(solver)).reduce((a, b) => a + b);
    const swing = (run: Opened) => Math.sqrt((2 * energy(run.frame(300))) / 40);
    const euler = (changes = {}) => open("explicit-euler", changes, 0);
    const growth = (frames: number) => energy(euler().frame(frames)) / energy(euler());
    const finer = euler({ solver: { substeps: 10 } });
    return [...runsOf("explicit-euler").map(swing), growth(300), growth(1), swing(finer)];
  },
  "stiff-spring"() {
    const { constraints } = JSON.parse(read("lessons/stiff-spring.scene.json"));
    expect(constraints[0].stiffness * constraints[1].compliance).toBeCloseTo(1, 9);
    expect(Math.abs(open("stiff-spring").frame(6).link("bar").error)).toBeLessThan(1e-4);
    return [1, 2].map(
      (substeps) => open("stiff-spring", { solver: { substeps } }).frame(6).link("coil").error,
    );
  },
  "smooth-error"() {
    const left = (run: Opened) => measureResidual(run.pass(5).solver).rms;
    const [smooth, jagged] = runsOf("smooth-error");
    const rate = Math.cos(Math.PI / 16);
    const jacobi = open("smooth-error", { solver: { method: "jacobi" } }, 0);
    return [left(jagged), left(smooth), rate * rate, rate, left(jacobi)];
  },
  "warm-start": () => runsOf("warm-start").map((run) => sagOf(run)),
  velocities() {
    const [velocities, positions] = runsOf("velocities").map((run) => run.frame(1));
    const biased = open("velocities", { solver: { positionPasses: 0, baumgarte: 0.2 } }).frame(1);
    return [
      positions.speed("ball"),
      velocities.speed("ball"),
      biased.link("rope").error,
      biased.speed("ball"),
    ];
  },
  "soft-constraints"() {
    const [light, heavy] = runsOf("soft-constraints").map((run) => sagOf(run));
    expect(heavy).toBeCloseTo(light, 9);
    const stiffer = (passes: number) => sagOf(open("soft-constraints", { solver: { hertz: 4, passes } }));
    return [light, stiffer(1), stiffer(20)];
  },
  "all-at-once"() {
    const direct = open("all-at-once");
    const light = runsOf("all-at-once", { set: { load: { mass: 1 } } }).reverse();
    return [
      ...runsOf("all-at-once").map((run) => run.converges()),
      ...[5, 6, 7].map((pass) => direct.pass(pass).residual()),
      ...light.map((run) => run.converges()),
    ];
  },
  "equal-cost"() {
    const [impulses, gaussSeidel, soft, avbd, direct] = runsOf("equal-cost").map((run) => sagOf(run));
    const finer = open("equal-cost", { solver: { passes: 1, substeps: 12, hertz: 180 } }, 1);
    const finest = open("equal-cost", { solver: { passes: 1, substeps: 36 } }, 0);
    return [
      direct,
      impulses,
      avbd,
      gaussSeidel,
      soft,
      sagOf(open("equal-cost"), 60),
      sagOf(finer),
      sagOf(finest),
    ];
  },
};

test.each(LESSONS)("every answer in the lesson $name is the solver's", ({ name }) => {
  const quoted = read(`lessons/${name}.md`).match(/(?<=\*\*)[-\d.,e]+(?=\*\*)/g)!;
  const digits = (place: number) => quoted[place]?.replace(/e.*|^[-0.]+|[.,]/g, "").length || 4;
  expect(ANSWERS[name]().map((value, place) => Number(value.toPrecision(digits(place))))).toEqual(
    quoted.map((text) => Number(text.replace(",", ""))),
  );
});

test("in the race of the methods, no whole number of passes would make the costs more equal", () => {
  const costs = runsOf("equal-cost").map((run) => projectionsOf(run.frame(1).solver));
  for (const { perPass, perSubstep } of costs)
    expect(Math.abs(perSubstep - costs[0].perSubstep)).toBeLessThanOrEqual(perPass / 2);
});

test.each(LESSONS)("the scene of $name asks the lesson's question, with the lesson's numbers", ({ name }) => {
  const markdown = read(`lessons/${name}.md`);
  const { description, question } = open(name).model;
  const asked = /## Predict\s+([^]+?)\s+## See/.exec(markdown)![1];
  expect(question).toBe(asked.replaceAll("`", "").replace(/\s+/g, " "));
  expect(description).toMatch(/\.$/);
  expect(numbersIn(markdown)).toEqual(expect.arrayContaining(numbersIn(description)));
});

test.each(LESSONS)("the copy of $name says what to press, asks once, and is narrow", ({ name }) => {
  const copy = withSteps(read(`lessons/${name}.scene.json`), read(`lessons/${name}.md`));
  expect(copy).toMatch(/^\/\/ Make your prediction first\. [^?]*[Pp]ress[^?]+\.\n\{\n/);
  expect(copy).not.toMatch(/.{51}/);
  expect(readScene(copy).scene!.model.question).toBe(open(name).model.question);
});

test("the walkthroughs have each lesson in order, under its own title, with its own button", () => {
  const all = JSON.parse(read("package.json")).contributes.walkthroughs.flatMap(({ steps }) => steps);
  const steps = all.filter(({ id }) => id !== "your-solver");
  expect(steps.map(({ id }) => id)).toEqual(LESSONS.map(({ name }) => name));
  for (const { title, media } of all) expect(read(media.markdown).split("\n")[0]).toBe(`# ${title}`);
  LESSONS.forEach(({ name }, place) =>
    expect(decodeURIComponent(steps[place].description)).toContain(`tautline.openLesson?["${name}"]`),
  );
});
