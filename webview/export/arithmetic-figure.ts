import { greatest, max, range, sum } from "d3";
import type { Inspection } from "../../src/protocol";
import { endsText, nextLead } from "../names";
import { equationsOf, movesOf, splitSubscripts, type Token } from "../panels/derivation/equations";
import { whereNext } from "../position";
import type { Rect } from "../stage/geometry/plane";
import { runColor } from "../stage/palette";
import { runTitle } from "../stage/run-titles";
import type { Pane, Span, Text } from "../stage/shapes";
import type { ViewData } from "../view-data";
import { gridOf, MARGIN, paneOf, wrap, type Sheet } from "./figure";

export interface Working {
  /** About the run that it is in. */
  readonly data: ViewData;
  readonly inspection: Inspection;
}

/** Lengths are in ems, as the text is made as large as its room allows. */
interface Block {
  readonly width: number;
  readonly height: number;
  readonly lines: readonly { x: number; y: number; spans: readonly Span[]; anchor?: "end" }[];
}

const LINE = 1.45;
const LARGEST = 26;
/** The widths that are tried. */
const MEASURES = [18, 22, 26, 32, 40, 52, 70];

/** Each run's arithmetic, in one size of text: the largest at which all of it fits. */
export function drawArithmetic(workings: readonly Working[], sheet: Sheet): Pane[] {
  const forms = workings.map((working) => MEASURES.map((ems) => setBlock(working, ems, sheet)));
  const sizeIn = ({ width, height }: Rect, block: Block): number =>
    Math.min(LARGEST, (width - 2 * MARGIN) / block.width, (height - MARGIN) / block.height);
  const sizeOfAll = (cell: Rect, form: number): number =>
    Math.min(...forms.map((blocks) => sizeIn(cell, blocks[form])));
  // Of two forms that allow the same size, the wider breaks fewer lines.
  const formFor = (cell: Rect): number =>
    greatest(range(MEASURES.length), (form) => sizeOfAll(cell, form) * (1 + 0.03 * form)) ?? 0;
  const whole = { x: 0, y: 0, width: sheet.width, height: sheet.height };
  const cells = gridOf(whole, workings.length, (cell) => sizeOfAll(cell, formFor(cell)));
  const form = formFor(cells[0]);
  const size = Math.floor(10 * sizeOfAll(cells[0], form)) / 10;
  const [width, height] = (["width", "height"] as const).map(
    (side) => size * (max(forms, (blocks) => blocks[form][side]) ?? 0),
  );
  return cells.map((cell, place) => {
    const [left, top] = [cell.x + (cell.width - width) / 2, cell.y + (cell.height - height) / 2];
    const texts = forms[place][form].lines.map(({ x, y, spans, anchor }): Text => {
      const text = spans.map((span) => span.text).join("");
      const at = [left + x * size, top + y * size] as const;
      return { type: "text", at, text, spans, size, anchor, fill: sheet.palette.foreground };
    });
    return paneOf(cell, texts);
  });
}

function symbol(name: string): Span[] {
  return splitSubscripts(name).map((text, place) =>
    place % 2 ? { text, low: true } : { text, italic: true },
  );
}

function spansOf(tokens: readonly Token[], fill?: string): Span[] {
  return tokens.flatMap(({ sort, text }) => (sort === "symbol" ? symbol(text) : { text, fill }));
}

