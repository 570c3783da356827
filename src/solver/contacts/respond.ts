/**
 * What a contact that pushed (λ > 0) does to the velocities, after the passes:
 *
 *   its normal speed becomes restitution times the speed at which it was closing
 *   friction takes at most friction λ / h of its sideways momentum
 *
 * The first holds at restitution 0 too. Otherwise the depth that the passes removed would become speed, and
 * whatever starts inside the ground would be launched. Contacts that share a node disturb each other, as the
 * corners of a box do, so they are swept until they agree. Friction and restitution are the ground's: two
 * spheres have neither.
 */
import { norm } from "../../math/vec3";
import { Vector } from "../../math/vector";
import type { Contacts } from "./contacts";
import type { Touch } from "./touch";

const MOST_SWEEPS = 24;
/** The sweeps end when none changes a substep's travel by this share of the scene's size. */
const AGREED = 1e-12;
/** Closing no faster than this many substeps of gravity is resting, not landing. */
const RESTING_SUBSTEPS = 2;

/** For each contact, the impulse given so far in these sweeps: the sideways vector, then the normal part. */
let given = new Float64Array(0);
const sideways = new Vector();
const earlier = new Vector();

export function respondToContacts(contacts: Contacts): void {
  const { count, lambda, approach, model } = contacts;
  if (count === 0 || !model.world) return;
  const { h } = contacts.system;
  const { friction = 0, restitution = 0 } = model.world.ground ?? {};
  const resting = RESTING_SUBSTEPS * h * norm(...model.world.gravity);
  if (given.length < 4 * count) given = new Float64Array(8 * count);
  given.fill(0, 0, 4 * count);

  for (let sweep = 0, change = Infinity; sweep < MOST_SWEEPS && change * h > AGREED * model.size; sweep++) {
    change = 0;
    for (let contact = 0; contact < count; contact++) {
      if (lambda[contact] === 0) continue;
      const touch = contacts.touchOf(contact);
      const pushed = lambda[contact] / h;
      const bounce = touch.onGround && approach[contact] > resting ? restitution * approach[contact] : 0;
      change = Math.max(change, setNormalSpeed(touch, contact, bounce, pushed));
      if (touch.onGround && friction > 0) change = Math.max(change, rub(touch, contact, friction * pushed));
    }
  }
}

/** Takes back no more than the passes `pushed`, so that a contact never sticks. Returns the change in speed. */
function setNormalSpeed(touch: Touch, contact: number, speed: number, pushed: number): number {
  const W = touch.weight(touch.normal);
  const wanted = (speed - touch.velocity().dot(touch.normal)) / W;
  const impulse = Math.max(wanted, -pushed - given[4 * contact + 3]);
  given[4 * contact + 3] += impulse;
  touch.kick(touch.normal, impulse);
  return Math.abs(impulse) * W;
}

/** Returns the change in speed. */
function rub(touch: Touch, contact: number, most: number): number {
  const velocity = touch.velocity();
  const speed = sideways.copy(velocity).add(touch.normal, -velocity.dot(touch.normal)).length();
  if (speed === 0) return 0;
  const W = touch.weight(sideways.normalise());
  const total = sideways.scale(-speed / W).add(earlier.read(given, 4 * contact));
  if (total.length() > most) total.scale(most / total.length());
  total.write(given, 4 * contact);
  touch.kick(total.subtract(earlier), 1);
  return total.length() * W;
}
