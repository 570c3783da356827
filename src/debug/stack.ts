import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Span } from "../base/splices";
import type { Site } from "../base/user-module";
import type { GameScene } from "../compile/scene";
import { siteOfExport } from "../game/running-game";
import { itemOfSide } from "../model/contact-ids";
import { isAtFrameEnd } from "../session/frame-number";
import { spanOf, type Revision } from "../session/revision";
import { ORIGIN, Role, isInPass, startOfFrame, type Cursor } from "../solver/cursor";
import type { RunState } from "../solver/run-source";
import { namePass } from "../solver/stage";
import { startOfSubstep } from "../timeline/boundaries";
import type { Debuggee, Paused } from "./target";

const Level = { work: 1, pass: 2, substep: 3, frame: 4, endedFrame: 5 } as const;
/** A frame's id is its level plus this for each stop so far: a client takes an id that it knows for no news. */
const IDS_PER_STOP = 8;

const FILE_START: Span = { start: 0, end: 0 };
const MOST_ENDS_NAMED = 3;

/** The work that is next, inside its pass, substep and frame, or after the frame that has just ended. */
export function stackFrames(
  debuggee: Debuggee,
  { revision, state, constraint }: Paused,
): DebugProtocol.StackFrame[] {
  const { at, model, stages } = state;
  const { source, game } = revision.scene;
  const settings = source.solver ?? FILE_START;
  const frame = (level: number, name: string, span: Span): DebugProtocol.StackFrame => ({
    id: debuggee.stops * IDS_PER_STOP + level,
    name,
    // With an end as well the editor would select the text, and the next key would replace it.
    ...(game ? debuggee.locationOfSite(gameSite(debuggee, game, state, level)) : debuggee.locationOf(span)),
    canRestart: true,
  });

  const frames = [frame(Level.work, workName(state, constraint), workSpan(debuggee, revision, state))];
  if (isAtFrameEnd(state, debuggee.session.controller.lastStop)) {
    const name = at.frame === 0 ? "start (frame 0)" : `end of frame ${at.frame}`;
    return [...frames, frame(Level.endedFrame, name, source.world ?? FILE_START)];
  }
  const passes = state.stageAt(at)?.passes;
  if (passes !== undefined) {
    const budget = model.world || at.pass < passes ? ` of ${passes}` : ` (past the budget of ${passes})`;
    frames.push(frame(Level.pass, namePass(stages, at) + budget, settings));
  }
  if (!model.world) return [...frames, frame(Level.frame, "still solve", FILE_START)];
  if (!state.hidesWork)
    frames.push(frame(Level.substep, `substep ${at.substep + 1} of ${model.solver.substeps}`, settings));
  return [...frames, frame(Level.frame, `frame ${at.frame + 1}`, source.world ?? FILE_START)];
}

/** Where Restart Frame goes: the start of that level. For the work itself, which has not begun, that is here. */
export function startOfLevel({ at, cursor, system }: RunState, frameId: number): Cursor {
  const level = frameId % IDS_PER_STOP;
  if (level === Level.pass && isInPass(at)) return { ...at, item: 0 };
  if (level === Level.substep) return startOfSubstep(at);
  if (level === Level.frame) return system.moving ? startOfFrame(at.frame) : ORIGIN;
  return level === Level.endedFrame ? startOfFrame(Math.max(0, at.frame - 1)) : cursor;
}

function workName(state: RunState, constraint: number): string {
  if (state.hidesWork && constraint < 0) return "the engine's step";
  const dryRun = state.hidesWork ? state.tryConstraint(constraint) : state.tryNext();
  if (!dryRun) return state.describeNext()?.name ?? "nothing left to do";
  const sweep = dryRun.sweep ? `${dryRun.sweep} · ` : "";
  if (dryRun.constraint < 0) return `${sweep}${dryRun.type}: ${dryRun.title}`;
  const { nodes } = dryRun;
  const ends =
    nodes.length > MOST_ENDS_NAMED
      ? `of ${nodes.length} particles`
      : nodes.map((node) => state.model.nodes.names.at(node)).join(" – ");
  return `${sweep}${dryRun.title}: ${dryRun.type} ${ends}`;
}

/** The line that made what the work is on. Else the export that has most to do with that level. */
function gameSite({ session }: Debuggee, game: GameScene, state: RunState, level: number): Site {
  const { document, controller } = session;
  const { fault } = session.games;
  if (
    level === Level.work &&
    fault?.line &&
    !document.stale &&
    state.at.frame === document.revision?.runs.main.end?.frame
  )
    return document.gameLines.ofSaved(fault);
  const index = state.nextConstraint;
  const item = index >= 0 ? ({ sort: "constraint", index } as const) : controller.lastStop?.subject;
  const made = level === Level.work && item && item.sort !== "contact" && document.siteOf(item);
  if (made) return made;
  const own = state.at.role === Role.events ? "beforeFrame" : "step";
  const exported =
    level === Level.work ? own : level === Level.pass || level === Level.substep ? "settings" : "createWorld";
  const site = siteOfExport(game.sources, exported);
  return document.gameLines.now(game.sources, site.line ? site : siteOfExport(game.sources, "createWorld"));
}

function workSpan({ session }: Debuggee, revision: Revision, state: RunState): Span {
  const c = state.nextConstraint;
  if (c >= 0) return spanOf(revision, { sort: "constraint", index: c });
  const subject = session.controller.lastStop?.subject;
  if (subject) return spanOf(revision, subject);
  // A link is a side of a contact in its own right.
  const { contacts, nextContact, model } = state;
  const side =
    nextContact < 0 ? -1 : Math.max(contacts.sideOf(nextContact, 0), contacts.sideOf(nextContact, 1));
  if (side >= model.nodes.count) return spanOf(revision, itemOfSide(model, side));
  const [node] = state.tryNext()?.nodes ?? [];
  if (node !== undefined) return spanOf(revision, { sort: "node", index: node });
  const { text, source } = revision.scene;
  if (!isInPass(state.at) || !source.solver) return source.world ?? FILE_START;
  // A pass's work on the whole system is the solver's doing, and a step that solves it all is the method's.
  const { start, end } = source.solver;
  const method = state.nextSolvesAll ? text.slice(start, end).search(/"method"\s*:/) : 0;
  return { start: start + Math.max(0, method), end };
}
