/**
 * What a contact that pushed (λ > 0) does to the velocities, after the passes:
 *
 *   its normal speed becomes restitution times the speed at which it was closing
 *   friction takes at most friction λ / h of its sideways momentum
 *
 * The first holds at restitution 0 too. Otherwise the depth that the passes removed would become speed, and
 * whatever starts inside the ground would be launched. Contacts that share a node disturb each other, as the
 * corners of a box do, so they are swept until they agree.
 *
 * Where the passes solve friction, only the friction of what is added here is left to do. A method that solves it by rows
 * leaves only the bounces.
 */
import { norm } from "../../math/vec3";
import { Vector } from "../../math/vector";
import type { ContactPoint } from "./contact-point";
import type { Contacts } from "./contacts";

const MOST_SWEEPS = 24;
/** The sweeps end when none changes a substep's travel by this share of the scene's size. */
const AGREED = 1e-12;
/** Under "all" they also end when none changes a speed by this share of what gravity does in a substep. */
const NEARLY_AGREED = 0.02;
/** Closing no faster than this many substeps of gravity is resting, not landing. */
const RESTING_SUBSTEPS = 2;

/** For each contact, the impulse given so far in these sweeps: the sideways vector, then the normal part. */
let given = new Float64Array(0);
const sideways = new Vector();
const earlier = new Vector();

export function respondToContacts(contacts: Contacts, onlyBounces = false): void {
  const { count, lambda, approach, model } = contacts;
  if (count === 0 || !model.world) return;
  const { h } = contacts.system;
  const fall = h * norm(...model.world.gravity);
  const resting = RESTING_SUBSTEPS * fall;
  const agreed = Math.max(AGREED * model.size, contacts.grips ? NEARLY_AGREED * fall * h : 0);
  if (given.length < 4 * count) given = new Float64Array(8 * count);
  given.fill(0, 0, 4 * count);

  for (let sweep = 0, change = Infinity; sweep < MOST_SWEEPS && change * h > agreed; sweep++) {
    change = 0;
    for (let contact = 0; contact < count; contact++) {
      if (lambda[contact] === 0) continue;
      const point = contacts.pointOf(contact);
      const pushed = lambda[contact] / h;
      const bounce = approach[contact] > resting ? point.restitution * approach[contact] : 0;
      if (onlyBounces && bounce === 0) continue;
      change = Math.max(change, setNormalSpeed(point, contact, bounce, pushed));
      const pressed = onlyBounces || contacts.grips ? Math.max(0, given[4 * contact + 3]) : pushed;
      const { friction } = point;
      if (friction > 0 && (pressed > 0 || sweep > 0))
        change = Math.max(change, applyFriction(point, contact, friction * pressed));
    }
  }
}

/** Takes back no more than the passes `pushed`, so that a contact never sticks. Returns the change in speed. */
function setNormalSpeed(point: ContactPoint, contact: number, speed: number, pushed: number): number {
  const W = point.effectiveInverseMass(point.normal);
  if (W === 0) return 0;
  const wanted = (speed - point.velocity().dot(point.normal)) / W;
  const impulse = Math.max(wanted, -pushed - given[4 * contact + 3]);
  given[4 * contact + 3] += impulse;
  point.applyImpulse(point.normal, impulse);
  return Math.abs(impulse) * W;
}

/** Returns the change in speed. */
function applyFriction(point: ContactPoint, contact: number, most: number): number {
  const velocity = point.velocity();
  const speed = sideways.copy(velocity).add(point.normal, -velocity.dot(point.normal)).length();
  if (speed === 0) return 0;
  const W = point.effectiveInverseMass(sideways.normalise());
  const total = sideways.scale(-speed / W).add(earlier.read(given, 4 * contact));
  if (total.length() > most) total.scale(most / total.length());
  total.write(given, 4 * contact);
  point.applyImpulse(total.subtract(earlier), 1);
  return total.length() * W;
}
