// Contacts, friction and brakes, as equations for an exact solve.
import { Attachment } from "../../constraints/attachment";
import { Rows, type Element } from "../../constraints/rows";
import { endsOf, type System } from "../../constraints/system";
import { Vector } from "../../math/vector";
import { GROUND } from "../../model/contact-ids";
import type { Model } from "../../model/model";
import { ContactPoint, type Touch } from "../../solver/contacts/contact-point";
import { Contacts } from "../../solver/contacts/contacts";
import type { Side } from "../../solver/contacts/side";
import type { Schedule } from "../../solver/schedule";

/** A contact that pushes while the scene is at rest. */
export interface Support {
  readonly touch: Touch;
  readonly force: number;
}

/**
 * Everything against the ground, and the pairs that are within `margin` of touching. A contact on the face or the
 * edge of a hull goes on for ever in its plane, so those are taken only where they touch now.
 */
export function contactElements(model: Model, system: System, schedule: Schedule, margin: number): Element[] {
  const { world } = model;
  if (!world) return [];
  const within = (keys: object, extra: number, takes?: (touch: Touch) => boolean): Element[] => {
    const contacts = new Contacts({ ...model, world: { ...world, ...keys } }, system);
    contacts.find(schedule, extra);
    return [...contacts.id.subarray(0, contacts.count).keys()]
      .filter((contact) => takes?.(contacts.touchOf(contact)) ?? true)
      .map((contact) => ({
        constraint: -1,
        nodes: [...new Set(contacts.nodesOf(contact))],
        jacobian: (rows) => contacts.pointOf(contact).jacobian(rows),
      }));
  };
  const { shapeOf } = new ContactPoint(model, system);
  const hasHull = ({ side, other }: Touch): boolean =>
    [side, other].some((one) => one < system.nodeCount && shapeOf(one).faces.length > 0);
  return [
    ...within({ collisions: false }, Infinity),
    ...within({ ground: null }, margin, (touch) => !hasHull(touch)),
    ...within({ ground: null }, 0, hasHull),
  ];
}

/**
 * Friction has the energy F (√(d² + δ²) - δ) for a slide of d: a force that rises to F within about δ, the `grip`. That is
 * the energy of a spring of compliance 1 / F on the error d √(2 / (√(d² + δ²) + δ)), whose gradient is
 * factor (∇d - d bend d.∇d).
 */
function gripping(slide: number, grip: number): { factor: number; bend: number } {
  const root = Math.sqrt(slide * slide + grip * grip);
  return { factor: Math.sqrt(2 / (root + grip)), bend: 1 / (2 * root * (root + grip)) };
}

/** What has come to rest on something stays there, unless it is pulled with more than μ N. */
export function frictionElements(
  model: Model,
  system: System,
  supports: readonly Support[],
  grip: number,
): Element[] {
  const contact = new ContactPoint(model, system);
  return supports.flatMap(({ touch, force }): Element | [] => {
    const { a, b, point, normal, friction } = contact.load(touch);
    const rolls = touch.other === GROUND && a.first.isBody && !contact.boxOf(touch.side);
    if (friction === 0 || rolls) return [];
    const ends = [...endsAt(a, point, 1), ...(touch.other === GROUND ? [] : endsAt(b, point, -1))];
    const gap = (into: Vector): Vector =>
      ends.reduce(
        (sum, { end, share }) => sum.add(end.load(system, end.node, system.pose).updatePoint().point, share),
        into.set(0, 0, 0),
      );
    const [start, across] = [gap(new Vector()), new Vector().copy(normal)];
    const first = new Vector().perpendicularTo(normal);
    const tangents = [first, new Vector().copy(first).cross(normal)].slice(0, system.dimension - 1);
    const [slide, slope] = [new Vector(), new Vector()];
    return {
      constraint: -1,
      nodes: [...new Set(ends.map(({ end }) => end.node))],
      jacobian(rows) {
        gap(slide).subtract(start);
        const { factor, bend } = gripping(slide.add(across, -slide.dot(across)).length(), grip);
        for (const tangent of tangents) {
          const part = slide.dot(tangent);
          rows.row(factor * part, 1 / (friction * force), false);
          slope.copy(tangent).add(slide, -part * bend);
          for (const { end, share } of ends) end.addPointGradient(rows, slope, factor * share);
        }
      },
    };
  });
}

/** The points that carry a side's point of contact, each with its share. */
function endsAt(
  { first, second, isLink, t }: Side,
  point: Vector,
  sign: number,
): { end: Attachment; share: number }[] {
  return (isLink ? [first, second] : [first]).map(({ node, isBody, anchor, centre, orientation }, place) => {
    const end = Object.assign(new Attachment(), { node });
    if (isLink) end.anchor.copy(anchor);
    else if (isBody) end.anchor.copy(point).subtract(centre).unrotate(orientation);
    return { end, share: sign * (isLink ? [1 - t, t][place] : 1) };
  });
}

/** A motor at rest is friction in its joint, of up to its `maxForce`. */
export function brakeElement(system: System, c: number, grip: number): Element {
  const own = new Rows();
  return {
    constraint: -1,
    nodes: endsOf(system, c),
    jacobian(rows) {
      own.readOne(system, c);
      for (let r = 0; r < own.count; r++) {
        if (!(own.maxForce[r] > 0)) continue;
        const slide = own.value[r];
        const { factor, bend } = own.maxForce[r] < Infinity ? gripping(slide, grip) : { factor: 1, bend: 0 };
        rows.row(factor * slide, 1 / own.maxForce[r], false);
        for (let k = own.firstEntry[r]; k < own.firstEntry[r + 1]; k++)
          rows.derivative(own.freedom[k], factor * (1 - slide * slide * bend) * own.slope[k]);
      }
    },
  };
}
