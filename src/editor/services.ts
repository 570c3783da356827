import type * as vscode from "vscode";
import type { Platform } from "../platform/platform";
import type { DocumentCache } from "./documents/document-cache";
import type { ViewRecords } from "./scenes/view-records";

/** What every part of the extension may use. */
export interface Services {
  readonly context: vscode.ExtensionContext;
  readonly platform: Platform;
  readonly documents: DocumentCache;
  readonly views: ViewRecords;
  readonly log: vscode.LogOutputChannel;
}
