import { format } from "jsonc-parser";
import * as vscode from "vscode";
import { LANGUAGES, rangeOf } from "../documents/text";

export function registerFormatting(): vscode.Disposable {
  return vscode.languages.registerDocumentRangeFormattingEditProvider(LANGUAGES.json, {
    provideDocumentRangeFormattingEdits(document, range, { tabSize, insertSpaces }) {
      const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
      const edits = format(
        document.getText(),
        { offset: start, length: end - start },
        { tabSize, insertSpaces },
      );
      return edits.map(({ offset, length, content }) =>
        vscode.TextEdit.replace(rangeOf(document, { start: offset, end: offset + length }), content),
      );
    },
  });
}
