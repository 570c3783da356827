import { ANCHORS } from "../constraints/joints/joint";
import { LENGTH } from "../constraints/link";
import { KINDS } from "../constraints/registry";
import { ConstraintState, angularAt, orientationAt } from "../constraints/system";
import { JOINT, limitAt, nodeLength } from "../engines/engine";
import { State } from "../solver/state";
import { placeNode, type GameModel } from "./game-model";
import type { Roster } from "./messages";

/** The world at the end of a frame: the numbers of each node in the roster, and then of each joint. */
export interface FrameEnd {
  readonly roster: Roster;
  readonly values: Float64Array;
  readonly at: number;
}

const IS_JOINT = KINDS.map(({ measureJoint }) => measureJoint !== undefined);
/** A link's last parameters are its two anchors. */
const LINK_ANCHORS = 6;

/** A game's model at some moment. It passes over what the model does not have yet. */
export class GameState extends State {
  readonly absent: { readonly nodes: Uint8Array; readonly constraints: Uint8Array };
  readonly toldForces: Float64Array;
  protected readonly nodeLength: number;
  /** Until a frame is loaded, all that the model has. */
  private roster: Roster;

  constructor(
    readonly game: GameModel,
    passes = 0,
  ) {
    const { model } = game;
    super(model, passes, 0);
    // A game may change a joint's length, anchors or limits.
    Object.assign(this.system, { params: model.constraints.params.slice() });
    this.absent = {
      nodes: new Uint8Array(model.nodes.count),
      constraints: new Uint8Array(model.constraints.count),
    };
    this.toldForces = new Float64Array(model.constraints.count).fill(NaN);
    this.nodeLength = nodeLength(game.about);
    const numbers = (all: Int32Array): Int32Array => all.map((_, number) => number);
    this.roster = { nodes: numbers(game.nodeOf), joints: numbers(game.constraintOf) };
  }

  loadEnd({ roster, values, at }: FrameEnd): void {
    const { nodes, joints } = roster;
    this.setRoster(roster);
    for (let i = 0; i < nodes.length; i++, at += this.nodeLength) this.setNode(nodes[i], values, at);
    const { jointLength } = this.game.about;
    for (let i = 0; jointLength > 0 && i < joints.length; i++, at += jointLength)
      this.setJoint(joints[i], values, at);
    this.version++;
  }

  protected setRoster(roster: Roster): void {
    const { absent, game, roster: before } = this;
    if (roster === before) return;
    this.roster = roster;
    for (const [{ nodes, joints }, isAbsent] of [
      [before, 1],
      [roster, 0],
    ] as const) {
      for (const number of nodes) absent.nodes[game.nodeOf[number]] = isAbsent;
      for (const number of joints) absent.constraints[game.constraintOf[number]] = isAbsent;
    }
    for (const number of before.nodes)
      if (absent.nodes[game.nodeOf[number]]) this.putAway(game.nodeOf[number]);
    for (const number of [...before.joints, ...roster.joints]) {
      const c = game.constraintOf[number] ?? -1;
      const life = absent.constraints[c] ? ConstraintState.disabled : ConstraintState.active;
      if (c >= 0 && this.life[c] !== life) this.setLife(c, life);
    }
  }

  /** What is absent waits where it was first seen, so that a moment is the same however it was reached. */
  private putAway(node: number): void {
    const { system, model } = this;
    const reset = (poseAt: number, length: number, velocityAt: number): void => {
      system.pose.set(model.nodes.pose.subarray(poseAt, poseAt + length), poseAt);
      system.velocity.fill(0, velocityAt, velocityAt + 3);
    };
    reset(3 * node, 3, 3 * node);
    if (node >= system.particleCount) reset(orientationAt(system, node), 4, angularAt(system, node));
    system.inverseMass[node] = 0;
  }

  protected setNode(number: number, values: Float64Array, at: number): void {
    const { nodeOf, centres, about } = this.game;
    if (number < nodeOf.length)
      placeNode(this.system, nodeOf[number], about.layout, centres[nodeOf[number]], values, at);
  }

  protected setJoint(number: number, values: Float64Array, at: number): void {
    const c = number < this.game.constraintOf.length ? this.game.constraintOf[number] : -1;
    if (c < 0) return;
    const { params, paramStart, kind } = this.system;
    const isJoint = IS_JOINT[kind[c]];
    const anchors = isJoint ? paramStart[c] + ANCHORS : paramStart[c + 1] - LINK_ANCHORS;
    if (!isJoint && !Number.isNaN(values[at + JOINT.restLength]))
      params[paramStart[c] + LENGTH] = values[at + JOINT.restLength];
    if (this.game.about.jointLength < JOINT.most) return;
    this.toldForces[c] = values[at + JOINT.force];
    for (let i = 0; i < 2 && !Number.isNaN(values[at + JOINT.limit]); i++)
      params[paramStart[c] + limitAt(KINDS[kind[c]]) + i] = values[at + JOINT.limit + i];
    for (let i = 0; i < 2 && !Number.isNaN(values[at + JOINT.anchorA]); i++) {
      params[anchors + i] = values[at + JOINT.anchorA + i];
      params[anchors + 3 + i] = values[at + JOINT.anchorB + i];
    }
  }
}
