// The modes of a run's passes. They are given only where the linearised pass has been seen to foretell the real one.
import type { Sliced } from "../../base/slices";
import { Rows } from "../../constraints/rows";
import { ConstraintState } from "../../constraints/system";
import { addScaled, difference, dot, largest } from "../../math/dense";
import { formatWhole } from "../../math/format";
import { startOfPass, type Cursor } from "../../solver/cursor";
import { solvedBelow } from "../../solver/outcome";
import { Solver } from "../../solver/solver";
import { countOf, passesBefore, type ItemSweep } from "../../solver/stage";
import type { Stepper } from "../../solver/stepper";
import { advance, type Run } from "../../timeline/run";
import { ProbedPass } from "./probed-pass";
import { SEARCHED_WHOLE, partAfter, split, type Part } from "./split";

/** The passes of one stage of a substep, until so many of the substep's are finished. */
export interface PassSpan extends Pick<Cursor, "frame" | "substep" | "role"> {
  readonly until: number;
}

export interface Mode extends Part {
  /** 1 for the slowest in this residual. */
  readonly rank: number;
  /** The share of it that one pass leaves. */
  readonly rate: number;
  /** Its rms at each of the split's passes. */
  readonly size: Float64Array;
}

export interface ModeSplit {
  readonly ofVelocities: boolean;
  /** The passes in a turn of the map: 2 if the order alternates. */
  readonly cycle: number;
  /** The passes finished at each sample. The residual is split at the first, the earliest from which the modes hold. */
  readonly pass: Float64Array;
  /** The rms that the solver really has. */
  readonly residual: Float64Array;
  /** The constraint of each of a mode's numbers. A joint has several. */
  readonly constraints: Int32Array;
  /** The slowest, and some of the others. */
  readonly modes: readonly Mode[];
  readonly found: number;
  /** Whether the scene is small enough that all were looked for. */
  readonly isWhole: boolean;
  /** What is in none of those found, unless that is next to nothing: the pass by which it has gone, if it does. */
  readonly rest: { readonly goneBy: number | null } | null;
}

/** `work` counts rows times passes, and is a second or two. */
export const MODE_LIMITS = { rows: 10_000, rowsOfOne: 48, work: 3e7 };
/** The linearised pass may miss the real residual by this share of it. */
export const TOLERANCE = 0.1;
const NEXT_TO_NOTHING = 0.01;
/** A mode that is never this share of the residual gets no line. */
const UNSEEN = 1e-3;
const MOST_SAMPLES = 60;
const SHOWN = { slowest: 3, all: 5 };

export const NO_MODES = {
  recorded: "This run is a recording, so its pass cannot be tried on other errors to find its modes.",
  idle: "No constraint takes part in the passes.",
  atOnce: "This method solves all the constraints at once, so no shape of error outlasts the others.",
  unfixed:
    "These passes do not each do the same linear thing to the error, so no shape has a rate of its own.",
  shuffled: "A random order makes every pass a different map, so no shape has a rate of its own.",
  solved: "There is too little error to split.",
  blownUp: "The run has blown up, so there is no error to split.",
  curved:
    "The error is too large for modes: the constraints turn as it is corrected, so the passes are not linear.",
  slack: "Ropes or limits go slack or taut during these passes, which changes the modes as they go.",
  contacts: "Contacts push during these passes. They come and go, so the error has no fixed modes.",
  alike:
    "These passes sweep the error along more than they fade it in place. Its modes are so alike that they would only cancel.",
  tooClose: "The slowest modes of this large scene lie too close together to be found in a second or two.",
  tooLarge: `Modes are found for up to ${formatWhole(MODE_LIMITS.rows)} equations, and this scene has more.`,
  tooWide: `Modes are found for up to ${MODE_LIMITS.rowsOfOne} equations in one constraint, and a soft body here has more.`,
  tooLong: "There are too many passes to check modes against.",
};

