// A cloth of 20 by 20 points in an engine of its own.
const SIDE = 20;
export const settings = { iterations: 10 };

export function createWorld() {
  const points = Array.from({ length: SIDE * SIDE }, (_, i) => {
    const [x, y] = [10 * (i % SIDE), 10 * Math.floor(i / SIDE)];
    return { x, y, lastX: x - 2, lastY: y, weight: i < SIDE ? 0 : 1 };
  });
  const sticks = points.flatMap((_, i) => [
    ...(i % SIDE > 0 ? [[i - 1, i]] : []),
    ...(i >= SIDE ? [[i - SIDE, i]] : []),
  ]);
  return { points, sticks: sticks.filter(([, b]) => b >= SIDE) };
}

export function step({ points, sticks }, { iterations }) {
  for (const point of points) {
    const { x, y, lastX, lastY, weight } = point;
    Object.assign(point, {
      x: x + weight * (x - lastX),
      y: y + weight * (y - lastY + 0.2),
      lastX: x,
      lastY: y,
    });
  }
  for (let pass = 0; pass < iterations; pass++) {
    for (const stick of sticks) {
      const [a, b] = [points[stick[0]], points[stick[1]]];
      const [dx, dy] = [b.x - a.x, b.y - a.y];
      const share = (1 - 10 / Math.sqrt(dx * dx + dy * dy)) / (a.weight + b.weight);
      a.x += a.weight * share * dx;
      a.y += a.weight * share * dy;
      b.x -= b.weight * share * dx;
      b.y -= b.weight * share * dy;
    }
  }
}

export const describe = ({ points, sticks }) => ({
  particles: points.map(({ x, y, weight }) => ({ position: [x, y], pinned: weight === 0 })),
  constraints: sticks.map(([a, b]) => ({ a, b, length: 10 })),
});
