import type { Derivation } from "../../constraints/kind";
import { ConstraintState, STATE_NAMES, type StateName } from "../../constraints/system";
import { formatCount } from "../../math/format";
import type { Mistake } from "../../model/choices";
import type { Inspection, Term } from "../../protocol";
import { PHASES, Phase } from "../../solver/cursor";
import type { Solver } from "../../solver/solver";
import { tryConstraint, tryNext, type Trial } from "../../solver/trial";

const SKIPPED: Record<StateName, string> = {
  active: "",
  slack: "It is slack, so it does nothing.",
  pinned: "Both ends are pinned (wA + wB = 0), so it is skipped.",
  coincident: "Its ends are at one point (dist = 0), so there is no direction to move in.",
  disabled: "It is disabled.",
  broken: "It has broken.",
};

const NOT_TOUCHING = "They are near but not touching, so it does nothing.";

class TermList implements Derivation {
  readonly terms: Term[] = [];

  term(name: string, value: number | readonly number[], formula?: string): void {
    this.terms.push({ name, value: Float64Array.from([value].flat()), formula: formula ?? null });
  }
}

/** Null when no work is left. */
export function inspectNext(solver: Solver): Inspection | null {
  if (solver.at.phase === Phase.done) return null;
  const derivation = new TermList();
  const trial = tryNext(solver, derivation);
  return trial ? inspection(trial, derivation) : inspectPhase(solver);
}

export function inspectConstraint(solver: Solver, c: number): Inspection {
  const derivation = new TermList();
  const trial = tryConstraint(solver, c, derivation);
  const life = solver.state.life[c] as ConstraintState;
  return inspection(
    life === ConstraintState.active ? trial : { ...trial, state: life, moves: [] },
    derivation,
  );
}

function inspection(
  { title, type, constraint, contact, state, moves }: Trial,
  { terms }: TermList,
): Inspection {
  return {
    title,
    type,
    constraint,
    contact,
    state,
    note: contact >= 0 && state === ConstraintState.slack ? NOT_TOUCHING : SKIPPED[STATE_NAMES[state]],
    terms,
    moves: moves.map(({ node, delta, turn }) => ({
      node,
      delta: Float64Array.from(delta),
      turn: turn && Float64Array.from(turn),
    })),
  };
}

function predictNote(mistakes: readonly Mistake[]): string {
  const steps = ["v = v / (1 + drag · h) + h · (g + w · F)", "p = p + h · v"];
  if (mistakes.includes("explicit-euler")) steps.reverse();
  return `Everything moves as if unconstrained: ${steps.join(", then ")}.`;
}

function velocityNote(mistakes: readonly Mistake[]): string {
  if (mistakes.includes("no-velocity-update"))
    return "Velocities stay as predicted, whatever the passes did.";
  const change = mistakes.includes("explicit-euler") ? "v + (p − predicted) / h" : "(p − previous) / h";
  return `What the passes did becomes motion: v = ${change}.`;
}

function inspectPhase({ at, model, system, events }: Solver): Inspection {
  const derivation = new TermList();
  let note: string;
  if (at.phase === Phase.events) {
    const due = events.during(at.frame + 1);
    note = `Before frame ${at.frame + 1}: ${formatCount(due.length, "event")} (${[...new Set(due.map(({ type }) => type))].join(", ")}).`;
  } else if (at.phase === Phase.predict) {
    note = predictNote(model.solver.mistakes);
    derivation.term("h", system.h);
    derivation.term("g", model.world?.gravity ?? [0, 0, 0]);
    derivation.term("drag", model.world?.drag ?? 0);
  } else {
    note = `${velocityNote(model.solver.mistakes)} Damping, friction and breaking follow.`;
    derivation.term("h", system.h);
  }
  const title = PHASES[at.phase];
  const { terms } = derivation;
  return {
    title,
    type: title,
    constraint: -1,
    contact: -1,
    state: ConstraintState.active,
    note,
    terms,
    moves: [],
  };
}
