// What a method costs, counted in projections of a constraint. It counts arithmetic, not time, so that it holds in any engine.
import { Role } from "./cursor";
import type { RunState } from "./run-source";
import type { Costed, Stage, Sweep } from "./stage";

export interface Cost {
  /** Of the stage that solves. */
  readonly perPass: number;
  /** All passes, and such work as a warm start. Contacts come and go, and are left out. */
  readonly perSubstep: number;
}

/** With `ofContact`, it is the cost of one contact, for a scene that has nothing else. */
export function projectionsOf(run: Costed & Pick<RunState, "stages">, ofContact = false): Cost {
  const once = ({ sweeps, passes }: Stage): number =>
    sweeps.reduce((sum, sweep) => sum + (ofContact ? worthOfContact(sweep) : worthOf(sweep, run)), 0) ||
    // A game or a tape does not show what its passes do.
    (passes === undefined ? 0 : run.schedule.positional.length);
  const solving = run.stages.find(({ role }) => role === Role.solve);
  return {
    perPass: solving ? once(solving) : 0,
    perSubstep: run.stages.reduce((sum, stage) => sum + (stage.passes ?? 1) * once(stage), 0),
  };
}

function worthOf(sweep: Sweep, run: Costed): number {
  const { positional } = run.schedule;
  if (sweep.over === "system") return sweep.worth?.(run) ?? 0;
  // A node reads each of its constraints, and then solves for its own move.
  if (sweep.over === "nodes") return 2 * positional.length + run.schedule.freeNodes.length;
  return sweep.over === "constraints" ? positional.length : 0;
}

/** It is taken to cost what a link of a chain does. */
function worthOfContact(sweep: Sweep): number {
  if (sweep.over === "system") return sweep.solvesAll ? 5 : 0;
  return { contacts: 1, nodes: 3, constraints: 0, springs: 0 }[sweep.over];
}
