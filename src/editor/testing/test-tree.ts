import * as vscode from "vscode";
import { decodeText } from "../../base/decode";
import { LineIndex } from "../../base/lines";
import { listExpectations, type Listed } from "../../expect/list";
import { FORMATS } from "../../formats/registry";
import { LIMITS } from "../../model/limits";
import { pump } from "../../session/pump";
import type { DocumentCache } from "../documents/document-cache";
import { LANGUAGES } from "../documents/text";
import { baseName, exists, folderOf, movedUri, sameUri } from "../documents/uris";
import { SCENE_FILES } from "../scenes/first-scene";

const QUIET_MS = 1000;

function openDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => !document.isClosed && sameUri(document.uri, uri));
}

/** An item for each scene that has expectations, and under it one for each of them, in the order of the text. */
export class TestTree {
  private readonly changed = new vscode.EventEmitter<vscode.TestItem>();
  /** The read that is under way for each file. A later one takes its place. */
  private readonly reads = new Map<string, object>();
  private readonly texts = new WeakMap<vscode.TestItem, string>();
  private readonly subscriptions: vscode.Disposable;
  private search?: ReturnType<typeof setTimeout>;

  /** Fires with a scene's item when its text has changed. */
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly controller: vscode.TestController,
    documents: DocumentCache,
  ) {
    const watcher = vscode.workspace.createFileSystemWatcher(SCENE_FILES);
    // A folder that comes or goes can be one event, under its own name.
    const anything = vscode.workspace.createFileSystemWatcher("**", false, true);
    const onDisk = (uri: vscode.Uri): unknown => this.update(uri);
    // Not the other side of a diff.
    const ours = ({ languageId, uri }: vscode.TextDocument): boolean =>
      languageId === LANGUAGES.json &&
      (["file", "untitled"].includes(uri.scheme) || !!vscode.workspace.getWorkspaceFolder(uri));
    controller.resolveHandler = controller.refreshHandler = () => this.findAll();
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      watcher,
      anything,
      watcher.onDidCreate(onDisk),
      watcher.onDidChange(onDisk),
      anything.onDidCreate((uri) => baseName(uri).includes(".") || this.findSoon()),
      anything.onDidDelete((gone) =>
        controller.items.forEach(({ uri }) => uri && movedUri(uri, gone, gone) && this.update(uri)),
      ),
      documents.onDidRead((document) => ours(document) && this.update(document.uri)),
      vscode.workspace.onDidCloseTextDocument((document) => ours(document) && this.update(document.uri)),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.findAll()),
    );
  }

  dispose(): void {
    clearTimeout(this.search);
    this.reads.clear();
    this.subscriptions.dispose();
  }

  /** Brings a scene's items up to this text, and returns its expectations' by their places. */
  async itemsFor(uri: vscode.Uri, text: string, wanted?: () => boolean): Promise<vscode.TestItem[]> {
    const listed = await pump(listExpectations(text), wanted);
    if (listed?.length === 0) this.controller.items.delete(uri.toString());
    const items = listed?.length ? this.show(uri, text, listed) : [];
    // While the text does not parse, as in the middle of typing, its items stay.
    if (listed === null && !this.controller.items.get(uri.toString())) this.show(uri, text, []);
    const file = this.controller.items.get(uri.toString());
    if (file?.children.size === 0) file.error = "The text has errors.";
    else if (file) file.error = undefined;
    if (!file || listed === undefined || this.texts.get(file) === text) return items;
    this.texts.set(file, text);
    this.changed.fire(file);
    return items;
  }

  private async update(uri: vscode.Uri): Promise<void> {
    const [id, read] = [uri.toString(), {}];
    this.reads.set(id, read);
    const wanted = (): boolean => this.reads.get(id) === read;
    await this.itemsFor(uri, await textOf(uri), wanted);
    if (wanted()) this.reads.delete(id);
  }

  /** A build or a checkout makes many folders at once. */
  private findSoon(): void {
    clearTimeout(this.search);
    this.search = setTimeout(() => void this.findAll(), QUIET_MS);
  }

  private async findAll(): Promise<void> {
    const known = [...this.controller.items].flatMap(([, { uri }]) => uri ?? []);
    const found = await vscode.workspace.findFiles(SCENE_FILES, "**/node_modules/**");
    for (const uri of new Map([...known, ...found].map((uri) => [uri.toString(), uri])).values())
      await this.update(uri);
  }

  private show(uri: vscode.Uri, text: string, listed: readonly Listed[]): vscode.TestItem[] {
    const { controller } = this;
    const file =
      controller.items.get(uri.toString()) ?? controller.createTestItem(uri.toString(), baseName(uri), uri);
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    const atTop = !folder || sameUri(folder.uri, folderOf(uri));
    file.description = atTop ? undefined : vscode.workspace.asRelativePath(folderOf(uri));
    controller.items.add(file);

    const lines = new LineIndex(text);
    const positionAt = (offset: number): vscode.Position => {
      const { line, column } = lines.positionAt(offset);
      return new vscode.Position(line, column);
    };
    const ids = new Set<string>();
    const items = listed.map(({ start, end, label, range }) => {
      // An id is what the expectation says, so that its result stays with it when another is put above it.
      let id = `${label} ${range}`.replaceAll("\0", "");
      while (ids.has(id)) id += "'";
      ids.add(id);
      // In a label, `$(name)` would be an icon.
      const item =
        file.children.get(id) ?? controller.createTestItem(id, label.replaceAll("$(", "\\$("), uri);
      item.description = range;
      item.range = new vscode.Range(positionAt(start), positionAt(end));
      return item;
    });
    file.children.replace(items);
    return items;
  }
}

/** With its unsaved changes. Empty for a file that is gone, or that is no scene of the workspace and not open. */
async function textOf(uri: vscode.Uri): Promise<string> {
  const open = openDocument(uri);
  // A document can outlive its file, even with no tab.
  if (open) return open.isDirty || open.isUntitled || (await exists(uri)) ? open.getText() : "";
  if (!vscode.workspace.getWorkspaceFolder(uri) || !uri.path.endsWith(FORMATS.json.ending)) return "";
  try {
    const { size } = await vscode.workspace.fs.stat(uri);
    return size > LIMITS.characters ? "" : decodeText(await vscode.workspace.fs.readFile(uri));
  } catch {
    return "";
  }
}
