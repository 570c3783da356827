import type { Model } from "../../model/model";
import type { Method, Projection } from "../method";
import { gaussSeidel } from "./gauss-seidel";
import { impulses } from "./impulses";
import { averagedJacobi, jacobi } from "./jacobi";
import { softStep } from "./soft-step";

/** Every method. The first is the default. */
export const METHODS: readonly Method[] = [gaussSeidel, jacobi, averagedJacobi, impulses, softStep];

export function methodOf({ solver }: Pick<Model, "solver">): Method {
  return METHODS.find(({ name }) => name === solver.method) ?? METHODS[0];
}

/** When a scene's method makes its corrections. Undefined if its passes are not projections. */
export function correctionsOf(model: Pick<Model, "solver">): Projection["corrections"] | undefined {
  return methodOf(model).projection?.corrections;
}

/** What to say of something that a method does not take. */
export function refusal({ name }: Method, what: string): string {
  return `the method "${name}" does not take ${what}; use "${METHODS[0].name}"`;
}

/** Why Explain or a check of a user's solver cannot be done on this scene, if its method is the reason. */
export function whyNotProjecting(model: Pick<Model, "solver">, what: string): string | undefined {
  const { name, projection } = methodOf(model);
  if (projection) return undefined;
  const known = METHODS.filter((method) => method.projection).map((method) => `"${method.name}"`);
  return `${what} cannot judge the method "${name}". It knows ${known.join(", ")}.`;
}
