// Sends edits one at a time, each against the revision that the last one left, and keeps what undo needs.
import { notify } from "../site.js";

const RETRY_MS = 3000;
const MOST_UNDOS = 200;
const editor = document.querySelector("#editor");
const state = () => document.querySelector("#state").dataset;
const [past, future] = [[], []];
let queue = Promise.resolve();
let waiting = 0;

export const picked = () => state().picked;
export const settled = () => queue;

function show(text) {
  document.querySelector("#saving").textContent = text;
  document.querySelector("#undo").disabled = !past.length;
  document.querySelector("#redo").disabled = !future.length;
  editor.ariaBusy = waiting ? "true" : null;
}

function inTurn(task) {
  waiting++;
  show("Saving…");
  const done = queue.then(task).finally(() => {
    waiting--;
    show(waiting ? "Saving…" : "Saved");
    editor.dispatchEvent(new Event("redrawn"));
  });
  queue = done.catch(() => {});
  return done;
}

// Tries until the server answers, so that a dropped connection loses nothing. False if it refused.
async function request(path, body) {
  for (;;) {
    const reply = await fetch(editor.dataset.url + path, { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true" } }).catch(() => null);
    const text = await reply?.text().catch(() => null);
    if (text && ![502, 503, 504].includes(reply.status)) {
      if (reply.ok && body) notify("");
      if (reply.ok || text.includes("#notice")) await htmx.swap({ text, sourceElement: editor, target: editor, swap: "none" });
      else notify("Sandtable did not take that. Nothing was changed.");
      if (reply.status === 409) await request("");
      return reply.ok;
    }
    show("Not saved yet: no connection");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function form(values) {
  const data = new FormData();
  for (const [name, value] of Object.entries(values)) data.set(name, value);
  return data;
}

const post = (edit, keep) => request("/edits", form({ edit: JSON.stringify(edit), revision: state().revision, picked: keep ? picked() : "" }));

function undoable(change) {
  return inTurn(async () => {
    const before = state().scenario;
    const taken = await change();
    if (taken && state().scenario !== before) {
      past.push(before);
      past.splice(0, past.length - MOST_UNDOS);
      future.length = 0;
    }
    return taken;
  });
}

// `edit` may be a function, to be called when its turn comes.
export const send = (edit) => undoable(() => post(edit.call ? edit() : edit, edit.type === "set"));
export const upload = (path, file) => undoable(() => request(`/${path}`, form({ file })));
export const pick = (path) => inTurn(() => request(`?${new URLSearchParams({ picked: path })}`));

function step(from, to) {
  return inTurn(async () => {
    const now = state().scenario;
    if (!from.length || !(await post({ type: "replace", scenario: JSON.parse(from.at(-1)) }))) return;
    from.pop();
    to.push(now);
  });
}
export const undo = () => step(past, future);
export const redo = () => step(future, past);

addEventListener("beforeunload", (event) => waiting && event.preventDefault());
