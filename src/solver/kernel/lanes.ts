// The arithmetic that kernels are written in. A value is two doubles, one for each of two constraints. Nothing is
// computed here: each function notes one SIMD instruction, and assemble.ts makes a module of them.

export interface Value {
  /** It runs with `inputs` on the stack. */
  readonly code: readonly number[];
  readonly inputs: readonly Value[];
  /** The loop that computes it: see `later`. Null if it is only fetched, by each loop that needs it. */
  readonly loop: number | null;
  readonly isAddress?: boolean;
}

/** All ones in a lane where something holds, and otherwise all zeros. */
export type Mask = Value;
/** A vector, or a quaternion. A flat vector has no z. */
export type Values = readonly Value[];

export function simd(opcode: number): number[] {
  return opcode < 0x80 ? [0xfd, opcode] : [0xfd, opcode, 1];
}

export function constant(number: number): Value {
  const bytes = new DataView(new ArrayBuffer(8));
  bytes.setFloat64(0, number, true);
  const lane = new Uint8Array(bytes.buffer);
  return { code: [...simd(0x0c), ...lane, ...lane], inputs: [], loop: null };
}

function instruction(opcode: number): (...operands: (Value | number)[]) => Value {
  return (...operands) => {
    const inputs = operands.map((operand) => (typeof operand === "number" ? constant(operand) : operand));
    return { code: simd(opcode), inputs, loop: Math.max(...inputs.map(({ loop }) => loop ?? 0)) };
  };
}

export const add = instruction(0xf0);
export const sub = instruction(0xf1);
export const mul = instruction(0xf2);
export const div = instruction(0xf3);
export const neg = instruction(0xed);
export const sqrt = instruction(0xef);
/** As `Math.max`. */
export const max = instruction(0xf5);
/** a < b ? b : a, which is quicker. */
export const raise = instruction(0xf7);
export const equal = instruction(0x47);
export const unequal = instruction(0x48);
export const below = instruction(0x49);
export const atMost = instruction(0x4b);
export const and = instruction(0x4e);
export const or = instruction(0x50);
/** The first operand, or +0 where the second holds. */
export const unless = instruction(0x4f);
const subtractBits = instruction(0xd1);
const blend = instruction(0x52);

export function choose(mask: Mask, yes: Value | number, no: Value | number): Value {
  return blend(yes, no, mask);
}

/** 1 / x for a power of two: its exponent turned round. The constant's bits are 0x7fe0000000000000. */
export function exactInverse(x: Value): Value {
  return subtractBits(8.98846567431158e307, x);
}

/**
 * The same value, but all that follows from it goes in the next loop over the batch. A processor overlaps the turns of
 * a short loop, so it need not wait for a root or a division.
 */
export function later(value: Value): Value {
  return { code: [], inputs: [value], loop: (value.loop ?? 0) + 1 };
}

// These round as math/vector.ts does.

export const plus = (a: Values, b: Values): Values => a.map((part, i) => add(part, b[i]));
export const minus = (a: Values, b: Values): Values => a.map((part, i) => sub(part, b[i]));
export const times = (a: Values, b: Values): Values => a.map((part, i) => mul(part, b[i]));
export const scaled = (a: Values, factor: Value | number): Values => a.map((part) => mul(part, factor));
export const sum = (terms: Values): Value => terms.reduce((total, term) => add(total, term));
export const dot = (a: Values, b: Values): Value => sum(times(a, b));
export const norm = (a: Values): Value => sqrt(dot(a, a));

export function cross([x, y, z]: Values, b: Values): Values {
  return minus(times([y, z, x], [b[2], b[0], b[1]]), times([z, x, y], [b[1], b[2], b[0]]));
}
