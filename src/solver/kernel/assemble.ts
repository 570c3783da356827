/**
 * Makes a WebAssembly module of a formula. Its one function goes through a queue of batches. A batch is a stretch of a
 * list of records' addresses, and a record has what one constraint needs: its places in the state, and its numbers.
 *
 *   for each batch:   for each loop of the formula:   for each two records:   that loop's part of the formula
 *
 * The last loop makes the changes, so the constraints of a batch must share no node. What one loop hands to another
 * waits at the start of the memory.
 */
import { minus, simd, sub, type Value, type Values } from "./lanes";

/** The most records in a batch, and the bytes in which their values can wait: enough for 128 of each. */
export const BATCH = 64;
export const WAITING_BYTES = 65_536;

/** Takes the addresses of the queue. */
export type Run = (first: number, end: number) => void;

/** An address for each lane. */
export type Place = readonly [Value, Value];

/** Values are subtracted, as that leaves a number's bits alone when they are +0. Adding would turn -0 to +0. */
export type Change = { readonly at: Place } & ({ readonly less: Values } | { readonly becomes: Values });

export interface Formula {
  /** How many of each a record has. */
  readonly places: number;
  readonly numbers: number;
  /** `traits` are its own flags, with which it can leave out what no record needs. */
  changes(places: readonly Place[], numbers: Values, traits: number): Change[];
}

/** In doubles: where a record's numbers start, after its 32-bit places. */
export const numbersAt = ({ places }: Formula): number => Math.ceil(places / 2);

function unsigned(n: number): number[] {
  return n < 0x80 ? [n] : [(n & 0x7f) | 0x80, ...unsigned(n >> 7)];
}

const sized = (bytes: number[]): number[] => [...unsigned(bytes.length), ...bytes];
const name = (text: string): number[] => sized([...text].map((letter) => letter.charCodeAt(0)));
const get = (local: number): number[] => [0x20, ...unsigned(local)];
const set = (local: number): number[] => [0x21, ...unsigned(local)];
/** Three bytes hold any n below 2²⁰, with no sign to mind. */
const integer = (n: number): number[] => [0x41, (n & 0x7f) | 0x80, ((n >> 7) & 0x7f) | 0x80, n >> 14];
const increase = (local: number, n: number): number[] => [...get(local), ...integer(n), 0x6a, ...set(local)];
const isBelow = (a: number, b: number): number[] => [...get(a), ...get(b), 0x49];
const repeat = (body: number[], test: number[]): number[] => [0x03, 0x40, ...body, ...test, 0x0d, 0, 0x0b];
const when = (test: number[], body: number[]): number[] => [...test, 0x04, 0x40, ...body, 0x0b];
const access = (code: number[], offset: number): number[] => [...code, 0, ...unsigned(offset)];

const [LOAD_ADDRESS, LOAD_ONE, STORE_ONE, SUBTRACT_ONE] = [[0x28], [0x2b], [0x39], [0xa1]];
const [LOAD, STORE, SUBTRACT, EXTRACT, LOAD_LOW, LOAD_LANE] = [0x00, 0x0b, 0xf1, 0x21, 0x5d, 0x57].map(simd);

// The function's two parameters, and then its locals: these, the addresses, and the values.
const [QUEUE, QUEUE_END, ITEM, END, WAITING, FIRST_ADDRESS] = [0, 1, 2, 3, 4, 5];
const FIRST_VALUE = 64;

const fetched = (code: number[], ...inputs: Value[]): Value => ({ code, inputs, loop: null });
const address = (code: number[], ...inputs: Value[]): Value => ({
  ...fetched(code, ...inputs),
  isAddress: true,
});

/** One lane of a, and the same lane of b. */
function zip(a: Value, b: Value, lane: number): Value {
  const bytes = Array.from({ length: 16 }, (_, i) => 8 * lane + (i < 8 ? i : i + 8));
  return fetched([...simd(0x0d), ...bytes], a, b);
}

/** The vector from A to B. Its x and y are subtracted before they are sorted into lanes, which halves that work. */
export function between(A: Place, B: Place, count: number): Values {
  const [a, b] = [0, 1].map((lane) =>
    sub(fetched(access(LOAD, 0), B[lane]), fetched(access(LOAD, 0), A[lane])),
  );
  const xy = [0, 1].map((lane) => ({ ...zip(a, b, lane), loop: 0 }));
  return [...xy, ...minus(read(B, count - 2, 2), read(A, count - 2, 2))];
}

/** So many doubles in a row, after the first `skip`. Each lane's are fetched two at a time. */
export function read(place: Place, count: number, skip = 0): Values {
  if (count === 0) return [];
  if (count === 1)
    return [
      fetched([...access(LOAD_LANE, 8 * skip), 1], place[1], fetched(access(LOAD_LOW, 8 * skip), place[0])),
    ];
  const [a, b] = place.map((lane) => fetched(access(LOAD, 8 * skip), lane));
  return [zip(a, b, 0), zip(a, b, 1), ...read(place, count - 2, skip + 2)];
}

