// Math.sin and Math.atan2 are left to each engine to round. These use only + - * / and sqrt, which are
// exact, so turning bodies get the same bits on every machine. They are good to a few units in the last place.

const TURN = 2 * Math.PI;

/** The same angle, within half a turn of 0. */
export function wrapAngle(angle: number): number {
  return angle - TURN * Math.round(angle / TURN);
}

export function toRadians(degrees: number): number {
  return (degrees / 180) * Math.PI;
}

/** How far the quaternion at `at` turns about z, from -180 to 180 degrees. */
export function degreesAboutZ(pose: ArrayLike<number>, at: number): number {
  const sign = pose[at + 3] < 0 ? -1 : 1;
  return (arcTangent(sign * pose[at + 2], sign * pose[at + 3]) / Math.PI) * 360;
}

export function sine(angle: number): number {
  let x = wrapAngle(angle);
  if (Math.abs(x) > Math.PI / 2) x = Math.sign(x) * Math.PI - x;
  let series = 1;
  for (let n = 22; n > 0; n -= 2) series = 1 - (series * x * x) / (n * (n + 1));
  return x * series;
}

export function cosine(angle: number): number {
  const half = sine(angle / 2);
  return 1 - 2 * half * half;
}

/** The angle of the point (x, y), from -π to π. */
export function arcTangent(y: number, x: number): number {
  if (y === 0) return x < 0 ? Math.PI : 0;
  // Halving the angle three times, by tan(a / 2) = sin a / (1 + cos a), makes the series short.
  let t = y / (Math.sqrt(x * x + y * y) + Math.abs(x));
  t /= 1 + Math.sqrt(1 + t * t);
  t /= 1 + Math.sqrt(1 + t * t);
  let series = 0;
  for (let n = 21; n > 0; n -= 2) series = 1 / n - series * t * t;
  const angle = 8 * t * series;
  return x < 0 ? Math.sign(y) * Math.PI - angle : angle;
}

export function toDegrees(radians: number): number {
  return (radians * 180) / Math.PI;
}
