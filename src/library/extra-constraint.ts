import { Checker } from "../compile/checker";
import { Compiler } from "../compile/compiler";
import { ConstraintColumns, collides } from "../compile/constraint-columns";
import { checkConstraint } from "../compile/constraint-keys";
import { Dimension } from "../compile/dimension";
import { Reporter } from "../compile/reporter";
import type { Reference } from "../constraints/keys";
import { KINDS } from "../constraints/registry";
import { Diagnostics } from "../formats/diagnostics";
import { spansFrom, type Path, type SceneDocument } from "../formats/document";
import { substepLength, type Constraints, type Model } from "../model/model";
import { Names } from "../model/names";
import { noSuchNode } from "./ids";
import { located, toPlain } from "./plain";

export interface ExtraConstraint {
  /** Its place in the registry. */
  readonly kind: number;
  readonly ends: readonly number[];
  readonly params: readonly number[];
  readonly id: string | null;
  readonly enabled: boolean;
  readonly collides: boolean;
  readonly breakForce: number;
}

/** There is no text, so a diagnostic's offset is a place in `paths`, which receives what each is about. */
function withoutText(paths: Path[]): SceneDocument {
  return {
    value: {},
    spansOf: () => spansFrom([]),
    spanOf: (path) => ({ start: paths.push([...path]) - 1, end: paths.length }),
    splicesFor: () => null,
  };
}

/**
 * Compiles one more constraint for a model, from keys as a scene would write them. What defaults from the
 * starting positions is taken from `pose`. Its ends are given by id. A warning is a problem here too if it is
 * about a key, since code has no squiggles.
 */
export function compileExtraConstraint(
  model: Model,
  pose: Float64Array,
  value: unknown,
): ExtraConstraint | { problems: string[] } {
  const { nodes, dimension, world, solver } = model;
  const diagnostics = new Diagnostics();
  const paths: Path[] = [];
  const report = new Reporter(withoutText(paths), diagnostics);
  const checker = new Checker(report);
  const findNode = (reference: Reference): number =>
    typeof reference === "string" ? nodes.names.indexOf(reference) : -1;
  const resolveNode = (reference: Reference, path: Path): number => {
    const node = findNode(reference);
    if (node < 0) report.error(path, noSuchNode(model, reference));
    return node;
  };
  const isBody = (reference: Reference): boolean => findNode(reference) >= nodes.particleCount;

  const plane = dimension === 2 ? new Dimension({ report, checker }, true) : null;
  const checked = checkConstraint({ report, checker }, toPlain(value, "bad-constraint"), [], isBody);
  if (checker.sawThirdAxis && dimension === 2 && nodes.bodies.length === 0)
    report.error([], "the scene is 2D, so a vector has 2 numbers");
  else plane?.admit(checked);
  const strayKeys = diagnostics.list().filter(({ severity }) => severity === "warning");
  const { id = null, enabled = true, breakForce = Infinity } = checked?.keys ?? {};
  const scenery = {
    ...nodes,
    pose,
    nodeCount: nodes.count,
    dimension,
    moving: world !== null,
    h: substepLength(model),
    omega: solver.omega,
  };
  const compiler = new Compiler(scenery, report, { findNode, resolveNode }, new Set());
  const params = checked && compiler.written(checked, []);

  const problems = [...strayKeys, ...diagnostics.list().filter(({ severity }) => severity === "error")];
  if (!checked || !params || problems.length > 0) {
    return { problems: problems.map(({ start, message }) => located(paths[start], message)) };
  }
  return {
    kind: checked.kind,
    ends: compiler.ends,
    params,
    id,
    enabled,
    breakForce,
    collides: collides(checked),
  };
}

export const NO_CONSTRAINTS = new ConstraintColumns(0).named(new Names([]));

/** A table with more constraints after its own. */
export function withExtras(
  base: Constraints,
  extras: readonly (ExtraConstraint & { id: string })[],
): Constraints {
  const joined = <Column extends Uint8Array | Int32Array | Float64Array>(
    Column: new (length: number) => Column,
    own: ArrayLike<number>,
    more: (extra: ExtraConstraint) => number | readonly number[],
  ): Column => {
    const added = extras.flatMap(more);
    const column = new Column(own.length + added.length);
    column.set(own);
    column.set(added, own.length);
    return column;
  };
  const starts = (own: Int32Array, size: (extra: ExtraConstraint) => number): Int32Array => {
    let end = own[base.count];
    return joined(Int32Array, own, (extra) => (end += size(extra)));
  };
  return {
    count: base.count + extras.length,
    names: new Names([...base.names.groups, { ids: extras.map(({ id }) => id) }]),
    kind: joined(Uint8Array, base.kind, ({ kind }) => kind),
    enabled: joined(Uint8Array, base.enabled, ({ enabled }) => Number(enabled)),
    collides: joined(Uint8Array, base.collides, ({ collides }) => Number(collides)),
    breakForce: joined(Float64Array, base.breakForce, ({ breakForce }) => breakForce),
    ends: joined(Int32Array, base.ends, ({ ends }) => ends),
    params: joined(Float64Array, base.params, ({ params }) => params),
    endStart: starts(base.endStart, ({ ends }) => ends.length),
    paramStart: starts(base.paramStart, ({ params }) => params.length),
    multiplierStart: starts(base.multiplierStart, ({ kind }) => KINDS[kind].multipliers),
  };
}
