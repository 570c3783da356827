import type { Component, ViewContext } from "../component";
import { PictureDialog } from "../export/dialog";
import type { ViewData } from "../view-data";
import { canSaveDrags } from "./drags-menu";
import { isMenuOpen, openMenu, type MenuEntry } from "./menu";
import { toggling } from "./popover";
import { iconButton } from "./toolkit";

const LABEL = "Export";

export function createExportButton(context: ViewContext): Component {
  let data: ViewData | undefined;
  const dialog = new PictureDialog(context);
  const element = iconButton("desktop-download", LABEL, () => toggle());
  const toggle = toggling(element, isMenuOpen, () => {
    const picture = { label: "Picture as SVG or PNG…", run: () => dialog.open(element) };
    if (data) openMenu(LABEL, [picture, ...exportEntries(context, data)], element);
  });
  return { element, update: (next) => dialog.update((data = next)) };
}

function exportEntries({ send }: ViewContext, data: ViewData): MenuEntry[] {
  const entries: MenuEntry[] = [
    { label: "Errors and positions as CSV", run: () => send({ type: "export", format: "csv" }) },
  ];
  if (data.scene.inEditor)
    entries.push({ label: "Handout as HTML", run: () => send({ type: "export", format: "html" }) });
  if (!data.scene.editable) return entries;
  return [
    ...entries,
    "separator",
    { label: "Save this moment as a scene", run: () => send({ type: "saveMoment" }) },
    {
      label: "Save drags as events",
      disabled: !canSaveDrags(data),
      run: () => send({ type: "saveDrags" }),
    },
  ];
}
