/**
 * The snippets of whole entries. They have no `prefix`, or VS Code would offer them everywhere, and Tab
 * after the id `b` would put a body inside its quotes.
 */
import * as vscode from "vscode";
import pwe from "../../../syntaxes/pwe.snippets.json";
import json from "../../../syntaxes/scene.snippets.json";
import type { SceneFormat } from "../../formats/registry";
import { meansKey } from "../../formats/spellings";
import type { Slot } from "../../language/slot";

interface Snippet {
  readonly word: string;
  readonly section: string;
  readonly description: string;
  readonly body: string;
}

const SNIPPETS: Record<SceneFormat, Record<string, Snippet>> = { json, pwe };

export function snippetsAt({ entry }: Slot, format: SceneFormat): vscode.CompletionItem[] {
  if (!entry) return [];
  return Object.values(SNIPPETS[format])
    .filter(({ section }) => meansKey(entry.section, section))
    .map(({ word, description, body }) => ({
      label: { label: word, description },
      filterText: word,
      kind: vscode.CompletionItemKind.Snippet,
      insertText: new vscode.SnippetString(body + entry.ending),
    }));
}
