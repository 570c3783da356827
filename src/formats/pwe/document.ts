import type { Sliced } from "../../base/slices";
import type { Span } from "../../base/splices";
import type { Diagnostics } from "../diagnostics";
import type { Keys, Part, Path, SceneDocument } from "../document";
import { editPwe } from "./edit";
import { Parser } from "./parser";
import { translate } from "./translate";
import { PWE_KEYS, Translation } from "./translation";
import { inPweWords } from "./wording";

/** A joint file, the text form of the PWE engine, as a scene. Null if it is too broken to have values. */
export function* readPwe(text: string, diagnostics: Diagnostics): Sliced<SceneDocument | null> {
  const parser = new Parser(text, diagnostics);
  const file = yield* parser.parse();
  if (parser.lost) return null;
  const translation = new Translation(file, text, diagnostics);
  if (translation.sections("world").length === 0) {
    const what = file.head.type === "end" ? "the file is empty" : "this file has no world";
    diagnostics.addSyntax("error", file.head, `${what}; a joint file declares its entities in world { }`);
    return null;
  }
  const value = yield* translate(translation);

  const spanOf = (path: Path, part?: Part): Span => {
    let span: Span = file.head;
    let inner: unknown = value;
    for (const [depth, step] of path.entries()) {
      const fields = translation.origins.get(inner);
      inner = (inner as Keys | undefined)?.[step];
      const setting = fields?.find(PWE_KEYS.get(String(step)) ?? String(step));
      if (setting) {
        const parts = setting.value.value;
        const element = typeof parts === "object" ? parts[Number(path[depth + 1])] : undefined;
        return part === "key" ? setting.key : (element ?? setting.value);
      }
      span =
        translation.origins.get(inner)?.block ?? (step === "id" ? fields?.block.label : undefined) ?? span;
    }
    return span;
  };
  return {
    value,
    spansOf: (section) => ({
      length: (value[section] as Keys[]).length,
      at: (place) => spanOf([section, place]),
    }),
    spanOf(path, part) {
      const { start, end } = spanOf(path, part);
      return { start, end };
    },
    reword: inPweWords,
    splicesFor: (changes) => editPwe(translation, value, changes),
  };
}
