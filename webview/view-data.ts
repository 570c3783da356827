import {
  Names,
  withPreview,
  type PreviewFrame,
  type SceneInfo,
  type Snapshot,
  type RunSnapshot,
  type Topology,
} from "../src/protocol";
import { ErrorScale } from "./stage/colour-scales";
import type { Palette } from "./stage/palette";

/** All that is on show. A member stays the same object for as long as it is unchanged. */
export interface ViewData {
  readonly scene: SceneInfo;
  readonly snapshot: Snapshot;
  /** Of the scene's own run. */
  readonly topology: Topology;
  readonly run: RunSnapshot;
  readonly nodeNames: Names;
  readonly constraintNames: Names;
  readonly playing: boolean;
  readonly palette: Palette;
  readonly errorScale: ErrorScale;
}

/** Joins the host's messages into one `ViewData`, so that no component sees a snapshot with another revision's scene. */
export class ViewStore {
  current: ViewData | null = null;
  /** True while the stage is ahead of `current`. */
  previewed = false;
  private scene: SceneInfo | null = null;
  private playing = false;

  constructor(private palette: Palette) {}

  setScene(scene: SceneInfo): void {
    this.scene = scene;
  }

  /** Null for a snapshot that belongs to another revision. */
  setSnapshot(snapshot: Snapshot): ViewData | null {
    const { scene, current, palette, playing } = this;
    if (scene?.revision !== snapshot.revision) return null;
    this.previewed = false;
    const [topology] = scene.runs;
    const steady =
      current?.scene === scene
        ? current
        : {
            scene,
            topology,
            nodeNames: new Names(topology.nodeNames),
            constraintNames: new Names(topology.constraintNames),
            errorScale: new ErrorScale(scene.runs, palette),
          };
    return (this.current = { ...steady, snapshot, run: snapshot.runs[0], palette, playing });
  }

  /** The last snapshot with a preview laid over it, for the stage and the timeline alone. */
  applyPreview(preview: PreviewFrame): ViewData | null {
    const { current } = this;
    if (current?.scene.revision !== preview.revision) return null;
    this.previewed = true;
    const runs = current.snapshot.runs.map((run, index) => withPreview(run, preview.runs[index]));
    const snapshot: Snapshot = { ...current.snapshot, ...preview, runs, cause: "play", next: null };
    return { ...current, snapshot, run: runs[0] };
  }

  setPlaying(playing: boolean): ViewData | null {
    this.playing = playing;
    if (this.current && this.current.playing !== playing) this.current = { ...this.current, playing };
    return this.current;
  }

  setPalette(palette: Palette): ViewData | null {
    this.palette = palette;
    const { current } = this;
    return (this.current = current && {
      ...current,
      palette,
      errorScale: new ErrorScale(current.scene.runs, palette),
    });
  }
}
