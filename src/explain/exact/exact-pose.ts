import { KINDS } from "../../constraints/registry";
import { constraintElement, Rows, type Element } from "../../constraints/rows";
import type { System } from "../../constraints/system";
import { difference, largest } from "../../math/dense";
import { ZERO, scaled, vectorAt, type Vec3 } from "../../math/vec3";
import { nodesOfSide } from "../../solver/contacts/contacts";
import { Solver } from "../../solver/solver";
import { gaugesOf } from "../../solver/strain";
import { braked } from "../drives";
import type { Hanging } from "../hanging";
import { groupsOf, holdingConstraints, isPositional, isStuck, sizeOf } from "../structure";
import type { Meter, WorkLimits } from "../work";
import { brakeElement, contactElements, frictionElements, type Support } from "./contact-elements";
import { solveExactly, type Failure, type Solution } from "./solve";
import { shake, Unknowns } from "../../solver/unknowns";

export interface Exact extends Solution {
  /** Links that are too long, but lie in one line, where no projection can make them buckle. */
  readonly jammed: readonly number[];
  /** Whether it only balances in this pose, so that a nudge would topple it. */
  readonly balanced: boolean;
}

export interface Question {
  /** Gives the pose to start from, and the constraints that take part. */
  readonly from: Solver;
  /** With it: how these nodes hang under gravity. Without: the nearest pose at which all constraints hold. */
  readonly hanging?: Hanging;
  readonly supports?: readonly Support[];
  /** Whether contacts count where nothing is `hanging`. */
  readonly touching?: boolean;
  /** Whether to take springs and compliant constraints as rigid. */
  readonly rigid?: boolean;
  /** The freedoms that the scene never moved along. */
  readonly unused?: (freedom: number) => boolean;
}

/** Shares of a link: enough to break a symmetry, and the slide within which friction builds up. */
const NUDGE = 0.02;
const GRIP = 0.01;
/** The same for a brake, in radians on a hinge. */
const BRAKE_GRIP = 1e-4;
const MOST_CONTACT_SEARCHES = 4;

export function exactPose(question: Question, limits: WorkLimits, meter: Meter): Exact | Failure {
  const { from } = question;
  const first = attempt({ ...question, unused: undefined }, 0, limits, meter);
  if (typeof first === "string") return first;
  const upright = topples(question, first.pose) && attempt(question, 0, limits, meter);
  const wayTo = ({ pose }: Solution): number => largest(difference(pose, from.system.pose));
  if (typeof upright === "object" && upright.verdict !== "impossible" && wayTo(upright) < wayTo(first) / 2)
    return { ...upright, jammed: [], balanced: true };
  const squeezed = first.verdict === "impossible" && first.culprits.some((c) => first.forces[c] < 0);
  const second = squeezed ? attempt({ ...question, unused: undefined }, NUDGE, limits, meter) : first;
  const freed = typeof second !== "string" && second.verdict !== "impossible" && second !== first;
  return { ...(freed ? second : first), jammed: freed ? first.culprits : [], balanced: false };
}

/** Unfinished passes let things hang lower, so an exact pose that is lower still has fallen off a balance. */
function topples({ from, hanging, unused }: Question, pose: Float64Array): boolean {
  if (!hanging || !unused) return false;
  const drops = difference(hanging.depths(pose), hanging.depths(from.system.pose));
  return drops.some((drop) => drop > gaugesOf(from.model).meanLink / 4);
}

/** Solves near the origin, where the digits are. */
function attempt(question: Question, nudge: number, limits: WorkLimits, meter: Meter): Solution | Failure {
  const { model, system } = question.from;
  const { world } = model;
  const origin = vectorAt(system.pose, question.hanging?.nodes[0] ?? 0);
  const shifted = (pose: Float64Array, by: Vec3): Float64Array =>
    pose.map((place, i) => (i < 3 * system.nodeCount ? place + by[i % 3] : place));
  const ground = world?.ground ? { ...world.ground, y: world.ground.y - origin[1] } : null;
  const near = new Solver({ ...braked(model), world: world && { ...world, ground } });
  near.system.goals.set(system.goals);
  near.system.pose.set(shifted(system.pose, scaled(origin, -1)));
  const solution = solveFrom(near, question, nudge, limits, meter);
  return typeof solution === "string" ? solution : { ...solution, pose: shifted(solution.pose, origin) };
}

function solveFrom(
  { model, system }: Solver,
  { from, hanging, touching = hanging !== undefined, supports = [], rigid = false, unused }: Question,
  nudge: number,
  limits: WorkLimits,
  meter: Meter,
): Solution | Failure {
  const length = gaugesOf(from.model).meanLink;
  const moves = hanging ? loadsOn(hanging, system, supports) : () => true;
  const unknowns = new Unknowns(system, moves, unused);
  if (nudge > 0) shake(system, unknowns, nudge * length);

  const matters = ({ nodes }: Element): boolean =>
    [...nodes].some((node) => system.inverseMass[node] > 0 && moves(node));
  const holding = [...holdingConstraints(from)].filter(
    (c) => (hanging || isPositional(system, c)) && !isStuck(from, c),
  );
  // A system that does not move leaves out its motors' equations.
  const unpowered = { ...system, moving: false };
  const brakes = holding.filter((c) => hanging && KINDS[system.kind[c]].motor);
  const lasting = [
    ...holding.map((c) => constraintElement(KINDS[system.kind[c]].motor ? unpowered : system, c)),
    ...brakes.map((c) =>
      brakeElement(system, c, BRAKE_GRIP * (KINDS[system.kind[c]].name === "hinge" ? 1 : length)),
    ),
    ...frictionElements(model, system, supports, GRIP * length),
  ];
  for (let search = 1; ; search++) {
    const before = system.pose.slice();
    const contacts = touching ? contactElements(model, system, from.schedule, 2 * length) : [];
    const problem = {
      system,
      elements: [...lasting, ...contacts].filter(matters),
      unknowns,
      gravity: (hanging && model.world?.gravity) ?? ZERO,
      // Passes move the masses as little as they can, and weigh that against compliance / h².
      anchor: hanging ? 0 : 1 / (system.h * system.h),
      rigid,
      size: sizeOf(model),
      length,
    };
    const solution = solveExactly(problem, limits, meter);
    if (typeof solution === "string" || !touching || !model.world?.collisions) return solution;
    const found = new Rows().read(contactElements(model, system, from.schedule, 0).filter(matters));
    const isClear = solution.verdict === "impossible" || found.value.every((depth) => depth < GRIP * length);
    if (isClear && largest(difference(solution.pose, before)) < length) return solution;
    if (search === MOST_CONTACT_SEARCHES) return "no-convergence";
  }
}

/** What hangs, and what lies on that. */
function loadsOn(hanging: Hanging, system: System, supports: readonly Support[]): (node: number) => boolean {
  const touching = supports.map(({ touch: { side, other } }) =>
    [...nodesOfSide(system, side), ...nodesOfSide(system, other)]
      .filter((node) => system.inverseMass[node] > 0)
      .map((node) => hanging.group[node]),
  );
  const heap = groupsOf(system.nodeCount, touching);
  const loaded = new Set(hanging.nodes.map((node) => heap[hanging.group[node]]));
  return (node) => loaded.has(heap[hanging.group[node]]);
}
