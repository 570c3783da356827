/**
 * Keeps the size of a closed shape: the area inside an outline, or the volume inside a surface.
 *
 *   error = size - pressure * rest        W = Σ w |∇|²        ∇: the size's gradient at a member
 *   step = omega * stiffness * (error - α λ) / (W + α)        α = compliance / h², 0 if rigid
 *   p -= step w ∇        λ += step                            p, w: its position and inverse mass
 *
 * omega is the over-relaxation, h the substep and λ the multiplier. The force λ / h² is a pressure, negative
 * while it pushes outwards.
 */
import * as z from "zod";
import { Vector } from "../math/vector";
import { addGradient } from "./attachment";
import { showStep } from "./derivation";
import { Enclosure, openEdge } from "./enclosure";
import { key, listedEnds, reference, type KeyPath, type Reference, type WrittenEnd } from "./keys";
import type { Derivation, InitialState, Kind, Projection } from "./kind";
import { compileSoftness, softnessKeys } from "./softness";
import { ConstraintState, type System } from "./system";

const enclosure = new Enclosure();
const gradient = new Vector();

const project: Projection = (system, c, from, to, omega, derivation) => {
  const { params, ends, endStart, multipliers, h } = system;
  const p = system.paramStart[c];
  const W = evaluate(system, c, from);
  const error = enclosure.size - targetSize(system, c);
  if (derivation) showError(derivation, system, c, error, W);
  if (W === 0) return stateOf(system, c, W);

  const stiffness = params[p + STIFFNESS];
  const alpha = params[p + COMPLIANCE] / (h * h);
  const lambda = multipliers[system.multiplierStart[c]];
  const step = (omega * stiffness * (error - alpha * lambda)) / (W + alpha);
  if (derivation) showStep(derivation, "step", step, { omega, stiffness, alpha, lambda, inverseMass: "{W}" });
  for (let e = endStart[c]; e < endStart[c + 1]; e++) {
    gradient.read(enclosure.gradients, 3 * (e - endStart[c]));
    gradient.addTo(to, 3 * ends[e], -step * system.inverseMass[ends[e]]);
  }
  multipliers[system.multiplierStart[c]] = lambda + step;
  return ConstraintState.active;
};

/** Fills `enclosure`, and returns W. */
function evaluate(system: System, c: number, pose: Float64Array): number {
  const { ends, endStart, params, paramStart } = system;
  const first = endStart[c];
  enclosure.measure(pose, ends, first, endStart[c + 1], params, paramStart[c] + SHAPE, paramStart[c + 1]);
  let W = 0;
  for (let e = first; e < endStart[c + 1]; e++) {
    gradient.read(enclosure.gradients, 3 * (e - first));
    W += system.inverseMass[ends[e]] * gradient.dot(gradient);
  }
  return W;
}

function stateOf({ ends, endStart, inverseMass }: System, c: number, W: number): ConstraintState {
  if (W !== 0) return ConstraintState.active;
  for (let e = endStart[c]; e < endStart[c + 1]; e++)
    if (inverseMass[ends[e]] > 0) return ConstraintState.coincident;
  return ConstraintState.pinned;
}

function membersOf({ ends, endStart }: System, c: number): Int32Array {
  return ends.subarray(endStart[c], endStart[c + 1]);
}

function targetSize({ params, paramStart }: System, c: number): number {
  return params[paramStart[c] + PRESSURE] * params[paramStart[c] + REST];
}

function showError(derivation: Derivation, system: System, c: number, error: number, W: number): void {
  const { params } = system;
  const p = system.paramStart[c];
  const size = system.paramStart[c + 1] > p + SHAPE + 3 ? "volume" : "area";
  derivation.term("pressure", params[p + PRESSURE]);
  derivation.term("rest", params[p + REST]);
  derivation.term(size, enclosure.size);
  derivation.term("error", error, `{${size}} − {pressure} · {rest}`);
  derivation.term("W", W, `Σ w |∇${size}|²`);
}

const STIFFNESS = 0;
const COMPLIANCE = 1;
const PRESSURE = 2;
const REST = 3;
/** What `Enclosure.measure` takes: 3 numbers for the normal, then the triangles. */
const SHAPE = 4;

