// The pages of a real table. Every tap asks the server, which sends back the parts of the page that changed.
import { since } from "./since.js";
import { notify } from "./site.js";
import { listen } from "./stream.js";

const RETRY_MS = 2000;
const battle = document.querySelector("#battle");
const state = () => document.querySelector("#state").dataset;

// Requests go one at a time, so that an old reply never lands on top of a newer one.
let queue = Promise.resolve();
let waiting = 0;
let posting = false;
let failed = false;
let retry = null;

function inTurn(task) {
  waiting += 1;
  battle.setAttribute("aria-busy", "true");
  queue = queue.then(task).catch(console.error).finally(() => {
    waiting -= 1;
    if (!waiting) battle.removeAttribute("aria-busy");
  });
  return queue;
}

const request = (method, url, values) => htmx.ajax(method, url, { source: battle, swap: "none", values });
document.addEventListener("htmx:finally:request", ({ target, detail: { ctx } }) => {
  if (target === battle) failed = !(ctx.response?.status < 500);
});

function show(selection) {
  const url = new URL(battle.dataset.table, location);
  for (const [key, value] of new URLSearchParams(selection)) url.searchParams.set(key, value);
  return request("GET", url.pathname + url.search);
}

// Whatever comes next is at the top of the page, unless it is the card that was just picked.
function toThePanel(card) {
  const picked = card && !document.querySelector("#choices h2") && document.querySelector("#picked");
  if (picked) picked.scrollIntoView({ block: "center" });
  else scrollTo(0, 0);
  document.querySelector("#panel").focus({ preventScroll: true });
}

// A second tap before the reply would answer whatever the first one brought up.
function post(values, stay = false) {
  if (posting) return;
  posting = true;
  inTurn(async () => {
    await request("POST", battle.dataset.entries, values).finally(() => (posting = false));
    if (!stay) toThePanel();
  });
}

function send(form) {
  post({ filled: JSON.stringify([...new FormData(form)]) });
}

function use({ pick, action, seat, version, stay, confirm: question }) {
  notify("");
  if (!action) {
    const acting = new URLSearchParams(state().selection).get("for");
    return inTurn(() => show(`${acting ? `for=${acting}&` : ""}${pick}`).then(() => toThePanel(true)));
  }
  if (question && !confirm(question)) return;
  const fields = { action, acting: seat ?? state().seat, version: version ?? state().version };
  // After a record the card stays open, since losses come in twos and threes.
  if (stay !== undefined) fields.unit = new URLSearchParams(state().selection).get("unit") ?? "";
  post({ filled: JSON.stringify(Object.entries(fields)) }, stay !== undefined);
}

let byPointer = false;
battle.addEventListener("pointerdown", () => (byPointer = true));
battle.addEventListener("keydown", () => (byPointer = false));

battle.addEventListener("click", ({ target, detail, pointerType }) => {
  const control = target.closest("[data-pick], [data-action]");
  const doubled = detail > 1 && pointerType !== "touch";
  if (control && !doubled) use(control.dataset);
});

battle.addEventListener("submit", (event) => {
  if (!event.target.matches(".asks")) return;
  event.preventDefault();
  send(event.target);
});

battle.addEventListener("input", ({ target }) => {
  const others = target.closest(".answers")?.querySelectorAll(target.type === "number" ? "[type=radio]" : "[type=number]");
  for (const other of others ?? []) Object.assign(other, other.type === "radio" ? { checked: false } : { value: "" });
  // Arrow keys pass through every answer on the way, so by keyboard a form waits for its button.
  if (target.form?.dataset.sends && byPointer && target.type !== "number" && target.form.checkValidity()) send(target.form);
});

// The stream announces each change once, so a fetch that fails must be tried again.
function catchUp(stamp) {
  inTurn(async () => {
    clearTimeout(retry);
    if (stamp === state().stamp) return;
    await show(state().selection);
    if (failed) retry = setTimeout(catchUp, RETRY_MS, stamp);
  });
}

listen(battle, catchUp);

since();
