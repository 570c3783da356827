import type { Sliced } from "../base/slices";
import { applySplices, spliceBetween, type Splice } from "../base/splices";
import { readSceneSliced } from "../compile/read-scene";
import type { Scene } from "../compile/scene";
import { planEditSliced } from "../edits/plan-edit";
import { sceneAtMomentSliced } from "../edits/scene-at-moment";
import type { SceneEdit } from "../edits/scene-edit";
import { findItem, nameOf, type Item } from "../model/model";
import type { Controller } from "./controller";
import type { SceneDocument } from "./document";
import { EditTrail } from "./edit-trail";
import type { Notify } from "./events";
import { isAtFrameEnd } from "./frame-number";
import type { SessionHost } from "./host";
import { builderId } from "./item-keys";
import { pump } from "./pump";
import { joinRests, movesOf } from "./recorded-drags";

const TEXT_CHANGED = "The text changed meanwhile, so nothing was edited. Try again.";

function holdsIndices({ type }: SceneEdit): boolean {
  return !["solver", "compare", "expect", "property", "gravity"].includes(type);
}

/** Changes that come from the view. Each goes to the text, and comes back through the reader. */
export class Editing {
  /** Resolves when every edit so far has been made or refused. */
  idle: Promise<unknown> = Promise.resolve();

  private readonly trail = new EditTrail();
  /** The last request, unless it was refused. The same one again is a double click, or a key that repeats. */
  private lastRequest = "";

  constructor(
    private readonly document: SceneDocument,
    private readonly controller: Pick<
      Controller,
      "motion" | "lastStop" | "runAtRest" | "pause" | "settled" | "redraw"
    >,
    private readonly notify: Notify,
    private readonly host: Pick<SessionHost, "applyEdit" | "confirm" | "save">,
  ) {}

  /**
   * Returns whether the text was changed. Edits are made in turn, each on what the last one left.
   * `revision` is the one that its indices are of.
   */
  apply(edit: SceneEdit, revision = this.document.revision?.number): Promise<boolean> {
    const shown = this.document.revision;
    const asked = shown?.number === revision ? shown?.scene : undefined;
    const request = JSON.stringify([revision, edit]);
    if (holdsIndices(edit) && request === this.lastRequest) return Promise.resolve(false);
    this.lastRequest = request;
    return this.inTurn(() => this.applyNow(edit, asked));
  }

  /** Replaces a text that is still `base`, touching only the part that differs. */
  replaceText(base: string, text: string): Promise<boolean> {
    return this.splice(base, [spliceBetween(base, text)]);
  }

  inTurn(edit: () => Promise<boolean>): Promise<boolean> {
    const applied = this.idle.then(edit);
    this.idle = applied.catch(() => false);
    return applied;
  }

  private async applyNow(edit: SceneEdit, asked: Scene | undefined): Promise<boolean> {
    const { document, host } = this;
    if (!host.applyEdit) return this.refuse("This scene cannot be edited here.");
    const { scene } = await document.compiled();
    if (!scene) return this.refuse("Fix the text first: the view shows its last good version.");
    if (holdsIndices(edit) && scene.text !== asked?.text) return this.refuse(TEXT_CHANGED);
    const unchanged = (): boolean => document.text === scene.text;
    const plan = await pump(planEditSliced(scene, edit), unchanged);
    if (!plan) return this.refuse(TEXT_CHANGED);
    if ("refusal" in plan) return this.refuse(plan.refusal);
    if ("splices" in plan) {
      if (applySplices(scene.text, plan.splices) === scene.text) return this.refuse(null);
      // This one is about the text itself, and must outlast a return to an earlier meaning.
      if (edit.type === "expandBuilder") return this.splice(scene.text, plan.splices);
      const splices = await pump(this.trail.follow(scene, plan.splices, edit.type === "move"), unchanged);
      return splices ? this.splice(scene.text, splices) : this.refuse(TEXT_CHANGED);
    }

    const id = builderId(scene, scene.source.entries[plan.expandFirst]);
    const question = `That was made by the builder "${id}". Write out its particles and constraints, so that each can be edited?`;
    if (!(await host.confirm?.(question, "Expand builder"))) return this.refuse(null);
    const text = await pump(expandThenEdit(scene, plan.expandFirst, edit), unchanged);
    if (text === undefined) return this.refuse(TEXT_CHANGED);
    return typeof text === "string" ? this.replaceText(scene.text, text) : this.refuse(text.refusal);
  }

