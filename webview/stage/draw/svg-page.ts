import { select } from "d3";
import type { Picture } from "../shapes";
import { pictureNode, type SvgNode } from "./svg";

const SVG = "http://www.w3.org/2000/svg";
const written = new WeakMap<Element, SvgNode>();

/** Makes an `svg` element show a picture. An item keeps its element, and only what has changed is written. */
export function drawSvg(svg: SVGSVGElement, picture: Picture): void {
  update(svg, pictureNode(picture));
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
  const keyOf = (node: SvgNode, place: number): string => node.key ?? `${node.tag} ${place}`;
  select(parent)
    .selectChildren<Element, SvgNode>()
    .datum((_, place) => old[place])
    .data(nodes, keyOf)
    .join((entering) => entering.append(({ tag }) => document.createElementNS(SVG, tag)))
    .each((node, place, elements) => update(elements[place], node));
}
