import { largest } from "../../math/dense";
import { magnitude } from "../../math/vector-algebra";
import type { Model } from "../../scene/model";
import { createSolver } from "../../solver/create-solver";
import { startOfFrame } from "../../solver/cursor";
import { measure, measureEnergy, measureResidual, newReading } from "../../solver/measure";
import { Health, healthOf } from "../../solver/outcome";
import type { Solver } from "../../solver/solver";
import { ConstraintState } from "../../constraints/system";
import { isLink } from "../structure";
import { frameWork, type Meter, type WorkLimits } from "../work";

/** A moving scene as it is written, from its real start. */
export interface RealRun {
  /** At the run's end. */
  readonly solver: Solver;
  readonly frames: number;
  /** Whether the work ran out before the run had shown all that it should. */
  readonly cutShort: boolean;
  readonly ending: "moving" | "at-rest" | "gains-energy" | "diverged";
  /** The worst sum of the links' stretch at the end of a frame. */
  readonly peak: { readonly stretch: number; readonly frame: number };
  readonly work: number;
}

const LEAST_SECONDS = 10;
const FRAMES = { least: 300, most: 20_000 };
/** The frames that show how lively a scene is meant to be. */
const OPENING = 30;

/** Runs until 10 s after the last event, and on while the stretch still finds new heights. */
export function runFromStart(model: Model, limits: WorkLimits, meter: Meter): RealRun {
  const solver = createSolver(model);
  const { system } = solver;
  const dt = system.h * model.solver.substeps;
  const lastEvent = model.events.reduce(
    (last, event) => Math.max(last, event.frame + (event.type === "move" ? event.frames : 0)),
    0,
  );
  const affordable = Math.max(
    1,
    Math.min(lastEvent + FRAMES.most, Math.floor(limits.run / frameWork(model))),
  );
  const startsStrained = measureResidual(solver).max > 1e-6 * model.size;

  let wanted = lastEvent + Math.max(FRAMES.least, Math.round(LEAST_SECONDS / dt));
  let peak = { stretch: totalStretch(solver), frame: 0 };
  let lastHeight = peak.stretch;
  let ending: RealRun["ending"] = "moving";
  let calmFrames = 0;
  const energies: Energies = { total: [], kinetic: [] };
  while (ending === "moving" && solver.at.frame < Math.min(wanted, affordable)) {
    const frame = solver.at.frame + 1;
    solver.advance(startOfFrame(frame));
    meter.reach(frame / Math.min(wanted, affordable));
    if (healthOf(solver) !== Health.sound) {
      ending = "diverged";
      break;
    }
    const stretch = totalStretch(solver);
    if (stretch > peak.stretch * (1 + 1e-6) + 1e-12 * model.size) peak = { stretch, frame };
    if (stretch > 1.02 * lastHeight + 1e-6 * model.size) {
      lastHeight = stretch;
      wanted = Math.max(wanted, Math.ceil(1.5 * frame));
    }
    if (frame < lastEvent) continue;
    const { kinetic, potential } = measureEnergy(solver);
    energies.total.push(kinetic + potential);
    energies.kinetic.push(kinetic);
    calmFrames = largest(system.velocity) * dt < 1e-10 * model.size ? calmFrames + 1 : 0;
    if (calmFrames === 10) ending = "at-rest";
  }
  const frames = solver.at.frame;
  if (ending === "moving" && gainsEnergy(model, energies, startsStrained || lastEvent > 0))
    ending = "gains-energy";
  const cutShort = ending === "moving" && frames < wanted;
  return { solver, frames, cutShort, ending, peak, work: frames * frameWork(model) };
}

const reading = newReading();

function totalStretch(solver: Solver): number {
  const { system, state } = solver;
  let sum = 0;
  for (let c = 0; c < system.count; c++) {
    if (state.life[c] === ConstraintState.active && isLink(system, c))
      sum += Math.max(0, measure(solver, c, reading).error);
  }
  return sum;
}

interface Energies {
  readonly total: number[];
  readonly kinetic: number[];
}

/**
 * Whether the run ends with more energy than it opened with, by more than it opened with in motion, and by
 * enough to lift it a tenth of its size. Links that start strained hold energy that no formula counts, so
 * such a scene gets longer to show it.
 */
function gainsEnergy(
  { nodes, world, size }: Model,
  { total, kinetic }: Energies,
  strained: boolean,
): boolean {
  const driven = nodes.bodies.some(({ motion }) => motion === "kinematic");
  if (driven || total.length < 2 * OPENING) return false;
  const highest = (values: number[]): number => values.reduce((a, b) => Math.max(a, b));
  const opening = strained ? Math.max(OPENING, total.length >> 2) : OPENING;
  const mass = nodes.inverseMass.reduce((sum, w) => sum + (w > 0 ? 1 / w : 0), 0);
  const lift = 0.1 * size * mass * magnitude(world?.gravity ?? [0, 0, 0]);
  const allowed = Math.max(highest(kinetic.slice(0, opening)), lift, 1e-12 * mass * size * size);
  return highest(total.slice(-(total.length >> 2))) > highest(total.slice(0, opening)) + allowed;
}
