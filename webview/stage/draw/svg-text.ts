import type { Picture } from "../shapes";
import { pictureNode, type SvgNode } from "./svg";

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
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${escape(String(value))}"`)
    .join("");
  const inside =
    text === undefined ? (children ?? []).map(write).join(tag === "svg" ? "\n" : "") : escape(text);
  return inside === "" ? `<${tag}${written}/>` : `<${tag}${written}>${inside}</${tag}>`;
}

/** A file that stands alone: no style sheet, script or link. */
export function svgText(picture: Picture, title: string): string {
  const { attributes, children = [] } = pictureNode(picture);
  const { width, height, background } = picture;
  return `${write({
    tag: "svg",
    attributes: { xmlns: "http://www.w3.org/2000/svg", ...attributes, role: "img" },
    children: [
      { tag: "title", attributes: {}, text: title },
      { tag: "rect", attributes: { width, height, fill: background } },
      ...children,
    ],
  })}\n`;
}
