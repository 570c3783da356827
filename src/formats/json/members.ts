import { endOfComments, indentAt, indentOfLine, insertion, withBlanks } from "../layout";

import type { Span, Splice } from "../../base/splices";
import type { JsonNode } from "./parser";
import { Char, Scanner } from "./scanner";
import type { JsonTree } from "./tree";
import type { Layout } from "./write";

export interface NewMember {
  /** The place of the member that it goes before: the count of members for last. */
  readonly before: number;
  /** `indent` is null where it shares a line. */
  write(indent: string | null, layout: Layout): string;
  /** A member of the same list whose place this one takes, and whose comment comes along. */
  readonly movedFrom?: JsonNode;
}

/** Removes and adds members of one object or list, in its own style. No comment is lost. */
export function spliceMembers(
  tree: JsonTree,
  node: JsonNode,
  removed: ReadonlySet<JsonNode>,
  added: readonly NewMember[],
): Splice[] {
  const { text, root, layout } = tree;
  const members = tree.childrenOf(node);
  const keptBefore = (place: number): JsonNode | undefined => {
    let at = place - 1;
    while (at >= 0 && removed.has(members[at])) at--;
    return members[at];
  };
  const lastKept = keptBefore(members.length);
  const trailingComma = members.length > 0 && commaAfter(text, members[members.length - 1]) >= 0;
  const sorted = added.toSorted((a, b) => a.before - b.before);
  const appended = sorted.some(({ before }) => keptBefore(before) === lastKept);
  // An object that closes on its last member's line fills its lines, and has no line for each member.
  const hugs =
    members.length > 0 &&
    tree.isObject(node) &&
    /^[ \t]*$/.test(text.slice(members[members.length - 1].end, node.end - 1));
  const splices: Splice[] = [];

  if (lastKept) {
    const comma = commaAfter(text, lastKept);
    if (comma < 0 && (appended || trailingComma)) splices.push(insertion(lastKept.end, ","));
    if (comma >= 0 && !appended && !trailingComma) splices.push({ start: comma, end: comma + 1, text: "" });
  }

  // Members go on lines of their own where the others have them, and in a section that is still empty.
  const ownLines =
    members.length === 0 && (node === root || (tree.childrenOf(root).includes(node) && tree.isList(node)));
  const outer = (): string => indentOfLine(text, node.start);
  const comments = new Map(
    added.map(({ movedFrom }) => [movedFrom, movedFrom && commentAfter(text, movedFrom)]),
  );
  sorted.forEach((member, place) => {
    const previous = keptBefore(member.before);
    const model = previous ?? members[0];
    const indent = hugs
      ? null
      : model
        ? indentAt(text, model.keyStart)
        : ownLines
          ? outer() + layout.step
          : null;
    const isLast = place === sorted.length - 1 && appended;
    const written = member.write(indent, layout) + (isLast && !trailingComma ? "" : ",");
    const after = previous ? Math.max(previous.end, commaAfter(text, previous) + 1) : node.start + 1;
    if (indent === null) {
      comments.delete(member.movedFrom);
      const opensList = !previous && tree.isList(node) && text[after] !== " ";
      const closes = members.length === 0 && isLast && tree.isObject(node) && text[after] === "}";
      const [lead, tail] = opensList ? ["", isLast ? "" : " "] : [" ", closes ? " " : ""];
      splices.push(insertion(after, lead + written + tail));
      return;
    }
    const comment = comments.get(member.movedFrom);
    const line =
      layout.lineBreak + indent + written + (comment ? text.slice(comment.start, comment.end) : "");
    const end = endOfComments(text, after);
    const breaksAfter = end === null && (comment || members.length === 0) && (isLast || members.length > 0);
    splices.push(insertion(end ?? after, breaksAfter ? line + layout.lineBreak + outer() : line));
  });

  for (const member of removed) {
    const comma = commaAfter(text, member);
    const joined = comma >= 0 && text.slice(member.end, comma).trim() === "";
    if (comma >= 0 && !joined) splices.push({ start: comma, end: comma + 1, text: "" });
    const end = comments.get(member)?.end ?? (joined ? comma + 1 : member.end);
    const leadsList =
      tree.isList(node) && !(keptBefore(members.indexOf(member)) ?? text[node.start + 1] === " ");
    // The bracket must not be left on a line of its own.
    const above = hugs && lastKept && member.start > lastKept.start && members[members.indexOf(member) - 1];
    const joinsUp = above && /^,\s+$/.test(text.slice(above.end, member.keyStart));
    const span = joinsUp ? { start: above.end + 1, end } : withBlanks(text, member.keyStart, end, leadsList);
    splices.push({ ...span, text: "" });
  }
  return splices;
}

function commaAfter(text: string, member: JsonNode): number {
  const scanner = new Scanner(text, member.end);
  return scanner.peek() === Char.comma ? scanner.at : -1;
}

/** The comment that ends a member's own line. */
function commentAfter(text: string, member: JsonNode): Span | undefined {
  const start = text[member.end] === "," ? member.end + 1 : member.end;
  const end = endOfComments(text, start);
  const alone = indentAt(text, member.keyStart) !== null && commaAfter(text, member) < start;
  return alone && end !== null && text.slice(start, end).trim() !== "" ? { start, end } : undefined;
}
