import type { UserModule } from "../../base/user-module";
import type { Vec3 } from "../../math/vec3";
import { ProblemError } from "../problem";

export interface UserParticle {
  x: number;
  y: number;
  z: number;
  vx: number;
  vy: number;
  vz: number;
  w: number;
}

export interface UserConstraint {
  readonly type: string;
  readonly a: number;
  readonly b: number;
  readonly length: number;
  readonly stiffness: number;
}

export interface UserSpring {
  readonly stiffness: number;
  readonly length: number;
  readonly damping: number;
}

/** A module's functions, at least one of the two, with their failures turned into problems. */
export interface UserSolver {
  projectPass?(particles: UserParticle[], constraints: UserConstraint[]): void;
  springForce?(a: UserParticle, b: UserParticle, spring: UserSpring): Vec3;
}

const SPELLINGS = {
  projectPass: ["projectPass", "project_pass"],
  springForce: ["springForce", "spring_force"],
} as const;

type Bag = Record<string, unknown> | null | undefined;
type UserFunction = (...parameters: unknown[]) => unknown;

export function openUserSolver(module: UserModule): UserSolver {
  const exported = module.exports as Bag;
  const [projectPass, springForce] = Object.values(SPELLINGS).map((names) =>
    exportNamed(module, exported, names),
  );
  if (!projectPass && !springForce) throw missingExports(module, exported);
  return {
    projectPass:
      projectPass &&
      ((particles, constraints) => {
        const count = particles.length;
        projectPass(particles, constraints);
        if (particles.length === count && particles.every(Boolean)) return;
        const message = "projectPass added or removed particles; it may only move them";
        throw problemAt(module, SPELLINGS.projectPass, message);
      }),
    springForce: springForce && ((a, b, spring) => toForce(module, springForce(a, b, spring))),
  };
}

/** Takes a named export, a member of the default export, or a default export of that name. */
function exportNamed(module: UserModule, exported: Bag, names: readonly string[]): UserFunction | undefined {
  for (const holder of [exported, exported?.default as Bag]) {
    for (const name of names) {
      const found =
        typeof holder === "function" && (holder as UserFunction).name === name ? holder : holder?.[name];
      if (found === undefined) continue;
      if (typeof found !== "function")
        throw problemAt(module, names, `${name} is exported, but is not a function`);
      if (/^(Async|Generator)/.test(found.constructor.name)) {
        throw problemAt(module, names, `${name} must be a plain function, without async or *`);
      }
      return (...parameters) => {
        const result = module.call(name, () => (found as UserFunction).apply(holder, parameters));
        if (!(result instanceof Promise)) return result;
        result.catch(() => {});
        throw problemAt(
          module,
          names,
          `${name} returned a promise; it must have done its work when it returns`,
        );
      };
    }
  }
  return undefined;
}

/** The first line of the module's first file that defines one of these names. */
function definitionLine(source: string, names: readonly string[]): number | undefined {
  const definition = new RegExp(`(?:function\\s*\\*?|const|let|var|exports\\.)\\s*(?:${names.join("|")})\\b`);
  return source.split(/\r\n?|\n/).findIndex((line) => definition.test(line)) + 1 || undefined;
}

function problemAt({ sources }: UserModule, names: readonly string[], message: string): ProblemError {
  const line = definitionLine(sources.files[sources.entry], names);
  return new ProblemError({ message, source: { file: sources.entry }, line });
}

function missingExports(module: UserModule, exported: Bag): ProblemError {
  const names = Object.values(SPELLINGS).flat();
  const others = Object.keys(exported ?? {});
  const { files, entry } = module.sources;
  const remedy = definitionLine(files[entry], names)
    ? 'write "export" before this function'
    : others.length > 0
      ? `it exports only ${others.join(", ")}`
      : 'write "export function projectPass(particles, constraints)"';
  return problemAt(module, names, `the module exports neither projectPass nor springForce; ${remedy}`);
}

function toForce(module: UserModule, returned: unknown): Vec3 {
  const { x, y, z = 0 } = (returned ?? {}) as Record<string, unknown>;
  if (typeof x === "number" && typeof y === "number" && typeof z === "number") return [x, y, z];
  const got = returned == null ? "nothing" : Array.isArray(returned) ? "an array" : "something else";
  const message = `springForce must return the force on a as numbers { x, y } or { x, y, z }, but returned ${got}`;
  throw problemAt(module, SPELLINGS.springForce, message);
}
