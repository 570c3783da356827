import { chartSvg, exportableCharts } from "../charts/export-chart";
import type { Component, ViewContext } from "../component";
import { tickText } from "../position";
import type { ViewData } from "../view-data";
import { canSaveDrags } from "./drags-menu";
import { isMenuOpen, openMenu, type MenuEntry } from "./menu";
import { toggling } from "./popover";
import { iconButton } from "./toolkit";

const LABEL = "Export";

export function createExportButton(context: ViewContext): Component {
  let data: ViewData | undefined;
  const element = iconButton("desktop-download", LABEL, () => toggle());
  const toggle = toggling(element, isMenuOpen, () => {
    if (data) openMenu(LABEL, exportEntries(context, data), element);
  });
  return { element, update: (next) => void (data = next) };
}

/** A plot's title may hold anything, and a file's name may not. */
function fileWords(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join("-").slice(-80);
}

function exportEntries({ send, stage }: ViewContext, data: ViewData): MenuEntry[] {
  const when = tickText(data.topology, data.run);
  const save = (what: string, format: "svg" | "png", bytes: Uint8Array): void =>
    send({ type: "savePicture", name: fileWords(`${what} ${when}`), format, bytes });
  const asSvg = (what: string, draw: () => string): MenuEntry => ({
    label: `${what} as SVG`,
    run: () => save(what, "svg", new TextEncoder().encode(draw())),
  });
  const entries: MenuEntry[] = [
    asSvg("Stage", () => stage.toSvg()),
    { label: "Stage as PNG", run: () => void stage.toPng().then((bytes) => save("Stage", "png", bytes)) },
    ...exportableCharts(data).map((chart) => asSvg(chart.label, () => chartSvg(chart, data))),
    "separator",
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
