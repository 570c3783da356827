import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { messageOf } from "../base/errors";
import { addCheckCommand } from "./check";
import type { Context } from "./context";
import { addDapCommand } from "./dap";
import { Exit, Status } from "./exit";
import { addExplainCommand } from "./explain";
import { addExportCommand } from "./export";
import { HELP_EXAMPLES } from "./help-examples";
import { addImportCommand } from "./import";
import { addNewCommand } from "./new";
import { printableLines } from "./print";
import { addRunCommand } from "./run";
import { addTestCommand } from "./test";
import { addVerifyCommand } from "./verify";

const COMMANDS = [
  addNewCommand,
  addRunCommand,
  addCheckCommand,
  addTestCommand,
  addDapCommand,
  addExplainCommand,
  addVerifyCommand,
  addExportCommand,
  addImportCommand,
];

const AFTERWORD = `
To start:
  tautline new
  tautline explain first.scene.json

Exit status:
  0  success
  1  a problem in your file, or a failed test or verify
  2  wrong usage
  3  the run diverged`;

/** Runs a command line, given without the program's own name, and returns its exit status. It never throws. */
export async function runProgram(args: readonly string[], given: Context): Promise<Status> {
  // Ids, titles and what a user's module prints are in nearly all that is said.
  const context: Context = {
    ...given,
    out: (text) => given.out(printableLines(text)),
    err: (text) => given.err(printableLines(text)),
  };
  const program = new Command("tautline")
    .description("Run a rope, a cloth or a linkage, and find out why its constraints give way.")
    .version(version)
    .addHelpText("after", AFTERWORD)
    .showHelpAfterError("Add --help to see how it is used.")
    .configureOutput({
      writeOut: (text) => context.out(text.trimEnd()),
      writeErr: (text) => context.err(text.trimEnd()),
    })
    .exitOverride();
  for (const add of COMMANDS) add(program, context);
  for (const command of program.commands)
    command.addHelpText("after", ["\nExample:", ...HELP_EXAMPLES[command.name()]].join("\n  "));

  try {
    await program.parseAsync(args, { from: "user" });
    return Status.fine;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? Status.fine : Status.usage;
    if (!(error instanceof Exit)) context.err(`error: ${messageOf(error)}`);
    else if (error.message) context.err(error.message);
    return error instanceof Exit ? error.status : Status.problem;
  }
}
