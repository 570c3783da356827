import type { Element } from "../../constraints/rows";
import type { System } from "../../constraints/system";
import { Vector } from "../../math/vector";
import type { Model } from "../../model/model";
import { GROUND } from "../../model/contact-ids";
import { ContactPoint } from "../../solver/contacts/contact-point";
import { Contacts } from "../../solver/contacts/contacts";
import type { Schedule } from "../../solver/schedule";

/** A contact that pushes while the scene is at rest. */
export interface Support {
  readonly node: number;
  readonly other: number;
  readonly corner: number;
  readonly force: number;
}

/** Everything against the ground, and the pairs of spheres that are within `margin` of touching. */
export function contactElements(model: Model, system: System, schedule: Schedule, margin: number): Element[] {
  const { world } = model;
  if (!world) return [];
  const onGround = new Contacts({ ...model, world: { ...world, collisions: false } }, system);
  const pairs = new Contacts({ ...model, world: { ...world, ground: null } }, system);
  onGround.find(schedule, Infinity);
  pairs.find(schedule, margin);
  return [onGround, pairs].flatMap((contacts) =>
    Array.from({ length: contacts.count }, (_, contact): Element => ({
      constraint: -1,
      nodes: contacts.nodesOf(contact),
      jacobian: (rows) => contacts.pointOf(contact).jacobian(rows),
    })),
  );
}

/**
 * Friction, so that what lies on the ground stays where it came to rest unless it is pulled hard enough. Its
 * energy is μ N (√(d² + δ²) - δ) for a slide of d: a force that rises to μ N within about δ, the `grip`. That is the
 * energy of a spring of compliance 1 / (μ N) on the error d √(2 / (√(d² + δ²) + δ)).
 */
export function frictionElements(
  model: Model,
  system: System,
  supports: readonly Support[],
  grip: number,
): Element[] {
  const friction = model.world?.ground?.friction ?? 0;
  const point = new ContactPoint(model, system);
  const slides = ({ node, other }: Support): boolean =>
    friction > 0 && other === GROUND && (node < system.particleCount || point.boxOf(node) !== null);
  return supports.filter(slides).map(({ node, corner, force }): Element => {
    const start = new Vector().copy(point.loadOnGround(node, corner).point);
    const [slide, slope] = [new Vector(), new Vector()];
    return {
      constraint: -1,
      nodes: [node],
      jacobian(rows) {
        const { a } = point.loadOnGround(node, corner);
        slide.copy(point.point).subtract(start).y = 0;
        const root = Math.sqrt(slide.dot(slide) + grip * grip);
        const factor = Math.sqrt(2 / (root + grip));
        for (const [x, z] of [
          [1, 0],
          [0, 1],
        ]) {
          const part = slide.dot(slope.set(x, 0, z));
          rows.row(factor * part, 1 / (friction * force), false);
          a.addPointGradient(rows, slope.add(slide, -part / (2 * root * (root + grip))), factor);
        }
      },
    };
  });
}
