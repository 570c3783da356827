import { propertiesOf, formatValue } from "../../expressions/properties";
import type { Value } from "../../expressions/value";
import { nameOf, type Item } from "../../model/model";
import { PHASES, Phase } from "../../solver/cursor";
import type { Solver } from "../../solver/solver";
import { tryNext } from "../../solver/trial";
import type { Trigger } from "./trigger";

/** Before any of these constraints is projected, or its force is taken. */
export function constraintTrigger(first: number, count: number): Trigger {
  return {
    check({ nextConstraint: c }) {
      return c >= first && c < first + count ? { constraint: c } : null;
    },
  };
}

/** Before a projection that will move this particle or body. */
export function nodeTrigger(node: number): Trigger {
  const touches = ({ system: { ends, endStart } }: Solver, c: number): boolean => {
    for (let e = endStart[c]; e < endStart[c + 1]; e++) if (ends[e] === node) return true;
    return false;
  };
  return {
    check(solver) {
      const c = solver.nextConstraint;
      if (solver.at.phase !== Phase.pass || (c >= 0 && !touches(solver, c))) return null;
      const move = tryNext(solver)?.moves.find((candidate) => candidate.node === node);
      return move && [...move.delta, ...(move.turn ?? [])].some((part) => part !== 0)
        ? { constraint: c }
        : null;
    },
  };
}

/** After any work that changed a property of an item. */
export function changeTrigger(item: Item, property: string): Trigger {
  const read = (solver: Solver): Value =>
    propertiesOf(item.sort).get(property)?.read(solver, item.index) ?? NaN;
  let value: Value = NaN;
  let atWork = -1;
  return {
    reset(solver) {
      [value, atWork] = [read(solver), solver.nextConstraint];
    },
    check(solver) {
      const [was, by] = [value, atWork];
      [value, atWork] = [read(solver), solver.nextConstraint];
      if (same(was, value)) return null;
      return {
        constraint: item.sort === "constraint" ? item.index : by,
        explain() {
          const what = `${nameOf(solver.model, item)}.${property}`;
          const text = `${culprit(solver, by)} changed ${what} from ${formatValue(was, solver)} to ${formatValue(value, solver)}.`;
          return { notice: { tone: "info", text }, subject: item };
        },
      };
    },
  };
}

function culprit({ model, last, rules }: Solver, constraint: number): string {
  const phase = last?.phase ?? Phase.pass;
  if (phase !== Phase.pass) return `The ${PHASES[phase]} phase`;
  if (constraint < 0) return "A contact";
  return rules.method === "gauss-seidel" ? model.constraints.names.at(constraint) : "The pass";
}

function same(a: Value, b: Value): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.every((part: number, axis) => same(part, b[axis] as number));
  return a === b || Object.is(a, b);
}
