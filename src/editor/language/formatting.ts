import * as vscode from "vscode";
import { formatJson } from "../../language/format";
import { LANGUAGES, rangeOf } from "../documents/text";

export function registerFormatting(): vscode.Disposable {
  return vscode.languages.registerDocumentRangeFormattingEditProvider(LANGUAGES.json, {
    provideDocumentRangeFormattingEdits(document, range, { tabSize, insertSpaces }) {
      const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
      return formatJson(document.getText(), { start, end }, { tabSize, insertSpaces }).map((splice) =>
        vscode.TextEdit.replace(rangeOf(document, splice), splice.text),
      );
    },
  });
}
