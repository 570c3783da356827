// Shows the arithmetic of sweeps.ts. Nothing here changes a result.
import { Attachment } from "../../constraints/attachment";
import { showFactor, showInverseMass, withoutRepeats } from "../../constraints/derivation";
import type { Derivation } from "../../constraints/kind";
import { angularAt } from "../../constraints/system";
import { ZERO, addScaled, cross, subtract, vectorAt, type Vec3 } from "../../math/vec3";
import { Vector } from "../../math/vector";
import { measure } from "../measure";
import type { State } from "../state";
import type { Block, Blocks } from "./blocks";

/** How much of a block's error one solve takes out, and how far it gives way. */
export interface Softness {
  readonly beta: number;
  readonly massScale: number;
  readonly impulseScale: number;
}

/** Rows that are shown as one number, or as one vector in the world's frame, and the names of their terms. */
interface Part {
  readonly rows: Block;
  readonly isVector: boolean;
  readonly names: Readonly<Record<"error" | "n" | "speed" | "P" | "impulse" | "step", string>>;
}

const LINEAR = { error: "error", n: "n", speed: "speed", P: "P", impulse: "impulse", step: "step" };
const ANGULAR = { ...LINEAR, error: "θ", speed: "spin", P: "Pθ", impulse: "turning", step: "turning" };
const FRICTION = { ...LINEAR, speed: "slip", P: "Pt", impulse: "friction" };

function limitNames(name: string): Part["names"] {
  return {
    error: `${name}Error`,
    n: `${name}Axis`,
    speed: `${name}Speed`,
    P: `${name}P`,
    impulse: name,
    step: name,
  };
}

const SIDES = ["A", "B"];

export class ShownBlocks {
  private readonly derivation: Derivation;
  /** None for a constraint on many nodes, and one for a contact with the ground. */
  private readonly ends: Attachment[];
  private readonly before: Vec3[][];
  /** The formulas of the impulses and the angular impulses that A has been given so far. */
  private readonly given: Record<"force" | "torque", string[]> = { force: [], torque: [] };

  constructor(
    private readonly rows: Blocks,
    private readonly state: State,
    derivation: Derivation,
    private readonly changes: "pose" | "velocity",
    private readonly to: Float64Array,
  ) {
    const nodes = rows.nodes.length > 2 ? [] : [...rows.nodes];
    this.derivation = withoutRepeats(derivation);
    this.ends = nodes.map((node) => new Attachment().load(state.system, node, state.system.pose));
    this.before = this.ends.map((end) => this.changeOf(end));
    this.ends.forEach((end, side) => {
      this.input(this.massName(side), end.inverseMass);
      if (end.isBody) this.input(`r${SIDES[side]}`, end.arm.copy(rows.arms[side]).toVec3());
    });
    const isJoint = rows.count > 1 && rows.contact < 0;
    this.input("error", isJoint ? measure(state, rows.constraint).error : rows.value[0]);
  }

  warmStart(share: number): void {
    for (const part of this.rows.blocks.flatMap((block) => this.partsOf(block))) {
      if (this.rows.count > 1 && part.rows[0] > 0 && this.isUnloaded(part)) continue;
      this.result(part, `${this.input("warmStart", share)} · ${this.total(part)}`);
    }
  }

  velocity(block: Block, { beta, massScale, impulseScale }: Softness): void {
    const { rows, derivation } = this;
    const { omega } = this.state.model.solver;
    const { h } = this.state.system;
    const alpha = rows.compliance[block[0]] / (h * h);
    const [part, angular] = this.partsOf(block);
    if (part.rows[0] > 0 && this.isUnloaded(part)) return;

    const wanted = [this.speed(part)];
    if (beta > 0) {
      const error = this.input(
        part.names.error,
        this.valueOf(part, (r) => rows.value[r]),
      );
      wanted.push(
        `+ ${showFactor(derivation, this.nameFor(part, "β"), beta)}${error} / ${this.input("h", h)}`,
      );
    }
    if (alpha > 0) wanted.push(`− ${this.input("α", alpha)} · ${this.total(part)}`);
    if (angular) {
      const unscaled = (r: number): number =>
        (rows.amounts[r] / omega + (impulseScale * rows.lambda(r)) / h) / massScale;
      wanted.push(this.lessByTurning(part, angular, unscaled));
    }
    const relaxed = showFactor(derivation, "ω", omega);
    let formula =
      relaxed + showFactor(derivation, "massScale", massScale) + this.divided(part, wanted, alpha);
    if (impulseScale > 0)
      formula += ` − ${relaxed}${this.input("impulseScale", impulseScale)} · ${this.total(part)}`;
    this.result(part, rows.oneSided[block[0]] ? `max(−${this.total(part)}, ${formula})` : formula);
  }

