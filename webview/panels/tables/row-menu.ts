import type { Item } from "../../../src/protocol";
import type { ViewData, ViewContext } from "../../component";
import type { MenuEntry } from "../../controls/menu";
import { itemMenu } from "../../stage/item-menu";

/** The stage's menu for an item, and where the row can be moved, the moves that a drag makes. */
export function rowMenu(
  { scene, snapshot, topology }: ViewData,
  item: Item,
  { send, stage }: ViewContext,
  moveBefore: ((gap: number) => void) | null,
): MenuEntry[] {
  const entries = itemMenu(scene, snapshot, item, { send, rewind: () => stage.rewind() });
  if (!moveBefore) return entries;
  const { index } = item;
  const last = index === topology.constraintCount - 1;
  return [
    ...entries,
    "separator",
    { label: "Move up", detail: "Alt+↑", disabled: index === 0, run: () => moveBefore(index - 1) },
    { label: "Move down", detail: "Alt+↓", disabled: last, run: () => moveBefore(index + 2) },
  ];
}
