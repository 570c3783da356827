import type * as vscode from "vscode";
import type { Platform } from "../platform/platform";
import type { Readings } from "./documents/readings";
import type { ViewRecords } from "./scenes/view-records";

/** What every part of the extension may use. */
export interface Services {
  readonly context: vscode.ExtensionContext;
  readonly platform: Platform;
  readonly readings: Readings;
  readonly views: ViewRecords;
  readonly log: vscode.LogOutputChannel;
}
