import { ConstraintState } from "../../constraints/system";
import { TEST_FRAMES } from "../../expect/judge";
import { largest } from "../../math/dense";
import { endOfEvents, type Model } from "../../model/model";
import { Role, startOfFrame } from "../../solver/cursor";
import { measure, measureEnergy, measureResidual, newMeasurement } from "../../solver/measure";
import { Health, healthOf } from "../../solver/outcome";
import { Solver } from "../../solver/solver";
import type { Peak } from "../explanation";
import { Misfits } from "../misfits";
import { canHold, isLink, readRigidRodErrors, sizeOf } from "../structure";
import { framesPerSecond } from "../words";
import { frameWork, type Meter, type WorkLimits } from "../work";
import { Crossings, type Crossing } from "./crossings";
import { EnergyRecord, totalEnergy } from "./energy";
import { Extremes } from "./extremes";
import { watchMotion } from "./motion";
import { Stalls, type Stall } from "./stalls";
import { Touches } from "./touches";

/** A moving scene as it is written, from its real start. */
export interface RealRun {
  /** At the run's end. */
  readonly solver: Solver;
  readonly frames: number;
  /** Whether the work ran out before the run had shown all that it should. */
  readonly cutShort: boolean;
  readonly ending: "moving" | "at-rest" | "gains-energy" | "diverges";
  /** The worst at the end of any frame. */
  readonly misfits: Misfits;
  /** The worst sum of the links' stretch, and the largest residual, if they were watched. */
  readonly stretch: Peak;
  readonly residual: number;
  readonly energy: EnergyRecord;
  readonly touches: Touches;
  readonly crossings: readonly Crossing[];
  /** Over the frames that `tautline test` runs. */
  readonly extremes: Extremes;
  /** In the order of breaking. */
  readonly broken: readonly { readonly constraint: number; readonly frame: number }[];
  readonly stalls: readonly Stall[];
  readonly work: number;
}

export interface RunOptions {
  readonly limits: WorkLimits;
  readonly meter: Meter;
  /** How long it runs after the last event. */
  readonly seconds?: number;
  /** A strain past which a dear run is not worth finishing. */
  readonly hopeless?: number;
  readonly watchStretch?: boolean;
  readonly watchResidual?: boolean;
}

const TRUSTED_SECONDS = 60;
const FRAMES = { least: TEST_FRAMES, most: 20_000 };
/** The frames in which an error at the start dies down. */
const OPENING = 30;
const GLANCE = 20;

