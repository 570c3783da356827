import type { Item } from "../../../src/protocol";
import type { MenuEntry } from "../../controls/menu";
import type { Moment, ViewContext } from "../../part";

/** The stage's menu for an item, and where the row can be moved, the moves that a drag makes. */
export function rowMenu(
  { scene, topology }: Moment,
  item: Item,
  send: ViewContext["send"],
  moveBefore: ((gap: number) => void) | null,
): MenuEntry[] {
  const entries = [
    {
      label: "Toggle breakpoint",
      run: () => send({ type: "toggleBreakpoint", revision: scene.revision, item }),
    },
  ];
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
