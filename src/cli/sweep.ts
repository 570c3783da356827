import { InvalidArgumentError, Option } from "commander";
import { messageOf } from "../base/errors";
import type { Scene } from "../compile/scene";
import { SWEEP_PARAMETERS, type Sweep, type SweepParameter, type SweepValue } from "../explain/explanation";
import { parseRange } from "../explain/sweep/range";
import { sweepParameters } from "../explain/sweep/sweep";
import { pointText } from "../explain/words";
import { formatNumber } from "../math/format";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { table } from "./explain-report";
import { printable } from "./print";
import { analysed } from "./progress";
import { fileError } from "./scene-file";

export interface SweepFlag {
  readonly parameter: SweepParameter;
  readonly values?: readonly SweepValue[];
}

export function sweepOption(): Option {
  const help = `print the report's figure against one of ${SWEEP_PARAMETERS.join(", ")}; a range or a list may follow, as in passes=1..64 or dt=1/60,1/120`;
  return new Option("--sweep <parameter>", help).argParser((text): SweepFlag => {
    const [, name, range] = /^(.*?)\s*(?:[=: ](.*))?$/s.exec(text) ?? [];
    const parameter = SWEEP_PARAMETERS.find((known) => known === name);
    if (!parameter) throw new InvalidArgumentError(`Allowed choices are ${SWEEP_PARAMETERS.join(", ")}.`);
    const parsed = range === undefined ? { values: undefined } : parseRange(parameter, range);
    if ("problem" in parsed) throw new InvalidArgumentError(parsed.problem);
    return { parameter, ...parsed };
  });
}

export async function printSweep(
  context: Context,
  file: string,
  scene: Scene,
  asked: SweepFlag,
  { maxStrain, json }: { maxStrain?: number; json?: boolean },
): Promise<void> {
  const { text, format, files } = scene;
  const possible = sweepParameters(scene);
  if (!possible.includes(asked.parameter))
    throw new Exit(
      Status.usage,
      `error: this scene has no ${asked.parameter} to vary; it has ${possible.join(", ")}`,
    );
  const swept = await analysed(context, "", (report) =>
    context.platform.runJob("sweep", { text, format, files, maxStrain, ...asked }, undefined, report),
  ).catch((error: unknown) => {
    throw fileError(file, messageOf(error));
  });
  context.out(json ? JSON.stringify(sweepJson(swept)) : formatSweep(swept));
}

function sweepJson({ unstable, errors, strain, figure, ...told }: Sweep): object {
  return {
    ...told,
    errors: [...errors],
    strain: { rest: [...strain.rest], peak: [...strain.peak] },
    figure: { ...figure, values: [...figure.values] },
  };
}

function formatSweep(sweep: Sweep): string {
  const { parameter, figure, measure, current, values, errors, notes } = sweep;
  const withErrors = (cell: string): string[] => (figure.label === measure ? [] : [cell]);
  const rows = values.map((value, i) => [
    typeof value === "string" ? value : formatNumber(value),
    pointText(sweep, i),
    ...withErrors(Number.isNaN(errors[i]) ? "" : formatNumber(errors[i])),
    value === current ? "<- now" : "",
  ]);
  const heading = [parameter, figure.label, ...withErrors(measure), ""];
  return [...table([heading, ...rows]), ...notes.map(printable)].join("\n");
}
