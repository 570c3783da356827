// Finds what falls through something under it, or goes through what it should hit.
import { ConstraintState } from "../../constraints/system";
import { dot, magnitude, normalised, scaled, subtract, vectorAt, ZERO, type Vec3 } from "../../math/vec3";
import { nodesOfSide } from "../../solver/contacts/contacts";
import type { Solver } from "../../solver/solver";
import { exemptionOf, thicknessOf, type Exemption } from "../colliding";
import { Hanging } from "../hanging";
import { isLink, membersBy, traitsOf } from "../structure";
import { frameWork } from "../work";
import { Passage } from "./passage";

/** A node or a link went into a sphere, a body or a link of another part. */
export interface Crossing {
  /** As sides of a contact. */
  readonly side: number;
  readonly solid: number;
  /** The one of those two that was on its way, and a node of it that can move. */
  readonly mover: number;
  readonly faller: number;
  readonly frame: number;
  /** The way that it went: down, or any way if the two should have collided. */
  readonly direction: Vec3;
  readonly exemption: Exemption | null;
  /** How far the two went against each other in one substep. */
  readonly travel: number;
  /** Whether it was seen to come out on the far side. */
  readonly isThrough: boolean;
}

/** Whether a step took it so far that no contact could have stopped it. */
export function tunnels(solver: Solver, crossing: Crossing | null): boolean {
  return (
    crossing !== null &&
    crossing.travel >= thicknessOf(solver, crossing.side) + thicknessOf(solver, crossing.solid)
  );
}

interface Pair {
  readonly passage: Passage;
  /** Of the side, and then of the solid. */
  readonly nodes: readonly (readonly number[])[];
  /** The two are apart if their nodes are this far apart along some axis. */
  readonly reach: number;
}

export class Crossings {
  /** The first of each part. */
  readonly found: Crossing[] = [];
  /** Under "all" what goes round a corner in a frame has not gone through it, so each substep is followed. */
  readonly bySubstep: boolean;
  private readonly pairs: Pair[] = [];
  private readonly previous: Float64Array;
  private readonly down: Vec3;
  private readonly hanging: Hanging;

  constructor(private readonly solver: Solver) {
    const { model, system, contacts } = solver;
    const { count, particleCount, radius, inverseMass } = model.nodes;
    const all = (this.bySubstep = model.world?.collisions === "all");
    this.previous = system.pose.slice();
    this.down = normalised(model.world?.gravity ?? ZERO);
    const hanging = (this.hanging = new Hanging(solver));
    if (!all && count === particleCount && !radius.some(Boolean)) return;
    const links = hanging.constraints.filter(
      (c) => isLink(system, c) && traitsOf(system, c).length !== undefined,
    );
    const sides = [...radius.keys(), ...links.map((c) => count + c)];
    const parts = [...membersBy(sides, (side) => hanging.group[this.freeNodeOf(side)]).values()];
    const isSolid = (side: number): boolean => (side < count ? thicknessOf(solver, side) > 0 : all);
    const most = (5 * frameWork(model)) / (all ? model.solver.substeps : 1) + 5000;
    if (
      parts.reduce((sum, part) => sum + part.filter(isSolid).length * (sides.length - part.length), 0) > most
    )
      return;
    const reachOf = (node: number): number =>
      radius[node] + contacts.point.shapeOf(node).reach + contacts.point.shapeOf(node).radius;
    for (const part of parts) {
      const others = part.some(isSolid) ? parts.filter((other) => other !== part).flat() : [];
      for (const solid of part.filter(isSolid)) {
        for (const side of others) {
          const nodes = [side, solid].map((one) => nodesOfSide(system, one));
          const movers = [side, solid].filter((one) => inverseMass[this.freeNodeOf(one)] > 0);
          // Links in a plane cross only where an end does.
          const isMoot = side >= count && solid >= count && (system.dimension === 2 || side > solid);
          const isWatched = model.world?.collisions
            ? movers.length > 0
            : movers.some((one) => this.isLoose(one));
          if (isMoot || !isWatched || nodes[0].some((node) => nodes[1].includes(node))) continue;
          const reach =
            Math.max(...nodes[1].map(reachOf)) + (side < count ? 0 : Math.max(...nodes[0].map(reachOf)));
          this.pairs.push({ passage: new Passage(solver, side, solid), nodes, reach });
        }
      }
    }
  }

