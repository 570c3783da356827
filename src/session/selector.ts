import { KINDS } from "../constraints/registry";
import type { Item } from "../model/model";
import type { Selection } from "../protocol";
import { findDisturbances, type Disturbance } from "../timeline/disturbances";
import type { Controller } from "./controller";
import type { SceneDocument } from "./document";
import type { Events } from "./events";
import type { SessionHost } from "./host";
import { entryAt } from "./offsets";
import type { Audience } from "./play";
import type { Work } from "./pump";
import { spanOf } from "./revision";
import { inspectConstraint } from "./snapshot/inspection";
import type { Tasks } from "./tasks";

const MOST_DISTURBANCES = 12;

/** The selection that the text and the view share. */
export class Selector {
  private key: string | null = null;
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

  get item(): Item | null {
    return this.key === null ? null : (this.document.revision?.keys.itemOf(this.key) ?? null);
  }

  select(item: Item | null): void {
    const key = item && (this.document.revision?.keys.keyOf(item) ?? null);
    if (key === this.key) return;
    this.key = key;
    this.lookBack();
    this.controller.redraw();
  }

  /** A click in the view also shows the item's line. */
  selectAndReveal(item: Item | null): void {
    const { revision, text } = this.document;
    this.select(item);
    const site = item && this.document.siteOf(item);
    if (site?.line) this.host.revealSite?.(site, false);
    else if (item && revision?.scene.text === text && !revision.scene.game)
      this.host.reveal?.(spanOf(revision, item));
  }

  /** Follows the text cursor. Within a builder it keeps whichever of its items was picked in the view. */
  selectAt(offset: number): void {
    const { revision, text } = this.document;
    if (revision?.scene.text !== text) return;
    const { source } = revision.scene;
    // A game's line makes many things, and showing one of them puts the cursor there.
    const line = this.item && this.document.siteOf(this.item)?.line;
    if (line && line === text.slice(0, offset).split("\n").length) return;
    const place = entryAt(source, offset);
    if (this.item && source.entryOf(this.item) === place) return;
    if (place < 0) return this.select(null);
    const { nodeCount, firstNode, constraintCount, firstConstraint } = source.entries[place];
    if (nodeCount > 0) this.select({ sort: "node", index: firstNode });
    else this.select(constraintCount > 0 ? { sort: "constraint", index: firstConstraint } : null);
  }

  describe(): Selection | null {
    const { item } = this;
    const source = this.controller.runAtRest?.source;
    if (!item || !source) return null;
    return {
      item,
      inspection: item.sort === "constraint" ? inspectConstraint(source, item.index) : null,
      disturbances:
        this.disturbances?.map((found) => ({ ...found, change: Float64Array.of(found.change) })) ?? null,
    };
  }

  /** Finding who broke a constraint takes a replay, so it comes after the moment has been shown. */
  private lookBack(): void {
    const { item, document, controller } = this;
    this.disturbances = null;
    const run = document.revision?.runs.main;
    if (!run || !this.audience.present || controller.motion === "playing" || item?.sort !== "constraint")
      return;
    if (!KINDS[run.model.constraints.kind[item.index]].project) return;
    const work = function* (this: Selector): Work {
      if (document.revision?.runs.main !== run) return;
      this.disturbances = (yield* findDisturbances(run, item.index))?.slice(0, MOST_DISTURBANCES) ?? null;
      if (this.disturbances) this.controller.redraw();
    };
    this.tasks.add({ kind: "background", work: work.call(this) });
  }
}
