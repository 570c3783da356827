import type { SessionEvent, Stop } from "../session/events";
import type { Revision } from "../session/revision";
import type { Debuggee } from "./target";

export const THREAD_ID = 1;

export interface StopListener {
  event(event: string, body?: object): void;
  tell(text: string): void;
  /** What the client has fetched is out of date. */
  outdated(): void;
}

/** Tells a client whenever what it shows of the run has become false: by a move, from either side, or by an edit. */
export class StopReports {
  /** What the client is showing. Null while it takes the run to be moving. */
  private shown: { stop: Stop; revision: Revision | null; text: string; path: string; lines: number } | null =
    null;

  constructor(
    private readonly debuggee: Debuggee,
    private readonly listener: StopListener,
  ) {}

  /** The client has asked for a move, and so expects a stop. */
  expectStop(): void {
    this.shown = null;
  }

  relay(event: SessionEvent): void {
    const moved = event.type === "shown" && ["step", "seek", "play"].includes(event.cause);
    // A client offers Pause only while it takes the run to be moving.
    const { session } = this.debuggee;
    const takesLong =
      event.type === "status" && session.controller.motion === "moving" && session.status.progress !== null;
    if (event.type === "continued" || (this.shown && (moved || takesLong || event.type === "stopped")))
      this.continued();
    if (event.type === "stopped") {
      if (event.stop.notice) this.listener.tell(event.stop.notice.text);
      this.stopped(event.stop);
    } else if (event.type === "shown" || event.type === "status") this.followEdit();
  }

  /** A text with errors changes no value, but it moves the lines. */
  private followEdit(): void {
    const { shown, debuggee } = this;
    const { revision, document, controller } = debuggee.session;
    const linesMoved =
      document.gameLines.version !== shown?.lines ||
      (document.stale && (document.text !== shown.text || debuggee.target.path !== shown.path));
    if (!shown || (revision === shown.revision && !linesMoved)) return;
    const reasonLapsed = !controller.lastStop && Boolean(shown.stop.notice ?? shown.stop.breakpointIds);
    if (debuggee.client.supportsInvalidatedEvent && !reasonLapsed) {
      this.show(shown.stop);
      return this.listener.event("invalidated", { areas: ["stacks", "variables"] });
    }
    this.continued();
    this.stopped(controller.lastStop ?? { reason: "edit" }, true);
  }

  private continued(): void {
    this.shown = null;
    this.listener.event("continued", { threadId: THREAD_ID, allThreadsContinued: true });
  }

  private stopped(stop: Stop, preserveFocusHint?: true): void {
    this.show(stop);
    this.listener.event("stopped", {
      reason: stop.reason,
      description: stop.notice?.text,
      text: stop.notice?.text,
      hitBreakpointIds: stop.breakpointIds,
      threadId: THREAD_ID,
      allThreadsStopped: true,
      preserveFocusHint,
    });
  }

  private show(stop: Stop): void {
    const { revision, document } = this.debuggee.session;
    this.shown = {
      stop,
      revision,
      text: document.text,
      path: this.debuggee.target.path,
      lines: document.gameLines.version,
    };
    this.debuggee.stops++;
    this.listener.outdated();
  }
}
