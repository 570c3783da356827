/**
 * An engine decides for each pair whether it collides, and with what friction and restitution. A scene has one `group` for
 * each thing, and gives a pair the larger of its two values. These find the keys that come nearest, and what they miss.
 */
import type { Coefficient, Mix, Surface } from "../engines/engine";

export interface Collider {
  /** Missing for what touches nothing: an anchor, a sensor, or a body with no shape. */
  readonly surface?: Surface;
  readonly isDynamic: boolean;
}

/** A value for each collider that needs one, and those colliders that it does not do justice to. */
interface Fit<Thing> {
  readonly values: Map<Thing, number>;
  readonly missed: Thing[];
}

const MIXES: Readonly<Record<Mix, (a: number, b: number) => number>> = {
  mean: (a, b) => (a + b) / 2,
  min: Math.min,
  product: (a, b) => a * b,
  max: Math.max,
  geometric: (a, b) => Math.sqrt(a * b),
};
/** Of two rules, the later wins. */
const RANKS = Object.keys(MIXES);
/** Things rest on the level far more than on each other, so a pair with something static counts this many times. */
const STATIC_WEIGHT = 4;
/** A pair's value that is off by less than this is not worth a mention. */
const NEAR = 0.02;
const [MOST_TRIED, MOST_SORTS] = [16, 200];

/** Whether the engine has them collide, joints aside. */
export function collide({ surface: a, isDynamic }: Collider, other: Collider): boolean {
  const b = other.surface;
  if (!a || !b || !(isDynamic || other.isDynamic)) return false;
  if (a.group !== 0 && a.group === b.group) return a.group > 0;
  return a.layers.every(([is, hits], i) => (is & b.layers[i][1]) !== 0 && (hits & b.layers[i][0]) !== 0);
}

const filterOf = ({ isDynamic, surface }: Collider): string =>
  `${isDynamic} ${surface?.group} ${String(surface?.layers)}`;

/** Things that are alike, so that pairs of sorts can be tried in place of all pairs. The largest come first. */
function sortsOf<Thing extends Collider>(
  things: readonly Thing[],
  keyOf: (thing: Thing) => string = filterOf,
): Thing[][] {
  const sorts = new Map<string, Thing[]>();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!sorts.get(key)?.push(thing)) sorts.set(key, [thing]);
  }
  return [...sorts.values()].sort(
    (a, b) => Number(b[0].isDynamic) - Number(a[0].isDynamic) || b.length - a.length,
  );
}

function pairsOf<Thing>(a: readonly Thing[], b: readonly Thing[]): number {
  return a === b ? (a.length * (a.length - 1)) / 2 : a.length * b.length;
}

const collisionsOf = (a: readonly Collider[], b: readonly Collider[]): number =>
  collide(a[0], b[0]) ? pairsOf(a, b) : 0;

/** How many pairs collide, joints aside. */
export function countCollisions(things: readonly Collider[]): number {
  const sorts = sortsOf(things);
  return sorts.reduce((sum, a, i) => sorts.slice(i).reduce((all, b) => all + collisionsOf(a, b), sum), 0);
}

/** Each sort joins the first group that has nothing which it hits. So no collision is lost, but some may be gained. */
export function fitGroups<Thing extends Collider>(things: readonly Thing[]): Fit<Thing> {
  const sorts = sortsOf(things);
  const groups: Thing[][][] = [];
  for (const sort of sorts.filter((each) => collisionsOf(each, each) === 0)) {
    const group = groups.find((members) => members.every((other) => collisionsOf(sort, other) === 0));
    if (!group?.push(sort)) groups.push([sort]);
  }
  const needed = groups.filter((members) => members[0][0].isDynamic && members.flat().length > 1);
  const values = new Map(
    needed.flatMap((members, i) => members.flat().map((thing) => [thing, i + 1] as const)),
  );
  const gains = ([a]: Thing[], [b]: Thing[]): boolean =>
    (a.isDynamic || b.isDynamic) && !collide(a, b) && (values.get(a) ?? NaN) !== values.get(b);
  const missed = sorts.filter((a) => sorts.some((b) => pairsOf(a, b) > 0 && gains(a, b)));
  return { values, missed: missed.flat() };
}

/** Each sort in turn, the moving ones first, takes the value that leaves the least error in its pairs. */
export function fitCoefficient<Thing extends Collider>(
  things: readonly Thing[],
  key: "friction" | "restitution",
): Fit<Thing> {
  const own = ({ surface }: Thing): Coefficient => surface?.[key] ?? { value: 0, mix: "max" };
  const exact = sortsOf(things, (thing) => `${filterOf(thing)} ${own(thing).mix} ${own(thing).value}`);
  // A crowd with random values has as many sorts as things, so its values are rounded and its filters ignored.
  const isCrowd = exact.length > MOST_SORTS;
  const roughly = (thing: Thing): string =>
    `${thing.isDynamic} ${!thing.surface} ${own(thing).mix} ${own(thing).value.toFixed(2)}`;
  const sorts = isCrowd ? sortsOf(things, roughly) : exact;
  const count = (a: Thing[], b: Thing[]): number =>
    isCrowd && a[0].surface && b[0].surface && (a[0].isDynamic || b[0].isDynamic)
      ? pairsOf(a, b)
      : collisionsOf(a, b);
  const pairs = sorts.map((a) =>
    sorts.flatMap((b, other) => {
      const [x, y] = [own(a[0]), own(b[0])];
      const wanted = MIXES[RANKS.indexOf(x.mix) > RANKS.indexOf(y.mix) ? x.mix : y.mix](x.value, y.value);
      const weight = count(a, b) * (a[0].isDynamic && b[0].isDynamic ? 1 : STATIC_WEIGHT);
      return weight > 0 ? { other, wanted, weight } : [];
    }),
  );
  // It starts from the largest values that put no pair over the engine's.
  const values = pairs.map((all) =>
    all.reduce((least, { wanted }) => Math.min(least, wanted), all[0]?.wanted ?? 0),
  );
  const errorsOf = (sort: number, value: number): number[] =>
    pairs[sort].map(({ other, wanted }) =>
      Math.abs(Math.max(value, other === sort ? 0 : values[other]) - wanted),
    );
  const costOf = (sort: number, value: number): number =>
    errorsOf(sort, value).reduce((sum, error, i) => sum + error * pairs[sort][i].weight, 0);
  for (const sort of [...sorts.keys(), ...sorts.keys()]) {
    const tried = pairs[sort].toSorted((a, b) => b.weight - a.weight).slice(0, MOST_TRIED);
    for (const { wanted } of tried)
      if (costOf(sort, wanted) < costOf(sort, values[sort])) values[sort] = wanted;
  }
  return {
    values: new Map(sorts.flatMap((sort, i) => sort.map((thing) => [thing, values[i]] as const))),
    missed: sorts.filter((_, i) => errorsOf(i, values[i]).some((error) => error > NEAR)).flat(),
  };
}
