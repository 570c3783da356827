// A weight on a rope, in a small Verlet engine. The rope stretches: choose Explain above createWorld to see why.
export const settings = { dt: 1 / 60, iterations: 5 };

// Other values of the settings, for Explain to try.
export const knobs = { iterations: [10, 20, 40, 80, 160] };

const GRAVITY = -10;
const KEPT_SPEED = 0.99;
const LINK = 0.25;

export function createWorld() {
  const points = [];
  for (let i = 0; i <= 12; i++) {
    points.push({ x: LINK * i, y: 0, oldX: LINK * i, oldY: 0, mass: i === 12 ? 20 : 1, pinned: i === 0 });
  }
  const sticks = points.slice(1).map((_, i) => ({ a: i, b: i + 1, length: LINK }));
  return { points, sticks };
}

// One frame.
export function step({ points, sticks }, { dt, iterations }) {
  for (const point of points.filter(({ pinned }) => !pinned)) {
    const { x, y } = point;
    point.x += KEPT_SPEED * (x - point.oldX);
    point.y += KEPT_SPEED * (y - point.oldY) + GRAVITY * dt * dt;
    [point.oldX, point.oldY] = [x, y];
  }
  for (let i = 0; i < iterations; i++) {
    for (const { a, b, length } of sticks) satisfy(points[a], points[b], length);
  }
}

function satisfy(a, b, length) {
  const [wA, wB] = [a, b].map(({ pinned, mass }) => (pinned ? 0 : 1 / mass));
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const share = (1 - length / Math.hypot(dx, dy)) / (wA + wB);
  a.x += wA * share * dx;
  a.y += wA * share * dy;
  b.x -= wB * share * dx;
  b.y -= wB * share * dy;
}

// The world as a Tautline scene, with everything where it is now.
export function describe({ points, sticks }) {
  return {
    world: { gravity: [0, GRAVITY], dt: settings.dt },
    particles: points.map(({ x, y, mass, pinned }) => ({ position: [x, y], mass, pinned })),
    constraints: sticks,
  };
}
