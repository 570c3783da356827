// What the methods that solve velocities and then move have in common. Their passes are in ../blocks/sweeps.ts.
import { KINDS } from "../../constraints/registry";
import { Rows } from "../../constraints/rows";
import { ConstraintState } from "../../constraints/system";
import { ZERO } from "../../math/vec3";
import { MOST_ROWS } from "../blocks/blocks";
import { warmStarting } from "../blocks/sweeps";
import { accelerateSpins } from "../bodies";
import { displace } from "../displace";
import { Role } from "../cursor";
import { linkWarmStarts } from "../kernel/link-rows";
import { inKernel } from "../kernel/whole-passes";
import type { Method, MethodSetting, Rules } from "../method";
import type { Stage, SystemStep } from "../stage";
import { notEquations } from "./position-based";

const rows = new Rows();

/** The `cost` of a stage whose items go through their rows. */
export const BY_ROWS = 5;

export const VELOCITY_BASED = {
  lacks: ["still solves", "mistakes"],
  perRow: 1,
  solvesFriction: true,
  refuses(system, c) {
    const kind = KINDS[system.kind[c]];
    if (kind.force) return undefined;
    // All of a constraint's rows make one small block, and if there are several, each says what its λ is.
    const { count, action } = rows.readOne(system, c);
    if (count > MOST_ROWS || (count !== 1 && !action[0])) return `a ${kind.name}`;
    return notEquations(system, c);
  },
} satisfies Partial<Method>;

export const WARM_START: MethodSetting = {
  default: 1,
  least: 0,
  most: 1,
  isSwitch: true,
  help: "The share of the last substep's impulses that this one starts from.",
};

/** What forces and drag do to one part of a velocity, with its formula. `gain` is h (g + w F). */
export interface Acceleration {
  readonly formula: string;
  apply(velocity: number, gain: number, slowing: number): number;
}

/** Forces change the velocities, the contacts are found, and the last substep's impulses are given again. */
export function preparing(rules: Rules, { formula, apply }: Acceleration, warmStart: number): Stage {
  const accelerate: SystemStep = {
    over: "system",
    name: "accelerate",
    run(state) {
      const { model, system, forces, life, contacts } = state;
      const { velocity, inverseMass, h } = system;
      const { gravity = ZERO, drag = 0 } = model.world ?? {};
      const slowing = 1 + drag * h;
      for (let node = 0; node < system.nodeCount; node++) {
        const w = inverseMass[node];
        for (let axis = 0, i = 3 * node; w > 0 && axis < 3; axis++, i++)
          velocity[i] = apply(velocity[i], h * (gravity[axis] + w * forces[i]), slowing);
      }
      accelerateSpins(state);
      forces.fill(0);
      for (let c = 0; c < system.count; c++)
        if (life[c] !== ConstraintState.active)
          system.multipliers.fill(0, system.multiplierStart[c], system.multiplierStart[c + 1]);
      contacts.findAhead(state.schedule);
      for (let contact = 0; contact < contacts.count; contact++)
        contacts.lambda[contact] = contacts.keptFor(contact)[0];
    },
    describe({ model, system }, derivation) {
      derivation.term("h", system.h);
      derivation.term("g", model.world?.gravity ?? ZERO);
      derivation.term("drag", model.world?.drag ?? 0);
      return `Forces change the velocities, and nothing moves yet: ${formula}.`;
    },
  };
  return {
    role: Role.prepare,
    name: "prepare",
    cost: BY_ROWS,
    sweeps: [accelerate, inKernel(rules, linkWarmStarts(warmStart)), warmStarting("contacts", warmStart)],
  };
}

export const INTEGRATE: Stage = {
  role: Role.integrate,
  name: "integrate",
  sweeps: [
    {
      over: "system",
      run: ({ system }) => displace(system, system.velocity, system.h),
      describe({ system }, derivation) {
        derivation.term("h", system.h);
        return "Everything moves by the velocity that the passes left: p = p + h · v.";
      },
    },
  ],
};

/** It does nothing itself. What every method does at the end of a substep comes with it. */
export function finishing(note: string): Stage {
  return {
    role: Role.finish,
    name: "finish",
    phrase: "the end of the substep",
    sweeps: [{ over: "system", run() {}, describe: () => `${note} Damping, bounces and breaking follow.` }],
  };
}
