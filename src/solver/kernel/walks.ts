// The ways through the passes. Each cuts them into batches whose constraints share no node, and keeps every node's order.
import type { Sliced } from "../../base/slices";
import type { System } from "../../constraints/system";
import type { Schedule } from "../schedule";
import type { State } from "../state";
import { findLevels, levelsInOrder, type Levels } from "./levels";

/** Does the work, in the order that it is given. */
export interface Worker {
  /** The list has the records' addresses, at first in their own order. */
  readonly records: { readonly list: Int32Array; readonly start: number; readonly stride: number };
  /** The records in some places of the list. */
  batch(first: number, end: number): void;
  /** A constraint that the kernel does not take. */
  guest(c: number): void;
  /** Batches may wait until this is called. */
  flush(): void;
}

export interface Walk {
  /** The constraint that each record is for. */
  readonly records: Int32Array;
  /** Whether several passes can be under way at once. Otherwise `passes` is 1 below. */
  readonly overlaps: boolean;
  /** Whether every call gives the same batches, and no guests. */
  readonly repeats: boolean;
  /** The steps that so many passes take. */
  turns(passes: number): number;
  /** Gives the worker the turns from `first` up to `end`. */
  take(worker: Worker, passNumber: number, passes: number, first: number, end: number): void;
  /** How many constraints a batch has, on average. */
  width(passes: number): number;
}

/** `taken` has a 1 for each constraint that the kernel takes, of which there are `count`. */
export function* walkOf(
  { system, schedule }: State,
  isPending: boolean,
  taken: Uint8Array,
  count: number,
): Sliced<Walk> {
  if (schedule.isShuffled) return new Shuffled(system, schedule, taken);
  const { isFixed } = schedule;
  const order = schedule.orderOf(0);
  const levels = isPending && isFixed ? levelsInOrder(order, taken) : yield* findLevels(system, order, taken);
  return new ByLevels(levels, count, isFixed && !isPending, !isFixed);
}

class ByLevels implements Walk {
  readonly records: Int32Array;
  readonly repeats: boolean;

  constructor(
    private readonly levels: Levels,
    count: number,
    readonly overlaps: boolean,
    private readonly alternates: boolean,
  ) {
    this.records = levels.sorted.subarray(0, count);
    this.repeats = !alternates && count === levels.sorted.length;
  }

  turns(passes: number): number {
    return this.levels.rows + passes - 1;
  }

  width(passes: number): number {
    return (passes * this.records.length) / (this.turns(passes) * this.levels.lag - this.levels.lag + 1);
  }

  take(worker: Worker, passNumber: number, passes: number, first: number, end: number): void {
    const { lag, rows, sorted, starts } = this.levels;
    const hasGuests = this.records.length < sorted.length;
    // An order that is reversed has the same levels, from the last to the first.
    const isReversed = this.alternates && passNumber % 2 === 1;
    for (let turn = first; turn < end; turn++) {
      // The first pass is in the row before `front`, and the last in `back`.
      const row = isReversed ? rows - turn : turn + 1;
      const back = row > passes ? row - passes : 0;
      const front = row < rows ? row : rows;
      for (let step = 0; step < lag; step++) {
        const column = rows * (isReversed ? lag - 1 - step : step);
        worker.batch(starts[column + back], starts[column + front]);
        if (!hasGuests) continue;
        const others = lag * rows + column;
        for (let i = starts[others + back]; i < starts[others + front]; i++) worker.guest(sorted[i]);
      }
    }
  }
}

const PLACES_PER_TURN = 1024;
const fetched = new Int32Array(3 * PLACES_PER_TURN);

/** Neighbours in a shuffled order seldom share a node, so a batch just ends where two do. */
class Shuffled implements Walk {
  readonly records: Int32Array;
  readonly overlaps = false;
  readonly repeats = false;
  /** For each constraint, in one fetch: its record or -1, and its two ends. */
  private readonly table: Int32Array;
  /** For each node, the last batch that had it. The count wraps round, which at worst ends a batch early. */
  private readonly usedIn: Uint16Array;
  private batches = 0;

  constructor(
    { ends, endStart, nodeCount }: System,
    private readonly schedule: Schedule,
    taken: Uint8Array,
  ) {
    this.records = schedule.positional.filter((c) => taken[c]);
    this.usedIn = new Uint16Array(nodeCount);
    const table = (this.table = new Int32Array(3 * taken.length).fill(-1));
    this.records.forEach((c, record) => {
      table[3 * c] = record;
      table[3 * c + 1] = ends[endStart[c]];
      table[3 * c + 2] = ends[endStart[c] + 1];
    });
  }

  turns(): number {
    return Math.ceil(this.schedule.positional.length / PLACES_PER_TURN);
  }

  width(): number {
    return Math.sqrt(this.usedIn.length) / 2;
  }

  take(worker: Worker, passNumber: number, _passes: number, first: number, end: number): void {
    const order = this.schedule.orderOf(passNumber);
    for (let at = first * PLACES_PER_TURN; at < end * PLACES_PER_TURN; at += PLACES_PER_TURN) {
      const turn = order.subarray(at, at + PLACES_PER_TURN);
      this.fetch(turn);
      this.cut(turn, worker);
    }
  }

  /** In a loop of its own, as there the waits for memory overlap. */
  private fetch(order: Int32Array): void {
    const { table } = this;
    for (let place = 0; place < order.length; place++) {
      const c = order[place];
      fetched[3 * place] = table[3 * c];
      fetched[3 * place + 1] = table[3 * c + 1];
      fetched[3 * place + 2] = table[3 * c + 2];
    }
  }

  private cut(order: Int32Array, worker: Worker): void {
    const { usedIn } = this;
    const { list, start, stride } = worker.records;
    let batch = this.batches;
    let first = 0;
    let count = 0;
    for (let place = 0; place < order.length; place++) {
      const record = fetched[3 * place];
      const a = fetched[3 * place + 1];
      const b = fetched[3 * place + 2];
      if (record < 0 || usedIn[a] === batch || usedIn[b] === batch) {
        worker.batch(first, count);
        first = count;
        batch = (batch + 1) & 0xffff;
      }
      if (record < 0) worker.guest(order[place]);
      else {
        usedIn[a] = usedIn[b] = batch;
        list[count++] = start + record * stride;
      }
    }
    worker.batch(first, count);
    worker.flush();
    this.batches = batch;
  }
}