  saveDrags(): Promise<boolean> {
    const { document, controller } = this;
    return this.inTurn(async () => {
      // Drags that an earlier edit has written out are gone only when its replay is done.
      await document.compiled();
      await controller.settled();
      if (!document.revision) return false;
      const { scene, runs } = document.revision;
      return this.applyNow({ type: "addEvents", events: joinRests(movesOf(runs.main), scene.model) }, scene);
    });
  }

  async saveMoment(): Promise<void> {
    const { document, controller } = this;
    if (controller.motion === "playing") controller.pause("view");
    await controller.settled();
    const { revision } = document;
    const source = controller.runAtRest?.source;
    if (!revision || !source) return;
    const { system, life } = source;
    const { frame, pass } = source.at;
    const copy = {
      pose: system.pose.slice(),
      velocity: system.velocity.slice(),
      life: life.slice(),
      frame,
      inFrame: system.moving && !isAtFrameEnd(source, controller.lastStop) ? frame + 1 : frame,
    };
    const text = await pump(sceneAtMomentSliced(revision.scene, copy));
    const moment = system.moving ? `frame-${copy.inFrame}` : `pass-${pass}`;
    if (text !== undefined) await this.host.save?.(`${document.stem}-${moment}.scene.json`, text);
  }

  private async splice(base: string, splices: readonly Splice[]): Promise<boolean> {
    const applied = await this.host.applyEdit?.(base, splices);
    return applied || this.refuse(TEXT_CHANGED);
  }

  private refuse(text: string | null): false {
    this.lastRequest = "";
    if (text !== null) this.notify({ tone: "problem", text });
    // The view may be showing what the edit would have done.
    this.controller.redraw();
    return false;
  }
}

/** The text after a builder is written out and then edited. Items are found again by id, which expanding keeps. */
function* expandThenEdit(scene: Scene, entry: number, edit: SceneEdit): Sliced<string | { refusal: string }> {
  const expansion = yield* planEditSliced(scene, { type: "expandBuilder", entry, rounded: true });
  if ("expandFirst" in expansion) return yield* expandThenEdit(scene, expansion.expandFirst, edit);
  if ("refusal" in expansion) return expansion;
  const { format, files } = scene;
  const expanded = (yield* readSceneSliced(applySplices(scene.text, expansion.splices), { format, files }))
    .scene;
  if (!expanded) return { refusal: "The builder is too large to write out." };

  const again = renumber(
    edit,
    (sort, index) => findItem(expanded.model, nameOf(scene.model, { sort, index }))?.index ?? index,
  );
  const plan = yield* planEditSliced(expanded, again);
  if ("expandFirst" in plan) return yield* expandThenEdit(expanded, plan.expandFirst, again);
  return "refusal" in plan ? plan : applySplices(expanded.text, plan.splices);
}

function renumber(edit: SceneEdit, find: (sort: Item["sort"], index: number) => number): SceneEdit {
  switch (edit.type) {
    case "move":
    case "pin":
      return { ...edit, node: find("node", edit.node) };
    case "link":
      return { ...edit, a: find("node", edit.a), b: find("node", edit.b) };
    case "delete":
      return { ...edit, item: { ...edit.item, index: find(edit.item.sort, edit.item.index) } };
    case "reorder": {
      const before = edit.before === null ? null : find("constraint", edit.before);
      return { ...edit, constraint: find("constraint", edit.constraint), before };
    }
    default:
      return edit;
  }
}
