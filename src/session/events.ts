import type { AnyItem } from "../model/contact-ids";
import type { Notice, Snapshot } from "../protocol";
import type { ExceptionFilter } from "./breakpoints/filters";

/** Who asked: after a step from the view, the focus belongs in the view. */
export type Origin = "view" | "debugger";

export interface Stop {
  /** The Debug Adapter Protocol's words, and "edit". */
  readonly reason:
    | "entry"
    | "step"
    | "goto"
    | "pause"
    | "breakpoint"
    | "function breakpoint"
    | "data breakpoint"
    | "exception"
    | "edit";
  readonly notice?: Notice;
  readonly breakpointIds?: readonly number[];
  readonly filter?: ExceptionFilter;
  /** What the stop is about, where that is not the work that is next. */
  readonly subject?: AnyItem;
}

export type SessionEvent =
  /** There is a new revision. `shown` follows. */
  | { readonly type: "scene" }
  /** The runs are at rest, and something about the moment has changed. */
  | { readonly type: "shown"; readonly cause: Snapshot["cause"] }
  | { readonly type: "status" }
  | { readonly type: "continued"; readonly origin: Origin }
  | { readonly type: "stopped"; readonly stop: Stop; readonly origin: Origin }
  | { readonly type: "output"; readonly text: string }
  /** Breakpoints were set, or moved with their constraints. */
  | { readonly type: "breakpoints" }
  /** A view has loaded, and has been sent the scene. */
  | { readonly type: "viewReady" };

export type Events = Emitter<SessionEvent>;

/** Shows a sentence in the view, or clears it. */
export type Notify = (notice: Notice | null) => void;

export class Emitter<Event> {
  private readonly listeners = new Set<(event: Event) => void>();

  /** Returns what stops listening. */
  on(listener: (event: Event) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  emit(event: Event): void {
    for (const listener of [...this.listeners]) listener(event);
  }
}
