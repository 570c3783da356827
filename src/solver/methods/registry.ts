import type { Model } from "../../model/model";
import type { Method, Projection } from "../method";
import { avbd } from "./avbd";
import { direct } from "./direct";
import { gaussSeidel } from "./gauss-seidel";
import { impulses } from "./impulses";
import { averagedJacobi, jacobi } from "./jacobi";
import { softStep } from "./soft-step";

/** Every method. The first is the default. */
export const METHODS: readonly Method[] = [
  gaussSeidel,
  jacobi,
  averagedJacobi,
  impulses,
  softStep,
  direct,
  avbd,
];

export function methodOf({ solver }: Pick<Model, "solver">): Method {
  return methodNamed(solver.method);
}

export function methodNamed(wanted: unknown): Method {
  return METHODS.find(({ name }) => name === wanted) ?? METHODS[0];
}

/** When a scene's method makes its corrections. Undefined if its passes are not projections. */
export function correctionsOf(model: Pick<Model, "solver">): Projection["corrections"] | undefined {
  return methodOf(model).projection?.corrections;
}

/** What to say of something that a method does not take. */
export function refusal({ name }: Method, what: string): string {
  return `the method "${name}" does not take ${what}; use "${METHODS[0].name}"`;
}

/** The methods that have a key of their own. */
export function ownersOf(key: string): Method[] {
  return METHODS.filter(({ settings }) => settings?.[key]);
}

/** Those of a solver's keys that are for other methods, and that this one refuses. */
export function keysRefusedBy(name: unknown, keys: object): string[] {
  const { settings } = methodNamed(name);
  return Object.entries(keys).flatMap(([key, value]) => {
    const setting = ownersOf(key)[0]?.settings?.[key];
    return setting?.exclusive && !settings?.[key] && (value ?? setting.default) !== setting.default
      ? [key]
      : [];
  });
}

/** Why Explain or a check of a user's solver cannot be done on this scene, if its method is the reason. */
export function whyNotProjecting(model: Pick<Model, "solver">, what: string): string | undefined {
  const { name, projection, settings = {} } = methodOf(model);
  if (projection) {
    const set = Object.keys(settings).find(
      (key) => (model.solver.settings[key] ?? settings[key].default) !== settings[key].default,
    );
    return set && `${what} cannot judge a solver with "${set}". Remove that key first.`;
  }
  const known = METHODS.filter((method) => method.projection).map((method) => `"${method.name}"`);
  return `${what} cannot judge the method "${name}". It knows ${known.join(", ")}.`;
}
