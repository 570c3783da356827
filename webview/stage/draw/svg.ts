import { pathRound } from "d3";
import { HALO_WIDTH, type Glyph, type Pane, type Picture, type Shape } from "../shapes";
import { tracePath } from "./trace";

/** An SVG element as data, which goes into the page or into a file. Presentation attributes suit a strict CSP. */
export interface SvgNode {
  readonly tag: string;
  /** Tells it from its siblings from one picture to the next. */
  readonly key?: string;
  readonly attributes: Readonly<Record<string, string | number | undefined>>;
  readonly children?: readonly SvgNode[];
  readonly text?: string;
}

const round = (value: number): number => Math.round(value * 100) / 100;

export function pictureNode({ width, height, font, panes }: Picture): SvgNode {
  return {
    tag: "svg",
    attributes: {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "font-family": font,
      fill: "none",
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    },
    children: panes.map(paneNode),
  };
}

/** An inner `svg` clips what it holds, with no ids that could clash when files are pasted together. */
function paneNode({ rect, glyphs }: Pane): SvgNode {
  const [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(round);
  return {
    tag: "svg",
    attributes: { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` },
    children: glyphs.map(glyphNode),
  };
}

function glyphNode({ shapes, data = {}, item }: Glyph): SvgNode {
  const attributes: Record<string, string> = {};
  for (const name in data) attributes[`data-${name}`] = data[name];
  const key = item && `${data.run} ${item.sort} ${item.index}`;
  return { tag: "g", key, attributes, children: shapes.map(shapeNode) };
}

function shapeNode(shape: Shape): SvgNode {
  if (shape.type === "text") {
    const { at, text, size, fill, anchor, bold, halo } = shape;
    const outline = halo && { stroke: halo, "stroke-width": HALO_WIDTH, "paint-order": "stroke" };
    const place = { x: round(at[0]), y: round(at[1]), "text-anchor": anchor };
    return {
      tag: "text",
      text,
      attributes: { ...place, "font-size": size, "font-weight": bold ? 600 : undefined, fill, ...outline },
    };
  }
  const { fill, stroke, width, dash, opacity, fillOpacity = opacity } = shape;
  const attributes: Record<string, string | number | undefined> = {};
  if (fill) Object.assign(attributes, { fill, "fill-opacity": fillOpacity && round(fillOpacity) });
  if (stroke) {
    Object.assign(attributes, {
      stroke,
      "stroke-width": width && round(width),
      "stroke-opacity": opacity && round(opacity),
      "stroke-dasharray": dash?.map(round).join(" "),
    });
  }
  if (shape.type === "circle") {
    return {
      tag: "circle",
      attributes: { cx: round(shape.at[0]), cy: round(shape.at[1]), r: round(shape.radius), ...attributes },
    };
  }
  const path = pathRound(2);
  tracePath(shape, path);
  attributes.d = path.toString();
  return { tag: "path", attributes };
}
