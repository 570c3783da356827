// Contacts as the view and the debugger read them, at any moment.
import { covers } from "../../model/contact-ids";
import { Role } from "../cursor";
import type { RunState } from "../run-source";
import { Contacts } from "./contacts";

/** Between substeps, sides this share of the scene's size apart count as touching. */
export const TOUCHING = 1e-4;

const spareOf = new WeakMap<RunState, Contacts>();

/** Until a substep has found its contacts, the forces are those of the last. */
function lastPushes({ at, contacts }: RunState): Map<number, number> | null {
  return at.role < Role.prepare || (at.role === Role.prepare && at.item === 0) ? contacts.lastPushes() : null;
}

/**
 * In a substep these are the solver's own. Between substeps it has none, so they are found afresh, each with its last λ:
 * the same whether the moment was played or rewound to. The object is reused.
 */
export function contactsNow(state: RunState): Contacts {
  if (state.contacts.count > 0) return state.contacts;
  const spare = spareOf.get(state) ?? new Contacts(state.model, state.system, state.perRow);
  spareOf.set(state, spare);
  spare.find(state.schedule);
  const pushes = spare.count > 0 ? lastPushes(state) : null;
  for (let place = 0; pushes && place < spare.count; place++) {
    spare.lambda[place] = pushes.get(spare.id[place]) ?? 0;
    if (state.perRow) spare.kept[place * spare.stride] = spare.lambda[place];
  }
  return spare;
}

/** -1 if no contact that this id stands for is among them. */
export function placeOfContact({ model, id: ids, count }: Contacts, id: number): number {
  return ids.subarray(0, count).findIndex((own) => covers(model, id, own));
}

/** Until its warm start, a contact's λ may be only in what the method has kept for it. A constraint shows that λ too. */
export function lambdaOf({ at, perRow }: RunState, contacts: Contacts, place: number): number {
  return at.role === Role.prepare && perRow ? contacts.kept[place * contacts.stride] : contacts.lambda[place];
}

/** How hard the contacts that an id stands for push, together. */
export function contactForce(state: RunState, id: number): number {
  const { model, contacts, system } = state;
  let lambda = 0;
  for (const [own, push] of lastPushes(state) ?? []) if (covers(model, id, own)) lambda += push;
  for (let place = 0; place < contacts.count; place++)
    if (covers(model, id, contacts.id[place])) lambda += lambdaOf(state, contacts, place);
  return lambda / (system.h * system.h);
}

/** The deepest of their overlaps, or 0. */
export function contactDepth(state: RunState, id: number): number {
  const contacts = contactsNow(state);
  let depth = 0;
  for (let place = 0; place < contacts.count; place++)
    if (covers(state.model, id, contacts.id[place])) depth = Math.max(depth, contacts.pointOf(place).depth);
  return depth;
}

export const CONTACT_STRIDE = 11;

/**
 * For each contact: its two sides, the point, the normal towards the first, the depth, λ and its id. In a substep they
 * are in the solver's order. Between substeps they are those that touch or pushed.
 */
export function shownContacts(state: RunState): Float64Array {
  const contacts = contactsNow(state);
  const least = contacts === state.contacts ? -Infinity : -TOUCHING * state.model.size;
  const numbers = new Float64Array(CONTACT_STRIDE * contacts.count);
  let at = 0;
  for (let place = 0; place < contacts.count; place++) {
    const { point, normal, depth } = contacts.pointOf(place);
    const lambda = lambdaOf(state, contacts, place);
    if (depth < least && lambda === 0) continue;
    numbers[at] = contacts.sideOf(place, 0);
    numbers[at + 1] = contacts.sideOf(place, 1);
    point.write(numbers, at + 2);
    normal.write(numbers, at + 5);
    numbers[at + 8] = depth;
    numbers[at + 9] = lambda;
    numbers[at + 10] = contacts.id[place];
    at += CONTACT_STRIDE;
  }
  return numbers.slice(0, at);
}

/** The ids of those on show. */
export function shownIds(state: RunState): Float64Array {
  return shownContacts(state).filter((_, at) => at % CONTACT_STRIDE === CONTACT_STRIDE - 1);
}
