import type { HostMessage, Snapshot, ViewMessage } from "../protocol";
import type { SessionEvent } from "./events";
import type { Session } from "./session";
import { describeScene } from "./snapshot/scene-info";
import { takeSnapshot } from "./snapshot/snapshot";
import { delay } from "./tasks";

/** May return a promise, which settles when the message has reached the view. */
export type Send = (message: HostMessage) => unknown;

/** A view that takes longer than this over a snapshot is hidden or stuck, and play goes on without it. */
const PATIENCE_MS = 250;
/** With more constraints than this, making and sending each message gets a turn of the thread to itself. */
const LARGE = 50_000;

/** One view's line to the session. Only one snapshot is in flight: moments that pass meanwhile are dropped. */
export class ViewLink {
  private ready = false;
  private inFlight = false;
  private sentRevision = 0;
  private sentAt = 0;
  private delivered = true;
  /** What the next snapshot will be for, if one is owed. */
  private owed: Snapshot["cause"] | null = null;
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
    return this.ready && !this.inFlight;
  }

  /**
   * Whether more play would be wasted, or in the way: the next snapshot is ready, or the last is still on its way.
   * A remote window's socket takes a turn of this thread for every few kilobytes.
   */
  get behind(): boolean {
    const busy = this.inFlight && (this.owed !== null || !this.delivered);
    return busy && performance.now() - this.sentAt < PATIENCE_MS;
  }

  post(message: HostMessage): unknown {
    return this.ready && this.send(message);
  }

  receive(message: ViewMessage): void {
    const { session } = this;
    const late = "revision" in message && message.revision !== session.revision?.number;
    const answer = late ? this.answerLate(message) : this.answer(message);
    if (answer) answer.catch((error: unknown) => session.reportFailure(error));
  }

  /** The message's indices are of a text that has been replaced. */
  private answerLate(message: ViewMessage): Promise<unknown> | false | void {
    if (message.type === "edit") return this.session.editing.applyLate(message.edit);
    if (message.type === "carry" && message.to === null) this.session.driver.drags.letGo();
  }

  private answer(message: ViewMessage): Promise<unknown> | void {
    const { session } = this;
    const { driver, editing, host } = session;
    switch (message.type) {
      case "ready":
        [this.ready, this.inFlight, this.sentRevision, this.owed] = [true, false, 0, "load"];
        this.flush();
        this.post({ type: "status", status: session.status });
        return session.events.emit({ type: "viewReady" });
      case "drawn":
        this.inFlight = false;
        return this.flush();
      case "step":
        return driver.step(message.size, "view");
      case "stepBack":
        return driver.stepBack("view");
      case "play":
        return driver.continue(message.reverse ?? false, "view");
      case "pause":
        return driver.pause("view");
      case "restart":
        return driver.restart("view");
      case "speed":
        return session.setSpeed(message.speed);
      case "scrub":
        return driver.scrub(message.to, message.released, "view");
      case "seek":
        return driver.seek(message.cursor, "view", message.constraint);
      case "select":
        return session.selector.selectAndReveal(message.item);
      case "toggleBreakpoint":
        return session.breakpoints.toggle(message.item);
      case "edit":
        return editing.apply(message.edit);
      case "carry":
        return session.revision ? driver.drags.hold(session.revision, message.node, message.to) : undefined;
      case "saveDrags":
        return editing.saveDrags();
      case "saveMoment":
        return editing.saveMoment();
      case "revealError": {
        const [error] = session.document.errors;
        return error && host.reveal?.(error);
      }
      case "removeRun":
        return this.removeRun(message.run);
      case "export":
        return host.exportHandout?.(message.format);
      case "savePicture":
        return host.save?.(`${editing.stem}.${message.format}`, message.bytes);
      default:
        return session.explaining.receive(message);
    }
  }

  private removeRun(place: number): Promise<unknown> | void {
    const { revision, document, editing } = this.session;
    const source = revision?.runs.compared[place - 1]?.source;
    if (typeof source === "string") return document.removeRun(source);
    if (revision && source !== undefined) {
      return editing.apply({ type: "compare", variants: revision.scene.compare.toSpliced(source, 1) });
    }
  }

  private notice(event: SessionEvent): void {
    if (event.type === "status" || event.type === "continued")
      this.post({ type: "status", status: this.session.status });
    if (event.type !== "shown" && event.type !== "breakpoints") return;
    const cause = event.type === "shown" ? event.cause : "select";
    if (cause !== "select" || this.owed === null) this.owed = cause;
    // A new revision's breakpoints are bound before its moment is shown.
    if (event.type === "shown" || this.sentRevision === this.session.revision?.number) this.flush();
  }

  private flush(ownTurn = false): void {
    const { session } = this;
    const { revision, driver } = session;
    if (!this.waiting || this.owed === null || !revision || !driver.atRest) return;
    // Play would have moved on by the next turn.
    const inTurns = revision.scene.model.constraints.count > LARGE && !driver.playing;
    if (inTurns && !ownTurn) return void delay(0).then(() => this.flush(true));
    if (this.sentRevision !== revision.number) {
      this.sentRevision = revision.number;
      this.send({ type: "scene", scene: describeScene(session, revision) });
      if (inTurns) return this.flush();
    }
    const snapshot = takeSnapshot(session, revision, this.owed);
    [this.inFlight, this.owed] = [true, null];
    [this.sentAt, this.delivered] = [performance.now(), false];
    const send = (): unknown => this.post({ type: "snapshot", snapshot });
    const arrive = (): void => void (this.delivered = true);
    Promise.resolve(inTurns ? delay(0).then(send) : send()).then(arrive, arrive);
  }
}
