import type { DebugProtocol } from "@vscode/debugprotocol";

const HEADER_END = "\r\n\r\n";

export function frameMessage(message: DebugProtocol.ProtocolMessage): string {
  const json = JSON.stringify(message);
  return `Content-Length: ${Buffer.byteLength(json)}${HEADER_END}${json}`;
}

/** Cuts a stream of bytes into messages. A damaged one is reported and passed over. */
export function messageReader(
  onMessage: (message: DebugProtocol.ProtocolMessage) => void,
  onProblem: (text: string) => void,
): (chunk: Buffer) => void {
  let buffer = Buffer.alloc(0);
  return (chunk) => {
    buffer = Buffer.concat([buffer, chunk]);
    for (let end = buffer.indexOf(HEADER_END); end >= 0; end = buffer.indexOf(HEADER_END)) {
      const start = end + HEADER_END.length;
      const length = Number(/content-length: *(\d+)/i.exec(buffer.toString("latin1", 0, end))?.[1] ?? 0);
      if (buffer.length < start + length) return;
      const message = parse(buffer.toString("utf8", start, start + length));
      buffer = buffer.subarray(start + length);
      if (message) onMessage(message);
      else onProblem("a message was ignored: it is not a Content-Length header and a JSON object");
    }
  };
}

function parse(json: string): DebugProtocol.ProtocolMessage | null {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === "object" ? (value as DebugProtocol.ProtocolMessage | null) : null;
  } catch {
    return null;
  }
}