  /** `pressed` is the normal's impulse so far. */
  friction(block: Block, W: number, pressed: number): void {
    const { rows, derivation } = this;
    const { model, system } = this.state;
    const [part] = this.partsOf(block);
    if (this.isUnloaded(part)) return;
    const mu = rows.friction;
    derivation.term("grip", mu * pressed, `${this.input("μ", mu)} · ${this.input("Pn", pressed)}`);
    const trial = this.valueOf(
      part,
      (r) => rows.lambda(r) / system.h + (model.solver.omega * rows.left[r]) / W,
    );
    const step = `${showFactor(derivation, "ω", model.solver.omega)}${this.speed(part)} / ${this.input("Wt", W)}`;
    derivation.term("trial", trial, `${this.total(part)} + ${step}`);
    this.result(part, "{trial} · {grip} / max({grip}, |{trial}|) − {Pt}");
  }

  motor(block: Block): void {
    const { rows, derivation } = this;
    const { model, system } = this.state;
    const [[part], [r]] = [this.partsOf(block), block];
    const wanted = [this.speed(part), `− ${this.input("target", rows.speed[r])}`];
    const free = showFactor(derivation, "ω", model.solver.omega) + this.divided(part, wanted, 0);
    if (rows.maxForce[r] === Infinity) return this.result(part, free);
    const formula = `${this.input("maxForce", rows.maxForce[r])} · ${this.input("h", system.h)}`;
    derivation.term("most", rows.maxForce[r] * system.h, formula);
    this.result(part, `clamp(${this.total(part)} + ${free}, −{most}, {most}) − ${this.total(part)}`);
  }

  position(block: Block, share: number): void {
    const { rows, derivation } = this;
    const { omega } = this.state.model.solver;
    const [part, angular] = this.partsOf(block);
    const wanted = [
      this.input(
        part.names.error,
        this.valueOf(part, (r) => rows.left[r]),
      ),
    ];
    if (angular) wanted.push(this.lessByTurning(part, angular, (r) => rows.amounts[r] / (omega * share)));
    const factors = showFactor(derivation, "ω", omega) + showFactor(derivation, "share", share);
    this.result(part, factors + this.divided(part, wanted, 0));
  }

  /** After the impulses have been added to `to`. */
  changesOfVelocity(): void {
    const { force, torque } = this.given;
    if (force.length === 0) return;
    const push = force.length > 1 ? `(${force.join(" + ")})` : force[0];
    this.ends.forEach((end, side) => {
      const [name, sign] = [SIDES[side], side === 0 ? "" : "−"];
      const [linear, angular] = this.changeOf(end).map((after, part) =>
        subtract(after, this.before[side][part]),
      );
      if (end.inverseMass > 0)
        this.derivation.term(`Δv${name}`, linear, `${sign}${push} · {${this.massName(side)}}`);
      if (!end.rotates) return;
      const moment = [`{r${name}} × ${push}`, ...torque].join(" + ");
      this.derivation.term(`Δω${name}`, angular, `${sign}I${name}⁻¹ (${moment})`);
    });
  }

  /** A block's linear rows, and then any angular ones. */
  private partsOf(block: Block): Part[] {
    const { rows } = this;
    const [first] = block;
    if (rows.isFriction(first)) return [{ rows: block, isVector: true, names: FRICTION }];
    if (rows.count === 1 || rows.contact >= 0) return [{ rows: block, isVector: false, names: LINEAR }];
    if (rows.isMotor(first)) return [{ rows: block, isVector: false, names: limitNames("motor") }];
    if (rows.oneSided[first])
      return [
        { rows: block, isVector: false, names: limitNames(rows.oneSided[first - 1] ? "lower" : "limit") },
      ];
    const angular = block.filter((r) => rows.action[r] === "torque");
    return [
      { rows: block.filter((r) => !angular.includes(r)), isVector: true, names: { ...LINEAR, error: "e" } },
      ...(angular.length > 0 ? [{ rows: angular, isVector: true, names: ANGULAR }] : []),
    ];
  }

  private isUnloaded({ rows }: Part): boolean {
    const { amounts, oneSided, contact } = this.rows;
    return (
      (oneSided[rows[0]] || contact >= 0) && rows.every((r) => amounts[r] === 0 && this.rows.lambda(r) === 0)
    );
  }

  private directionOf(r: number): Vec3 {
    const { rows, ends } = this;
    if (!rows.action[r]) return rows.gradientAt(r, ends[1].node);
    return [rows.direction[3 * r], rows.direction[3 * r + 1], rows.direction[3 * r + 2]];
  }

  private valueOf({ rows, isVector }: Part, of: (r: number) => number): number | Vec3 {
    return isVector ? rows.reduce((sum, r) => addScaled(sum, this.directionOf(r), of(r)), ZERO) : of(rows[0]);
  }

  private input(name: string, value: number | Vec3): string {
    this.derivation.term(name, value);
    return `{${name}}`;
  }

  private massName(side: number): string {
    return (this.ends[side].rotates ? "1/m" : "w") + SIDES[side];
  }

  /** A limit may have its own value of what the rest of its joint has too. */
  private nameFor({ names }: Part, name: string): string {
    return names.speed === LINEAR.speed ? name : names.impulse + name;
  }

