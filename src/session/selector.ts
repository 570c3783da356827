import { KINDS } from "../constraints/registry";
import type { Item } from "../model/model";
import type { Selection } from "../protocol";
import { findDisturbances, type Disturbance } from "../timeline/disturbances";
import { entryAt } from "./entry-at";
import { spanOf } from "./revision";
import type { Session } from "./session";
import { inspectConstraint } from "./snapshot/inspection";
import type { Work } from "./tasks";

const MOST_DISTURBANCES = 12;

/** The selection that the text and the view share. */
export class Selector {
  private key: string | null = null;
  private disturbances: readonly Disturbance[] | null = null;

  constructor(private readonly session: Session) {
    session.events.on((event) => {
      if (event.type === "shown" && event.cause !== "select") this.lookBack();
      else if (event.type === "stopped" && !this.disturbances) this.lookBack();
    });
  }

  get item(): Item | null {
    return this.key === null ? null : (this.session.revision?.keys.itemOf(this.key) ?? null);
  }

  select(item: Item | null): void {
    const key = item && (this.session.revision?.keys.keyOf(item) ?? null);
    if (key === this.key) return;
    this.key = key;
    this.lookBack();
    this.changed();
  }

  /** A click in the view also shows the item's line. */
  selectAndReveal(item: Item | null): void {
    const { revision, host, document } = this.session;
    this.select(item);
    if (item && revision?.scene.text === document.text) host.reveal?.(spanOf(revision, item));
  }

  /** Follows the text cursor. Within a builder it keeps whichever of its items was picked in the view. */
  selectAt(offset: number): void {
    const { revision, document } = this.session;
    if (revision?.scene.text !== document.text) return;
    const { source } = revision.scene;
    const place = entryAt(source, offset);
    if (this.item && source.entryOf(this.item) === place) return;
    if (place < 0) return this.select(null);
    const { nodeCount, firstNode, constraintCount, firstConstraint } = source.entries[place];
    if (nodeCount > 0) this.select({ sort: "node", index: firstNode });
    else this.select(constraintCount > 0 ? { sort: "constraint", index: firstConstraint } : null);
  }

  describe(): Selection | null {
    const { item } = this;
    const { solver } = this.session;
    if (!item || !solver) return null;
    return {
      item,
      inspection: item.sort === "constraint" ? inspectConstraint(solver, item.index) : null,
      disturbances:
        this.disturbances?.map((found) => ({ ...found, change: Float64Array.of(found.change) })) ?? null,
    };
  }

  /** Finding who broke a constraint takes a replay, so it comes after the moment has been shown. */
  private lookBack(): void {
    const { item, session } = this;
    this.disturbances = null;
    const run = session.revision?.runs.main;
    if (!run || !session.hasView || session.controller.playing || item?.sort !== "constraint") return;
    if (!KINDS[run.model.constraints.kind[item.index]].project) return;
    const work = function* (this: Selector): Work {
      if (session.revision?.runs.main !== run) return;
      this.disturbances = (yield* findDisturbances(run, item.index))?.slice(0, MOST_DISTURBANCES) ?? null;
      if (this.disturbances) this.changed();
    };
    session.tasks.add({ kind: "background", work: work.call(this) });
  }

  private changed(): void {
    if (this.session.controller.atRest) this.session.events.emit({ type: "shown", cause: "select" });
  }
}
