import { planEditSliced } from "../scene/edits/plan-edit";
import { sceneAtMomentSliced } from "../scene/edits/scene-at-moment";
import type { SceneEdit } from "../scene/edits/scene-edit";
import { spliceBetween } from "../scene/splices";
import type { Scene, Splice } from "../scene/scene";
import { expandThenEdit } from "./expand-then-edit";
import { inSlices } from "./in-slices";
import type { Session } from "./session";

const TEXT_CHANGED = "The text changed meanwhile, so nothing was edited. Try again.";

function holdsIndices({ type }: SceneEdit): boolean {
  return type !== "solver" && type !== "compare";
}

/** Changes that come from the view. Each goes to the text, and comes back through the reader. */
export class Editing {
  /** Resolves when every edit so far has been made or refused. */
  idle: Promise<unknown> = Promise.resolve();

  constructor(private readonly session: Session) {}

  /** For a request whose indices are of an older revision. Only an edit that has none can still be made. */
  applyLate(edit: SceneEdit): Promise<boolean> | false {
    return holdsIndices(edit) ? this.refuse(TEXT_CHANGED) : this.apply(edit);
  }

  /** Returns whether the text was changed. Edits are made in turn, each on what the last one left. */
  apply(edit: SceneEdit): Promise<boolean> {
    const asked = this.session.revision?.scene;
    const applied = this.idle.then(() => this.applyNow(edit, asked));
    this.idle = applied.catch(() => false);
    return applied;
  }

  private async applyNow(edit: SceneEdit, asked: Scene | undefined): Promise<boolean> {
    const { document, host } = this.session;
    if (!host.applyEdit) return this.refuse("This scene cannot be edited here.");
    const { scene } = await document.reading();
    if (!scene) return this.refuse("Mend the text first: the view shows its last good version.");
    if (holdsIndices(edit) && scene.text !== asked?.text) return this.refuse(TEXT_CHANGED);
    const unchanged = (): boolean => document.text === scene.text;
    const plan = await inSlices(planEditSliced(scene, edit), unchanged);
    if (!plan) return this.refuse(TEXT_CHANGED);
    if ("refusal" in plan) return this.refuse(plan.refusal);
    if ("splices" in plan) return this.splice(scene.text, plan.splices);

    const id = scene.source.entries[plan.expandFirst].writtenId ?? "this builder";
    const question = `That was made by the builder "${id}". Write out its particles and constraints, so that each can be edited?`;
    if (!(await host.confirm?.(question, "Expand builder"))) return this.refuse(null);
    const text = await inSlices(expandThenEdit(scene, plan.expandFirst, edit), unchanged);
    if (text === undefined) return this.refuse(TEXT_CHANGED);
    return typeof text === "string" ? this.replaceText(scene.text, text) : this.refuse(text.refusal);
  }

  /** Replaces a text that is still `base`, touching only the part that differs. */
  replaceText(base: string, text: string): Promise<boolean> {
    return this.splice(base, [spliceBetween(base, text)]);
  }

  async saveDrags(): Promise<void> {
    const events = this.session.revision?.runs.main.inputs ?? [];
    if (events.length > 0) await this.apply({ type: "addEvents", events });
    else this.refuse("No drag has been recorded. Drag a particle while the scene plays.");
  }

  async saveMoment(): Promise<void> {
    const { session } = this;
    if (session.driver.playing) session.driver.pause("view");
    await session.settled();
    const { revision, solver } = session;
    if (!revision || !solver) return;
    const { system, state } = solver;
    const { frame, pass } = solver.at;
    const copy = {
      pose: system.pose.slice(),
      velocity: system.velocity.slice(),
      life: state.life.slice(),
      frame,
    };
    const text = await inSlices(sceneAtMomentSliced(revision.scene, copy), () => true);
    const moment = system.moving ? `frame-${frame}` : `pass-${pass}`;
    if (text !== undefined) await session.host.save?.(`${this.stem}-${moment}.scene.json`, text);
  }

  /** The file's name without its ending. */
  get stem(): string {
    return this.session.fileName.replace(/(\.scene)?\.[^.]*$/, "");
  }

  private async splice(base: string, splices: readonly Splice[]): Promise<boolean> {
    if (splices.length === 0) return this.refuse(null);
    const applied = await this.session.host.applyEdit?.(base, splices);
    return applied || this.refuse(TEXT_CHANGED);
  }

  private refuse(text: string | null): false {
    if (text !== null) this.session.setNotice({ tone: "problem", text });
    // The view may be showing what the edit would have done.
    if (this.session.driver.atRest) this.session.events.emit({ type: "shown", cause: "select" });
    return false;
  }
}
