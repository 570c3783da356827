import type { Item, SceneInfo, Snapshot, Status, ViewMessage } from "../../src/protocol";
import type { Overlay } from "./overlay";

export type Viewpoint = "orbit" | "front" | "side" | "top";
export type Arrangement = "side-by-side" | "overlaid";

export interface StageOptions {
  send(message: ViewMessage): void;
  /** The pointer or the keyboard has moved onto an item of the scene's own run, or off it. */
  onHover?(item: Item | null): void;
}

/** The drawing of the scene. It fills its container, which must have a height of its own. */
export class Stage {
  private readonly state: Record<string, unknown> = {};

  constructor(
    readonly container: HTMLElement,
    readonly options: StageOptions,
  ) {}

  setScene(scene: SceneInfo): void {
    this.state.scene = scene;
  }

  setSnapshot(snapshot: Snapshot): void {
    this.state.snapshot = snapshot;
  }

  setStatus(status: Status): void {
    this.state.status = status;
  }

  setOverlay(overlay: Overlay | null): void {
    this.state.overlay = overlay;
  }

  setHover(item: Item | null): void {
    this.state.hover = item;
  }

  setViewpoint(viewpoint: Viewpoint): void {
    this.state.viewpoint = viewpoint;
  }

  setArrangement(arrangement: Arrangement): void {
    this.state.arrangement = arrangement;
  }

  fit(): void {
    this.state.camera = null;
  }

  toSvg(): string {
    throw new Error("The stage has nothing to export yet.");
  }

  toPng(): Promise<Uint8Array> {
    return Promise.reject(new Error("The stage has nothing to export yet."));
  }
}
