import type { SceneReading } from "../library/types";
import { formatNumber, formatVector } from "../math/format";

const DIGITS = 10;
const WIDEST_PADDED_ID = 32;

/** The residual and the positions, for people. */
export function formatReport({ residual, particles, bodies }: SceneReading): string {
  const number = (value: number): string => formatNumber(value, DIGITS);
  const rows = [
    ...particles.map(({ id, position }) => [id, formatVector(position, position.length, number)]),
    ...bodies.map(({ id, position, orientation }) => [
      id,
      `${formatVector(position, 3, number)}  orientation ${formatVector(orientation, 4, number)}`,
    ]),
  ];
  const width = Math.min(
    WIDEST_PADDED_ID,
    rows.reduce((widest, [id]) => Math.max(widest, id.length), 0),
  );
  return [
    `residual: max ${number(residual.max)}, rms ${number(residual.rms)}`,
    ...rows.map(([id, place]) => `${id.padEnd(width)}  ${place}`),
  ].join("\n");
}
