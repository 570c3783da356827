import { clamp, direction, offset, type Point, type Rect } from "../geometry/plane";
import { isShallow, isSpacious } from "../layout";
import type { Palette } from "../palette";
import { Layer, line, type Glyph, type Shape } from "../shapes";
import { Occupancy, FAR, placeLabels, type Placement, type LabelRequest, type Thing } from "./placement";
import { shorten, type MeasureText } from "./text";

export interface Label extends Omit<LabelRequest, "width" | "height" | "brief"> {
  readonly text: string;
  /** A second, smaller line. */
  readonly detail?: string;
  readonly color: string;
  readonly bold?: boolean;
  /** True if it names something with no clear edge, and so needs a line to it sooner. */
  readonly pointed?: boolean;
}

export interface LabelOptions {
  readonly palette: Palette;
  readonly measure: MeasureText;
  /** Parts of the picture that buttons or titles cover. */
  readonly reserved: readonly Rect[];
  /** Where each label last stood. Read if `steady`, and always written. */
  readonly choices: Map<string, number>;
  readonly steady: boolean;
}

const WIDEST = 170;

/** Sets labels clear of what has been drawn, and of each other. Earlier ones get the better places. */
export function drawLabels(
  labels: readonly Label[],
  drawn: readonly Glyph[],
  rect: Rect,
  labelOptions: LabelOptions,
  nodes: readonly Thing[] = [],
): Glyph[] {
  if (labels.length === 0) return [];
  const { palette, measure, reserved, choices, steady } = labelOptions;
  const size = isSpacious(rect) ? 14 : 12;
  const detailSize = size - 1;
  const widest = Math.min(WIDEST, 0.65 * rect.width);
  const occupancy = new Occupancy(rect);
  for (const { layer, shapes, data } of drawn) {
    // Over a batch there is no clear place, and a label's halo must do.
    if (layer === Layer.backdrop || layer === Layer.batch) continue;
    // Of the last step's faint ghost, only the rings count.
    for (const shape of shapes) {
      if (shape.type === "circle" || (shape.type !== "text" && data?.role !== "previous"))
        occupancy.add(shape);
    }
  }

  // A shallow pane has no room for second lines.
  const flat = ({ detail, ...label }: Label): Label => {
    const text = `${label.text} · ${detail}`;
    return detail && measure(text, size, label.bold) <= widest ? { ...label, text } : label;
  };
  const requests = (isShallow(rect) ? labels.map(flat) : labels).flatMap((label) => {
    const widthOf = (text: string): number => measure(text, size, label.bold);
    const text = shorten(label.text, widest, widthOf);
    const width = Math.max(widthOf(text), label.detail ? measure(label.detail, detailSize) : 0);
    const brief = label.detail ? { width: widthOf(text), height: size + 2 } : undefined;
    return text ? [{ ...label, text, width, height: size + 2 + (brief ? detailSize + 3 : 0), brief }] : [];
  });
  const placements = placeLabels(requests, rect, occupancy, reserved, steady ? choices : undefined, nodes);

  const shapes = requests.flatMap((label, i): Shape[] => {
    const placement = placements[i];
    if (!placement) return [];
    choices.set(label.key, placement.choice);
    const x = placement.box.x + placement.box.width / 2;
    const baseline = placement.box.y + 0.9 * size;
    const common = { type: "text", anchor: "middle", halo: palette.background } as const;
    return [
      ...(placement.gap >= (label.pointed ? FAR / 2 : FAR) ? [leader(label, placement, palette.muted)] : []),
      { ...common, at: [x, baseline], text: label.text, size, fill: label.color, bold: label.bold },
      ...(label.detail && !placement.isBrief
        ? [
            {
              ...common,
              at: [x, baseline + detailSize + 3] as Point,
              text: label.detail,
              size: detailSize,
              fill: palette.muted,
            },
          ]
        : []),
    ];
  });
  return [{ layer: Layer.label, shapes, data: { role: "labels" } }];
}

function leader({ at, clearance }: Label, { box }: Placement, color: string): Shape {
  const nearest: Point = [
    clamp(at[0], box.x - 1, box.x + box.width + 1),
    clamp(at[1], box.y - 1, box.y + box.height + 1),
  ];
  return line([offset(at, direction(at, nearest), clearance + 2), nearest], {
    stroke: color,
    width: 0.8,
    opacity: 0.7,
  });
}
