import * as vscode from "vscode";

function freshNonce(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

/** The view's page: empty but for our own script and styles, which are all that its policy lets in. */
export function viewPage(webview: vscode.Webview, dist: vscode.Uri, scene: vscode.Uri, id: string): string {
  const nonce = freshNonce();
  // A URI's string form escapes quotes and angle brackets, so it is safe in an attribute.
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} 'nonce-${nonce}'`,
    `font-src ${webview.cspSource}`,
    // The view draws its own SVG into a canvas to make a PNG.
    "img-src blob: data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta property="csp-nonce" content="${nonce}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Tautline</title>
    <link rel="stylesheet" href="${asset("webview.css")}">
  </head>
  <body data-scene-uri="${scene.toString()}" data-view-id="${encodeURIComponent(id)}">
    <script nonce="${nonce}" src="${asset("webview.js")}"></script>
  </body>
</html>`;
}
