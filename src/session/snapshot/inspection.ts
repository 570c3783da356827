import type { Derivation } from "../../constraints/kind";
import {
  ConstraintState,
  STATE_NAMES,
  angularAt,
  type StateName,
  type System,
} from "../../constraints/system";
import type { Inspection, Move, Term } from "../../protocol";
import { contactsNow, placeOfContact } from "../../solver/contacts/shown";
import type { Correction, DryRun } from "../../solver/dry-run";
import type { RunState } from "../../solver/run-source";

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
export function inspectNext(state: RunState): Inspection | null {
  const derivation = new TermList();
  const dryRun = state.tryNext(derivation);
  if (dryRun) return { ...inspection(dryRun, derivation), node: state.nextNode };
  const motion = state.nextSolvesAll ? new Float64Array(state.system.velocity.length) : undefined;
  const step = state.describeNext(derivation, motion);
  if (!step) return null;
  const { name: title, note } = step;
  const { terms } = derivation;
  return {
    title,
    type: title,
    constraint: -1,
    contact: -1,
    node: -1,
    state: ConstraintState.active,
    note,
    terms,
    moves: motion ? movesIn(motion, state.system) : [],
    velocityChanges: [],
  };
}

function movesIn(motion: Float64Array, system: System): Move[] {
  const partAt = (first: number): Float64Array => motion.slice(first, first + 3);
  return Array.from({ length: system.nodeCount }, (_, node) => ({
    node,
    delta: partAt(3 * node),
    turn: node < system.particleCount ? null : partAt(angularAt(system, node)),
  })).filter(({ delta, turn }) => [...delta, ...(turn ?? [])].some((part) => part !== 0));
}

export function inspectConstraint(state: RunState, c: number): Inspection {
  const derivation = new TermList();
  const dryRun = state.tryConstraint(c, derivation);
  const life = state.life[c] as ConstraintState;
  return inspection(
    life === ConstraintState.active ? dryRun : { ...dryRun, state: life, moves: [], velocityChanges: [] },
    derivation,
  );
}

/** Null while the two are far apart, and under a method that solves all at once. */
export function inspectContact(state: RunState, id: number): Inspection | null {
  const [contacts, derivation] = [contactsNow(state), new TermList()];
  const place = placeOfContact(contacts, id);
  const dryRun = place >= 0 && state.tryContact?.(contacts, place, derivation);
  return dryRun ? inspection(dryRun, derivation) : null;
}

function inspection(
  { title, type, sweep, constraint, contact, state, moves, velocityChanges }: DryRun,
  { terms }: TermList,
): Inspection {
  return {
    title,
    type,
    sweep,
    constraint,
    contact,
    node: -1,
    state,
    note:
      constraint >= 0 || state === ConstraintState.active
        ? SKIPPED[STATE_NAMES[state]]
        : contact >= 0
          ? NOT_TOUCHING
          : `It is ${STATE_NAMES[state]}, so it stays where it is.`,
    terms,
    moves: moves.map(toMove),
    velocityChanges: velocityChanges.map(toMove),
  };
}

function toMove({ node, delta, turn }: Correction): Move {
  return { node, delta: Float64Array.from(delta), turn: turn && Float64Array.from(turn) };
}
