// A game's event stream. The page says when it has none, and keeps asking for one.

import { notify } from "./site.js";

const REFUSED = "Too many pages are open, so this one is not updating by itself. It will keep trying; reload to see the latest moves.";
const RETRY_SECONDS = 3;

// htmx would back off to a minute, and leave the page behind for that long after the site came back.
htmx.config.sse = { reconnectMaxDelay: 5000 };

export function listen(page, catchUp) {
  const stream = document.querySelector("#stream");
  let retry = null;
  let told = false;

  function lost(status) {
    page.classList.add("offline");
    // Once, so that it can be dismissed.
    if (status === 429 && !told) notify(REFUSED);
    told ||= status === 429;
  }

  // htmx reconnects a stream that it once had, but gives up if the first try fails.
  function tryAgain(seconds) {
    const connect = () => htmx.ajax("GET", stream.getAttribute("hx-sse:connect"), { source: stream });
    clearTimeout(retry);
    retry = setTimeout(connect, seconds * 1000 * (1 + Math.random() / 2));
  }

  stream.addEventListener("changed", ({ detail }) => catchUp(detail.data));
  stream.addEventListener("htmx:sse:after:connection", () => {
    clearTimeout(retry);
    told = false;
    page.classList.remove("offline");
    if (document.querySelector("#notice").textContent === REFUSED) notify("");
  });
  stream.addEventListener("htmx:sse:error", ({ detail }) => {
    if (detail.status === 401) location.reload();
    lost(detail.status);
  });
  stream.addEventListener("htmx:error", () => {
    lost();
    tryAgain(RETRY_SECONDS);
  });
  stream.addEventListener("htmx:after:request", (event) => {
    const { status, headers } = event.detail.ctx.response;
    if (status !== 429 && status < 500) return;
    event.preventDefault();
    event.stopPropagation();
    lost(status);
    tryAgain(Number(headers.get("Retry-After")) || RETRY_SECONDS);
  });
}
