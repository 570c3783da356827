import type { Model } from "../model/model";
import { Role, startOfFrame, startOfPass, type Cursor } from "./cursor";
import type { RunSource } from "./run-source";
import { EVENTS } from "./solver";
import type { SystemStep } from "./stage";
import { Stepper } from "./stepper";

/** All three count from 1, as in a trace. */
export interface PassNumber {
  readonly frame: number;
  readonly substep: number;
  readonly pass: number;
}

export interface Take extends PassNumber {
  /** 3 numbers for each particle, as this pass of another solver left them. */
  readonly positions: Float64Array;
}

export function endOf({ frame, substep, pass }: PassNumber): Cursor {
  return startOfPass({ frame: frame - 1, substep: substep - 1 }, pass);
}

export function mostPasses(takes: readonly Take[]): number {
  return takes.reduce((most, { pass }) => Math.max(most, pass), 0);
}

/**
 * A run that plays back what was recorded, and solves nothing. Each pass is one work item, and errors are measured
 * as in any run. `takes` are in order of time. Null if the scene no longer has their particles.
 */
export function openTape(model: Model, takes: readonly Take[]): RunSource | null {
  const last = takes[takes.length - 1];
  if (last.positions.length !== 3 * model.nodes.particleCount) return null;
  const { substeps } = model.solver;
  const passes = model.world ? mostPasses(takes) : model.solver.passes;

  const substepOf = ({ frame, substep }: Cursor): number => frame * substeps + substep;
  const recorded = new Map(takes.map((take) => [`${substepOf(endOf(take))} ${take.pass}`, take.positions]));
  const after = (cursor: Cursor, pass: number): Float64Array | undefined =>
    recorded.get(`${substepOf(cursor)} ${pass}`);
  /** For each substep that has a take, the last one before it. */
  const before = new Map<number, { substep: number; positions: Float64Array }>();
  let latest = { substep: -1, positions: model.nodes.pose };
  for (const take of takes) {
    const substep = substepOf(endOf(take));
    if (substep > latest.substep) before.set(substep, latest);
    latest = { substep, positions: take.positions };
  }

  const playPass: SystemStep = {
    over: "system",
    name: "playback",
    run: ({ at, system }) => system.pose.set(after(at, at.pass + 1) ?? []),
    describe: ({ at }) =>
      after(at, at.pass + 1)
        ? "The particles go to where this pass left them. A recording does not say how it did that."
        : "This pass was not recorded, so the particles stay where they were last seen.",
  };
  const estimateVelocities: SystemStep = {
    over: "system",
    run({ at, system: { pose, velocity, h } }) {
      const from = before.get(substepOf(at));
      for (let i = 0; from && i < last.positions.length; i++)
        velocity[i] = (pose[i] - from.positions[i]) / ((substepOf(at) - from.substep) * h);
    },
    describe: () =>
      "A recording has no velocities, so they are estimated from how far the particles have moved.",
  };

  // Of the scene's events, only those that change the constraints or the time still have work to do.
  const events = model.events.filter(({ type }) => !["move", "impulse", "oscillate"].includes(type));
  const endsFrame = model.world && last.substep === substeps && last.pass === passes;
  return new Stepper(
    { ...model, events },
    {
      stages: [
        EVENTS,
        { role: Role.solve, name: "pass", passes, sweeps: [playPass] },
        { role: Role.finish, name: "velocities", phrase: "the velocity phase", sweeps: [estimateVelocities] },
      ],
      end: endsFrame ? startOfFrame(last.frame) : endOf(last),
      knows: (cursor) => (!model.world && cursor.pass === 0) || after(cursor, cursor.pass) !== undefined,
    },
  );
}