/** The code of one loop's body. */
class Body {
  readonly code: number[] = [];
  private readonly locals = new Map<Value, number>();
  private addresses = FIRST_ADDRESS;
  values = FIRST_VALUE;

  /** `waiting` gains the values that this loop needs from earlier ones. */
  constructor(
    private readonly loop: number,
    private readonly waiting: Value[],
  ) {}

  /** Computes a value if that is still to do, and returns the code that puts it on the stack. */
  use(value: Value): number[] {
    let local = this.locals.get(value);
    if (local === undefined) {
      const { waiting } = this;
      const isEarlier = value.loop !== null && value.loop < this.loop;
      if (isEarlier && !waiting.includes(value)) waiting.push(value);
      const code = isEarlier
        ? [...get(WAITING), ...access(LOAD, 16 * waiting.indexOf(value))]
        : [...value.inputs.flatMap((input) => this.use(input)), ...value.code];
      this.locals.set(value, (local = value.isAddress ? this.addresses++ : this.values++));
      this.code.push(...code, ...set(local));
    }
    return get(local);
  }

  /** The code that makes one lane's change. */
  change(change: Change, lane: number): number[] {
    const at = this.use(change.at[lane]);
    const values = "less" in change ? change.less : change.becomes;
    const code: number[] = [];
    for (let i = 0; i < values.length; i += 2) {
      const [load, subtract, store, value] =
        i + 1 < values.length
          ? [LOAD, SUBTRACT, STORE, this.use(zip(values[i], values[i + 1], lane))]
          : [LOAD_ONE, SUBTRACT_ONE, STORE_ONE, [...this.use(values[i]), ...EXTRACT, lane]];
      const result = "less" in change ? [...at, ...access(load, 8 * i), ...value, ...subtract] : value;
      code.push(...at, ...result, ...access(store, 8 * i));
    }
    return code;
  }
}

export function assemble(formula: Formula, traits: number): Uint8Array<ArrayBuffer> {
  const both = (make: (lane: number) => Value): Place => [make(0), make(1)];
  const record = both((lane) => address([...get(ITEM), ...access(LOAD_ADDRESS, 4 * lane)]));
  const places = Array.from({ length: formula.places }, (_, i) =>
    both((lane) => address(access(LOAD_ADDRESS, 4 * i), record[lane])),
  );
  const changes = formula.changes(places, read(record, formula.numbers, numbersAt(formula)), traits);
  const results = changes.flatMap((change) => ("less" in change ? change.less : change.becomes));

  // From the last loop to the first, as each says what it needs of those before it.
  const waiting: Value[] = [];
  const last = Math.max(...results.map(({ loop }) => loop ?? 0));
  const bodies = [new Body(last, waiting)];
  const [first, second] = [0, 1].map((lane) => changes.flatMap((change) => bodies[0].change(change, lane)));
  // An odd record out is paired with the next in the list, whose changes are not made.
  bodies[0].code.push(...first, ...when([...get(ITEM), ...integer(4), 0x6a, ...get(END), 0x49], second));
  for (let loop = last - 1; loop >= 0; loop--) {
    const body = new Body(loop, waiting);
    waiting.forEach((value, slot) => {
      if (value.loop === loop)
        body.code.push(...get(WAITING), ...body.use(value), ...access(STORE, 16 * slot));
    });
    bodies.unshift(body);
  }

  const loops = bodies.flatMap(({ code }) => [
    ...[...get(QUEUE), ...access(LOAD_ADDRESS, 0), ...set(ITEM), ...integer(0), ...set(WAITING)],
    ...repeat([...code, ...increase(WAITING, 16 * waiting.length), ...increase(ITEM, 8)], isBelow(ITEM, END)),
  ]);
  const batch = [...get(QUEUE), ...access(LOAD_ADDRESS, 4), ...set(END), ...loops, ...increase(QUEUE, 8)];
  const valueCount = Math.max(...bodies.map(({ values }) => values)) - FIRST_VALUE;
  const locals = [2, FIRST_VALUE - ITEM, 0x7f, ...unsigned(valueCount), 0x7b];
  return moduleOf([...locals, ...repeat(batch, isBelow(QUEUE, QUEUE_END)), 0x0b]);
}

/** It imports kernel.memory, and exports run(i32, i32). */
function moduleOf(run: number[]): Uint8Array<ArrayBuffer> {
  const section = (id: number, entry: number[]): number[] => [id, ...sized([1, ...entry])];
  return Uint8Array.from([
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(1, [0x60, 2, 0x7f, 0x7f, 0]),
    ...section(2, [...name("kernel"), ...name("memory"), 2, 0, 1]),
    ...section(3, [0]),
    ...section(7, [...name("run"), 0, 0]),
    ...section(10, sized(run)),
  ]);
}
