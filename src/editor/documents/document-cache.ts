import * as vscode from "vscode";
import { drain, type Sliced } from "../../base/slices";
import { readSceneSliced } from "../../compile/read-scene";
import type { ReadResult, SceneFiles } from "../../compile/scene";
import { pump } from "../../session/pump";
import { NamedFiles } from "./named-files";
import { formatOf, isSceneDocument } from "./text";

/** One document as last compiled, and the work of keeping it current. */
class CachedDocument {
  readonly files: NamedFiles;
  private latest?: { version: number; files: SceneFiles; result: ReadResult };
  private published?: ReadResult;
  private updating?: Promise<ReadResult>;

  constructor(
    private readonly document: vscode.TextDocument,
    private readonly publish: () => void,
  ) {
    this.files = new NamedFiles(document.uri, () => void this.update());
  }

  *read(): Sliced<ReadResult> {
    const { version } = this.document;
    const files = this.files.contents;
    if (this.latest?.version === version && this.latest.files === files) return this.latest.result;
    const result = yield* readSceneSliced(this.document.getText(), {
      format: formatOf(this.document),
      files,
    });
    this.latest = { version, files, result };
    return result;
  }

  update(): Promise<ReadResult> {
    return (this.updating ??= this.catchUp());
  }

  /** A keystroke drops the read in hand, and the loop starts on the new text. */
  private async catchUp(): Promise<ReadResult> {
    try {
      for (;;) {
        const { version } = this.document;
        const current = (): boolean => this.document.version === version;
        const result = await pump(this.read(), current);
        if (!result || !current()) continue;
        if (this.files.covers(result.fileNames)) return this.announce(result);
        await this.files.fetch(result.fileNames);
      }
    } finally {
      this.updating = undefined;
    }
  }

  private announce(result: ReadResult): ReadResult {
    if (result === this.published) return result;
    this.published = result;
    this.publish();
    return result;
  }
}

/** Reads every open scene once for each change, for the diagnostics, the providers and the session alike. */
export class DocumentCache {
  private readonly documents = new Map<vscode.TextDocument, CachedDocument>();
  private readonly didRead = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly subscriptions: vscode.Disposable;
  private readonly firstReads: ReturnType<typeof setTimeout>;

  /** Fires when a scene is opened, and when its text or a file that it names has changed. */
  readonly onDidRead = this.didRead.event;

  constructor() {
    const follow = (document: vscode.TextDocument): void => {
      if (isSceneDocument(document)) void this.ready(document);
    };
    this.subscriptions = vscode.Disposable.from(
      this.didRead,
      vscode.workspace.onDidOpenTextDocument(follow),
      vscode.workspace.onDidChangeTextDocument(({ document }) => follow(document)),
      vscode.workspace.onDidCloseTextDocument((document) => this.forget(document)),
      vscode.workspace.onDidGrantWorkspaceTrust(() =>
        this.documents.forEach(({ files }) => files.invalidate()),
      ),
    );
    // The first read sets the reader up, and activation need not wait for that.
    this.firstReads = setTimeout(() => vscode.workspace.textDocuments.forEach(follow));
  }

  /** The text as it stands, at once. A file that it has only just come to name may be missing. */
  of(document: vscode.TextDocument): ReadResult {
    return drain(this.cacheOf(document).read());
  }

  /** The text as it stands, with its files, read without holding up the editor. */
  ready(document: vscode.TextDocument): Promise<ReadResult> {
    return this.cacheOf(document).update();
  }

  dispose(): void {
    clearTimeout(this.firstReads);
    this.subscriptions.dispose();
    for (const document of this.documents.keys()) this.forget(document);
  }

  private cacheOf(document: vscode.TextDocument): CachedDocument {
    let cached = this.documents.get(document);
    if (!cached) {
      cached = new CachedDocument(
        document,
        () => this.documents.has(document) && this.didRead.fire(document),
      );
      if (!document.isClosed) this.documents.set(document, cached);
    }
    return cached;
  }

  private forget(document: vscode.TextDocument): void {
    this.documents.get(document)?.files.dispose();
    this.documents.delete(document);
  }
}
