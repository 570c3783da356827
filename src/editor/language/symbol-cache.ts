import type * as vscode from "vscode";
import type { SceneFiles } from "../../compile/scene";
import { Symbols, type Occurrence } from "../../language/symbols";
import { pump } from "../../session/pump";
import type { DocumentCache } from "../documents/document-cache";
import { formatOf } from "../documents/text";

interface Cached {
  readonly version: number;
  readonly files: SceneFiles | undefined;
  readonly symbols: Promise<Symbols | null>;
}

export const LARGE = 2_000_000;

/** What VS Code asks for unbidden, after every keystroke, is not worth a second read of so long a text. */
export function isLarge(document: vscode.TextDocument): boolean {
  return document.getText().length > LARGE;
}

/** Each document's symbols, read when a provider first asks and kept until the text changes. */
export class SymbolCache {
  private readonly cached = new WeakMap<vscode.TextDocument, Cached>();
  private readonly lastGood = new WeakMap<vscode.TextDocument, Symbols>();

  constructor(private readonly documents: DocumentCache) {}

  /** Null if the text is too broken, or has changed meanwhile. */
  async of(document: vscode.TextDocument): Promise<Symbols | null> {
    const { scene } = await this.documents.ready(document);
    const { version } = document;
    const old = this.cached.get(document);
    const files = scene?.files ?? old?.files;
    if (old?.version === version && old.files === files) return old.symbols;
    const work = Symbols.read(document.getText(), { format: formatOf(document), files });
    const symbols = pump(work, () => document.version === version).then((read) => {
      if (read) this.lastGood.set(document, read);
      return read ?? null;
    });
    this.cached.set(document, { version, files, symbols });
    return symbols;
  }

  /** For ids alone: in the middle of typing, those of an earlier text will do. */
  async latest(document: vscode.TextDocument): Promise<Symbols | undefined> {
    return (await this.of(document)) ?? this.lastGood.get(document);
  }

  async at(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<(Occurrence & { symbols: Symbols }) | undefined> {
    const symbols = await this.of(document);
    const occurrence = symbols?.at(document.offsetAt(position));
    return symbols && occurrence ? { ...occurrence, symbols } : undefined;
  }
}
