import type { RunState } from "../run-source";
import { Contacts } from "./contacts";

/** Between substeps, sides this share of the scene's size apart count as touching. */
const TOUCHING = 1e-4;

const spareOf = new WeakMap<RunState, Contacts>();

/**
 * 10 numbers for each contact: its two sides, the point, the normal towards
 * the first, the depth, and λ. In a substep they are the solver's own, in its order. Between substeps it has
 * none, so they are those that touch, with λ = 0: the same whether the moment was played or rewound to.
 */
export function shownContacts(state: RunState): Float64Array {
  const { model, system } = state;
  const between = state.contacts.count === 0;
  let { contacts } = state;
  if (between) {
    contacts = spareOf.get(state) ?? new Contacts(model, system);
    spareOf.set(state, contacts);
    contacts.find(state.schedule);
  }
  const numbers: number[] = [];
  for (let contact = 0; contact < contacts.count; contact++) {
    const { point, normal, depth } = contacts.pointOf(contact);
    if (between && depth < -TOUCHING * model.size) continue;
    numbers.push(
      contacts.sideOf(contact, 0),
      contacts.sideOf(contact, 1),
      ...point.toVec3(),
      ...normal.toVec3(),
      depth,
      contacts.lambda[contact],
    );
  }
  return Float64Array.from(numbers);
}
