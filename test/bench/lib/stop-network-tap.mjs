/**
 * Playwright has the browser copy every socket message out to it, on the very thread and cores that are being
 * timed. It has no public way to do without that.
 */
export function stopNetworkTap(page) {
  return page._connection.toImpl(page).delegate._mainFrameSession._client.send("Network.disable");
}