/** Runs until 10 s after the last event, and on while the strain still finds new heights or something slips. */
export function runFromStart(model: Model, options: RunOptions): RealRun {
  const { limits, meter, seconds = 10, hopeless = Infinity } = options;
  const solver = new Solver(model);
  const { system } = solver;
  const dt = model.world?.dt ?? 0;
  const size = sizeOf(model);
  const lastEvent = endOfEvents(model.events);
  const firstEvent = model.events.reduce((first, { frame }) => Math.min(first, frame), lastEvent);
  const most = Math.min(lastEvent, 5 * FRAMES.most) + FRAMES.most;
  const affordable = Math.min(most, Math.floor(limits.run / frameWork(model)));
  const startsStrained = measureResidual(solver).max > 1e-6 * size;

  const links = Int32Array.from(system.kind.keys()).filter((c) => isLink(system, c) && canHold(system, c));
  const [misfits, touches] = [new Misfits(model), new Touches(solver)];
  const [crossings, extremes] = [new Crossings(solver), new Extremes(system.nodeCount)];
  const energy = new EnergyRecord(model, startsStrained || lastEvent > 0);
  const stalls = new Stalls(solver);
  const moved = watchMotion(solver);
  const broken: RealRun["broken"][number][] = [];
  let unbroken = [...solver.schedule.breakable];
  const second = Math.round(framesPerSecond({ dt }));
  const least = Math.max(FRAMES.least, seconds * second);
  let wanted = lastEvent + Math.min(FRAMES.most, least);
  readRigidRodErrors(system, misfits.rodErrors);
  let stretch = { stretch: totalStretch(solver, links, misfits), frame: 0 };
  let [residual, lastHeight, calmFrames, work] = [0, 0, 0, 0];
  // A slow oscillation all but stops where it turns.
  const isShaken = model.events.some((event) => event.type === "oscillate" && event.frames === Infinity);
  let ending: RealRun["ending"] = "moving";
  if (lastEvent === 0) energy.take(measureEnergy(solver), system, system.velocity);
  while (ending === "moving" && solver.at.frame < Math.min(wanted, affordable) && work < limits.run) {
    const frame = solver.at.frame + 1;
    // Contacts last only while a substep is under way.
    for (let substep = 0; touches.possible && substep < model.solver.substeps; substep++) {
      solver.advance({ ...solver.cursor, substep, role: Role.finish, pass: 0, item: 0 });
      touches.take(frame);
      if (crossings.bySubstep) crossings.take(frame);
    }
    work += frameWork(model, solver.contacts.count);
    misfits.takeContacts(solver.contacts, frame);
    solver.advance(startOfFrame(frame));
    meter.reach(frame / Math.min(wanted, affordable));
    if (healthOf(solver) !== Health.sound) {
      ending = "diverges";
      break;
    }
    const motion = moved();
    if (!crossings.bySubstep) crossings.take(frame);
    stalls.take(motion);
    const now = measureEnergy(solver);
    if (frame <= FRAMES.least) extremes.take(now, system.pose);
    const height = misfits.takeConstraints(solver, frame).shareOf("strain");
    if (height > 1.02 * lastHeight + 1e-6)
      [lastHeight, wanted] = [height, Math.max(wanted, Math.ceil(1.5 * frame))];
    const total = options.watchStretch ? totalStretch(solver, links, misfits) : 0;
    if (total > stretch.stretch * (1 + 1e-6) + 1e-12 * size) stretch = { stretch: total, frame };
    if (options.watchResidual && (frame > OPENING || !startsStrained))
      residual = Math.max(residual, measureResidual(solver).max);
    unbroken = unbroken.filter((constraint) => {
      const holds = solver.life[constraint] !== ConstraintState.broken;
      if (!holds) broken.push({ constraint, frame });
      return holds;
    });
    if (height > hopeless && work > limits.run / 10) break;
    if (frame < firstEvent) energy.takeEarly(now);
    if (frame < lastEvent) continue;
    energy.take(now, system, motion);
    if (frame === wanted && touches.possible && energy.isGathering(second)) wanted += 2 * second;
    calmFrames = largest(motion) * dt < 1e-10 * size ? calmFrames + 1 : 0;
    if (calmFrames >= 10 && !isShaken) ending = "at-rest";
  }
  const frames = solver.at.frame;
  if (ending === "moving" && (energy.gained() ?? energy.fed()) !== null) ending = "gains-energy";
  if (ending !== "diverges" && energy.flung() !== null) ending = "gains-energy";
  const cutShort = ending === "moving" && frames < lastEvent + Math.min(FRAMES.most, least);
  return {
    solver,
    frames,
    cutShort,
    ending,
    misfits,
    stretch,
    residual,
    energy,
    touches,
    crossings: crossings.found,
    extremes,
    broken,
    stalls: stalls.found(ending === "at-rest"),
    work,
  };
}

/** How a run goes on for a minute more, or as far as the work allows. An instability can take that long to grow. */
export function runOn(
  run: RealRun,
  limits: WorkLimits,
  meter: Meter,
): { frames: number; failed: RealRun | null } {
  if (run.ending !== "moving" || run.cutShort) return { frames: run.frames, failed: null };
  const { solver, energy } = run;
  const frames = Math.min(
    solver.at.frame + TRUSTED_SECONDS * framesPerSecond(solver.model.world ?? { dt: 1 }),
    FRAMES.most,
    (limits.run * run.frames) / run.work,
  );
  // A glance now and then is enough to tell whether the whole minute is worth measuring.
  const later = solver.fork();
  later.restore(solver.save());
  const ceiling = energy.ceiling();
  const isCalm = (): boolean => healthOf(later) === Health.sound && totalEnergy(later) <= ceiling;
  while (later.at.frame < frames && isCalm()) {
    later.advance(startOfFrame(later.at.frame + GLANCE));
    meter.reach(later.at.frame / frames);
  }
  if (isCalm()) return { frames: later.at.frame, failed: null };
  const long = runFromStart(solver.model, { limits, meter, seconds: TRUSTED_SECONDS + 10 });
  return {
    frames: long.frames,
    failed: long.ending === "diverges" || long.ending === "gains-energy" ? long : null,
  };
}

const measurement = newMeasurement();

function totalStretch(solver: Solver, links: Int32Array, { rodErrors }: Misfits): number {
  let sum = 0;
  for (let place = 0; place < links.length; place++) {
    const c = links[place];
    if (solver.life[c] !== ConstraintState.active) continue;
    const error = rodErrors[c];
    sum += Math.max(0, Number.isNaN(error) ? measure(solver, c, measurement).error : error);
  }
  return sum;
}
