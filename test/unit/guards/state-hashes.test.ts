// Every line of state-hashes.txt was recorded once. A line that no longer matches is a scene that has lost its bits.
// The solver uses only + - * / and sqrt, which IEEE 754 rounds in one way, so the lines hold on any machine.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { afterEach, expect, it, vi } from "vitest";
import { importSource } from "../../../scripts/lib/bundle.mjs";
import { loadScene } from "../../../src/entries/library";
import { CASES, FILES, LARGE_CASES } from "./cases";
import { KIND_LABELS, METHODS, MISTAKES, ORDERS, openStepper } from "./stepper";

const RECORDED = new Map(
  readFileSync("test/unit/guards/state-hashes.txt", "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split(": ") as [string, string]),
);

/** Keys are picked by name, so that a reading may gain others. */
function observed({ residual, particles, bodies, constraints }) {
  return [
    [residual.max, residual.rms],
    particles.map(({ id, position, velocity }) => [id, position, velocity]),
    bodies.map((body) => [body.id, body.position, body.orientation, body.velocity, body.angularVelocity]),
    constraints.map(({ id, state, error, force, forceOnA = [] }) => [id, state, error, force, forceOnA]),
  ].flat(3);
}

/** One hash of all moments so far. It is noted after 1, 4, 16, ... of them, to bracket the first that differs. */
class RunningHash {
  private readonly hash = createHash("sha256");
  private readonly marks: { digits: string; moment: string }[] = [];
  private count = 0;

  add(where: string, values: (string | number)[]) {
    // NaNs differ in their bits from one processor to another.
    const isNumber = (value) => typeof value === "number" && !Number.isNaN(value);
    this.hash.update([where, ...values.map((value) => (isNumber(value) ? "" : value))].join());
    this.hash.update(Float64Array.from(values.filter(isNumber)));
    if (++this.count === 4 ** this.marks.length) this.mark(3, `moment ${this.count} (${where})`);
  }

  expectRecorded(name: string) {
    this.mark(12, `the end, moment ${this.count}`);
    const line = this.marks.map(({ digits }) => digits).join(" ");
    const recorded = RECORDED.get(name);
    expect(recorded, `a new case needs the line "${name}: ${line}"`).toBeDefined();
    const first = this.marks.findIndex(({ digits }, place) => digits !== recorded!.split(" ")[place]);
    const [same, differs] = [this.marks[first - 1]?.moment ?? "the start", this.marks[first]?.moment];
    expect(line, `${name} first differs between ${same} and ${differs}`).toBe(recorded);
  }

  private mark(length: number, moment: string) {
    this.marks.push({ digits: this.hash.copy().digest("hex").slice(0, length), moment });
  }
}

afterEach(() => vi.restoreAllMocks());

it.each(CASES.map((each) => [each.name, each] as const))(
  "%s has its recorded state after every work item",
  (name, { text, format, ticks }) => {
    const stepper = openStepper(text, format, FILES);
    const hash = new RunningHash();
    do hash.add(stepper.where(), [...observed(stepper.state()), ...stepper.contacts()]);
    while (stepper.step(ticks));
    hash.expectRecorded(name);

    const unstopped = loadScene(text, { format, files: FILES });
    if (Number.isNaN(stepper.state().residual.max)) expect(() => unstopped.step(ticks)).toThrow("diverged");
    else {
      unstopped.step(ticks);
      expect(unstopped.state()).toEqual(stepper.state());
    }
  },
);

it.each(LARGE_CASES.map((each) => [each.name, each] as const))(
  "%s has its recorded states with the kernel and without",
  async (name, { text, format, ticks }) => {
    // A fresh library has no kernel yet, so it shows whether this scene asks for one.
    const fresh = await importSource("src/entries/library.ts");
    const kernel = vi.spyOn(WebAssembly.Instance.prototype, "exports", "get");
    const [stepper, simulation] = [openStepper(text, format, FILES), fresh.loadScene(text)];
    const [stepped, unstopped] = [new RunningHash(), new RunningHash()];
    for (let tick = 1; tick <= ticks; tick++) {
      while (stepper.step(tick));
      stepped.add(`tick ${tick}`, observed(stepper.state()));
    }
    expect(kernel).not.toHaveBeenCalled();
    for (let tick = 1; tick <= ticks; tick++) {
      simulation.step();
      unstopped.add(`tick ${tick}`, observed(simulation.state()));
    }
    expect(kernel).toHaveBeenCalled();
    stepped.expectRecorded(name);
    unstopped.expectRecorded(name);
  },
);

it("has a case for every recorded line, kind, method, order and mistake", () => {
  expect([...CASES, ...LARGE_CASES].map(({ name }) => name).sort()).toEqual([...RECORDED.keys()].sort());
  const covered = CASES.flatMap(({ name, text, format }) => [
    ...name.split(", "),
    ...openStepper(text, format, FILES).kinds,
  ]);
  expect([...KIND_LABELS, ...METHODS, ...ORDERS, ...MISTAKES].filter((it) => !covered.includes(it))).toEqual(
    [],
  );
});
