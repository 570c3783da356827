/**
 * Takes things out of the ground, and under "all" out of each other, at no speed, where the passes would launch them. The velocity phase takes back
 * a contact's own push, but not what constraints pass on of it, nor the turns of a box that comes out one corner
 * at a time.
 */
import { DisjointSets } from "../../math/disjoint-sets";
import type { Schedule } from "../schedule";
import type { Contacts } from "./contacts";
import { projectContact } from "./project";

/** A box is sunk if it is deeper in the ground than this share of its longest edge. */
const SUNK = 0.05;
/** A depth under this share of the scene's size is rounding in the written numbers. */
const ROUNDING = 1e-12;

/** Before any substep, puts each box that is sunk on top of the ground. */
export function liftSunkBoxes({ model, system, point }: Contacts): void {
  // Under "all" it would be lifted into what lies on it.
  if (!model.world?.ground || model.world.collisions === "all") return;
  for (let node = system.particleCount; node < system.nodeCount; node++) {
    const box = point.boxOf(node);
    if (system.inverseMass[node] === 0 || !box) continue;
    const depth = point.groundDepth(node);
    if (depth > SUNK * Math.max(...box)) system.pose[3 * node + 1] += point.up * depth;
  }
}

/** Before the first substep. */
export function liftAtStart(contacts: Contacts, schedule: Schedule): void {
  liftFromGround(contacts, schedule);
  pushApart(contacts, schedule);
}

/**
 * Puts what starts in the ground on top of it in one piece: with all that is tied to
 * it, and all that it would be lifted into. What is tied to a pin stays, and a lone sphere is left to its contact.
 */
function liftFromGround(contacts: Contacts, schedule: Schedule): void {
  const { model, system, point } = contacts;
  if (!model.world?.ground) return;
  const { pose, inverseMass, ends, endStart } = system;
  const depths = new Float64Array(system.nodeCount);
  for (let node = 0; node < depths.length; node++)
    if (inverseMass[node] > 0) depths[node] = point.groundDepth(node);
  const isSunk = (depth: number): boolean => depth > ROUNDING * model.size;
  if (!depths.some(isSunk)) return;

  const groups = new DisjointSets(system.nodeCount);
  const tied = new Uint8Array(system.nodeCount);
  for (const list of [schedule.positional, schedule.springs]) {
    for (let place = 0; place < list.length; place++) {
      const c = list[place];
      for (let e = endStart[c]; e < endStart[c + 1]; e++) {
        groups.union(ends[endStart[c]], ends[e]);
        tied[ends[e]] = 1;
      }
    }
  }
  const held = new Uint8Array(system.nodeCount);
  inverseMass.forEach((w, node) => {
    if (w === 0) held[groups.find(node)] = 1;
  });
  const isFree = (node: number): boolean => !held[groups.find(node)];

  if (!depths.some((depth, node) => isSunk(depth) && isFree(node))) return;

  const start = pose.slice();
  for (let grown = true; grown;) {
    const lifts = new Float64Array(system.nodeCount);
    depths.forEach((depth, node) => {
      if (!isSunk(depth) || !isFree(node) || !(tied[node] || point.boxOf(node))) return;
      lifts[groups.find(node)] = Math.max(lifts[groups.find(node)], depth);
    });
    const liftOf = lifts.map((_, node) => lifts[groups.find(node)]);
    liftOf.forEach((lift, node) => {
      if (lift > 0) pose[3 * node + 1] = start[3 * node + 1] + point.up * lift;
    });

    grown = false;
    contacts.find(schedule);
    for (let contact = 0; contact < contacts.count; contact++) {
      const nodes = contacts.nodesOf(contact);
      const [a, b] = [nodes[0], nodes[nodes.length - 1]];
      if (liftOf[a] === liftOf[b] || !isFree(a) || !isFree(b)) continue;
      if (!(contacts.pointOf(contact).depth > 0)) continue;
      groups.union(a, b);
      grown = true;
    }
  }
}

/** How often the contacts are found, and how often those are projected. */
const ROUNDS = 8;

/** Under "all", pushes apart what starts inside something else. */
function pushApart(contacts: Contacts, schedule: Schedule): void {
  const { model, system } = contacts;
  for (let round = 0, isApart = !contacts.grips; round < ROUNDS && !isApart; round++) {
    contacts.find(schedule);
    isApart = true;
    for (let contact = 0; contact < contacts.count; contact++)
      isApart &&= contacts.pointOf(contact).depth <= ROUNDING * model.size;
    for (let turn = 0; !isApart && turn < ROUNDS * contacts.count; turn++)
      projectContact(contacts, turn % contacts.count, system.pose, 1);
  }
}
