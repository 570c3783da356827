import type { DebugProtocol } from "@vscode/debugprotocol";
import { messageOf } from "../base/errors";
import { formatDiagnostic } from "../formats/diagnostics";
import { formatCount, formatNumber } from "../math/format";
import type { Model } from "../model/model";
import type { Stop } from "../session/events";
import type { Session } from "../session/session";
import { ORIGIN, startOfFrame, startOfPass, type Cursor } from "../solver/cursor";
import { measureResidual } from "../solver/measure";
import type { RunSource } from "../solver/run-source";
import { openTape } from "../solver/tape";
import { RequestError, type DebugTarget } from "./target";

export interface LaunchArguments extends DebugProtocol.LaunchRequestArguments {
  readonly program?: string;
  /** A trace of the scene, to step through in place of our solver. */
  readonly trace?: string;
  readonly stopOnEntry?: boolean;
  /** How much is already done at the first stop. */
  readonly startAt?: {
    readonly frame?: number;
    readonly substep?: number;
    readonly pass?: number;
    readonly projection?: number;
  };
}

export function startCursor({ startAt }: LaunchArguments): Cursor {
  if (startAt === undefined || startAt === null) return ORIGIN;
  if (typeof startAt !== "object")
    throw new RequestError('Write "startAt" as an object, such as { "frame": 5 }.');
  for (const [key, value] of Object.entries(startAt)) {
    if (
      !["frame", "substep", "pass", "projection"].includes(key) ||
      !Number.isSafeInteger(value) ||
      value < 0
    ) {
      throw new RequestError(
        `"startAt" takes frame, substep, pass and projection, each a whole number from 0; it has ${key}: ${value}.`,
      );
    }
  }
  const { frame = 0, substep = 0, pass, projection } = startAt;
  if (pass === undefined && projection === undefined) return { ...startOfFrame(frame), substep };
  return { ...startOfPass({ frame, substep }, pass ?? 0), item: projection ?? 0 };
}

/** The id of the run that a launch's `trace` adds. */
export const LAUNCHED_TRACE = "launched trace";

/** Makes a trace the session's main run. `tell` hears of what the reader passed over. */
export async function leadWithTrace(
  target: DebugTarget,
  path: unknown,
  tell: (text: string) => void,
): Promise<void> {
  const { session } = target;
  if (session.revision?.scene.game)
    throw new RequestError('A game runs in its own engine, so leave "trace" out.');
  if (typeof path !== "string" || !path || !target.loadTrace || !session.revision)
    throw new RequestError('Set "trace" to the path of a trace of this scene, or leave it out.');
  const { text, format, files } = session.revision.scene;
  const recording = await target
    .loadTrace(path, { text, format, files })
    .catch((error: unknown) => Promise.reject(new RequestError(`${path}: ${messageOf(error)}`)));
  if ("problem" in recording) {
    const { line, message } = recording.problem;
    throw new RequestError(`${path}${line ? `:${line}` : ""}: ${message}`);
  }
  for (const { line = 1, message } of recording.warnings ?? []) tell(`${path}:${line}: warning: ${message}`);
  const title = path.replace(/.*[\\/]/, "");
  const create = (model: Model): RunSource | null => openTape(model, recording.passes);
  session.loader.addRun({ id: LAUNCHED_TRACE, title, leads: true, recording, create });
  await session.settled();
}

/** How a run without debugging ended. */
export function describeResult({ state }: Session, { notice }: Stop): string {
  if (notice || !state) return notice?.text ?? "";
  const { frame, pass } = state.at;
  const length = state.model.world ? formatCount(frame, "frame") : formatCount(pass, "pass", "passes");
  return `The residual is ${formatNumber(measureResidual(state).max, 3)} after ${length}.`;
}

const MOST_ERRORS_TOLD = 5;

/** Null if the newest text has no error. */
export function describeErrors({ document, fileName, games }: Session): string | null {
  const { errors } = document;
  const { fault } = games;
  if (fault && errors.length > 0)
    return `${fault.file}${fault.line ? `:${fault.line}` : ""}: ${fault.message}`;
  const lines = errors
    .slice(0, MOST_ERRORS_TOLD)
    .map((error) => formatDiagnostic(fileName, document.lines, error));
  if (errors.length > lines.length) lines.push(`and ${errors.length - lines.length} more`);
  return errors.length > 0 ? lines.join("\n") : null;
}
