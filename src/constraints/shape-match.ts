/**
 * Pulls a group of particles towards its rest shape (Müller, Heidelberger, Teschner and Gross 2005,
 * "Meshless Deformations Based on Shape Matching").
 *
 *   c = Σ m p / Σ m                    the centre of mass, from each member's mass m and position p
 *   pull = c + R r - p                 r: the member's offset from the centre in the rest shape
 *   p += omega * stiffness * pull      for each member that is not pinned; omega: over-relaxation
 *
 * R is the identity, or with `rotation` the best-fitting rotation. The error is the longest of the pulls.
 */
import * as z from "zod";
import { formatCount } from "../math/format";
import { Quaternion } from "../math/quaternion";
import { RotationFit } from "../math/rotation-fit";
import { vectorAt, type Vec3 } from "../math/vec3";
import { Vector } from "../math/vector";
import { showFactor } from "./derivation";
import { key, listedEnds, reference, toVec3, vector } from "./keys";
import type { Derivation, Kind, Projection } from "./kind";
import { rigidJacobian } from "./rigid-jacobian";
import { ConstraintState, type System } from "./system";

const project: Projection = (system, c, from, to, omega, derivation) => {
  const share = omega * system.params[system.paramStart[c] + STIFFNESS];
  fitShape(system, c, from);
  if (derivation) show(system, c, from, omega, derivation);
  let hardest = 0;
  for (let member = 0; member < memberCount(system, c); member++) {
    const node = findPull(system, c, member, from);
    if (system.inverseMass[node] === 0) continue;
    pull.addTo(to, 3 * node, share);
    hardest = Math.max(hardest, pull.length() / system.inverseMass[node]);
  }
  // λ sums each pass's hardest pull on a member, so that `force` and `breakForce` mean something.
  system.multipliers[system.multiplierStart[c]] += share * hardest;
  return stateOf(system, c);
};

/** After `fitShape`, fills `pull` with a member's c + R r - p, and returns its node. */
function findPull(system: System, c: number, member: number, pose: Float64Array): number {
  const node = readMember(system, c, member, pose);
  pull.copy(offset).rotate(rotation).add(centre).subtract(position);
  return node;
}

/** Fills `centre` and `rotation` with c and R. */
function fitShape(system: System, c: number, pose: Float64Array): void {
  const { params } = system;
  const count = memberCount(system, c);
  restCentre.read(params, system.paramStart[c] + REST_CENTRE);
  centre.set(0, 0, 0);
  let total = 0;
  for (let member = 0; member < count; member++) {
    readMember(system, c, member, pose);
    centre.add(position, params[massAt(system, c, member)]);
    total += params[massAt(system, c, member)];
  }
  centre.scale(1 / total);
  rotation.set(0, 0, 0, 1);
  if (params[system.paramStart[c] + ROTATES] === 0) return;

  fit.clear();
  for (let member = 0; member < count; member++) {
    readMember(system, c, member, pose);
    fit.add(offset, position.subtract(centre), params[massAt(system, c, member)]);
  }
  if (system.dimension === 2) fit.inPlane(rotation);
  else fit.inSpace(rotation);
}

const centre = new Vector();
const rotation = new Quaternion();
const fit = new RotationFit();
const position = new Vector();
const restCentre = new Vector();
const offset = new Vector();
const pull = new Vector();

function memberCount({ endStart }: System, c: number): number {
  return endStart[c + 1] - endStart[c];
}

function massAt({ paramStart }: System, c: number, member: number): number {
  return paramStart[c] + MEMBERS + STRIDE * member;
}

/** Fills `position` and `offset` with a member's p and r, and returns its node. */
function readMember(system: System, c: number, member: number, pose: Float64Array): number {
  const node = system.ends[system.endStart[c] + member];
  position.read(pose, 3 * node);
  offset.read(system.params, massAt(system, c, member) + 1).subtract(restCentre);
  return node;
}

/** After `fitShape`, leaves `pull` at the longest one. */
function findLongestPull(system: System, c: number, pose: Float64Array): void {
  let farthest = 0;
  let longest = 0;
  for (let member = 0; member < memberCount(system, c); member++) {
    findPull(system, c, member, pose);
    if (pull.dot(pull) <= longest) continue;
    farthest = member;
    longest = pull.dot(pull);
  }
  findPull(system, c, farthest, pose);
}

function stateOf({ ends, endStart, inverseMass }: System, c: number): ConstraintState {
  for (let e = endStart[c]; e < endStart[c + 1]; e++)
    if (inverseMass[ends[e]] > 0) return ConstraintState.active;
  return ConstraintState.pinned;
}

