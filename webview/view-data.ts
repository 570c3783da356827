import {
  withPreview,
  type AnyItem,
  type Names,
  type PreviewFrame,
  type SceneInfo,
  type Snapshot,
  type Status,
  type RunSnapshot,
  type Topology,
} from "../src/protocol";
import { ErrorScale, errorLimit } from "./stage/colour-scales";
import type { Palette } from "./stage/palette";
import { TopologyInfo } from "./stage/topology-info";

/** All that is on show. A member stays the same object for as long as it is unchanged. */
export interface ViewData {
  readonly scene: SceneInfo;
  readonly snapshot: Snapshot;
  /** The run that the next four are about: 0, the scene's own, but for what `aboutRun` gives. */
  readonly place: number;
  readonly topology: Topology;
  readonly run: RunSnapshot;
  readonly nodeNames: Names;
  readonly constraintNames: Names;
  readonly playing: boolean;
  /** In play, a long seek or a long replay: all of which Pause ends. */
  readonly busy: boolean;
  readonly palette: Palette;
  readonly errorScale: ErrorScale;
}

type RunParts = Pick<ViewData, "place" | "topology" | "run" | "nodeNames" | "constraintNames">;

function partsOfRun({ runs }: SceneInfo, snapshot: Snapshot, place: number): RunParts {
  const { nodeNames, constraintNames } = TopologyInfo.of(runs[place]);
  return { place, topology: runs[place], run: snapshot.runs[place], nodeNames, constraintNames };
}

/** The same moment, about another run. By default that is the one inspected. */
export function aboutRun(data: ViewData, place = data.snapshot.inspected): ViewData {
  return place === data.place ? data : { ...data, ...partsOfRun(data.scene, data.snapshot, place) };
}

/** The item of the same name in another run, as a variant may have more or fewer. */
export function sameItemIn(to: Topology, item: AnyItem | null | undefined, from: Topology): AnyItem | null {
  if (!item || to === from) return item ?? null;
  const found = TopologyInfo.of(to).find(TopologyInfo.of(from).nameOf(item));
  return found?.sort === item.sort ? found : null;
}

/** The selection, as the run that the data is about numbers it. */
export function selectedItem({ scene, snapshot, topology }: ViewData): AnyItem | null {
  return sameItemIn(topology, snapshot.selection?.item, scene.runs[snapshot.inspected]);
}

/** Joins the host's messages into one `ViewData`, so that no component sees a snapshot with another revision's scene. */
export class ViewStore {
  current: ViewData | null = null;
  /** True while the stage is ahead of `current`. */
  previewed = false;
  private scene: SceneInfo | null = null;
  private playing = false;
  private busy = false;

  constructor(private palette: Palette) {}

  setScene(scene: SceneInfo): void {
    this.scene = scene;
  }

  /** Null for a snapshot that belongs to another revision. */
  setSnapshot(snapshot: Snapshot): ViewData | null {
    const { scene, current, palette, playing, busy } = this;
    if (scene?.revision !== snapshot.revision) return null;
    this.previewed = false;
    const limit = errorLimit(scene.runs, snapshot, current?.errorScale.limit);
    const errorScale =
      limit === current?.errorScale.limit ? current.errorScale : new ErrorScale(limit, palette);
    return (this.current = {
      scene,
      snapshot,
      ...partsOfRun(scene, snapshot, 0),
      errorScale,
      palette,
      playing,
      busy,
    });
  }

  /** The last snapshot with a preview laid over it, for the stage and the timeline alone. */
  applyPreview(preview: PreviewFrame): ViewData | null {
    const { current } = this;
    if (current?.scene.revision !== preview.revision) return null;
    this.previewed = true;
    const runs = current.snapshot.runs.map((run, index) => withPreview(run, preview.runs[index]));
    const snapshot: Snapshot = { ...current.snapshot, ...preview, runs, cause: "play" };
    return { ...current, snapshot, run: runs[0] };
  }

  setStatus({ playing, progress }: Status): ViewData | null {
    const { current } = this;
    const busy = playing || progress !== null;
    [this.playing, this.busy] = [playing, busy];
    if (current && (current.playing !== playing || current.busy !== busy))
      this.current = { ...current, playing, busy };
    return this.current;
  }

  setPalette(palette: Palette): ViewData | null {
    this.palette = palette;
    const { current } = this;
    return (this.current = current && {
      ...current,
      palette,
      errorScale: new ErrorScale(current.errorScale.limit, palette),
    });
  }
}
