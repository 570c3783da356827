/**
 * Numbers with their bytes regrouped: the first byte of every vector, then the second, and so on. Neighbours share
 * their leading bytes, so planes compress better and in half the time. One that is all zeros, like those of a flat
 * scene's z, is left out. Nothing is lost.
 */

const TYPES = { Float64Array, Float32Array, Int32Array, Int16Array, Uint16Array, Uint8Array };

export type Numbers = Float64Array | Float32Array | Int32Array | Int16Array | Uint16Array | Uint8Array;

export interface Planes {
  readonly type: keyof typeof TYPES;
  /** The bytes of one vector, and how many vectors there are. */
  readonly width: number;
  readonly count: number;
  /** Which of a vector's bytes have a plane in `bytes`. */
  readonly present: readonly number[];
  readonly bytes: Uint8Array;
}

export function toPlanes(numbers: Numbers): Planes {
  const width = (numbers.length % 3 === 0 ? 3 : 1) * numbers.BYTES_PER_ELEMENT;
  const count = numbers.byteLength / width;
  const source = new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
  const present = Array.from({ length: width }, (_, byte) => byte).filter(
    (byte) => !isBlank(source, byte, width),
  );
  const bytes = new Uint8Array(present.length * count);
  present.forEach((byte, plane) => copyBytes(source, byte, width, bytes, plane * count, 1, count));
  return { type: numbers[Symbol.toStringTag], width, count, present, bytes };
}

/** Joins the pieces of one column. */
export function fromPlanes(pieces: readonly Planes[]): Numbers {
  const whole = new Uint8Array(pieces.reduce((sum, { width, count }) => sum + width * count, 0));
  let start = 0;
  for (const { width, count, present, bytes } of pieces) {
    present.forEach((byte, plane) => copyBytes(bytes, plane * count, 1, whole, start + byte, width, count));
    start += width * count;
  }
  return new TYPES[pieces[0].type](whole.buffer);
}

function isBlank(bytes: Uint8Array, first: number, stride: number): boolean {
  for (let i = first; i < bytes.length; i += stride) if (bytes[i] !== 0) return false;
  return true;
}

function copyBytes(
  source: Uint8Array,
  from: number,
  fromStride: number,
  target: Uint8Array,
  to: number,
  toStride: number,
  count: number,
): void {
  for (let i = 0; i < count; i++) target[to + i * toStride] = source[from + i * fromStride];
}
