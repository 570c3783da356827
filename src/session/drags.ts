import type { Sliced } from "../base/slices";
import type { Vec3 } from "../math/vec3";
import type { Notice } from "../protocol";
import { startOfFrame } from "../solver/cursor";
import { placeOf, type Place } from "./place";
import type { Revision } from "./revision";

/** The particles and bodies that the user holds. Each frame's hold is recorded as a move, so that it rewinds. */
export class Drags {
  /** Where the run stood when a drag began to step it. */
  origin: Place | null = null;
  private readonly held = new Map<number, Vec3>();
  private notice: Notice | null = null;

  /** Null lets go. The index holds until the next revision, which lets go of everything. */
  hold(node: number, to: Vec3 | null): void {
    // A text has no -0, and a saved drag must give the same bits.
    if (to) this.held.set(node, [to[0] + 0, to[1] + 0, to[2] + 0]);
    else this.held.delete(node);
  }

  /** Returns what the user has yet to be told of the drags since the last time. */
  letGo(): Notice | null {
    const { notice } = this;
    this.held.clear();
    this.origin = this.notice = null;
    return notice;
  }

  /** Gives the next frame its moves. Returns whether anything is held. */
  *record({ runs }: Revision): Sliced<boolean> {
    const { main } = runs;
    if (!main.model.world || main.end || !main.betweenTicks) return false;
    for (const [node, to] of this.held) {
      const before = main.inputs.length;
      yield* runs.record({ type: "move", frame: main.tick + 1, node, to, frames: 1 });
      if (main.inputs.length > before) continue;
      const text = `This drag replaced your drags of ${main.model.nodes.names.at(node)} in later frames.`;
      this.notice = { tone: "info", text };
    }
    return this.held.size > 0;
  }

  /** Takes a paused run through the next whole frame, with what is held. */
  *step(revision: Revision): Sliced {
    const { main } = revision.runs;
    if (!main.model.world || main.end || this.held.size === 0) return;
    this.origin ??= placeOf(main);
    if (!main.betweenTicks) yield* main.jump(startOfFrame(main.tick + 1));
    yield* this.record(revision);
    yield* main.seek(startOfFrame(main.tick + 1), "frame");
  }
}
