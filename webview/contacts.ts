import { isRounding } from "../src/math/format";
import type { Vec3 } from "../src/math/vec3";
import { CONTACT_STRIDE, TOUCHING, type RunSnapshot, type Topology } from "../src/protocol";

export interface Contact {
  /** The side that the normal points to, and the other. */
  readonly side: number;
  readonly other: number;
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly depth: number;
  readonly lambda: number;
  readonly id: number;
}

type WithContacts = Pick<RunSnapshot, "contacts">;

export function contactCount({ contacts }: WithContacts): number {
  return contacts.length / CONTACT_STRIDE;
}

export function contactAt({ contacts }: WithContacts, place: number): Contact {
  const [side, other, x, y, z, nx, ny, nz, depth, lambda, id] = contacts.subarray(CONTACT_STRIDE * place);
  const shown = isRounding(depth, 1 + Math.hypot(x, y, z)) ? 0 : depth;
  return { side, other, point: [x, y, z], normal: [nx, ny, nz], depth: shown, lambda, id };
}

/** -1 while its two sides are far apart. */
export function placeOfContact({ contacts }: WithContacts, id: number): number {
  for (let at = CONTACT_STRIDE - 1; at < contacts.length; at += CONTACT_STRIDE)
    if (contacts[at] === id) return Math.floor(at / CONTACT_STRIDE);
  return -1;
}

export function contactWithId(run: WithContacts, id: number): Contact | null {
  const place = placeOfContact(run, id);
  return place < 0 ? null : contactAt(run, place);
}

export function contactForce({ lambda }: Contact, { h }: Pick<RunSnapshot, "h">): number {
  return lambda / (h * h);
}

/** A solver also visits those that are only near. */
export function contactState(
  { depth, lambda }: Contact,
  { size }: Topology,
): "active" | "touching" | "apart" {
  return depth > 0 || lambda > 0 ? "active" : depth >= -TOUCHING * size ? "touching" : "apart";
}

/** How many of a pass's turns come before its constraints'. */
export function turnsAhead({ solver }: Topology, run: WithContacts): number {
  return solver.contactsFirst ? contactCount(run) : 0;
}
