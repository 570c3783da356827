import { ConstraintState } from "../../constraints/system";
import { largest } from "../../math/dense";
import { magnitude } from "../../math/vec3";
import type { Model } from "../../model/model";
import { startOfFrame } from "../../solver/cursor";
import { measure, measureEnergy, measureResidual, newMeasurement } from "../../solver/measure";
import { Health, healthOf } from "../../solver/outcome";
import { Solver } from "../../solver/solver";
import { canHold, isLink } from "../structure";
import { frameWork, type Meter, type WorkLimits } from "../work";

/** A moving scene as it is written, from its real start. */
export interface RealRun {
  /** At the run's end. */
  readonly solver: Solver;
  readonly frames: number;
  /** Whether the work ran out before the run had shown all that it should. */
  readonly cutShort: boolean;
  readonly ending: "moving" | "at-rest" | "gains-energy" | "diverges";
  /** The worst sum of the links' stretch at the end of a frame. */
  readonly peak: { readonly stretch: number; readonly frame: number };
  /** The residuals at the end of the frame where the largest was, if they were watched. */
  readonly strain: { readonly residuals: Float64Array; readonly max: number; readonly frame: number } | null;
  /** In the order of breaking. */
  readonly broken: readonly { readonly constraint: number; readonly frame: number }[];
  readonly work: number;
}

const LEAST_SECONDS = 10;
const FRAMES = { least: 300, most: 20_000 };
/** The frames that show how lively a scene is meant to be. */
const OPENING = 30;

/** Runs until 10 s after the last event, and on while the stretch still finds new heights. */
export function runFromStart(model: Model, watchStrain: boolean, limits: WorkLimits, meter: Meter): RealRun {
  const solver = new Solver(model);
  const { system } = solver;
  const dt = system.h * model.solver.substeps;
  const lastEvent = model.events.reduce(
    (last, event) => Math.max(last, event.frame + (event.type === "move" ? event.frames : 0)),
    0,
  );
  const affordable = Math.max(
    1,
    Math.min(Math.min(lastEvent, 5 * FRAMES.most) + FRAMES.most, Math.floor(limits.run / frameWork(model))),
  );
  const startsStrained = measureResidual(solver).max > 1e-6 * model.size;

  const links = Int32Array.from(system.kind.keys()).filter((c) => isLink(system, c) && canHold(system, c));
  const residuals = new Float64Array(system.count);
  const broken: RealRun["broken"][number][] = [];
  let unbroken = [...model.constraints.breakForce.keys()].filter(
    (c) => model.constraints.breakForce[c] < Infinity,
  );
  let strain: RealRun["strain"] = null;
  let wanted = lastEvent + Math.max(FRAMES.least, Math.round(LEAST_SECONDS / dt));
  let peak = { stretch: totalStretch(solver, links), frame: 0 };
  let lastHeight = peak.stretch;
  let ending: RealRun["ending"] = "moving";
  let calmFrames = 0;
  const energies: Energies = { total: [], kinetic: [] };
  while (ending === "moving" && solver.at.frame < Math.min(wanted, affordable)) {
    const frame = solver.at.frame + 1;
    solver.advance(startOfFrame(frame));
    meter.reach(frame / Math.min(wanted, affordable));
    if (healthOf(solver) !== Health.sound) {
      ending = "diverges";
      break;
    }
    const stretch = totalStretch(solver, links);
    if (stretch > peak.stretch * (1 + 1e-6) + 1e-12 * model.size) peak = { stretch, frame };
    if (stretch > 1.02 * lastHeight + 1e-6 * model.size) {
      lastHeight = stretch;
      wanted = Math.max(wanted, Math.ceil(1.5 * frame));
    }
    if (watchStrain && (frame > OPENING || !startsStrained)) {
      const { max } = measureResidual(solver, residuals.fill(0));
      if (!strain || max > strain.max) strain = { residuals: residuals.slice(), max, frame };
    }
    unbroken = unbroken.filter((constraint) => {
      const holds = solver.life[constraint] !== ConstraintState.broken;
      if (!holds) broken.push({ constraint, frame });
      return holds;
    });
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
  return { solver, frames, cutShort, ending, peak, strain, broken, work: frames * frameWork(model) };
}

const measurement = newMeasurement();

function totalStretch(solver: Solver, links: Int32Array): number {
  let sum = 0;
  for (let place = 0; place < links.length; place++) {
    const c = links[place];
    if (solver.life[c] === ConstraintState.active) sum += Math.max(0, measure(solver, c, measurement).error);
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
