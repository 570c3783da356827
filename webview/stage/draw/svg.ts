import { pathRound, select } from "d3";
import type { Rect } from "../geometry/plane";
import {
  HALO_WIDTH,
  Layer,
  SUBSCRIPT,
  tracePath,
  type Glyph,
  type Pane,
  type Picture,
  type Shape,
  type Span,
} from "../shapes";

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

function pictureNode({ width, height, font, panes }: Picture): SvgNode {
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
    const { at, text, size, fill, anchor, bold, halo, spans } = shape;
    const outline = halo && { stroke: halo, "stroke-width": HALO_WIDTH, "paint-order": "stroke" };
    const position = { x: round(at[0]), y: round(at[1]), "text-anchor": anchor };
    return {
      tag: "text",
      ...(spans ? { children: spanNodes(spans, size) } : { text }),
      attributes: { ...position, "font-size": size, "font-weight": bold ? 600 : undefined, fill, ...outline },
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

function spanNodes(spans: readonly Span[], size: number): SvgNode[] {
  const drop = (span?: Span): number => (span?.low ? SUBSCRIPT.drop * size : 0);
  return spans
    .filter(({ text }) => text !== "")
    .map((span, place, all) => ({
      tag: "tspan",
      text: span.text,
      attributes: {
        dy: round(drop(span) - drop(all[place - 1])) || undefined,
        fill: span.fill,
        "font-size": span.low ? round(SUBSCRIPT.size * size) : undefined,
        "font-style": span.italic ? "italic" : undefined,
        "font-weight": span.bold ? 600 : undefined,
      },
    }));
}

const NAMESPACE = "http://www.w3.org/2000/svg";
const written = new WeakMap<Element, SvgNode>();

/** Makes an `svg` element show a picture. An item keeps its element, and only what has changed is written. */
export function drawSvg(svg: SVGSVGElement, picture: Picture): void {
  update(svg, pictureNode(picture));
}

/** Makes an `svg` element show some shapes, cut off at a rectangle. */
export function drawShapes(svg: SVGSVGElement, rect: Rect, shapes: readonly Shape[]): void {
  update(svg, paneNode({ rect, glyphs: [{ layer: Layer.solid, shapes }] }));
}

function update(element: Element, node: SvgNode): void {
  const old = written.get(element);
  written.set(element, node);
  for (const name in old?.attributes) {
    if (node.attributes[name] === undefined && old.attributes[name] !== undefined)
      element.removeAttribute(name);
  }
  for (const name in node.attributes) {
    const value = node.attributes[name];
    if (value !== undefined && value !== old?.attributes[name]) element.setAttribute(name, String(value));
  }
  if (node.text !== old?.text) element.textContent = node.text ?? "";
  if (node.children) updateChildren(element, node.children, old?.children ?? []);
}

function updateChildren(parent: Element, nodes: readonly SvgNode[], old: readonly SvgNode[]): void {
  // Most frames only move things, and need no join.
  if (
    nodes.length === old.length &&
    nodes.every(({ tag, key }, i) => tag === old[i].tag && key === old[i].key)
  ) {
    let child = parent.firstElementChild;
    for (let i = 0; child; child = child.nextElementSibling) update(child, nodes[i++]);
    return;
  }
  const keyOf = (node: SvgNode, index: number): string => node.key ?? `${node.tag} ${index}`;
  select(parent)
    .selectChildren<Element, SvgNode>()
    .datum((_, index) => old[index])
    .data(nodes, keyOf)
    .join((entering) => entering.append(({ tag }) => document.createElementNS(NAMESPACE, tag)))
    .each((node, index, elements) => update(elements[index], node));
}

/** What XML 1.0 cannot hold, even escaped. */
const FORBIDDEN = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function escape(text: string): string {
  return text.replace(FORBIDDEN, "\ufffd").replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function write(node: SvgNode): string {
  if (!node.attributes["paint-order"]) return writeElement(node);
  // Programs that ignore `paint-order` would put a halo over its text, so in a file the two are separate.
  const halo = { ...node.attributes, "paint-order": undefined };
  const letters = { ...halo, stroke: undefined, "stroke-width": undefined };
  return [{ ...halo, fill: undefined }, letters]
    .map((attributes) => writeElement({ ...node, attributes }))
    .join("");
}

function writeElement({ tag, attributes, children, text }: SvgNode): string {
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${escape(String(value))}"`)
    .join("");
  const inside =
    text === undefined ? (children ?? []).map(write).join(tag === "svg" ? "\n" : "") : escape(text);
  return inside === "" ? `<${tag}${pairs}/>` : `<${tag}${pairs}>${inside}</${tag}>`;
}

/** A file that stands alone: no style sheet, script or link. */
export function svgText(picture: Picture, title: string, scale = 1): string {
  const { attributes, children = [] } = pictureNode(picture);
  const { width, height, background } = picture;
  return `${write({
    tag: "svg",
    attributes: {
      xmlns: NAMESPACE,
      ...attributes,
      width: round(scale * width),
      height: round(scale * height),
      role: "img",
    },
    children: [
      { tag: "title", attributes: {}, text: title },
      { tag: "rect", attributes: { width, height, fill: background } },
      ...children,
    ],
  })}\n`;
}
