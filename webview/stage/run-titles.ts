import type { Topology } from "../../src/protocol";
import { shorten, type MeasureText } from "./labels/text";
import { TITLE_HEIGHT, TITLE_LINE, type PaneLayout } from "./layout";
import { runSymbol } from "./marks/particle";
import { runColor, type Palette } from "./palette";
import { Layer, line, rectangle, type Glyph, type Shape } from "./shapes";

export function runTitle(topology: Topology, index: number): string {
  return topology.title || (index === 0 ? "This scene" : `Variant ${index}`);
}

function leadingWords(text: string, width: number, widthOf: (text: string) => number): string {
  const starts = [...text.slice(0, 100).matchAll(/\s|$/g)].map(({ index }) => text.slice(0, index));
  return starts.findLast((start) => widthOf(start) <= width) ?? "";
}

/** Names a run above its pane, in the colour that it has in the charts. The inspected one is on a tint. */
export function drawRunTitle(
  topology: Topology,
  index: number,
  inspected: boolean,
  { layout, palette, measure }: { layout: PaneLayout; palette: Palette; measure: MeasureText },
): Glyph {
  const { x, y, width, height } = layout.titles[index];
  const readout = layout.readouts[index];
  const room = (readout && readout.y < y + height && readout.x > x ? readout.x - x : width) - 23;
  const color = runColor(palette, index);
  const whole = runTitle(topology, index);
  const isSmall = measure(whole, 12, inspected) > room;
  const [size, bold] = isSmall ? [11, false] : [12, inspected];
  const widthOf = (part: string): number => measure(part, size, bold);
  const first = height > TITLE_HEIGHT && isSmall ? leadingWords(whole, room, widthOf) : "";
  const rest = shorten(whole.slice(first.length).trim(), room, widthOf);
  const lines = first ? [first, rest] : [rest || `Run ${index + 1}`];
  const [left, right, base] = [x + 4, x + width - 4, y + height - 1];
  const shapes: Shape[] = [
    ...(inspected
      ? [rectangle({ x: left, y, width: right - left, height: height - 1 }, { fill: color, opacity: 0.13 })]
      : []),
    runSymbol(index, [x + 12, y + TITLE_HEIGHT / 2], 4, { fill: color }),
    ...lines.map((text, row): Shape => ({
      type: "text",
      at: [x + 20, y + 14 + row * TITLE_LINE],
      text,
      size,
      fill: palette.foreground,
      bold,
    })),
    line(
      [
        [left, base],
        [right, base],
      ],
      { stroke: color, width: inspected ? 2 : 1 },
    ),
  ];
  return {
    layer: Layer.label,
    shapes,
    data: { role: "run-title", run: String(index), inspected: String(inspected) },
  };
}
