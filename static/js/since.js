// Tells the server how far this seat has read, and asks what it missed when the page comes back into sight.

const place = document.querySelector("#since");
const told = new Map();
let catchingUp = 0;

function tell(seat, upto) {
  if (document.hidden || upto <= told.get(seat)) return;
  told.set(seat, upto);
  const body = new URLSearchParams({ upto });
  // If it is lost, the worst is that something is shown twice.
  fetch(`${place.dataset.game}/seen?seat=${seat}`, { method: "POST", body, keepalive: true }).catch(() => told.delete(seat));
}

function tellOfTheTable() {
  const { reader, length } = document.querySelector("#state").dataset;
  if (!catchingUp) tell(reader, Number(length));
}

async function askWhatWasMissed() {
  const reply = await fetch(`${place.dataset.game}/missed${location.search}`).catch(() => null);
  const html = reply?.ok ? (await reply.text()).trim() : "";
  if (html) place.innerHTML = html;
  return Boolean(html);
}

// `player` plays the card's actions back on a map. Without one, the card is only a list.
export function since(player) {
  if (!place) return;
  const close = () => place.replaceChildren();

  async function catchUp({ ask = false, wanted = false }) {
    catchingUp += 1;
    try {
      const card = (!ask || (await askWhatWasMissed())) && place.querySelector("#missed");
      if (card && (await player?.(card, wanted, (upto) => tell(card.dataset.reader, upto)))) close();
    } finally {
      catchingUp -= 1;
      tellOfTheTable();
    }
  }

  document.querySelector("#battle").addEventListener("click", ({ target }) => {
    if (catchingUp) return;
    if (target.closest("[data-playback=watch]")) catchUp({ wanted: true });
    else if (target.closest("[data-dismiss], [data-pick], [data-action]")) close();
  });
  document.addEventListener("htmx:after:swap", tellOfTheTable);
  document.addEventListener("visibilitychange", () => document.hidden || catchingUp || catchUp({ ask: true }));
  if (!document.hidden) catchUp({});
}
