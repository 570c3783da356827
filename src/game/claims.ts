// A game's `expect` and `plots`, which are read as a scene's are.
import { LineIndex } from "../base/lines";
import { drain } from "../base/slices";
import type { Span } from "../base/splices";
import type { ModuleSources } from "../base/user-module";
import { CompileContext } from "../compile/context";
import { readExpectations } from "../compile/expectations";
import { readPlots } from "../compile/plots";
import type { Scene } from "../compile/scene";
import { Diagnostics, type Diagnostic } from "../formats/diagnostics";
import { isKeys, spansFrom, type Path } from "../formats/document";
import type { Model } from "../model/model";
import type { Opening } from "./messages";
import { siteOfExport } from "./running-game";

export type Claims = Pick<Scene, "expect" | "plots"> & { readonly diagnostics: readonly Diagnostic[] };

export function readClaims(sources: ModuleSources, { claims }: Opening, model: Model): Claims {
  const diagnostics = new Diagnostics();
  const spanOf = (path: Path): Span => spanIn(sources, claims, path);
  const document = { value: claims, spanOf, spansOf: () => spansFrom([]), splicesFor: () => null };
  const context = new CompileContext(document, diagnostics, { files: new Map() });
  const [expect, plots] = [claims.expect, claims.plots].map((list = []) =>
    Array.isArray(list) ? list : [list],
  );
  return {
    expect: drain(readExpectations(context, expect, model)),
    plots: readPlots(context, plots, model),
    diagnostics: diagnostics.list(),
  };
}

/** Where its expression is written. One that the code has put together is at the export. */
function spanIn(sources: ModuleSources, claims: Opening["claims"], [name, place]: Path): Span {
  const text = sources.files[sources.entry];
  const lines = new LineIndex(text);
  const member = lines.positionAt(Math.max(0, text.indexOf(`${name}:`))).line + 1;
  const line = (siteOfExport(sources, String(name)).line ?? member) - 1;
  const written = [claims[name as keyof typeof claims]].flat()[Number(place)];
  const expression = String(isKeys(written) ? (written.that ?? written.y) : written);
  const starts = ['"', "'", "`"].map((mark) => text.indexOf(mark + expression + mark, lines.offsetAt(line)));
  const start = Math.min(...starts.filter((at) => at >= 0));
  return start < Infinity
    ? { start, end: start + expression.length + 2 }
    : { start: lines.offsetAt(line), end: lines.offsetAt(line, Infinity) };
}
