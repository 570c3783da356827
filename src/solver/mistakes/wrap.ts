import type { Kind } from "../../constraints/kind";
import { KINDS } from "../../constraints/registry";
import { rod } from "../../constraints/rod";
import type { System } from "../../constraints/system";
import type { Rules } from "../method";

export type Project = NonNullable<Kind["project"]>;
export type Force = NonNullable<Kind["force"]>;

/** Rules in which each positional kind's projection is what `wrap` makes of it. */
export function wrapProjections(rules: Rules, wrap: (project: Project, kind: Kind) => Project): Rules {
  const kinds = rules.kinds.map((kind) =>
    kind.project ? { ...kind, project: wrap(kind.project.bind(kind), kind) } : kind,
  );
  return { ...rules, kinds };
}

/** The same for rods and ropes between particles alone. */
export function wrapLinks(rules: Rules, wrap: (project: Project) => Project): Rules {
  return wrapProjections(rules, (project, kind) =>
    KINDS[rules.kinds.indexOf(kind)].project === rod.project ? wrap(project) : project,
  );
}

export function wrapForces(rules: Rules, wrap: (force: Force, kind: Kind) => Force): Rules {
  const kinds = rules.kinds.map((kind) =>
    kind.force ? { ...kind, force: wrap(kind.force.bind(kind), kind) } : kind,
  );
  return { ...rules, kinds };
}

/**
 * Many mistakes are the right formula on wrong inputs. This gives a system's double with some columns
 * exchanged, made once; the others are shared, so it moves and rewinds with the real one.
 */
export function misread(exchange: (system: System) => Partial<System>): (system: System) => System {
  const doubles = new WeakMap<System, System>();
  return (system) => {
    let double = doubles.get(system);
    if (!double) doubles.set(system, (double = { ...system, ...exchange(system) }));
    return double;
  };
}
