import type { Model } from "../../model/model";
import type { Method, Projection, SolverKeys } from "../method";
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

/** The method's own keys, with their defaults filled in. */
export function settingsOf({ solver }: Pick<Model, "solver">, method = methodOf({ solver })): SolverKeys {
  return Object.fromEntries(
    Object.entries(method.settings ?? {}).map(([key, one]) => [key, solver.settings[key] ?? one.default]),
  );
}

/** Those of the method's own keys that are not at their defaults. */
export function keysSetIn(model: Pick<Model, "solver">): string[] {
  const [{ settings = {} }, values] = [methodOf(model), settingsOf(model)];
  return Object.keys(settings).filter((key) => values[key] !== settings[key].default);
}

/** Whether a pass is the kinds' projections and no more. */
export function onlyProjects(model: Pick<Model, "solver">): boolean {
  return correctionsOf(model) !== undefined && keysSetIn(model).length === 0;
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
