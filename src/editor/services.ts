import type * as vscode from "vscode";
import type { Platform } from "../platform/platform";
import type { Readings } from "./documents/readings";

/** What every part of the extension may use. */
export interface Services {
  readonly context: vscode.ExtensionContext;
  readonly platform: Platform;
  readonly readings: Readings;
  readonly log: vscode.LogOutputChannel;
}