  /** After a step. */
  take(frame: number): void {
    const { system, life } = this.solver;
    const isGone = (side: number): boolean =>
      side >= system.nodeCount && life[side - system.nodeCount] !== ConstraintState.active;
    for (const pair of this.pairs) {
      const { passage } = pair;
      if (!this.isNear(pair) || isGone(passage.side) || isGone(passage.solid)) continue;
      const outcome = passage.follow(this.previous);
      if (outcome) this.judge(pair, outcome === "through", frame);
    }
    if (this.pairs.length > 0) this.previous.set(system.pose);
  }

  private judge({ passage: { side, solid, travel } }: Pair, isThrough: boolean, frame: number): void {
    const { solver, bySubstep, hanging } = this;
    const { nodes, world } = solver.model;
    const exemption = exemptionOf(solver, side, solid);
    const [own, other] = [side, solid].map((one) => this.wayOf(this.freeNodeOf(one)));
    const way = subtract(own, other);
    const descent = dot(way, this.down) / magnitude(way);
    const falls = Math.abs(descent) > 0.5;
    const areBeads = [side, solid].every((one) =>
      nodesOfSide(solver.system, one).every((node) => node < nodes.particleCount && nodes.radius[node] > 0),
    );
    const shouldCollide = !exemption || (exemption === "spheres-only" && areBeads);
    const goesDown = descent > 0 ? side : solid;
    const faster = magnitude(own) > magnitude(other) ? side : solid;
    const mover = falls && this.isLoose(goesDown) ? goesDown : faster;
    // What hangs may swing through its scenery. But a post with a radius, and collisions on, is there to be hit.
    const hitsPost = isThrough && shouldCollide && (!exemption || nodes.inverseMass[solid] === 0);
    const drops = this.isLoose(mover) && ((falls && mover === goesDown) || shouldCollide);
    const isPushedBack = world?.collisions === "all" && !exemption && !isThrough;
    if (exemption === "tied" || isPushedBack || !(hitsPost || drops)) return;
    const faller = this.freeNodeOf(mover);
    if (this.found.some((known) => hanging.group[known.faller] === hanging.group[faller])) return;
    const direction =
      falls && mover === goesDown ? this.down : scaled(normalised(way), mover === solid ? -1 : 1);
    const each = travel / (bySubstep ? 1 : solver.model.solver.substeps);
    this.found.push({
      side,
      solid,
      mover,
      faller,
      frame,
      direction,
      exemption,
      travel: each,
      isThrough: hitsPost,
    });
  }

  private freeNodeOf(side: number): number {
    const nodes = nodesOfSide(this.solver.system, side);
    return nodes.find((node) => this.solver.model.nodes.inverseMass[node] > 0) ?? nodes[0];
  }

  private isLoose(side: number): boolean {
    const node = this.freeNodeOf(side);
    return this.solver.model.nodes.inverseMass[node] > 0 && !this.hanging.has(node);
  }

  private wayOf(node: number): Vec3 {
    return subtract(vectorAt(this.solver.system.pose, node), vectorAt(this.previous, node));
  }

  /** Whether the boxes around the two meet, at some time in the step. Most pairs end here, so it allocates nothing. */
  private isNear({ nodes, reach }: Pair): boolean {
    const { pose } = this.solver.system;
    const { previous } = this;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (const a of nodes[0]) {
        for (const b of nodes[1]) {
          const now = pose[3 * a + axis] - pose[3 * b + axis];
          const then = previous[3 * a + axis] - previous[3 * b + axis];
          low = Math.min(low, now, then);
          high = Math.max(high, now, then);
        }
      }
      if (low > reach || high < -reach) return false;
    }
    return true;
  }
}
