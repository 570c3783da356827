import * as vscode from "vscode";
import { messageOf } from "../../base/errors";

/** Registers `tautline.<name>`. If it fails, the user gets one sentence and the log gets the rest. */
export function registerCommand<Arguments extends unknown[]>(
  log: vscode.LogOutputChannel,
  name: string,
  run: (...args: Arguments) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(`tautline.${name}`, async (...args: Arguments) => {
    try {
      await run(...args);
    } catch (error) {
      log.error(`tautline.${name}`, error);
      void vscode.window.showErrorMessage(messageOf(error));
    }
  });
}
