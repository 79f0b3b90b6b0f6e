// The scenario editor's buttons and forms. Every change is sent as it is made.
import { notify } from "../site.js";
import { pick, picked, redo, send, settled, undo, upload } from "./saving.js";
import { fit, zoomBy } from "./surface.js";
import { show, take } from "./tools.js";

const editor = document.querySelector("#editor");
const $ = (selector) => editor.querySelector(selector);

function valueOf(input) {
  if (input.dataset.set === "several") return [...document.getElementsByName(input.name)].filter((each) => each.checked).map((each) => each.value);
  return input.type === "checkbox" ? input.checked : input.value;
}

function generate(afresh) {
  if (afresh || !$("#seed").value.trim()) $("#seed").value = Math.ceil(Math.random() * 99999);
  send({ type: "generate", seed: $("#seed").value, landscape: $("#landscape").value });
}

editor.addEventListener("click", async (event) => {
  const link = event.target.closest("a");
  if (link && editor.ariaBusy) {
    event.preventDefault();
    await settled();
    return editor.ariaBusy || link.click();
  }
  const button = event.target.closest("button");
  if (!button) return;
  const { dataset } = button;
  if ("tool" in dataset) take(button.ariaPressed === "true" ? null : button, !event.detail);
  else if ("zoom" in dataset) zoomBy(Number(dataset.zoom));
  else if ("send" in dataset) {
    take(null);
    send(JSON.parse(dataset.send));
  } else if ("pick" in dataset) {
    take(null);
    await pick(dataset.pick);
    if (!event.detail) ($(".handle.picked") ?? $("#window")).focus();
  } else ({ undo, redo, another: () => generate(true) })[button.id]?.();
});

editor.addEventListener("change", async ({ target }) => {
  const { dataset } = target;
  if ("set" in dataset) {
    const value = valueOf(target);
    target.ariaInvalid = (await send({ type: "set", path: target.name, value })) ? null : "true";
  } else if (dataset.enlist && target.value) {
    send({ type: "enlist", side: dataset.enlist, force: target.value });
    target.value = "";
    take(null);
  } else if (dataset.upload && target.files[0]) {
    if (target.files[0].size > dataset.most) notify(`That file is too large. The limit is ${dataset.most / 2 ** 20} MB.`);
    else await upload(dataset.upload, target.files[0]);
    target.value = "";
  }
});

$("#panel").addEventListener("submit", (event) => {
  event.preventDefault();
  generate(false);
});

// A morph leaves what a person has entered, so after an undo each field is set to what the server sent.
editor.addEventListener("redrawn", () => {
  for (const field of editor.ariaBusy ? [] : editor.querySelectorAll("[data-set]:not([aria-invalid])")) {
    if (field.type === "checkbox") field.checked = field.defaultChecked;
    else if (field.options) field.selectedIndex = Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
    else if (field !== document.activeElement) field.value = field.defaultValue;
  }
  fit();
  show();
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), textarea");
  const key = event.key.toLowerCase();
  if (key === "escape" && $("#window").dataset.holding) take(null);
  else if (key === "escape" && picked()) pick("");
  else if (!typing && (event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  }
});
// Text is sent when its field is left, and closing the page does not leave it.
document.addEventListener("visibilitychange", () => document.hidden && document.activeElement.matches("[data-set]") && document.activeElement.blur());

fit();
show();
