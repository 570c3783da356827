import type { AnyItem, SceneEdit, SceneInfo, Snapshot, Topology, ViewMessage } from "../../src/protocol";
import type { MenuEntry } from "../controls/menu";
import { plotEntries } from "../controls/plot-menu";
import { TopologyInfo } from "./topology-info";

export function sameItem(a: AnyItem | null | undefined, b: AnyItem | null | undefined): boolean {
  return a?.sort === b?.sort && a?.index === b?.index;
}

export interface MenuActions {
  send(message: ViewMessage): void;
  /** Shows the start. */
  rewind(): void;
}

/** What a menu says beside an entry that rewinds. */
export function startDetail(snapshot: Snapshot | null): string | undefined {
  return snapshot?.atStart ? undefined : "at the start";
}

function whenItStops({ engine }: Topology, { sort }: AnyItem): string | undefined {
  if (engine?.wholeFrames) return "after each frame";
  if (sort !== "node") return "before it is solved";
  return engine ? undefined : "when it is moved";
}

/** What can be done to an item, on the stage and in the tables. `more` goes before Delete. */
export function itemMenu(
  scene: SceneInfo,
  snapshot: Snapshot,
  item: AnyItem,
  { send, rewind }: MenuActions,
  more: readonly MenuEntry[] = [],
): MenuEntry[] {
  const { revision, editable, runs } = scene;
  const edit = (change: SceneEdit): void => send({ type: "edit", revision, edit: change });
  const marked = snapshot.breakpoints.some((breakpoint) =>
    TopologyInfo.of(runs[0]).isCovered(item, breakpoint),
  );
  const breakpoint = {
    label: marked ? "Remove breakpoint" : "Add breakpoint",
    detail: marked ? undefined : whenItStops(runs[0], item),
    run: () => send({ type: "toggleBreakpoint", revision, item }),
  };
  if (!editable) return [breakpoint];

  const pinned = runs[0].inverseMass[item.index] === 0;
  const pin = {
    label: pinned ? "Unpin" : "Pin",
    detail: startDetail(snapshot),
    run: (): void => {
      rewind();
      edit({ type: "pin", node: item.index, pinned: !pinned });
    },
  };
  return [
    breakpoint,
    "separator",
    ...(item.sort === "node" && item.index < runs[0].particleCount ? [pin] : []),
    ...more,
    ...plotEntries(scene, item, send).slice(0, 2),
    ...(item.sort === "contact" ? [] : [{ label: "Delete", run: () => edit({ type: "delete", item }) }]),
  ];
}
