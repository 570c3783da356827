import type { Sliced } from "../base/slices";
import { KINDS } from "../constraints/registry";
import { eachCoordinate, orientationAt } from "../constraints/system";
import { nameOfAny, type AnyItem } from "../model/contact-ids";
import { ContactPoint, newTouch } from "../solver/contacts/contact-point";
import { placeOfContact } from "../solver/contacts/shown";
import { ORIGIN, compareCursors, isInPass, startOfPass, type Cursor } from "../solver/cursor";
import { newMeasurement } from "../solver/measure";
import type { RunState } from "../solver/run-source";
import { nextItem } from "./align";
import { shownSubstep, startOfSubstep } from "./boundaries";
import { advance, type Run } from "./run";

export interface Disturbance {
  readonly title: string;
  /** -1 for a contact or a phase. */
  readonly constraint: number;
  /** How much it added to the error. */
  readonly change: number;
  /** The moment just before it. */
  readonly cursor: Cursor;
}

/** The work that changed a constraint's or contact's error since it was last solved, weightiest first. Null if it never was. */
export function* findDisturbances(run: Run, item: AnyItem): Sliced<Disturbance[] | null> {
  const now = run.cursor;
  const source = run.source.fork();
  yield* run.rewind(source, startOfPreviousPass(run.source, now));

  let errorNow = item.sort === "contact" ? null : errorReader(source, item.index);
  let found: Disturbance[] | null = null;
  let error = 0;
  let next = workOf(source);
  const look = (): void => {
    const cursor = source.last ?? ORIGIN;
    const isOwn = next.solvesAll || (next.item?.sort === item.sort && next.item.index === item.index);
    if (isOwn && isInPass(cursor)) {
      if (item.sort === "contact") errorNow = depthReader(source, item.index);
      [found, error] = errorNow ? [[], errorNow()] : [null, 0];
    } else if (found && errorNow) {
      const change = errorNow() - error;
      if (change !== 0) {
        const title = next.item ? nameOfAny(source.model, next.item) : next.title;
        found.push({
          title,
          constraint: next.item?.sort === "constraint" ? next.item.index : -1,
          change,
          cursor,
        });
        error = errorNow();
      }
    }
    next = workOf(source);
  };
  yield* advance(source, now, look);
  return (found as Disturbance[] | null)?.sort((a, b) => Math.abs(b.change) - Math.abs(a.change)) ?? null;
}

function workOf(state: RunState): { item: AnyItem | null; title: string; solvesAll: boolean } {
  const [item, solvesAll] = [nextItem(state), state.nextSolvesAll];
  const title = item || solvesAll ? "" : (state.tryNext()?.title ?? state.describeNext()?.name ?? "");
  return { item, title, solvesAll };
}

function startOfPreviousPass(state: RunState, now: Cursor): Cursor {
  if (now.pass > 0) return startOfPass(now, now.pass - 1);
  const substep = shownSubstep(state, startOfSubstep(now));
  return compareCursors(substep, startOfSubstep(now)) === 0 ? ORIGIN : startOfPass(substep, state.passes - 1);
}

/** Counts Jacobi's pending corrections as made, so that each is put down to its own constraint. */
function errorReader({ system, pending }: RunState, c: number): () => number {
  const shadow = { ...system, pose: system.pose.slice() };
  const measurement = newMeasurement();
  const places: number[] = [];
  eachCoordinate(system, c, (place) => places.push(place));
  return () => {
    for (const i of places) shadow.pose[i] = system.pose[i] + pending[i];
    KINDS[system.kind[c]].measure(shadow, c, measurement);
    return measurement.error;
  };
}

/** The same for a contact that has just been solved. It keeps its own copy, as the solver's ends with the substep. */
function depthReader({ model, system, pending, contacts }: RunState, id: number): (() => number) | null {
  const place = placeOfContact(contacts, id);
  if (place < 0) return null;
  const shadow = { ...system, pose: system.pose.slice() };
  const [point, touch] = [new ContactPoint(model, shadow), contacts.touchOf(place, newTouch())];
  const places = contacts
    .nodesOf(place)
    .flatMap((node) => [
      ...[0, 1, 2].map((axis) => 3 * node + axis),
      ...(node < system.particleCount ? [] : [0, 1, 2, 3].map((part) => orientationAt(system, node) + part)),
    ]);
  // To part two that were pressed together undoes its work too.
  const least = contacts.lambda[place] > 0 ? -Infinity : 0;
  return () => {
    for (const i of places) shadow.pose[i] = system.pose[i] + pending[i];
    return Math.max(least, point.load(touch).depth);
  };
}
