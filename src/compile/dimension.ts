/**
 * Whether a scene is 2D or 3D. `"dimension": 2` asks for a flat one. Version 1 ignored that key, so where the scene
 * also has something that leaves the plane, the key is ignored still, unless a flat body shows that it is meant.
 */
import { quote } from "../base/words";
import { bodyHinge } from "../constraints/joints/hinge";
import { KINDS } from "../constraints/registry";
import type { Path } from "../formats/document";
import { LIMITS } from "../model/limits";
import type { Checked } from "./constraint-keys";
import type { CompileContext } from "./context";
import type { BodyKeys } from "./node-columns";
import { removeFix, writeFix, type Fix } from "./reporter";
import type { Built } from "./run-builders";

/** A value that only a scene of the other dimension can have. */
interface Misfit {
  readonly path: Path;
  /** Such as `"position" has a z`. */
  readonly what: string;
  readonly advice: string;
  readonly fix?: Fix;
}

const MAKE_FLAT: Fix = { title: 'Write "dimension": 2', changes: [{ path: ["dimension"], set: 2 }] };

export class Dimension {
  private readonly solids: Misfit[] = [];

  /** To be made before any vector is checked. */
  constructor(
    private readonly context: Pick<CompileContext, "checker" | "report">,
    isWritten: boolean,
  ) {
    if (isWritten) context.checker.onVector = (path, vector) => this.checkVector(path, vector);
  }

  /** Once all that can leave the plane has been checked. */
  settle(
    asked: 2 | 3 | undefined,
    builders: readonly Built[],
    bodies: readonly BodyKeys[],
    constraints: readonly (Checked | null)[],
  ): 2 | 3 {
    const { checker, report } = this.context;
    checker.onVector = null;
    const flats = bodies.flatMap(flatValuesOf);
    if (asked === 2) {
      this.checkEntries(builders, bodies, constraints);
      const [first] = this.solids;
      if (!first || flats.length > 0) {
        this.refuseSolids();
        return 2;
      }
      const where = first.path.slice(0, first.path[0] === "world" ? 1 : 2).reduce<string>(withStep, "");
      const message = `"dimension" is ignored, and the scene is 3D: in ${where}, ${first.what}; ${first.advice}`;
      report.warning(["dimension"], message, first.fix ?? removeFix(["dimension"]));
    }
    const advice = asked === 2 ? "this one is 3D" : 'write "dimension": 2 at the top of the scene';
    for (const { path, what, advice: other } of flats)
      report.error(path, `${what} is for a flat scene; ${advice}, or ${other}`, MAKE_FLAT);
    bodies.forEach((keys, place) => {
      for (const key of (["angle", "inertia"] as const).filter((name) => keys[name] !== undefined)) {
        const path = ["bodies", place, key];
        const fixes = asked === 2 ? [removeFix(path)] : [MAKE_FLAT, removeFix(path)];
        report.warning(path, `"${key}" is ignored, as it is for a flat scene; ${advice}`, ...fixes);
      }
    });
    const isSolid = checker.sawThirdAxis || bodies.length > 0 || builders.some((one) => one.dimension === 3);
    return isSolid || asked === 3 ? 3 : 2;
  }

  /** For one more constraint in a scene that is flat. */
  admit(constraint: Checked | null): void {
    if (constraint) this.checkConstraint(constraint, []);
    this.refuseSolids();
  }

  private refuseSolids(): void {
    for (const { path, what, advice, fix } of this.solids)
      this.context.report.error(path, `${what}, but the scene is flat; ${advice}`, ...(fix ? [fix] : []));
  }

  private add(path: Path, what: string, advice: string, fix?: Fix): void {
    if (this.solids.length < LIMITS.diagnostics) this.solids.push({ path: [...path], what, advice, fix });
  }

  private checkVector(path: Path, [x, y, z]: readonly number[]): void {
    const key = String(path.findLast((step) => typeof step === "string"));
    const flatten = (value: unknown): Fix => writeFix([...path], value);
    if (key === "angularVelocity") {
      if (x || y) this.add(path, "the spin is not about z", "write one number", flatten(z ?? 0));
    } else if (key === "box") {
      if (z) this.add(path, "the box has 3 edges", "write [width, height]", flatten([x, y]));
    } else if (z && (key !== "axis" || path[0] === "builders")) {
      this.add(path, `${quote(key)} has a z`, "write [x, y]", flatten([x, y]));
    }
  }

  private checkEntries(
    builders: readonly Built[],
    bodies: readonly BodyKeys[],
    constraints: readonly (Checked | null)[],
  ): void {
    for (const { product, builder, place } of builders) {
      if (product.solid) this.add(["builders", place, "type"], `this ${builder.name} is 3D`, "remove it");
    }
    bodies.forEach(({ shape, orientation }, place) => {
      this.checkTurn(["bodies", place, "orientation"], orientation, 'write an "angle" in degrees');
      if (shape?.sphere === undefined) return;
      const path = ["bodies", place, "shape"];
      this.add(path, "the shape is a sphere", 'write "circle"', writeFix(path, { circle: shape.sphere }));
    });
    constraints.forEach((checked, place) => checked && this.checkConstraint(checked, ["constraints", place]));
  }

  private checkConstraint({ kind, keys }: Checked, path: Path): void {
    const { axis, restOrientation } = keys as { axis?: number[]; restOrientation?: number[] };
    this.checkTurn([...path, "restOrientation"], restOrientation, "write [0, 0, z, w]");
    if (KINDS[kind].keys === bodyHinge.keys) this.checkTurn([...path, "axis"], axis, "leave it out");
    else if (axis?.[2] && KINDS[kind].name !== bodyHinge.name)
      this.add([...path, "axis"], '"axis" has a z', "write [x, y]");
  }

  /** `turn` is an axis or a quaternion. */
  private checkTurn(path: Path, turn: readonly number[] | undefined, advice: string): void {
    if (turn?.[0] || turn?.[1])
      this.add(path, `${quote(String(path.at(-1)))} is not about z`, advice, removeFix(path));
  }
}

function withStep(text: string, step: string | number): string {
  return typeof step === "number" ? `${text}[${step}]` : text ? `${text}.${step}` : step;
}

/** Those that version 1 refused, so that no older file has them. */
function flatValuesOf({ shape = {}, angularVelocity }: BodyKeys, place: number): Misfit[] {
  const misfit = (key: string, what: string, advice: string): Misfit[] => [
    { path: ["bodies", place, key], what, advice },
  ];
  if (shape.circle !== undefined) return misfit("shape", "a circle", 'make it a "sphere"');
  if (shape.polygon) return misfit("shape", "a polygon", 'make it a "box"');
  if (shape.box?.length === 2) return misfit("shape", "a box with 2 edges", "give it a third");
  const spins = typeof angularVelocity === "number";
  return spins ? misfit("angularVelocity", "a spin of one number", `write [0, 0, ${angularVelocity}]`) : [];
}