/** The split, or a sentence on why there is none. It works on a copy, and leaves the run where it is. */
export function* findModes(run: Run, span: PassSpan): Sliced<ModeSplit | string> {
  if (!(run.source instanceof Solver)) return NO_MODES.recorded;
  if (run.source.schedule.positional.length > MODE_LIMITS.rows) return NO_MODES.tooLarge;
  const fork = run.source.fork() as Stepper;
  const first = passesBefore(fork.stages, span.role);
  const goTo = (pass: number): Sliced => run.rewind(fork, { ...startOfPass(span, pass), role: span.role });
  yield* goTo(first);
  const sweep = sweepOf(fork, span);
  if (typeof sweep === "string") return sweep;
  const rows = yield* countRows(fork);
  if (rows > MODE_LIMITS.rows) return rows === Infinity ? NO_MODES.tooWide : NO_MODES.tooLarge;
  if (rows * (span.until - first) > MODE_LIMITS.work) return NO_MODES.tooLong;

  const cycle = sweep.changes === "pending" || fork.schedule.isFixed ? 1 : 2;
  let why = "";
  // The first passes often mend what is too large to be linear.
  for (let skipped = 0; skipped <= (span.until - first) / 2; skipped = 2 * skipped || 1) {
    if (skipped > 0) yield* goTo(first + skipped);
    const course = yield* follow(fork, sweep, span, cycle);
    if (typeof course !== "string") return yield* describe(course, fork.schedule.positional.length);
    if (course === NO_MODES.solved || course === NO_MODES.blownUp) return why || course;
    why = course;
  }
  return why;
}

/** The one sweep over the constraints that a pass must be, apart from its contacts. */
function sweepOf(fork: Stepper, span: PassSpan): ItemSweep | string {
  const { sweeps = [] } = fork.stageAt(startOfStage(span)) ?? {};
  const busy = sweeps.filter((sweep) => sweep.over !== "contacts" && countOf(sweep, fork) > 0);
  if (busy.length === 0 || fork.schedule.positional.length === 0) return NO_MODES.idle;
  if (busy.every(({ over }) => over === "system")) return NO_MODES.atOnce;
  const [sweep] = busy;
  if (busy.length > 1 || sweep.over !== "constraints") return NO_MODES.unfixed;
  return fork.model.solver.order === "random" && sweep.changes !== "pending" ? NO_MODES.shuffled : sweep;
}

const startOfStage = (span: PassSpan): Cursor => ({ ...startOfPass(span, 0), role: span.role });

/** Infinity if one constraint has too many. */
function* countRows({ system, schedule }: Stepper): Sliced<number> {
  const rows = new Rows();
  let total = 0;
  for (const c of schedule.positional) {
    const { count } = rows.readOne(system, c);
    total += count > MODE_LIMITS.rowsOfOne ? Infinity : count;
    yield;
  }
  return total;
}

interface Course extends Pick<ModeSplit, "ofVelocities" | "cycle" | "constraints"> {
  /** A residual under this is rounding. */
  readonly solved: number;
  readonly map: (residual: Float64Array) => Float64Array;
  readonly samples: readonly { pass: number; real: number; foretold: Float64Array }[];
}

const lengthOf = (vector: Float64Array): number => Math.sqrt(dot(vector, vector));

