// The console. The server draws it all; this keeps the selection, and the places picked on the map.
import { keyboard } from "./keyboard.js";
import { notify } from "./site.js";
import { listen } from "./stream.js";
import { placeAt, pointAt, viewport } from "./viewport.js";

const RETRY_MS = 2000;
const MINUTE_MS = 60_000;
const desk = document.querySelector("#battle");
const map = document.querySelector("#map");
const state = () => document.querySelector("#state").dataset;
const numbers = (place) => place.split(",").map(Number);

let queue = Promise.resolve();
let waiting = 0;
let failed = false;
let places = [];
const replies = new WeakMap();

// Requests go one at a time, so that an old reply never lands on top of a newer one.
function inTurn(task) {
  waiting += 1;
  desk.setAttribute("aria-busy", "true");
  queue = queue.then(task).catch(console.error).finally(() => {
    waiting -= 1;
    if (!waiting) desk.removeAttribute("aria-busy");
  });
}

async function redraw(change = "") {
  const url = new URL(desk.dataset.changes, location);
  for (const [key, value] of new URLSearchParams(`${state().selection}&${change}`)) url.searchParams.set(key, value);
  await htmx.ajax("GET", url.pathname + url.search, { source: desk, swap: "none" });
  tellTheTime();
}

desk.addEventListener("htmx:before:request", ({ target, detail }) => {
  if (!target.matches("form")) return;
  const replied = new Promise((resolve) => replies.set(detail.ctx, resolve));
  inTurn(async () => {
    if (!(await replied)) return;
    notify("");
    if (target.matches("#act-write")) target.reset();
    else putAwayReason();
    pick([]);
    await redraw();
  });
});
document.addEventListener("htmx:finally:request", ({ target, detail: { ctx } }) => {
  replies.get(ctx)?.(ctx.response?.status === 204);
  if (target === desk) failed = !(ctx.response?.status < 500);
});

// The reason for a secret act must not go out with the next, open one. It stays on offer in the list.
function putAwayReason() {
  const reason = document.querySelector("#reason");
  if (reason.value && ![...reason.list.options].some(({ value }) => value === reason.value)) reason.list.prepend(new Option("", reason.value));
  reason.value = "";
}

// Places

const addsUp = () => document.querySelector("#panel [data-places][open]");

function show(shown = places) {
  if (!map) return;
  pointAt(map, shown);
  const rings = [...map.querySelectorAll("#pointer circle")];
  if (rings.length < 2) return;
  const outline = document.createElementNS(map.namespaceURI, "polyline");
  outline.setAttribute("class", "t-outline");
  outline.setAttribute("points", rings.map((ring) => `${ring.getAttribute("cx")},${ring.getAttribute("cy")}`).join(" "));
  rings[0].before(outline);
}

function pick(picked) {
  if (!map) return;
  places = picked;
  const words = document.querySelector("#picked");
  document.querySelector("#places").value = places.join(" ");
  words.textContent = places.length > 1 ? `${places.length} places` : (places[0] ?? words.dataset.none);
  show();
}

function pickOnTheMap(place) {
  const at = place.includes(",") ? numbers(place).map((each) => +each.toFixed(1)).join() : place;
  const others = addsUp() ? places.filter((each) => each !== at) : [];
  pick(addsUp() && places.includes(at) ? others : [...others, at]);
  for (const list of document.querySelectorAll("[data-nearest]")) {
    const gap = ({ dataset: { where } }) =>
      at.includes(",") ? Math.hypot(...numbers(where).map((each, axis) => each - numbers(at)[axis])) : +(where !== at);
    list.value = [...list.options].reduce((best, other) => (gap(other) < gap(best) ? other : best)).value;
  }
}

// For a keyboard or a clumsy finger. It starts from the unit that is picked, or else the middle of the table.
function nudge(step) {
  const middle = map.querySelector("[data-extent]").dataset.extent.split(" ").map((each) => each / 2).join();
  const from = places.at(-1) ?? document.querySelector("#roll-call [aria-current]")?.dataset.where ?? middle;
  pick([...places.slice(0, -1), numbers(from).map((each, axis) => +(each + step[axis]).toFixed(1)).join()]);
}

desk.addEventListener("click", (event) => {
  const control = event.target.closest("[data-pick]");
  const button = event.target.closest("button");
  const onMap = map?.contains(event.target);
  const place = onMap && (event.detail ? placeAt(map, event.clientX, event.clientY) : control?.dataset.at);
  if (control && !(onMap && addsUp())) {
    notify("");
    inTurn(() => redraw(`unit=${new URLSearchParams(control.dataset.pick).get("unit") ?? ""}`));
  } else if (place) pickOnTheMap(place);
  else if (button?.dataset.nudge) nudge(button.dataset.nudge.split(" ").map(Number));
  else if (button?.id === "another-place") pick([...places, ...places.slice(-1)]);
  else if (button?.id === "clear-places") pick([]);
});

desk.addEventListener("change", ({ target }) => {
  if (target.dataset.picks) inTurn(() => redraw(new URLSearchParams({ [target.dataset.picks]: target.value })));
  else if (target.id === "listed-place" && target.value) {
    pick([...(addsUp() ? places : []), target.value]);
  } else if (target.selectedOptions?.[0]?.dataset.where) show([target.selectedOptions[0].dataset.where]);
});

// A line of the roll call points at the map.
for (const kind of ["pointerover", "focusin"]) {
  desk.addEventListener(kind, ({ target }) => {
    const where = target.closest("[data-where]:not(option)")?.dataset.where;
    if (where || !target.closest("select")) show(where ? [where] : places);
  });
}

if (map) {
  keyboard(map);
  viewport(map);
}

function tellTheTime() {
  for (const time of document.querySelectorAll("#state time")) {
    const since = new Date(time.dateTime);
    const minutes = Math.max(0, Math.floor((Date.now() - since) / MINUTE_MS));
    const span = minutes < 120 ? `${minutes} min` : minutes < 2880 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / 1440)} days`;
    const clock = since.toLocaleString([], { hour: "2-digit", minute: "2-digit", ...(minutes > 720 && { day: "numeric", month: "short" }) });
    time.textContent = `since ${clock} (${span})`;
  }
}
tellTheTime();
setInterval(tellTheTime, MINUTE_MS);

let retry = null;

// The stream announces each change once, so a fetch that fails must be tried again.
function catchUp(stamp) {
  inTurn(async () => {
    clearTimeout(retry);
    if (stamp === state().stamp) return;
    await redraw();
    if (failed) retry = setTimeout(catchUp, RETRY_MS, stamp);
  });
}
listen(desk, catchUp);
