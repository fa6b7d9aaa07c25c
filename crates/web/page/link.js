// The link to `rookroll serve`. The static site has another module of this name.

/** @import { Connect } from "./messages.js" */

const RETRY_MS = 1000;

/** A guest's key stays in the address. The owner's is put away, so that it is not shared by accident. */
function findKey() {
  const given = /^#key=(\w+)/.exec(location.hash)?.[1];
  if (given) {
    localStorage.setItem("rookroll-key", given);
    history.replaceState(null, "", "#/");
  }
  return new URLSearchParams(location.search).get("join") ?? localStorage.getItem("rookroll-key") ?? "";
}

/** @type {Connect} */
export function connect(take, warn) {
  const address = new URL(`socket?key=${encodeURIComponent(findKey())}`, location.href.replace(/^http/, "ws"));
  addEventListener("hashchange", () => location.hash.startsWith("#key=") && location.reload());
  /** @type {WebSocket} */
  let socket;
  const open = () => {
    socket = new WebSocket(address);
    socket.onclose = () => {
      warn("The server is out of reach. Your game is safe, and goes on when it is back.");
      setTimeout(open, RETRY_MS);
    };
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (reply.type === "closed") socket.onclose = null;
      take(reply);
    };
  };
  open();
  return (request) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
  };
}