const keys = z.object({
  particles: key(z.array(reference).min(3).optional(), "A closed outline: its corners in order, each once."),
  triangles: key(
    z.array(z.array(reference).length(3)).min(4).optional(),
    "A closed surface: three particles for each triangle, all wound the same way.",
  ),
  pressure: key(z.number().min(0).default(1), "The area or volume to keep, as a multiple of `rest`."),
  rest: key(
    z.number().positive().optional(),
    "The area or volume at pressure 1. Defaults to that at the start.",
  ),
  ...softnessKeys,
});
type Spec = z.output<typeof keys>;

function ends({ particles, triangles }: Spec): WrittenEnd[] {
  if (!triangles) return listedEnds("particles", particles ?? []);
  const firstUse = new Map<Reference, KeyPath>();
  triangles.forEach((corners, triangle) =>
    corners.forEach(
      (corner, place) => firstUse.has(corner) || firstUse.set(corner, ["triangles", triangle, place]),
    ),
  );
  return [...firstUse].map(([reference, path]) => ({ path, reference }));
}

/** The triangles' corners as places among the ends. */
function compileTriangles(spec: Spec, start: InitialState): number[] {
  if (!spec.triangles) return [];
  const placeOf = new Map(ends(spec).map(({ reference }, place) => [reference, place]));
  const corners = spec.triangles.flat();
  const places = corners.map((corner) => placeOf.get(corner) ?? 0);
  const open = openEdge(places);
  if (open) {
    const [from, to] = open.map((corner) => JSON.stringify(corners[corner]));
    const message = `no triangle runs back from ${to} to ${from}; close the surface, and wind all its triangles the same way`;
    start.report("error", ["triangles", Math.floor(open[0] / 3)], message);
  }
  return places;
}

export const volume: Kind<typeof keys> = {
  name: "volume",
  aliases: ["area", "pressure"],
  between: "particles",
  help: "Keeps the area inside an outline, or the volume inside a surface, as in a balloon.",
  mark: "volume",
  keys,
  multipliers: 1,
  ends,
  compile(spec, start) {
    const { stiffness, compliance } = compileSoftness(spec, start, 0);
    if (!spec.particles === !spec.triangles) {
      const message =
        'a volume takes either "particles", for an outline, or "triangles", for a surface; write one of them';
      start.report("error", spec.particles ? ["particles"] : [], message);
      return [stiffness, compliance, spec.pressure, 0, 0, 0, 0];
    }
    const triangles = compileTriangles(spec, start);
    const shape = enclosure.orient(start.pose, start.ends, triangles);
    if (!(enclosure.size > 0) && spec.rest === undefined) {
      const what = spec.triangles ? "volume" : "area";
      const message = `these particles enclose no ${what} at the start; spread them out, or write the ${what} to keep as "rest"`;
      start.report("error", [spec.triangles ? "triangles" : "particles"], message);
    }
    return [stiffness, compliance, spec.pressure, spec.rest ?? enclosure.size, ...shape];
  },
  startingKeys: ({ params, paramStart }, c) => ({ rest: params[paramStart[c] + REST] }),
  traits: ({ params, paramStart }, c) => ({
    size: params[paramStart[c] + REST] * (params[paramStart[c] + PRESSURE] || 1),
    stiffness: params[paramStart[c] + STIFFNESS],
    compliance: params[paramStart[c] + COMPLIANCE],
  }),
  measure(system, c, measurement) {
    const force = system.multipliers[system.multiplierStart[c]] / (system.h * system.h);
    measurement.state = stateOf(system, c, evaluate(system, c, system.pose));
    measurement.error = enclosure.size - targetSize(system, c);
    measurement.residual = measurement.error - system.params[system.paramStart[c] + COMPLIANCE] * force;
    measurement.force = system.moving ? force : 0;
  },
  jacobian(system, c, rows) {
    evaluate(system, c, system.pose);
    rows.row(enclosure.size - targetSize(system, c), system.params[system.paramStart[c] + COMPLIANCE], false);
    membersOf(system, c).forEach((node, member) =>
      addGradient(rows, 3 * node, gradient.read(enclosure.gradients, 3 * member)),
    );
  },
  project,
  /** The size, the target size, then the nodes of each triangle. */
  figure(system, c, figure) {
    const { params, paramStart } = system;
    const members = membersOf(system, c);
    evaluate(system, c, system.pose);
    figure.push(enclosure.size, targetSize(system, c));
    for (let i = paramStart[c] + SHAPE + 3; i < paramStart[c + 1]; i++) figure.push(members[params[i]]);
  },
};
