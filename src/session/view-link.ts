import type { Sliced } from "../base/slices";
import type { HostMessage, Snapshot } from "../protocol";
import type { Controller } from "./controller";
import type { SceneDocument } from "./document";
import type { Audience } from "./play";
import type { Revision } from "./revision";
import type { Snapshots } from "./snapshot/snapshot";
import type { Tasks } from "./tasks";

/** May return a promise, which settles when the message has reached the view. */
export type Send = (message: HostMessage) => unknown;

/** A view that takes longer than this over a snapshot is hidden or stuck, and play goes on without it. */
const PATIENCE_MS = 250;
/** From this many nodes and constraints on, play sends previews, and a snapshot only so often. */
const LARGE = 4096;
const SNAPSHOT_INTERVAL_MS = 400;

/** One moment on its way to the view. */
interface Transfer {
  readonly revision: number;
  readonly startedAt: number;
  stage: "copying" | "travelling" | "arrived";
  /** The messages that must not overtake it while it is being copied. */
  readonly postponed: HostMessage[];
}

/**
 * The line to one view. Only one moment is in flight, and those that pass meanwhile are dropped. The next leaves
 * when that has been drawn, or in a large scene's play when it has arrived, to travel while it is drawn.
 */
export class ViewLink {
  /** Whether the page has loaded. */
  private ready = false;
  /** The latest one to this page. */
  private transfer: Transfer | null = null;
  /** How many moments have been sent and not yet drawn. */
  private undrawn = 0;
  /** What the next snapshot will be for, if one is owed. */
  private owed: Snapshot["cause"] | null = null;
  /** What previews are laid over. */
  private last: Snapshot | null = null;
  /** Until when play may send previews. It is 0 outside a large scene's play. */
  private previewsUntil = 0;

  constructor(
    private readonly document: SceneDocument,
    private readonly tasks: Tasks,
    private readonly controller: Pick<Controller, "fitFor">,
    private readonly snapshots: Snapshots,
    private readonly send: Send,
  ) {}

  /** Whether it could take a moment now. */
  get waiting(): boolean {
    const overlaps = this.undrawn === 1 && this.transfer?.stage === "arrived" && this.previewsUntil > 0;
    return this.ready && (this.undrawn === 0 || overlaps);
  }

  /**
   * Whether more play would be wasted, or in the way: the next snapshot is ready, or the last is still on its way.
   * A remote window's socket takes a turn of this thread for every few kilobytes.
   */
  get behind(): boolean {
    const { transfer } = this;
    if (!transfer || this.undrawn === 0 || performance.now() >= transfer.startedAt + PATIENCE_MS)
      return false;
    return this.owed !== null || transfer.stage !== "arrived";
  }

  get previewWillDo(): boolean {
    return this.hasRevision && performance.now() < this.previewsUntil;
  }

  private get hasRevision(): boolean {
    return this.transfer !== null && this.transfer.revision === this.document.revision?.number;
  }

  post(message: HostMessage): void {
    if (this.transfer?.stage === "copying") this.transfer.postponed.push(message);
    else if (this.ready) this.send(message);
  }

  /** The page has loaded, and has nothing. */
  loaded(): void {
    [this.ready, this.transfer, this.undrawn, this.owed] = [true, null, 0, "load"];
    this.flush();
  }

  drawn(): void {
    // A new page may answer what was meant for the last one, but never the moment that is still being copied.
    this.undrawn = Math.max(this.transfer?.stage === "copying" ? 1 : 0, this.undrawn - 1);
    this.flush();
  }

  /** Sends the moment on show, as soon as the view can take it. */
  show(cause: Snapshot["cause"]): void {
    if (cause !== "select" || this.owed === null) this.owed = cause;
    if (cause !== "play") this.previewsUntil = 0;
    this.flush();
  }

  breakpointsChanged(): void {
    // A new revision's breakpoints are bound before its moment is shown, and go with that.
    if (this.hasRevision) this.show("select");
  }

  close(): void {
    [this.ready, this.transfer] = [false, null];
  }

  private flush(): void {
    const { owed, hasRevision } = this;
    const { revision } = this.document;
    const { fitFor } = this.controller;
    if (!this.waiting || owed === null || !revision || fitFor === "nothing") return;
    // A view that has no snapshot to lay a preview over waits for the next moment, which will be measured.
    if (fitFor === "preview" && !hasRevision) return;
    const isPreview = fitFor === "preview" || (owed === "play" && this.previewWillDo);
    const allowPreviews = (): void => void (this.previewsUntil = performance.now() + SNAPSHOT_INTERVAL_MS);
    if (!isPreview && owed === "play" && isLarge(revision)) allowPreviews();
    else if (!isPreview) this.previewsUntil = 0;

    const startedAt = performance.now();
    const transfer: Transfer = { revision: revision.number, startedAt, stage: "copying", postponed: [] };
    [this.transfer, this.owed] = [transfer, null];
    this.undrawn++;
    const arrive = (): void => {
      if (transfer !== this.transfer) return;
      transfer.stage = "arrived";
      // On a slow line, a snapshot's own journey would use up the whole interval.
      if (!isPreview && this.previewsUntil > 0) allowPreviews();
      this.flush();
    };
    this.tasks.snapshot(this.describe(revision, isPreview ? null : owed, !hasRevision), (messages) => {
      // The page has loaded again meanwhile, and needs more than these.
      if (transfer !== this.transfer) return;
      transfer.stage = "travelling";
      Promise.all(messages.map((message) => this.send(message))).then(arrive, arrive);
      for (const message of transfer.postponed) this.post(message);
    });
  }

  /** Without a cause, it is a preview. */
  private *describe(
    revision: Revision,
    cause: Snapshot["cause"] | null,
    withScene: boolean,
  ): Sliced<HostMessage[]> {
    const { snapshots, last } = this;
    try {
      if (!cause && last) return [{ type: "preview", preview: yield* snapshots.preview(revision, last) }];
      const scene = withScene ? [{ type: "scene", scene: yield* snapshots.scene(revision) } as const] : [];
      this.last = yield* snapshots.take(revision, cause ?? "play");
      return [...scene, { type: "snapshot", snapshot: this.last }];
    } catch (error) {
      // Nothing will be drawn, and the next moment must not wait for that.
      [this.undrawn, this.transfer] = [0, null];
      throw error;
    }
  }
}

/** All of a session's views. */
export class Views implements Audience {
  readonly links = new Set<ViewLink>();

  get present(): boolean {
    return this.links.size > 0;
  }

  get waiting(): boolean {
    return [...this.links].some((link) => link.waiting);
  }

  get behind(): boolean {
    return [...this.links].some((link) => link.behind);
  }

  get previewWillDo(): boolean {
    return [...this.links].every((link) => link.previewWillDo);
  }

  /** Sends a message to every view that has loaded. */
  post(message: HostMessage): void {
    for (const link of this.links) link.post(message);
  }
}

function isLarge({ scene: { model }, runs }: Revision): boolean {
  return runs.shown.length * (model.nodes.count + model.constraints.count) >= LARGE;
}
