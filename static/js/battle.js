// The battle page. Every click asks the server, which sends back the parts of the page that changed.
import { keyboard } from "./keyboard.js";
import { playback } from "./playback.js";
import { since } from "./since.js";
import { notify } from "./site.js";
import { listen } from "./stream.js";
import { tabletop } from "./tabletop.js";
import { placeAt, pointAt, viewport } from "./viewport.js";

const RETRY_MS = 2000;
const battle = document.querySelector("#battle");
const map = document.querySelector("#map");
const ruler = document.querySelector("#ruler");
const table = tabletop(map);
const title = document.title;
const state = () => document.querySelector("#state").dataset;
const cleared = () => map.querySelector("[data-clear]")?.dataset.clear ?? "unit=";

// Requests go one at a time, so that an old reply never lands on top of a newer one.
let queue = Promise.resolve();
const replies = new WeakMap();
let waiting = 0;
let ordering = false;
let failed = false;
let rulerFrom = null;
// The ruler's last reading, as a query, which an update must not wipe.
let measured = "";

function inTurn(task) {
  waiting += 1;
  battle.setAttribute("aria-busy", "true");
  queue = queue.then(task).catch(console.error).finally(() => {
    waiting -= 1;
    if (!waiting) battle.removeAttribute("aria-busy");
  });
  return queue;
}

// A form's request is not ours to hold back, but whatever follows it waits for its reply.
battle.addEventListener("htmx:before:request", ({ target, detail }) => {
  if (!target.matches("form")) return;
  const replied = new Promise((resolve) => replies.set(detail.ctx, resolve));
  inTurn(() => replied);
});
document.addEventListener("htmx:finally:request", ({ target, detail: { ctx } }) => {
  replies.get(ctx)?.();
  if (target === battle) failed = !(ctx.response?.status < 500);
});

const request = (method, url, values) => htmx.ajax(method, url, { source: battle, swap: "none", values });

function fetchTable(selection) {
  const url = new URL(battle.dataset.table, location);
  for (const [key, value] of new URLSearchParams(selection)) url.searchParams.set(key, value);
  return request("GET", url.pathname + url.search);
}

function select(selection, { leaving = false, reading = "" } = {}) {
  notify("");
  measured = reading;
  const mode = () => (leaving ? "" : state().plan ? "planning=1" : "");
  return inTurn(() => fetchTable(`${selection}&${reading}&${mode()}`));
}

function order({ action, seat, version, confirm: question }, url) {
  // On a shared side, an order that names no unit is given for the team-mates too.
  question ??= JSON.parse(action).unit ? "" : state().forAll;
  if (ordering || (question && !confirm(question))) return queue;
  [ordering, measured] = [true, ""];
  const values = { action, acting: seat ?? state().seat, version: version ?? state().version };
  // The referee, acting for this seat, says why.
  if (document.querySelector("#reason")) values.reason = document.querySelector("#reason").value;
  return inTurn(() => request("POST", url, values).finally(() => (ordering = false)));
}

async function use(control, byKeyboard) {
  const { pick, action, stay } = control.dataset;
  const isSetting = !action && control.closest("#panel .card");
  // While planning, the scene's own orders are queued. Anything else, such as conceding, still happens at once.
  const url = (control.closest("#map, #panel, #finish") && state().plan) || battle.dataset.orders;
  await (action ? order(control.dataset, url) : select(pick, { leaving: "leave" in control.dataset }));
  // A button that is pressed over and over keeps its place and the focus.
  if (stay !== undefined) return document.getElementById(control.id)?.focus();
  // What comes next starts at the top of the panel. Changing a card's setting keeps one's place in it.
  if (!isSetting) document.querySelector("#panel").scrollTop = 0;
  const confirmButton = document.querySelector("#panel .confirm, #choices button");
  confirmButton?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  if (!byKeyboard) return;
  const next = confirmButton ?? map.querySelector(".selected") ?? map.querySelector(".ready");
  (next ?? document.querySelector("#finish") ?? document.querySelector("#panel")).focus();
}

function measure(cell) {
  if (rulerFrom && cell !== rulerFrom) select(state().selection, { reading: `from=${rulerFrom}&upto=${cell}` });
  pointAt(map, rulerFrom ? [rulerFrom, cell] : [cell]);
  rulerFrom = rulerFrom ? null : cell;
}

async function aimAt(selection, place) {
  await select(`${selection}&at=${place}`);
  document.querySelector("#panel .confirm")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
}

battle.addEventListener("click", (event) => {
  const control = event.target.closest("[data-pick], [data-action]");
  const onMap = map.contains(event.target);
  const cell = onMap && (control?.dataset.at ?? placeAt(map, event.clientX, event.clientY));
  const aim = map.querySelector("[data-aim]")?.dataset.aim;
  // The second half of a double click would answer whatever the first half brought up.
  if (control?.dataset.action && event.detail > 1 && event.pointerType !== "touch") return;
  if (cell && map.matches(".measuring")) measure(cell);
  else if (control) use(control, event.detail === 0);
  else if (cell && aim) aimAt(aim, cell);
  else if (onMap) select(cleared());
});

map.addEventListener("keydown", ({ key }) => key === "Escape" && select(cleared()));

ruler.addEventListener("click", () => {
  ruler.setAttribute("aria-pressed", map.classList.toggle("measuring"));
  rulerFrom = null;
  pointAt(map, []);
  select(state().selection);
});

keyboard(map);
viewport(map, {
  lift: (counter) => counter.dataset.pick && select(counter.dataset.pick),
  async drop(counter, cell) {
    if (table) return aimAt(counter.dataset.drag, cell).then(table.putDown);
    await queue;
    const there = map.querySelector(`.spot[data-at="${cell}"]`) ?? map.querySelector(`.in-reach[data-at="${cell}"]`);
    if (there) use(there, false);
  },
});

// A line of the report points at the map.
const report = document.querySelector("#report");
for (const kind of ["pointerover", "focusin"]) {
  report.addEventListener(kind, ({ target }) => pointAt(map, target.closest("[data-places]")?.dataset.places.split(" ") ?? []));
}
report.addEventListener("focusout", () => pointAt(map, []));
report.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && pointAt(map, []));

let retry = null;

// The stream announces each change once, so a fetch that fails must be tried again.
function catchUp(stamp) {
  inTurn(async () => {
    clearTimeout(retry);
    if (stamp === state().stamp) return;
    await fetchTable(`${state().selection}&${measured}`);
    if (failed) retry = setTimeout(catchUp, RETRY_MS, stamp);
  });
}
listen(battle, catchUp);

// Playback takes a turn in the queue, so that nothing is picked, ordered or updated until the live table is back.
async function backToTheTable() {
  for (await fetchTable(""); failed; await fetchTable("")) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}
const showFrame = (url) => request("GET", url).then(() => !failed);
since(playback(battle, { inTurn, showFrame, backToTheTable }));

function retitle() {
  document.title = (document.querySelector("#state.yours") ? "Your move · " : "") + title;
}
document.addEventListener("htmx:after:swap", retitle);
retitle();