/** Linearises the pass where the fork stands, and runs the real one beside it to the end of the span. */
function* follow(fork: Stepper, sweep: ItemSweep, span: PassSpan, cycle: number): Sliced<Course | string> {
  const { cursor, system, model, contacts } = fork;
  const ofVelocities = sweep.changes === "velocity";
  const solved = solvedBelow(model) / (ofVelocities ? system.h : 1);
  const probed = yield* ProbedPass.of(fork, sweep);
  const orders = Array.from({ length: cycle }, (_, k) =>
    fork.orderAt({ ...cursor, pass: cursor.pass + k }).slice(),
  );
  const map: Course["map"] = (start) => orders.reduce((left, order) => probed.apply(order, left), start);
  let foretold = yield* probed.read();
  if (!Number.isFinite(lengthOf(foretold))) return NO_MODES.blownUp;
  if (largest(foretold) < solved) return NO_MODES.solved;

  const [pose, wasSlack] = [system.pose.slice(), yield* slackOnes(fork)];
  const samples = [{ pass: cursor.pass, real: lengthOf(foretold), foretold }];
  const turns = Math.floor((span.until - cursor.pass) / cycle);
  for (let turn = 1, due = 1; turn <= turns; turn++, yield) {
    foretold = map(foretold);
    if (turn < due && turn < turns) continue;
    // Close together at first, where the fast modes go.
    due = turn + Math.min(Math.ceil(turn / 4), Math.ceil(turns / MOST_SAMPLES));
    const pass = cursor.pass + turn * cycle;
    yield* advance(fork, startOfPass(span, pass));
    const real = yield* probed.read();
    if (!(lengthOf(difference(real, foretold)) <= TOLERANCE * lengthOf(real) + solved)) {
      if (contacts.lambda.subarray(0, contacts.count).some(Boolean)) return NO_MODES.contacts;
      if ((yield* slackOnes(fork)) !== wasSlack) return NO_MODES.slack;
      return largest(difference(system.pose, pose)) < 1e-4 * model.size ? NO_MODES.unfixed : NO_MODES.curved;
    }
    samples.push({ pass, real: lengthOf(real), foretold });
    if (largest(real) < solved) break;
  }
  return { ofVelocities, cycle, constraints: Int32Array.from(probed.constraints), solved, map, samples };
}

/** Names the constraints that would be passed over, and the rows of limits that are clear. */
function* slackOnes(fork: Stepper): Sliced<string> {
  const [rows, slack]: [Rows, string[]] = [new Rows(), []];
  for (const c of fork.schedule.positional) {
    const { count, oneSided, value } = rows.readOne(fork.system, c);
    if (count === 1 && oneSided[0] && fork.tryConstraint(c).state === ConstraintState.slack)
      slack.push(`${c}`);
    for (let row = 0; count > 1 && row < count; row++)
      if (oneSided[row] && value[row] < 0) slack.push(`${c}.${row}`);
    yield;
  }
  return slack.join();
}

function* describe(
  { map, samples, solved, ...course }: Course,
  constraintCount: number,
): Sliced<ModeSplit | string> {
  const [{ pass: first, foretold: start }] = samples;
  const { cycle } = course;
  const isWhole = start.length <= SEARCHED_WHOLE;
  const parts = yield* split(map, start, MODE_LIMITS.work / start.length / cycle);
  if (parts.length === 0) return isWhole ? NO_MODES.alike : NO_MODES.tooClose;

  const rms = (length: number): number => length / Math.sqrt(constraintCount);
  const sizes = parts.map(() => new Float64Array(samples.length));
  let lastWithRest = -1;
  for (const [place, { pass, foretold }] of samples.entries()) {
    const rest = foretold.slice();
    for (const [k, part] of parts.entries()) {
      const faded = partAfter(part, (pass - first) / cycle);
      sizes[k][place] = rms(lengthOf(faded));
      addScaled(rest, faded, -1);
      yield;
    }
    if (lengthOf(rest) > NEXT_TO_NOTHING * lengthOf(foretold) + solved) lastWithRest = place;
  }
  const modes = parts.map((part, k) => ({
    ...part,
    rank: k + 1,
    rate: part.factor ** (1 / cycle),
    size: sizes[k],
  }));
  return {
    ...course,
    pass: Float64Array.from(samples, ({ pass }) => pass),
    residual: Float64Array.from(samples, ({ real }) => rms(real)),
    modes: someOf(
      modes.filter(
        ({ rank, size }) => rank === 1 || size.some((one, k) => one > UNSEEN * rms(samples[k].real)),
      ),
    ),
    found: parts.length,
    isWhole,
    rest: lastWithRest < 0 ? null : { goneBy: samples[lastWithRest + 1]?.pass ?? null },
  };
}

/** The slowest, and then evenly on to the fastest. */
function someOf(modes: readonly Mode[]): Mode[] {
  const { slowest, all } = SHOWN;
  const stride = Math.max(1, (modes.length - slowest) / (all - slowest));
  return modes
    .slice(0, all)
    .map((mode, k) => (k < slowest ? mode : modes[slowest - 1 + Math.round((k + 1 - slowest) * stride)]));
}