/** Works through the member that is farthest from its target. */
function show(system: System, c: number, pose: Float64Array, omega: number, derivation: Derivation): void {
  const stiffness = system.params[system.paramStart[c] + STIFFNESS];
  const rotates = system.params[system.paramStart[c] + ROTATES] === 1;
  findLongestPull(system, c, pose);
  derivation.term("c", centre.toVec3(), "Σ m p / Σ m");
  derivation.term("p", position.toVec3());
  derivation.term("r", offset.toVec3());
  if (rotates) {
    const angles = rotation.toRotationVector(new Vector());
    derivation.term("R", system.dimension === 2 ? angles.z : angles.toVec3(), "best-fitting turn");
    derivation.term("Rr", offset.rotate(rotation).toVec3(), "{r} turned by {R}");
  }
  derivation.term("pull", pull.toVec3(), `{c} + {${rotates ? "Rr" : "r"}} − {p}`);
  derivation.term("error", pull.length(), "|{pull}|");
  const factors = showFactor(derivation, "ω", omega) + showFactor(derivation, "stiffness", stiffness);
  derivation.term("step", pull.scale(omega * stiffness).toVec3(), `${factors}{pull}`);
}

function restPositions(system: System, c: number): Vec3[] {
  return Array.from({ length: memberCount(system, c) }, (_, member) =>
    position.read(system.params, massAt(system, c, member) + 1).toVec3(),
  );
}

/** Twice the farthest member's distance from the centre, in the rest shape. */
function widthOf(system: System, c: number): number {
  restCentre.read(system.params, system.paramStart[c] + REST_CENTRE);
  const reach = (rest: Vec3): number => offset.read(rest).subtract(restCentre).length();
  return 2 * restPositions(system, c).reduce((most, rest) => Math.max(most, reach(rest)), 0);
}

const STIFFNESS = 0;
const ROTATES = 1;
const REST_CENTRE = 2;
/** Each member has its mass, then its rest position. */
const MEMBERS = 5;
const STRIDE = 4;

const keys = z.object({
  particles: key(z.array(reference).min(2), "The members: ids, or indices into `particles`, counted from 0."),
  stiffness: key(
    z.number().min(0).default(0.18),
    "The share of the way to its target that one projection moves each member.",
  ),
  rotation: key(
    z.boolean().default(false),
    "Lets the shape turn. Without it, the shape keeps its orientation.",
  ),
  rest: key(
    z.array(vector).optional(),
    "The shape: a position for each member. Defaults to where they start.",
  ),
});

export const shapeMatch: Kind<typeof keys> = {
  name: "shapeMatch",
  aliases: ["shapeMatching"],
  between: "particles",
  help: "Pulls a group of particles towards its rest shape, which makes a soft body.",
  mark: "shape",
  keys,
  multipliers: 1,
  ends: (spec) => listedEnds("particles", spec.particles),
  compile(spec, start) {
    if (spec.rest && spec.rest.length !== start.ends.length) {
      const message = `"rest" has ${formatCount(spec.rest.length, "position")} for ${start.ends.length} particles; write one for each`;
      start.report("error", ["rest"], message);
    }
    if (spec.stiffness > 1 && spec.stiffness * start.omega > 1) {
      start.report(
        "warning",
        ["stiffness"],
        "each projection overshoots the targets; write a stiffness of 1 or less",
      );
    }
    const sum = new Vector();
    let total = 0;
    const members = start.ends.flatMap((node, member) => {
      const mass = start.mass[node] > 0 && start.mass[node] < Infinity ? start.mass[node] : 1;
      const rest = toVec3(spec.rest?.[member] ?? vectorAt(start.pose, node));
      sum.add(position.read(rest), mass);
      total += mass;
      return [mass, ...rest];
    });
    return [spec.stiffness, spec.rotation ? 1 : 0, ...sum.scale(1 / total).toVec3(), ...members];
  },
  startingKeys: (system, c) => ({
    rest: restPositions(system, c).map((rest) => rest.slice(0, system.dimension)),
  }),
  traits(system, c) {
    const stiffness = system.params[system.paramStart[c] + STIFFNESS];
    return { stiffness, compliance: 0, size: stiffness < 1 ? Infinity : widthOf(system, c) };
  },
  measure(system, c, measurement) {
    fitShape(system, c, system.pose);
    findLongestPull(system, c, system.pose);
    measurement.state = stateOf(system, c);
    measurement.error = measurement.residual = pull.length();
    measurement.force = system.moving
      ? system.multipliers[system.multiplierStart[c]] / (system.h * system.h)
      : 0;
  },
  jacobian(system, c, rows) {
    const rotates = system.params[system.paramStart[c] + ROTATES] === 1;
    rigidJacobian(system, c, restPositions(system, c), rotates, rows);
  },
  project,
  /** The centre, then each member's target. */
  figure(system, c, figure) {
    fitShape(system, c, system.pose);
    figure.push(...centre.toVec3());
    for (let member = 0; member < memberCount(system, c); member++) {
      findPull(system, c, member, system.pose);
      figure.push(...pull.add(position).toVec3());
    }
  },
};
