import type { Sliced } from "../base/slices";
import type { HostMessage, Snapshot, ViewMessage } from "../protocol";
import type { SessionEvent } from "./events";
import type { Revision } from "./revision";
import type { Session } from "./session";
import { describeScene } from "./snapshot/scene-info";
import { takePreview, takeSnapshot } from "./snapshot/snapshot";
import { answerView } from "./view-requests";

/** May return a promise, which settles when the message has reached the view. */
export type Send = (message: HostMessage) => unknown;

/** A view that takes longer than this over a snapshot is hidden or stuck, and play goes on without it. */
const PATIENCE_MS = 250;
/** From this many nodes and constraints on, play sends previews, and a snapshot only so often. */
const LARGE = 4096;
const SNAPSHOT_INTERVAL_MS = 400;

/**
 * One view's line to the session. Only one moment is in flight, and those that pass meanwhile are dropped. The next
 * leaves when that has been drawn, or in a large scene's play when it has arrived, to travel while it is drawn.
 */
export class ViewLink {
  private ready = false;
  /** How many moments have been sent and not yet drawn. */
  private undrawn = 0;
  private sentRevision = 0;
  /** What previews are laid over. */
  private last: Snapshot | null = null;
  /** Counts up with each moment, and each time that the page loads. */
  private sent = 0;
  private sentAt = 0;
  /** Until when play may send previews. It is 0 outside a large scene's play. */
  private previewsUntil = 0;
  private delivered = true;
  /** What the next snapshot will be for, if one is owed. */
  private owed: Snapshot["cause"] | null = null;
  /** While a moment is being copied, the messages that must not overtake it. */
  private postponed: HostMessage[] | null = null;
  private readonly stopListening: () => void;

  constructor(
    private readonly session: Session,
    private readonly send: Send,
  ) {
    this.stopListening = session.events.on((event) => this.notice(event));
  }

  dispose(): void {
    this.ready = false;
    this.stopListening();
  }

  get waiting(): boolean {
    const overlaps = this.undrawn === 1 && this.delivered && this.previewsUntil > 0;
    return this.ready && (this.undrawn === 0 || overlaps);
  }

  /**
   * Whether more play would be wasted, or in the way: the next snapshot is ready, or the last is still on its way.
   * A remote window's socket takes a turn of this thread for every few kilobytes.
   */
  get behind(): boolean {
    const busy = this.undrawn > 0 && (this.owed !== null || !this.delivered);
    return busy && performance.now() - this.sentAt < PATIENCE_MS;
  }

  get previewWillDo(): boolean {
    return this.sentRevision === this.session.revision?.number && performance.now() < this.previewsUntil;
  }

  post(message: HostMessage): void {
    if (this.postponed) this.postponed.push(message);
    else if (this.ready) this.send(message);
  }

  receive(message: ViewMessage): void {
    if (message.type === "ready") return this.startOver();
    if (message.type !== "drawn") return answerView(this.session, message);
    // A new page may answer what was meant for the last one, but never the moment that is still being copied.
    this.undrawn = Math.max(this.postponed ? 1 : 0, this.undrawn - 1);
    this.flush();
  }

  /** The page has loaded, and has nothing. */
  private startOver(): void {
    [this.ready, this.undrawn, this.sentRevision, this.owed, this.postponed] = [true, 0, 0, "load", null];
    this.sent++;
    this.flush();
    this.post({ type: "status", status: this.session.status });
    this.session.events.emit({ type: "viewReady" });
  }

  private notice(event: SessionEvent): void {
    if (event.type === "status" || event.type === "continued")
      this.post({ type: "status", status: this.session.status });
    if (event.type !== "shown" && event.type !== "breakpoints") return;
    const cause = event.type === "shown" ? event.cause : "select";
    if (cause !== "select" || this.owed === null) this.owed = cause;
    if (cause !== "play") this.previewsUntil = 0;
    // A new revision's breakpoints are bound before its moment is shown.
    if (event.type === "shown" || this.sentRevision === this.session.revision?.number) this.flush();
  }

  private flush(): void {
    const { session, owed } = this;
    const { revision, controller } = session;
    if (!this.waiting || owed === null || !revision || !controller.atRest) return;
    const isNew = this.sentRevision !== revision.number;
    // A view that has no snapshot to lay a preview over waits for the next moment, which will be measured.
    if (isNew && !controller.measured) return;
    const previews = !controller.measured || (owed === "play" && this.previewWillDo);
    const allowPreviews = (): void => void (this.previewsUntil = performance.now() + SNAPSHOT_INTERVAL_MS);
    if (!previews && owed === "play" && isLarge(revision)) allowPreviews();
    else if (!previews) this.previewsUntil = 0;

    const serial = ++this.sent;
    this.undrawn++;
    [this.owed, this.sentRevision, this.sentAt, this.delivered] = [
      null,
      revision.number,
      performance.now(),
      false,
    ];
    const arrive = (): void => {
      if (serial !== this.sent) return;
      this.delivered = true;
      // On a slow line, a snapshot's own journey would use up the whole interval.
      if (!previews && this.previewsUntil > 0) allowPreviews();
      this.flush();
    };
    this.postponed = [];
    session.tasks.snapshot(this.describe(revision, previews ? null : owed, isNew), (messages) => {
      // The page has loaded again meanwhile, and needs more than these.
      if (serial !== this.sent || !this.ready) return;
      const postponed = this.postponed ?? [];
      this.postponed = null;
      Promise.all(messages.map((message) => this.send(message))).then(arrive, arrive);
      for (const message of postponed) this.post(message);
    });
  }

  /** Without a cause, it is a preview. */
  private *describe(
    revision: Revision,
    cause: Snapshot["cause"] | null,
    withScene: boolean,
  ): Sliced<HostMessage[]> {
    const { session, last } = this;
    try {
      if (!cause && last) return [{ type: "preview", preview: yield* takePreview(session, revision, last) }];
      const scene = withScene
        ? [{ type: "scene", scene: yield* describeScene(session, revision) } as const]
        : [];
      this.last = yield* takeSnapshot(session, revision, cause ?? "play");
      return [...scene, { type: "snapshot", snapshot: this.last }];
    } catch (error) {
      // Nothing will be drawn, and the next moment must not wait for that.
      [this.undrawn, this.sentRevision, this.postponed] = [0, 0, null];
      throw error;
    }
  }
}

function isLarge({ scene: { model }, runs }: Revision): boolean {
  return runs.shown.length * (model.nodes.count + model.constraints.count) >= LARGE;
}
