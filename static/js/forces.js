// The force builder: sends each change as it is made, one at a time, and draws the page that comes back.
import { notify } from "./site.js";

const UNREACHABLE = "Sandtable could not be reached, so that was not saved. Check your connection and try again.";
const builder = () => document.querySelector("#builder");
const say = (text) => (document.querySelector("#saved").textContent = text);
let revision = builder().dataset.revision;
let queue = Promise.resolve();
let waiting = 0;
// Set when a change could not be saved, so that a click made meanwhile does not carry the player away from it.
let refused = false;

function enqueue(task) {
  waiting += 1;
  builder().setAttribute("aria-busy", "true");
  queue = queue.then(task).catch(() => refuse(UNREACHABLE)).finally(() => {
    if (--waiting) return;
    builder().removeAttribute("aria-busy");
    refused = false;
  });
}

function refuse(text) {
  refused = true;
  notify(text);
  say("Not saved");
}

async function fetched(url, options) {
  const reply = await fetch(url, options);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const next = page.querySelector("#builder");
  if (!next) return refuse(page.querySelector("main .lead")?.textContent ?? UNREACHABLE);
  notify("");
  return { next, url: reply.url, title: page.title };
}

// A morph changes the markup, which a control that has been touched no longer follows.
function followMarkup() {
  for (const control of builder().querySelectorAll("select, input, textarea")) {
    if (control.tagName === "SELECT") control.selectedIndex = Math.max(0, [...control.options].findIndex((each) => each.defaultSelected));
    else if (control.type === "checkbox") control.checked = control.defaultChecked;
    else if (control !== document.activeElement) control.value = control.defaultValue;
  }
}

async function draw({ next, url, title }, remember = true) {
  const before = builder().querySelector("#work > [id]").id;
  revision = next.dataset.revision;
  next.setAttribute("aria-busy", "true");
  await htmx.swap({ text: next.outerHTML, target: builder(), sourceElement: builder(), swap: "outerMorph" });
  followMarkup();
  document.title = title;
  if (remember && url !== location.href) history.pushState(null, "", url);
  if (builder().querySelector("#work > [id]").id === before) return;
  const heading = document.querySelector("#heading");
  heading.focus({ preventScroll: true });
  if (heading.getBoundingClientRect().top <= 0) builder().scrollIntoView();
}

async function send(form, button) {
  if (!form.isConnected || (refused && button)) return;
  if (!button?.formNoValidate && !form.reportValidity()) return refuse("");
  say("Saving…");
  const body = new URLSearchParams(new FormData(form, button?.isConnected ? button : null));
  body.set("revision", revision);
  const reply = await fetched(form.action, { method: "POST", body });
  if (!reply) return;
  // Drawing it now would undo a later change that is still to be sent.
  if (!button?.name && form.dataset.unsent) revision = reply.next.dataset.revision;
  else await draw(reply);
}

function submit(form, button) {
  form.dataset.unsent = "yes";
  enqueue(() => {
    delete form.dataset.unsent;
    return send(form, button);
  });
}

async function go(url, remember) {
  const reply = !refused && (await fetched(url));
  if (reply) await draw(reply, remember);
}

document.addEventListener("change", ({ target }) => target.form?.matches("[data-live]") && submit(target.form));
document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.matches("[data-live], [data-go]")) return;
  event.preventDefault();
  // A second click of a double click would add or remove twice.
  if (form.dataset.pressed || (button?.dataset.confirm && !confirm(button.dataset.confirm))) return;
  form.dataset.pressed = "yes";
  submit(form, button);
  queue.then(() => delete form.dataset.pressed);
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-go], a[data-leave]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { href } = link;
  enqueue(link.matches("[data-go]") ? () => go(href, true) : () => refused || location.assign(href));
});
addEventListener("popstate", () => enqueue(() => go(location.href, false)));