  private total(part: Part): string {
    return this.input(
      part.names.P,
      this.valueOf(part, (r) => this.rows.lambda(r) / this.state.system.h),
    );
  }

  private axis({ rows, names }: Part): string {
    return this.input(names.n, this.directionOf(rows[0]));
  }

  /** It has a formula while the nodes' velocities are all that it comes from. */
  private speed(part: Part): string {
    const { rows, ends } = this;
    const { velocity, dimension } = this.state.system;
    const isFresh = part.rows.every((r) => rows.left[r] === rows.along(r, velocity));
    let formula: string | undefined;
    if (isFresh && ends.length > 0 && rows.action[part.rows[0]] !== "torque") {
      const [A, B] = ends.map((_, side) => this.velocityAt(side));
      if (!part.isVector) formula = `${B ? `(${B} − ${A})` : `−${A}`} ∙ ${this.axis(part)}`;
      else if (part.rows.length === dimension) formula = `${B ?? "vB"} − ${A}`;
    }
    this.derivation.term(
      part.names.speed,
      this.valueOf(part, (r) => rows.left[r]),
      formula,
    );
    return `{${part.names.speed}}`;
  }

  /** The name of an end's velocity. On a body that spins, the anchor's is not the centre's. */
  private velocityAt(side: number): string {
    const { system } = this.state;
    const [{ node, isBody, arm }, name] = [this.ends[side], SIDES[side]];
    const spin = isBody ? vectorAt(system.velocity, angularAt(system, node) / 3) : ZERO;
    if (!spin.some(Boolean)) return `v${name}`;
    const centre = vectorAt(system.velocity, node);
    const formula = `${this.input(`v${name}`, centre)} + ${this.input(`ω${name}`, spin)} × {r${name}}`;
    this.derivation.term(`u${name}`, addScaled(centre, cross(spin, arm.toVec3()), 1), formula);
    return `{u${name}}`;
  }

  /** The angular rows are solved with the linear ones, for which what they do at the anchors is done already. */
  private lessByTurning(part: Part, angular: Part, amountOf: (r: number) => number): string {
    const { rows } = this;
    this.input(
      angular.names[this.changes === "pose" ? "error" : "speed"],
      this.valueOf(angular, (r) => rows.left[r]),
    );
    this.result(angular);
    const done = (r: number): number =>
      angular.rows.reduce((sum, s) => sum + rows.coupling(r, s) * amountOf(s), 0);
    return `− ${this.input("byTurning", this.valueOf(part, done))}`;
  }

  private divided(part: Part, wanted: readonly string[], alpha: number): string {
    const { rows, ends, derivation } = this;
    const [r] = part.rows;
    const top = wanted.length > 1 ? `(${wanted.join(" ")})` : wanted[0];
    const rotates = ends.some((end) => end.rotates);
    if (part.isVector && (rotates || ends.length === 0)) {
      if (part.rows.length < this.state.system.dimension)
        this.input(
          "free",
          cross(this.directionOf(r), part.rows.length > 1 ? this.directionOf(part.rows[1]) : [0, 0, 1]),
        );
      // With no two ends to work it out from, K is given by its rows.
      for (let axis = 0; ends.length === 0 && axis < 3; axis++) {
        const along = (s: number): number =>
          part.rows.reduce((sum, t) => sum + rows.coupling(s, t) * this.directionOf(t)[axis], 0);
        this.input(`K${"xyz"[axis]}`, this.valueOf(part, along));
      }
      return `${alpha > 0 ? "(K + {α})⁻¹" : "K⁻¹"} ${top}`;
    }
    const isOwn = ends.length === 0 || rows.action[r] === "torque" || (rotates && part.names !== LINEAR);
    if (rotates && !isOwn) {
      this.axis(part);
      ends.forEach((end, side) =>
        showInverseMass(derivation, end, SIDES[side], new Vector().read(this.directionOf(r))),
      );
    }
    const sum = isOwn
      ? [this.input(this.nameFor(part, "W"), rows.coupling(r, r))]
      : ends.map((_, side) => `{w${SIDES[side]}}`);
    if (alpha > 0) sum.push("{α}");
    return `${top} / ${sum.length > 1 ? `(${sum.join(" + ")})` : sum[0]}`;
  }

  private result(part: Part, formula?: string): void {
    const { rows } = this;
    const name = this.changes === "pose" ? part.names.step : part.names.impulse;
    const axis = part.isVector || this.ends.length === 0 ? "" : ` · ${this.axis(part)}`;
    this.derivation.term(
      name,
      this.valueOf(part, (r) => rows.amounts[r]),
      formula,
    );
    this.given[rows.action[part.rows[0]] ?? "force"].push(`{${name}}${axis}`);
  }

  /** What `to` holds for a node's velocity and its spin. */
  private changeOf({ node, isBody }: Attachment): Vec3[] {
    return [
      vectorAt(this.to, node),
      isBody ? vectorAt(this.to, angularAt(this.state.system, node) / 3) : ZERO,
    ];
  }
}
