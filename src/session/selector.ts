import { KINDS } from "../constraints/registry";
import { propertiesOf } from "../edits/properties";
import { findAny, nameOfAny, writtenItem, type AnyItem } from "../model/contact-ids";
import type { Selection } from "../protocol";
import { findDisturbances, type Disturbance } from "../timeline/disturbances";
import type { Run } from "../timeline/run";
import type { Controller } from "./controller";
import type { SceneDocument } from "./document";
import type { Events } from "./events";
import type { SessionHost } from "./host";
import { builderId } from "./item-keys";
import { entryAt } from "./offsets";
import type { Audience } from "./play";
import type { Work } from "./pump";
import { spanOf } from "./revision";
import type { ComparedRun } from "./runs";
import { inspectConstraint, inspectContact } from "./snapshot/inspection";
import type { Tasks } from "./tasks";

const MOST_DISTURBANCES = 12;

/** The selection that the text and the view share, and the run in which it is inspected. */
export class Selector {
  private key: string | null = null;
  /** In place of a key, the id of an item that only a compared run has. */
  private foreign: string | null = null;
  private runKey: ComparedRun["key"] | null = null;
  private disturbances: readonly Disturbance[] | null = null;

  constructor(
    private readonly document: SceneDocument,
    private readonly tasks: Tasks,
    private readonly controller: Pick<Controller, "motion" | "runAtRest" | "redraw">,
    private readonly audience: Audience,
    events: Events,
    private readonly host: Pick<SessionHost, "reveal" | "revealSite">,
  ) {
    events.on((event) => {
      if (event.type === "shown" && event.cause !== "select") this.lookBack();
      else if (event.type === "stopped" && !this.disturbances) this.lookBack();
    });
  }

  /** In the scene's own run. */
  get item(): AnyItem | null {
    return this.key === null ? null : (this.document.revision?.keys.anyItemOf(this.key) ?? null);
  }

  /** The place among the runs on show. */
  get inspected(): number {
    return 1 + (this.document.revision?.runs.compared.findIndex(({ key }) => key === this.runKey) ?? -1);
  }

  select(item: AnyItem | null): void {
    this.change(item, null, this.inspected);
  }

  inspect(place: number): void {
    this.change(this.item, this.foreign, place);
  }

  /** A click in the view, on an item of the run at this place, also shows the item's line. */
  selectAndReveal(clicked: AnyItem | null, place = this.inspected): void {
    const { revision, text } = this.document;
    const run = revision?.runs.shown[place];
    if (!run) return;
    const name = clicked && place > 0 ? nameOfAny(run.model, clicked) : null;
    const item = name === null ? clicked : findAny(revision.runs.main.model, name);
    this.change(item, item ? null : name, place);
    const site = item && item.sort !== "contact" && this.document.siteOf(item);
    if (site && site.line) this.host.revealSite?.(site, false);
    else if (item && revision?.scene.text === text && !revision.scene.game)
      this.host.reveal?.(spanOf(revision, item));
  }

  /** Follows the text cursor. Within a builder it keeps whichever of its items was picked in the view. */
  selectAt(offset: number): void {
    const { revision, text } = this.document;
    if (revision?.scene.text !== text) return;
    const { source } = revision.scene;
    // A game's line makes many things, and showing one of them puts the cursor there.
    const written = this.item && writtenItem(revision.scene.model, this.item);
    const line = written && this.document.siteOf(written)?.line;
    if (line && line === text.slice(0, offset).split("\n").length) return;
    const place = entryAt(source, offset);
    if (written && source.entryOf(written) === place) return;
    if (place < 0) return this.select(null);
    const { nodeCount, firstNode, constraintCount, firstConstraint } = source.entries[place];
    if (nodeCount > 0) this.select({ sort: "node", index: firstNode });
    else this.select(constraintCount > 0 ? { sort: "constraint", index: firstConstraint } : null);
  }

  describe(): Selection | null {
    const { run, item } = this.subject;
    if (!run || !item || !this.controller.runAtRest) return null;
    const { scene } = this.document.revision ?? {};
    const own = this.item?.sort === "contact" ? null : this.item;
    const entry = own && scene && !scene.game ? scene.source.entries[scene.source.entryOf(own)] : null;
    const inspect = { node: null, constraint: inspectConstraint, contact: inspectContact }[item.sort];
    return {
      item,
      properties:
        scene?.game || item.sort === "contact" ? {} : propertiesOf(run.model, run.source.system, item),
      builder: scene && entry?.sort === "builder" ? builderId(scene, entry) : null,
      inspection: inspect?.(run.source, item.index) ?? null,
      disturbances:
        this.disturbances?.map((found) => ({ ...found, change: Float64Array.of(found.change) })) ?? null,
    };
  }

  /** The inspected run, and the selection as that run numbers it. */
  private get subject(): { run?: Run; item: AnyItem | null } {
    const { item, inspected } = this;
    const runs = this.document.revision?.runs;
    if (!runs || inspected === 0) return { run: runs?.main, item };
    const run = runs.shown[inspected];
    const name = item ? nameOfAny(runs.main.model, item) : this.foreign;
    return { run, item: name === null ? null : findAny(run.model, name) };
  }

  private change(item: AnyItem | null, foreign: string | null, place: number): void {
    const { revision } = this.document;
    const key = item && (revision?.keys.keyOf(item) ?? null);
    const runKey = revision?.runs.compared[place - 1]?.key ?? null;
    if (key === this.key && foreign === this.foreign && runKey === this.runKey) return;
    [this.key, this.foreign, this.runKey] = [key, foreign, runKey];
    this.lookBack();
    this.controller.redraw();
  }

  /** Finding who broke a constraint takes a replay, so it comes after the moment has been shown. */
  private lookBack(): void {
    const { run, item } = this.subject;
    this.disturbances = null;
    if (
      !run ||
      !this.audience.present ||
      this.controller.motion === "playing" ||
      !item ||
      item.sort === "node"
    )
      return;
    if (item.sort === "constraint" && !KINDS[run.model.constraints.kind[item.index]].project) return;
    const work = function* (this: Selector): Work {
      if (this.subject.run !== run) return;
      this.disturbances = (yield* findDisturbances(run, item))?.slice(0, MOST_DISTURBANCES) ?? null;
      if (this.disturbances) this.controller.redraw();
    };
    this.tasks.add({ kind: "background", work: work.call(this) });
  }
}
