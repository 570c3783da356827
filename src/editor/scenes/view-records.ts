import * as vscode from "vscode";
import type { Place } from "../../session/place";
import { baseName } from "../documents/uris";
import { titleFor } from "../view/panel";

interface ViewRecord {
  readonly uri: string;
  readonly place?: Place;
}

const KEY = "views";
/** A view that is closed before it has been shown again is never heard of, so its record has to age out. */
const MOST_KEPT = 100;

/**
 * Each view's scene and place, by the view's id, for after a window reload. The page itself can keep only that id
 * up to date: while it is hidden it does not run, and its scene may be stepped or renamed.
 */
export class ViewRecords {
  private readonly records: Map<string, ViewRecord>;

  constructor(private readonly store: vscode.Memento) {
    this.records = new Map(store.get<[string, ViewRecord][]>(KEY, []));
  }

  get(id: string): ViewRecord | undefined {
    return this.records.get(id);
  }

  /** For a view that was hidden before its page had loaded, and so kept no id. */
  idByTitle(title: string): string | undefined {
    return [...this.records].findLast(
      ([, { uri }]) => titleFor(baseName(vscode.Uri.parse(uri))) === title,
    )?.[0];
  }

  /** With no record, forgets the view. */
  set(id: string, record?: ViewRecord): void {
    this.records.delete(id);
    if (record) this.records.set(id, record);
    void this.store.update(KEY, [...this.records].slice(-MOST_KEPT));
  }

  move(moved: (uri: vscode.Uri) => vscode.Uri | undefined): void {
    for (const [id, record] of [...this.records]) {
      const uri = moved(vscode.Uri.parse(record.uri))?.toString();
      if (uri) this.set(id, { ...record, uri });
    }
  }
}