/** The heading, the equations with their equals signs aligned, and what the work does, in lines of about `ems`. */
function setBlock({ data, inspection }: Working, ems: number, { palette, measure }: Sheet): Block {
  const { muted } = palette;
  const widthOf = (spans: readonly Span[]): number =>
    sum(spans, ({ text, bold }) => measure(text, 20, bold) / 20);
  const lines: Block["lines"][number][] = [];
  let [y, width] = [1, 0];
  const put = (x: number, spans: readonly Span[], anchor?: "end"): void => {
    lines.push({ x, y, spans, anchor });
    width = Math.max(width, anchor ? x : x + widthOf(spans));
  };
  /** Phrases stay whole, and each starts a new line if it must. */
  const flow = (phrases: readonly Span[][], x = 0): void => {
    let line: Span[] = [];
    for (const phrase of phrases) {
      if (line.length > 0 && x + widthOf([...line, ...phrase]) > ems) {
        put(x, line);
        [line, y] = [[], y + LINE];
      }
      line.push(...(line.length > 0 ? [{ text: " " }] : []), ...phrase);
    }
    if (line.length > 0) put(x, line);
    if (line.length > 0) y += LINE;
  };
  const words = (text: string, style: Omit<Span, "text">, most?: number): Span[][] =>
    wrap(text, ems, (part) => widthOf([{ ...style, text: part }]), most).flatMap((part) =>
      part ? [[{ ...style, text: part }]] : [],
    );

  const { scene, topology, place, run } = data;
  if (scene.runs.length > 1)
    flow(words(runTitle(topology, place), { bold: true, fill: runColor(palette, place) }, 2));
  flow([
    ...(inspection === run.next ? words(nextLead(inspection), { bold: true, fill: palette.next }) : []),
    ...words(inspection.title, { bold: true }, 2),
    ...detailsOf(inspection, data).flatMap((detail, at) =>
      words(`${at > 0 ? "· " : ""}${detail}`, { fill: muted }, 2),
    ),
  ]);
  y += 0.3;
  flow(words(topology.engine ? "The engine's own arithmetic is not shown." : inspection.note, {}));

  const equations = equationsOf(inspection.terms, topology.dimension);
  const rows = equations
    .filter(({ formula }) => formula.length > 0)
    .map(({ name, formula, numbers, value }) => ({
      name: symbol(name),
      byName: [{ text: "= " }, ...spansOf(formula)],
      byNumber: [
        ...(numbers.length > 0 ? [[{ text: "= ", fill: muted }, ...spansOf(numbers, muted)]] : []),
        [{ text: "= " }, { text: value, bold: true }],
      ],
    }));
  const signs = 0.3 + (max(rows, ({ name }) => widthOf(name)) ?? 0);
  const second = signs + 0.6 + (max(rows, ({ byName }) => widthOf(byName)) ?? 0);
  const inColumns = rows.every(({ byNumber }) => second + widthOf(byNumber.flat()) <= ems);
  for (const { name, byName, byNumber } of rows) {
    put(signs - 0.3, name, "end");
    if (inColumns) {
      put(signs, byName);
      flow(byNumber, second);
    } else if (signs + widthOf([byName, ...byNumber].flat()) < ems - 1) flow([byName, ...byNumber], signs);
    else for (const phrases of [[byName], byNumber]) flow(phrases, signs);
  }
  const listed = (phrases: Span[][]): Span[][] =>
    phrases.map((phrase, at) => (at < phrases.length - 1 ? [...phrase, { text: ";", fill: muted }] : phrase));
  const given = equations
    .filter(({ formula }) => formula.length === 0)
    .map(({ name, value }) => [...symbol(name), { text: ` = ${value}` }]);
  flow([...(given.length > 0 && rows.length > 0 ? words("with", { fill: muted }) : []), ...listed(given)]);
  y += 0.3;
  const looks = { id: {}, plain: {}, muted: { fill: muted }, value: { bold: true, fill: palette.next } };
  flow(
    listed(movesOf(inspection, data).map((parts) => parts.map(([sort, text]) => ({ text, ...looks[sort] })))),
  );
  return { width, height: y - 1, lines };
}

function detailsOf(inspection: Inspection, data: ViewData): string[] {
  const { type, constraint, contact } = inspection;
  return [
    (constraint >= 0 || contact >= 0) && type,
    constraint >= 0 && endsText(data, constraint),
    inspection === data.run.next ? whereNext(data) : inspection.sweep,
  ].filter((detail): detail is string => Boolean(detail));
}
