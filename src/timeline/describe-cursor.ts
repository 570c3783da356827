import type { Model } from "../model/model";
import { Phase, type Cursor } from "../solver/cursor";

const PHASE_WORDS: Partial<Record<Phase, string>> = {
  [Phase.events]: "its events",
  [Phase.forces]: "the springs' forces",
  [Phase.predict]: "the predict phase",
  [Phase.velocities]: "the velocity phase",
};

/** Names the work at a cursor, counting from 1: "frame 3, substep 2, pass 5". */
export function describeCursor({ world, solver }: Model, cursor: Cursor): string {
  return [
    world && `frame ${cursor.frame + 1}`,
    world && solver.substeps > 1 && `substep ${cursor.substep + 1}`,
    PHASE_WORDS[cursor.phase] ?? `pass ${cursor.pass + 1}`,
  ]
    .filter(Boolean)
    .join(", ");
}
