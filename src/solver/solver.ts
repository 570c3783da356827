import { KINDS } from "../constraints/registry";
import { ConstraintState } from "../constraints/system";
import { formatCount, formatNumber } from "../math/format";
import { frameLength } from "../model/clock";
import type { Model, SceneEvent } from "../model/model";
import { respondToContacts } from "./contacts/respond";
import { Role } from "./cursor";
import { applyEvents, oscillate, releaseCarried } from "./events";
import { newMeasurement } from "./measure";
import type { Method, Rules } from "./method";
import { deriveVelocities, predict } from "./methods/position-based";
import { methodOf, settingsOf } from "./methods/registry";
import { withMistakes } from "./mistakes/with-mistakes";
import type { Stage } from "./stage";
import type { State } from "./state";
import { Stepper } from "./stepper";

/** Runs a scene by its method. Events, springs, damping and breaking are the same for every method, and are here. */
export class Solver extends Stepper {
  /** By default the scene runs as it is written, mistakes and all. */
  constructor(
    model: Model,
    readonly rules = withMistakes(standardRules(model), model.solver.mistakes),
  ) {
    const { method } = rules;
    super(model, {
      stages: [EVENTS, springForces(rules), ...method.stages(rules, settingsOf(model, method))],
      carried: method.carried?.(model),
      perRow: method.perRow,
      afterSubstep: (state) => afterSubstep(state, method),
    });
  }
}

/** Without the scene's mistakes. */
export function standardRules(model: Model): Rules {
  return {
    method: methodOf(model),
    kinds: KINDS,
    passes: model.solver.passes,
    contactsFirst: model.solver.contactsFirst ?? false,
    predict: { run: predict, formulas: ["v = v / (1 + drag · h) + h · (g + w · F)", "p = p + h · v"] },
    deriveVelocities: { run: deriveVelocities, formula: "v = (p − previous) / h" },
    kernel: true,
  };
}

/** What oscillates changes its speed in every substep. */
function dueIn({ at, events }: State): readonly SceneEvent[] {
  const due = events.during(at.frame + 1);
  return at.substep === 0 || due.length === 0 ? due : due.filter(({ type }) => type === "oscillate");
}

export const EVENTS: Stage = {
  role: Role.events,
  name: "events",
  phrase: "its events",
  sweeps: [
    {
      over: "system",
      isDue: (state) => dueIn(state).length > 0 || state.system.h !== state.substepIn(state.at.frame + 1),
      run(state) {
        const { at } = state;
        state.changeSubstep(state.substepIn(at.frame + 1));
        if (at.substep === 0) applyEvents(state, at.frame + 1);
        oscillate(state, at);
      },
      describe(state) {
        const { at, model } = state;
        const due = dueIn(state);
        const types = [...new Set(due.map(({ type }) => type))].join(", ");
        const before = `Before ${at.substep > 0 ? `substep ${at.substep + 1} of ` : ""}frame ${at.frame + 1}`;
        const length = `lasts ${formatNumber(frameLength(model, at.frame + 1))} s`;
        if (due.length === 0) return `Frame ${at.frame + 1} ${length} again.`;
        const slow = due.some(({ type }) => type === "dt") ? ` The frame ${length}.` : "";
        return `${before}: ${formatCount(due.length, "event")} (${types}).${slow}`;
      },
    },
  ],
};

function springForces({ kinds }: Rules): Stage {
  return {
    role: Role.forces,
    name: "forces",
    phrase: "the springs' forces",
    sweeps: [
      {
        over: "springs",
        changes: "forces",
        solve: ({ system }, c, to, derivation) =>
          kinds[system.kind[c]].force?.(system, c, to, derivation) ?? ConstraintState.active,
      },
    ],
  };
}

const measurement = newMeasurement();

function afterSubstep(state: State, { solvesFriction }: Method): void {
  const { model, system, schedule, contacts, at } = state;
  const { damped, breakable } = schedule;
  for (let place = 0; place < damped.length; place++)
    KINDS[system.kind[damped[place]]].damp?.(system, damped[place]);
  respondToContacts(contacts, solvesFriction);
  contacts.remember();
  contacts.clear();
  state.aimMotors();
  for (const c of breakable) {
    KINDS[system.kind[c]].measure(system, c, measurement);
    if (Math.abs(measurement.force) > model.constraints.breakForce[c])
      state.setLife(c, ConstraintState.broken);
  }
  // One that is enabled again later starts cold.
  for (let c = 0; state.perRow > 0 && c < system.count; c++)
    if (state.life[c] !== ConstraintState.active)
      state.kept.fill(0, state.keptStart[c], state.keptStart[c + 1]);
  if (at.substep === model.solver.substeps - 1) releaseCarried(state, at.frame + 1);
}
