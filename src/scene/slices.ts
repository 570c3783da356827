/** Work that yields every few milliseconds, so that its caller may let other things run. */
export type Sliced<Result = void> = Generator<void, Result, void>;

/** True once in so many turns of a loop over entries. */
export function isSliceEnd(turn: number): boolean {
  return (turn & 511) === 511;
}

/** Visits a list's elements in order, a slice at a time. */
export function* forEachSliced<Element>(
  list: ArrayLike<Element>,
  visit: (element: Element, place: number) => void,
): Sliced {
  for (let place = 0; place < list.length; place++) {
    visit(list[place], place);
    if (isSliceEnd(place)) yield;
  }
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
  }
}
