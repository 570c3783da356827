import { numberIn } from "../base/numbers";
import { fold } from "../base/words";
import { scene as sceneKeys } from "../compile/definitions/scene";
import { solver as solverKeys, world as worldKeys } from "../compile/definitions/settings";
import { shapeOf, type Shape } from "../compile/definitions/shape";
import type { Reporter } from "../compile/reporter";
import { toVec3 } from "../constraints/keys";
import { isKeys, type Keys } from "../formats/document";
import { formatNumber } from "../math/format";
import { norm } from "../math/vec3";

// A Verlet toy saves points as flat x and y with the position a frame ago, sticks from p0 to p1, and its settings
// at the top. It draws on a canvas, so y points down, and it mostly counts time in frames.

const FRAME = 1 / 60;
/** Toys pull with about 0.5 pixels per frame². From here on a gravity is per second², as 9.81 is. */
const LEAST_GRAVITY_PER_SECOND = 5;
const NO_OLD_POSITION = "this point's old position must be numbers, as its x and y are";

/** Brings a toy's values to a scene's, in place. It warns of each guess at a unit, and leaves what it does not know. */
export function adoptVerletToy(top: Keys, report: Reporter): void {
  const [points, sticks] = ["particles", "constraints"].map((section) => {
    const list = top[Object.keys(top).find((key) => ours(shapeOf(sceneKeys), key) === section) ?? section];
    return Array.isArray(list) ? list.filter(isKeys) : [];
  });
  const given = take(top, "dt", "timestep", "deltatime");
  const dt = numberOf(given) ?? FRAME;
  const byPosition = new Map<string, unknown>();
  let [moves, numbered] = [false, false];
  const idOf = (id: unknown): unknown => (numberOf(id) === undefined ? id : `P${numberOf(id)}`);
  points.forEach((point, place) => {
    numbered ||= numberOf(point.id) !== undefined;
    point.id = idOf(point.id);
    moves = adoptPoint(point, dt, () => report.error(["particles", place], NO_OLD_POSITION)) || moves;
    byPosition.set(String(point.position), place);
  });
  // JSON.stringify writes a copy of each point into its sticks.
  const endOf = (end: unknown): unknown => {
    if (isKeys(end)) return idOf(end.id) ?? byPosition.get(String(axesOf({ ...end }, ""))) ?? end;
    return numbered ? idOf(end) : end;
  };
  for (const stick of sticks) {
    if (typeof stick.id === "number") stick.id = `c${stick.id}`;
    const first = take(stick, "p0");
    const ends = [first ?? take(stick, "a", "p1"), take(stick, "b", first === undefined ? "p2" : "p1")];
    lead(stick, { id: stick.id, a: endOf(ends[0]), b: endOf(ends[1]) });
  }

  const world: Keys = { dt: given, ...forcesOf(top, dt, given !== undefined, report) };
  const solver: Keys = {};
  for (const key of Object.keys(top)) {
    const [inSolver, inWorld] = [solverKeys, worldKeys].map((keys) => ours(shapeOf(keys), key));
    if (inSolver) solver[inSolver] = take(top, fold(key));
    else if (inWorld) world[inWorld] = take(top, fold(key));
  }
  const timed = moves || Object.values(world).some((value) => value !== undefined);
  const merged = (name: string, more: Keys): Keys =>
    lead({}, { ...more, ...(isKeys(top[name]) && top[name]) });
  lead(top, {
    yDown: top.yDown ?? (top.world || world.gravity ? undefined : true),
    solver: Object.keys(solver).length > 0 ? merged("solver", solver) : undefined,
    world: timed
      ? merged("world", top.world ? world : { ...world, gravity: world.gravity ?? [0, 0] })
      : undefined,
  });
}

/** Returns whether it is moving. */
function adoptPoint(point: Keys, dt: number, refuse: () => void): boolean {
  const position = point.position === undefined ? axesOf(point, "") : undefined;
  const old = position && ["old", "prev", "last", "p"].map((prefix) => axesOf(point, prefix)).find(Boolean);
  const velocity = old?.map((value, axis) => {
    const now = numberOf(position?.[axis]) ?? 0;
    return (now - (numberOf(value ?? now) ?? NaN)) / dt;
  });
  if (velocity?.some(Number.isNaN)) refuse();
  const moves = !!velocity?.some(Boolean) && !velocity.some(Number.isNaN);
  lead(point, { id: point.id, position, velocity: moves ? velocity : undefined });
  return moves;
}

function forcesOf(top: Keys, dt: number, inSeconds: boolean, report: Reporter): Keys {
  const forces: Keys = {};
  const written = take(top, "gravity");
  const listed = isKeys(written)
    ? axesOf({ ...written }, "")
    : Array.isArray(written)
      ? written
      : [0, written];
  const gravity = listed?.map((part) => numberOf(part) ?? NaN) ?? [NaN];
  const strength = norm(...toVec3(gravity));
  forces.gravity = Number.isNaN(strength) ? written : gravity;
  if (!inSeconds && strength > 0 && strength < LEAST_GRAVITY_PER_SECOND) {
    forces.gravity = gravity.map((part) => tidy(part / (dt * dt)));
    report.warning(
      ["gravity"],
      `this gravity is read as per frame², which at 60 frames a second is ${formatNumber(strength / (dt * dt))} per second²; if it is per second² already, add "dt": "1/60"`,
    );
  }
  const friction = numberOf(top.friction);
  if (friction !== undefined && friction >= 0 && friction <= 1) {
    delete top.friction;
    // Some toys multiply the speed by 0.99, and others take 0.01 of it away. A frame divides it by 1 + drag dt.
    const kept = Math.max(friction, 1 - friction);
    const drag = (forces.drag = tidy((1 / kept - 1) / dt));
    if (drag > 0) {
      const message = `this friction is read as keeping ${formatNumber(100 * kept)}% of the speed in each frame, which is a "drag" of ${formatNumber(drag)}`;
      report.warning(["friction"], message);
    }
  }
  return forces;
}

/** Takes out keys such as `oldx` and `oldy`, if both are there. */
function axesOf(keys: Keys, prefix: string): unknown[] | undefined {
  const names = [..."xyz"].map((axis) => Object.keys(keys).find((key) => fold(key) === prefix + axis));
  if (!names[0] || !names[1]) return undefined;
  return names.flatMap((name) => (name ? [take(keys, fold(name))] : []));
}

/** Takes out the first key that has one of these folded spellings. */
function take(keys: Keys, ...spellings: string[]): unknown {
  const key = Object.keys(keys).find((written) => spellings.includes(fold(written)));
  if (key === undefined) return undefined;
  const value = keys[key];
  delete keys[key];
  return value ?? undefined;
}

/** Sets those of `first` that are defined, and moves the other keys after them. */
function lead(keys: Keys, first: Keys): Keys {
  const rest = Object.entries(keys).filter(([key]) => first[key] === undefined && key !== "__proto__");
  for (const key of Object.keys(keys)) delete keys[key];
  for (const [key, value] of [...Object.entries(first), ...rest]) if (value !== undefined) keys[key] = value;
  return keys;
}

function ours(shape: Shape, key: string): string | undefined {
  return shape.spellings.get(fold(key));
}

function numberOf(value: unknown): number | undefined {
  return typeof value === "string" ? numberIn(value) : typeof value === "number" ? value : undefined;
}

/** Without the last digits that dividing by 1/60 leaves. */
function tidy(value: number): number {
  return Number(value.toPrecision(12));
}
