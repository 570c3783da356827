/** Work that yields every few milliseconds, so that its caller may let other things run, or a promise to wait for. */
export type Sliced<Result = void> = Generator<void | Promise<unknown>, Result, void>;

const ENTRIES = 512;

/** True once in so many turns of a loop over entries. */
export function isSliceEnd(turn: number): boolean {
  return turn % ENTRIES === ENTRIES - 1;
}

/** A millisecond or so of a loop over columns, even before it has been compiled. */
const STRETCH = 8192;

/** Takes a loop over columns from 0 up to `count`, a stretch at a time. A short one never yields. */
export function* inStretches(count: number, visit: (first: number, end: number) => void): Sliced {
  for (let first = 0; first < count; first += STRETCH) {
    visit(first, Math.min(count, first + STRETCH));
    if (count > STRETCH) yield;
  }
}

/** Visits a list's elements in order, a slice at a time. */
export function* forEachSliced<Element>(
  list: ArrayLike<Element>,
  visit: (element: Element, place: number) => void,
): Sliced {
  for (let first = 0; first < list.length; first += ENTRIES) {
    visitSome(list, first, visit);
    if (first + ENTRIES <= list.length) yield;
  }
}

/** Apart from the generator, where a loop stays slow for much longer. */
function visitSome<Element>(
  list: ArrayLike<Element>,
  first: number,
  visit: (element: Element, place: number) => void,
): void {
  const end = Math.min(list.length, first + ENTRIES);
  for (let place = first; place < end; place++) visit(list[place], place);
}

export function* mapSliced<Element, Result>(
  list: ArrayLike<Element>,
  map: (element: Element, place: number) => Result,
): Sliced<Result[]> {
  const results: Result[] = [];
  yield* forEachSliced(list, (element, place) => results.push(map(element, place)));
  return results;
}

export function* filterSliced<Element>(
  list: ArrayLike<Element>,
  keeps: (element: Element) => boolean,
): Sliced<Element[]> {
  const kept: Element[] = [];
  yield* forEachSliced(list, (element) => keeps(element) && kept.push(element));
  return kept;
}

export function drain<Result>(work: Sliced<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    if (step.value) throw new Error("This work has to wait, so it cannot be drained.");
  }
}

/** `drain`, for work that may wait for a game's process. */
export async function finish<Result>(work: Sliced<Result>): Promise<Result> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    if (step.value) await step.value;
  }
}
