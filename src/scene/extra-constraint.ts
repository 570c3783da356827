import type { Reference } from "../constraints/keys";
import { Diagnostics } from "./diagnostics";
import type { Path, SceneDocument } from "./document";
import { findItem, substepLength, type Model } from "./model";
import { Checker } from "./reading/checker";
import { Compiler } from "./reading/compiler";
import { checkConstraint } from "./reading/constraint-keys";
import { copyOf } from "./reading/overrides";
import { Reporter } from "./reading/reporter";
import { clip } from "./words";

export interface ExtraConstraint {
  /** Its place in the registry. */
  readonly kind: number;
  readonly ends: readonly number[];
  readonly params: readonly number[];
  readonly id: string | null;
  readonly enabled: boolean;
  readonly breakForce: number;
}

const NO_TEXT: SceneDocument = {
  value: {},
  spansOf: () => [],
  spanOf: () => ({ start: 0, end: 0 }),
  splicesFor: () => null,
};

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
  const report = new Reporter(NO_TEXT, diagnostics);
  const findNode = (reference: Reference): number =>
    typeof reference === "string" ? nodes.names.indexOf(reference) : -1;
  const resolveNode = (reference: Reference, path: Path): number => {
    const node = findNode(reference);
    if (node < 0) report.error(path, `no particle or body has the id ${clip(JSON.stringify(reference))}`);
    return node;
  };
  const isBody = (reference: Reference): boolean => findNode(reference) >= nodes.particleCount;

  const checked = checkConstraint({ report, checker: new Checker(report) }, copyOf(value), [], isBody);
  const strayKeys = diagnostics.list().filter(({ severity }) => severity === "warning");
  const { id = null, enabled = true, breakForce = Infinity } = checked?.keys ?? {};
  if (id !== null && findItem(model, id)) report.error([], `the id ${clip(id)} is taken`);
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
  if (!checked || !params || problems.length > 0) return { problems: problems.map(({ message }) => message) };
  return { kind: checked.kind, ends: compiler.ends, params, id, enabled, breakForce };
}
