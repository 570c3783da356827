// Measures a game's frames as they come, on the same model that the view and the expressions use.
import { nodeLength } from "../../engines/engine";
import { modelOf } from "../../game/game-model";
import { GameState } from "../../game/game-state";
import type { Newcomers, Opening, Played, Roster } from "../../game/messages";
import { norm } from "../../math/vec3";
import { gaugesOf } from "../../solver/strain";
import type { Gap } from "../explanation";
import { MISFIT_SORTS, Misfits, type Misfit, type MisfitSort } from "../misfits";
import { misfitSymptom } from "../symptoms";
import type { Reading } from "./outcome";

const NO_GAP = { peak: 0, frame: 0, constraint: null };

export class Gauge {
  readonly things = {
    nodes: [] as Newcomers["nodes"][number][],
    joints: [] as Newcomers["joints"][number][],
  };
  readonly hashes: number[] = [];
  state!: GameState;
  frame = -1;
  blowsUp: number | null = null;
  private misfits?: Misfits;
  /** The worst of each sort under earlier models. A constraint keeps its index as the model grows. */
  private worst: Partial<Record<MisfitSort, Misfit>> = {};
  private gap: Omit<Gap, "rest"> = NO_GAP;
  private roster?: Roster;

  /** `limitSlop` is in degrees. */
  constructor(
    readonly opening: Opening,
    private readonly limitSlop = 0,
  ) {
    this.read(opening.start);
  }

  get jointsLeft(): number {
    return this.roster?.joints.length ?? 0;
  }

  read({ nodes, joints, ends: { values, rosters } }: Played): void {
    const { things, opening } = this;
    if (!this.misfits || nodes.length + joints.length > 0) {
      for (const node of nodes) things.nodes.push(node);
      for (const joint of joints) things.joints.push(joint);
      this.state = new GameState(modelOf(opening, things, opening.about));
      this.renew();
    }
    let at = 0;
    for (const roster of rosters) {
      if (this.blowsUp) return;
      this.state.loadEnd({ roster, values, at });
      const length = roster.nodes.length * nodeLength(opening.about);
      this.roster = roster;
      if (++this.frame > 0) this.measure(values.subarray(at, at + length));
      at += length + roster.joints.length * opening.about.jointLength;
    }
  }

  /** The worst since the last time that it was asked. */
  take(when: "rest" | "peak"): { readings: Reading[]; gap: Omit<Gap, "rest"> } {
    this.renew();
    const { state, worst, gap } = this;
    [this.worst, this.gap] = [{}, NO_GAP];
    const readings = MISFIT_SORTS.flatMap((sort) => {
      const misfit = worst[sort];
      const symptom = misfitSymptom(state, misfit, sort, when);
      if (!symptom) return [];
      const slop = misfit?.limit?.isAngle ? Math.min(1, this.limitSlop / misfit.amount) : 0;
      const id = misfit ? state.model.constraints.names.at(misfit.constraint) : null;
      const frame = misfit && when === "peak" ? misfit.frame : null;
      return { ...symptom, excess: symptom.excess * (1 - slop), id, frame };
    });
    return { readings, gap };
  }

  /** Those of the ends of the joints, by the nodes' numbers. */
  positions(): Map<number, Float64Array> {
    const { system, game } = this.state;
    const ends = [...(this.roster?.joints ?? [])].flatMap((joint) => this.things.joints[joint].ends);
    const at = (number: number): number => 3 * game.nodeOf[number];
    return new Map(
      ends.filter((end) => end >= 0).map((end) => [end, system.pose.slice(at(end), at(end) + 3)]),
    );
  }

  /** How far the furthest of them has gone since. */
  distanceFrom(positions: ReadonlyMap<number, Float64Array>): number {
    const { system, game, absent } = this.state;
    let furthest = 0;
    for (const [number, [x, y, z]] of positions) {
      const at = 3 * game.nodeOf[number];
      if (!absent.nodes[at / 3])
        furthest = Math.max(
          furthest,
          norm(system.pose[at] - x, system.pose[at + 1] - y, system.pose[at + 2] - z),
        );
    }
    return furthest;
  }

  private measure(numbers: Float64Array): void {
    const { state, frame } = this;
    const { model, system } = state;
    const words = new Int32Array(numbers.buffer, numbers.byteOffset, 2 * numbers.length);
    this.hashes.push(words.reduce((hash, word) => (Math.imul(hash, 31) + word) | 0, 0));
    const strains = this.misfits?.takeConstraints(state, frame).strains ?? [];
    const { lengths } = gaugesOf(model);
    for (let c = 0; c < strains.length; c++) {
      const peak = strains[c] * lengths[c];
      if (peak > this.gap.peak) this.gap = { peak, frame, constraint: model.constraints.names.at(c) };
    }
    if (!system.pose.every(Number.isFinite) || this.gap.peak === Infinity) this.blowsUp = frame;
  }

  private renew(): void {
    for (const sort of MISFIT_SORTS) {
      const misfit = this.misfits?.worst[sort];
      if (misfit && misfit.share > (this.worst[sort]?.share ?? 0)) this.worst[sort] = misfit;
    }
    this.misfits = new Misfits(this.state.model);
  }
}
