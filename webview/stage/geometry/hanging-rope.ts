/**
 * The curve of a slack rope, at its true length L: a catenary. By arc length s from its lowest point,
 *
 *   x = a asinh(s / a)     y = sqrt(a² + s²)
 *
 * With the ends a level distance h and a height v apart, z = h / 2a solves sinh z / z = sqrt(L² - v²) / h.
 * Ends that stand one above the other would fold the rope onto itself, so there it is opened into a loop.
 */
import { pairs, sum } from "d3";
import {
  addScaled,
  dot,
  magnitude,
  normalised,
  perpendicular,
  subtract,
  type Vec3,
} from "../../../src/math/vec3";
import { distance, type Point } from "./plane";

const SEGMENTS = 40;
/** Ends that are less than this share of the length apart, sideways, get a loop. */
const NARROW = 0.2;
const LOOP_WIDTH = 0.3;

/** From a to b. `down` is a unit vector. A rope too short to hang is straight. */
export function hangingRope(a: Vec3, b: Vec3, length: number, down: Vec3): Vec3[] {
  const span = subtract(b, a);
  const chord = magnitude(span);
  if (!(length > chord * (1 + 1e-9))) return [a, b];

  const rise = -dot(span, down);
  const level = addScaled(span, down, rise);
  const gap = magnitude(level);
  const sideways = gap > 1e-9 * length ? normalised(level) : perpendicular(down);
  const opening =
    Math.max(0, 1 - gap / (NARROW * length)) * Math.min(LOOP_WIDTH, Math.sqrt(1 - chord / length));

  let curve = catenary(gap, rise, length, opening);
  // Opening the loop lengthens it, so it is cut from a shorter catenary.
  for (let low = chord, high = length, tries = opening > 0 ? 14 : 0; tries > 0; tries--) {
    const middle = (low + high) / 2;
    curve = catenary(gap, rise, middle, opening);
    if (sum(pairs(curve, distance)) > length) high = middle;
    else low = middle;
  }
  const inner = curve.slice(1, -1).map(([x, y]) => addScaled(addScaled(a, sideways, x), down, -y));
  return [a, ...inner, b];
}

/** From (0, 0) to (gap, rise), with y up. */
function catenary(gap: number, rise: number, length: number, opening: number): Point[] {
  const slack = Math.sqrt(length * length - rise * rise);
  const width = Math.max(gap, 1e-6 * slack);
  const z = solveSinhRatio(slack / width);
  const a = width / (2 * z);
  const first = a * Math.sinh(Math.atanh(rise / length) - z);
  const last = first + length;

  // Even steps in the root of s put most points where the rope bends most.
  const root = (s: number): number => Math.sign(s) * Math.sqrt(Math.abs(s));
  return Array.from({ length: SEGMENTS + 1 }, (_, i) => {
    const t = root(first) + ((root(last) - root(first)) * i) / SEGMENTS;
    const s = t * Math.abs(t);
    const [low, high] = s < 0 ? [Math.min(last, 0), first] : [Math.max(first, 0), last];
    const up = high === low ? 0 : Math.abs((s - low) / (high - low));
    const bulge = opening * (high - low) * Math.sqrt(up) * (1 - up);
    return [a * (Math.asinh(s / a) - Math.asinh(first / a)) + bulge, Math.hypot(a, s) - Math.hypot(a, first)];
  });
}

/** The z > 0 with sinh z / z = ratio, by Newton's method from above. */
function solveSinhRatio(ratio: number): number {
  let z = Math.min(Math.sqrt(6 * (ratio - 1)), 2 * Math.log(2 * ratio) + 1);
  if (!(z > 1e-3)) return Math.max(z || 0, 1e-9);
  for (let i = 0; i < 8; i++) z -= Math.log(Math.sinh(z) / (z * ratio)) / (1 / Math.tanh(z) - 1 / z);
  return z;
}
