import type { SceneEdit } from "../edits/scene-edit";
import type { Vec3 } from "../math/vec3";
import type { AnyItem } from "../model/contact-ids";
import type { Cursor } from "../solver/cursor";
import type { ExplainHostMessage, ExplainViewMessage } from "./explain";
import type { ModesHostMessage, ModesViewMessage } from "./modes";
import type { PreviewFrame } from "./preview";
import type { Snapshot, StepSize } from "./snapshot";
import type { SceneInfo } from "./topology";

/** What is going on, apart from the physics. */
export interface Status {
  readonly playing: boolean;
  /** 1 is real time. Null is as fast as possible. */
  readonly speed: number | null;
  /** While the text has errors, the first of them: the scene on show is the last good one. */
  readonly stale: {
    readonly message: string;
    readonly line: number;
    readonly errors: number;
    /** Set for a game. */
    readonly file?: string;
  } | null;
  /** A long replay, with the share of it that is done. */
  readonly progress: { readonly title: string; readonly share: number } | null;
  /** Why the run stopped, or why a request did nothing. */
  readonly notice: Notice | null;
}

export interface Notice {
  readonly tone: "info" | "success" | "problem";
  readonly text: string;
}

/** "modes" is a page of the plots. */
export type TabName = "plots" | "modes" | "constraints" | "particles" | "explain" | "compare";

export type HostMessage =
  /** Always followed by a snapshot of the same revision. */
  | { readonly type: "scene"; readonly scene: SceneInfo }
  /** The view answers each of these two with `drawn`. */
  | { readonly type: "snapshot"; readonly snapshot: Snapshot }
  | { readonly type: "preview"; readonly preview: PreviewFrame }
  | { readonly type: "status"; readonly status: Status }
  /** One that is only `offered` takes no room from the stage. */
  | { readonly type: "showTab"; readonly tab: TabName; readonly offered?: boolean }
  /** The setting, in pixels. At 0 the view chooses. */
  | { readonly type: "textSize"; readonly size: number }
  /** Begins to present, or ends that. */
  | { readonly type: "present" }
  | ModesHostMessage
  | ExplainHostMessage;

export type ViewMessage =
  /** The view has loaded, and needs everything. */
  | { readonly type: "ready" }
  | { readonly type: "drawn" }
  /** By default, as far as the last step went. */
  | { readonly type: "step"; readonly size?: StepSize }
  | { readonly type: "stepBack" }
  | { readonly type: "play"; readonly reverse?: boolean }
  | { readonly type: "pause" }
  | { readonly type: "restart" }
  | { readonly type: "speed"; readonly speed: number | null }
  /** To the end of this many frames, or passes in a still solve. Only the last of a scrub has `released`. */
  | { readonly type: "scrub"; readonly to: number; readonly released: boolean }
  /** To a moment of a run, by default the scene's own; with `before`, to that item's turn in that pass. */
  | { readonly type: "seek"; readonly cursor: Cursor; readonly before?: AnyItem; readonly run?: number }
  /** An item of a run, which is then the one inspected, as it is by default. Also reveals the item's line. */
  | {
      readonly type: "select";
      readonly revision: number;
      readonly item: AnyItem | null;
      readonly run?: number;
    }
  /** Keeps the selection, if that run has an item of its name. */
  | { readonly type: "inspect"; readonly revision: number; readonly run: number }
  /** Here and below, items are those of the scene's own run. */
  | { readonly type: "toggleBreakpoint"; readonly revision: number; readonly item: AnyItem }
  | { readonly type: "edit"; readonly revision: number; readonly edit: SceneEdit }
  /** Holds a node at a point until a `to` of null lets go. With `steps`, each takes a paused run one frame on. */
  | {
      readonly type: "carry";
      readonly revision: number;
      readonly node: number;
      readonly to: Vec3 | null;
      readonly steps?: boolean;
    }
  /** Takes back a carry that `steps`. */
  | { readonly type: "cancelCarry" }
  | { readonly type: "saveDrags" }
  | { readonly type: "discardDrags" }
  | { readonly type: "saveMoment" }
  | { readonly type: "revealError" }
  /** Stops comparing with the run at this place in `SceneInfo.runs`. */
  | { readonly type: "removeRun"; readonly revision: number; readonly run: number }
  /** Asks the host to make a handout. */
  | { readonly type: "export"; readonly format: "csv" | "html" }
  /** A picture that the view made, to be saved. `name` says what it shows, and follows the scene's in the file's name. */
  | {
      readonly type: "savePicture";
      readonly name: string;
      readonly format: "svg" | "png";
      readonly bytes: Uint8Array;
    }
  /** The view has begun or ended presenting, for which an editor makes room. */
  | { readonly type: "present"; readonly on: boolean }
  | ModesViewMessage
  | ExplainViewMessage;

/** The view's line to its session, be that in the extension host or in the same page. */
export interface Transport {
  send(message: ViewMessage): void;
  listen(listener: (message: HostMessage) => void): void;
}
