/**
 * The rest shape of n equal links with equal masses between them: the discrete catenary.
 *
 * In a link's length and a particle's weight as units, all links carry the same horizontal force H, and each
 * carries 1 more vertical force than the one before. A link points along its force:
 *
 *   link i = (H, V + i) / |(H, V + i)|
 *
 * Newton's method finds the H and V for which the links add up to the span. Only + - * / and sqrt are used,
 * so every machine gets the same bits.
 */
import type { Sliced } from "../../base/slices";
import { norm, type Vec3 } from "../../math/vec3";
import { gridPositions } from "./grid";

/** Across and up from the first particle, in link lengths: 2 numbers for each particle. */
type Profile = Float64Array;

const STRAIGHT_WITHIN = 1e-12;
const CLOSED_WITHIN = 1e-11;
const MOST_STEPS = 60;
const MOST_HALVINGS = 30;
const LINKS_PER_SLICE = 262_144;

export function spanOf(from: Vec3, to: Vec3): number {
  return norm(to[0] - from[0], to[1] - from[1], to[2] - from[2]);
}

/** The positions of a chain's particles. One that is no longer than its span lies straight. */
export function* hangingCurve(
  from: Vec3,
  to: Vec3,
  links: number,
  length: number,
  down: 1 | -1,
): Sliced<Float64Array> {
  const [dx, dy, dz] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
  const along = (place: (i: number) => Vec3): Sliced<Float64Array> =>
    gridPositions([links + 1, 1, 1], (i) => (i === 0 ? from : i === links ? to : place(i)));
  if (links === 1 || length <= spanOf(from, to) * (1 + STRAIGHT_WITHIN)) {
    return yield* along((i) => [
      from[0] + (dx * i) / links,
      from[1] + (dy * i) / links,
      from[2] + (dz * i) / links,
    ]);
  }

  const link = length / links;
  const level = norm(dx, 0, dz);
  const [across, up] = [level / link, (-down * dy) / link];
  const profile = (yield* catenary(links, across, up)) ?? fold(links, across, up);
  const [ux, uz] = level === 0 ? [1, 0] : [dx / level, dz / level];
  return yield* along((i) => [
    from[0] + link * profile[2 * i] * ux,
    from[1] - down * link * profile[2 * i + 1],
    from[2] + link * profile[2 * i] * uz,
  ]);
}

/** Null where no H > 0 fits: the span is so nearly vertical that the lowest link would be slack. */
function* catenary(n: number, across: number, up: number): Sliced<Profile | null> {
  let [H, V] = smoothGuess(n, across, up);
  if (!(H > 0 && Number.isFinite(V))) return null;
  let at = yield* miss(n, H, V, across, up);
  for (let steps = 0; steps < MOST_STEPS && at.size > Number.EPSILON * n; steps++) {
    const { dH, dV, size } = at;
    const halvings = size < CLOSED_WITHIN * n ? 1 : MOST_HALVINGS;
    for (let tries = 0, share = 1; tries < halvings && at.size === size; tries++, share /= 2) {
      const next = H + share * dH > 0 ? yield* miss(n, H + share * dH, V + share * dV, across, up) : at;
      if (next.size < size) [H, V, at] = [H + share * dH, V + share * dV, next];
    }
    if (at.size === size) break;
  }
  if (!(at.size < CLOSED_WITHIN * n)) return null;

  // What rounding leaves of the miss is shared among all links.
  const profile = new Float64Array(2 * (n + 1));
  for (let i = 0; i < n; i++) {
    const force = norm(H, V + i, 0);
    profile[2 * i + 2] = profile[2 * i] + H / force - at.x / n;
    profile[2 * i + 3] = profile[2 * i + 1] + (V + i) / force - at.y / n;
    if (i % LINKS_PER_SLICE === 0) yield;
  }
  return profile;
}

/** How far the chain's end misses, and Newton's step. */
function* miss(
  n: number,
  H: number,
  V: number,
  across: number,
  up: number,
): Sliced<Record<"x" | "y" | "size" | "dH" | "dV", number>> {
  let [x, y, xByH, xByV, yByV] = [0, 0, 0, 0, 0];
  for (let i = 0; i < n; i++) {
    const v = V + i;
    const force = Math.sqrt(H * H + v * v);
    const cube = force * force * force;
    x += H / force;
    y += v / force;
    xByH += (v * v) / cube;
    xByV -= (H * v) / cube;
    yByV += (H * H) / cube;
    if (i % LINKS_PER_SLICE === 0) yield;
  }
  x -= across;
  y -= up;
  const determinant = xByH * yByV - xByV * xByV;
  return {
    x,
    y,
    size: norm(x, y, 0),
    dH: (xByV * y - yByV * x) / determinant,
    dV: (xByV * x - xByH * y) / determinant,
  };
}

/** H and V of the smooth catenary, for which sinh z / z = sqrt(n² - up²) / across, with z = across / 2H. */
function smoothGuess(n: number, across: number, up: number): [number, number] {
  const ratio = Math.sqrt((n - up) * (n + up)) / across;
  let [low, high] = [0, 64];
  for (let halving = 0; halving < 60; halving++) {
    const z = (low + high) / 2;
    let sum = 1;
    for (let k = 2, term = 1; term > sum * Number.EPSILON; k += 2) sum += term *= (z * z) / (k * (k + 1));
    if (sum < ratio) low = z;
    else high = z;
  }
  const sinh = ratio * high;
  return [across / (2 * high), ((up / 2) * Math.sqrt(1 + sinh * sinh)) / sinh - (n - 1) / 2];
}

/** A narrow V: as many links as can hang straight down, one across, and the rest straight up to the end. */
function fold(n: number, across: number, up: number): Profile {
  let hanging = 0;
  while (hanging < n - 2 && norm(across, up + hanging + 1, 0) <= n - hanging - 1) hanging++;
  const rising = n - hanging - 1;
  // The corner is 1 from the lowest hanging particle and `rising` from the end.
  const gap = norm(across, up + hanging, 0);
  const [ux, uy] = gap === 0 ? [0, -1] : [across / gap, (up + hanging) / gap];
  const ahead = gap === 0 ? 1 : Math.max(-1, Math.min(1, (1 + (gap - rising) * (gap + rising)) / (2 * gap)));
  const aside = Math.sqrt(1 - ahead * ahead);
  const [cornerX, cornerY] = [ahead * ux + aside * uy, -hanging + ahead * uy - aside * ux];

  const profile = new Float64Array(2 * (n + 1));
  for (let i = 1; i <= hanging; i++) profile[2 * i + 1] = -i;
  for (let i = 0; i <= rising; i++) {
    profile[2 * (hanging + 1 + i)] = cornerX + ((across - cornerX) * i) / rising;
    profile[2 * (hanging + 1 + i) + 1] = cornerY + ((up - cornerY) * i) / rising;
  }
  return profile;
}
