import { chartSvg, exportableCharts } from "../charts/export-chart";
import type { Moment, Part, ViewContext } from "../part";
import { isMenuOpen, openMenu, type MenuEntry } from "./menu";
import { toggling } from "./popover";
import { iconButton } from "./toolkit";

const LABEL = "Export";

export function createExportButton(context: ViewContext): Part {
  let moment: Moment | undefined;
  const element = iconButton("desktop-download", LABEL, () => toggle());
  const toggle = toggling(element, isMenuOpen, () => {
    if (moment) openMenu(LABEL, exportEntries(context, moment), element);
  });
  return { element, update: (next) => void (moment = next) };
}

function exportEntries({ send, stage }: ViewContext, moment: Moment): MenuEntry[] {
  const saveSvg = (svg: string): void =>
    send({ type: "savePicture", format: "svg", bytes: new TextEncoder().encode(svg) });
  const savePng = (bytes: Uint8Array): void => send({ type: "savePicture", format: "png", bytes });
  const entries: MenuEntry[] = [
    { label: "Stage as SVG", run: () => saveSvg(stage.toSvg()) },
    { label: "Stage as PNG", run: () => void stage.toPng().then(savePng) },
    ...exportableCharts(moment).map((chart) => ({
      label: `${chart.label} as SVG`,
      run: () => saveSvg(chartSvg(chart, moment)),
    })),
    "separator",
    { label: "Errors and positions as CSV", run: () => send({ type: "export", format: "csv" }) },
  ];
  if (!moment.scene.editable) return entries;
  return [
    ...entries,
    { label: "Handout as HTML", run: () => send({ type: "export", format: "html" }) },
    "separator",
    { label: "Save this moment as a scene", run: () => send({ type: "saveMoment" }) },
    {
      label: "Save drags as events",
      disabled: moment.snapshot.recordedDrags === 0,
      run: () => send({ type: "saveDrags" }),
    },
  ];
}
