// Turns taps, drags and keys on the map into edits. It sends points; the server knows what they mean.
import { pick, picked, send } from "./saving.js";
import { bringIntoView, frame, pictureAt, pixel, pointAt, pointOf, shift, trace, view } from "./surface.js";

const DRAG_PIXELS = 6;
const MOST_POINTS = 2000;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const HINTS = {
  "": "Drag anything to move it, or tap it to change it. Choose a terrain to add some.",
  area: "Draw round it, or tap its corners and then Finish.",
  line: "Draw along it, or tap its bends and then Finish.",
  box: "Drag from corner to corner, or tap its corners and then Finish.",
  paint: "Tap or drag over the cells.",
  add: "Tap where it goes.",
  scale: "Tap two points of the picture that are a known distance apart.",
  slide: "Drag the picture, or use the arrow keys.",
};
const $ = (selector) => document.querySelector(selector);
const isGrid = "grid" in $("#editor").dataset;
const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times];
const pixelsApart = (a, b) => Math.hypot(...plus(a, b, -1)) / pixel();
let inHand = { tool: "" };
let points = [];
let cursor = null;
let drag = null;

export function show() {
  const same = ({ dataset }) => ["tool", "brush", "list"].every((key) => dataset[key] === inHand[key]);
  for (const button of document.querySelectorAll("[data-tool]")) button.ariaPressed = same(button);
  view.dataset.holding = inHand.tool;
  const hint = (inHand.brush ? `${inHand.name}: ` : "") + HINTS[inHand.tool] + (cursor ? " Arrows move, Enter sets a point, F finishes." : "");
  if ($("#hint").textContent !== hint) $("#hint").textContent = hint;
  $("#finish").hidden = !inHand.brush || points.length < 2;
  $("#back").hidden = !points.length;
  $("#scaling").hidden = inHand.tool !== "scale" || points.length < 2;
  trace(points, cursor, inHand.tool);
}

export function take(button, byKeyboard) {
  inHand = button ? { ...button.dataset, name: button.textContent.trim() } : { tool: "" };
  points = [];
  const middle = [frame().width / 2, frame().depth / 2];
  cursor = byKeyboard && inHand.tool ? (isGrid ? middle.map((each) => Math.floor(each) + 0.5) : middle) : null;
  if (cursor) view.focus();
  show();
}

// What was drawn stays on the map if it is refused, so that it can be put right.
async function finish(edit = { type: "draw", brush: inHand.brush, places: points }) {
  const [drawn, tool] = [points, inHand];
  points = [];
  if (!(await send(edit)) && inHand === tool && !points.length && !isGrid) points = drawn;
  show();
}

function tap(point) {
  if (inHand.tool === "add") {
    send({ type: "add", path: inHand.list, at: point });
    return take(null);
  }
  if (inHand.tool === "slide") return;
  const closes = points.length > 1 && [points.at(-1), points[0]].some((each) => pixelsApart(each, point) < DRAG_PIXELS);
  if (inHand.brush && closes) return finish();
  points = inHand.tool === "scale" ? [...points.slice(0, points.length % 2), point] : [...points, point];
  if (inHand.tool === "paint") return finish();
  show();
  if (!$("#scaling").hidden) $("#distance").focus();
}

// The handle is looked up when the edit's turn comes, so quick presses of an arrow add up.
function move({ id }, by) {
  const found = () => document.getElementById(id).dataset;
  return send(() => ({ type: "move", path: found().path, corner: found().corner, to: plus(pointOf(found().at), by) }));
}
const slide = (by) => send(() => ({ type: "move", path: "picture", to: plus(pictureAt(), by) }));

// A quick stroke skips cells, so the gaps are filled in.
function extend(to) {
  const from = points.at(-1) ?? drag.start;
  const steps = Math.floor(Math.min(pixelsApart(from, to) / DRAG_PIXELS, MOST_POINTS - points.length));
  for (let step = 1; step <= steps; step++) points.push(plus(from, plus(to, from, -1), step / steps));
}

view.addEventListener("pointerdown", (event) => {
  if (event.button || !event.isPrimary || event.target === view) return;
  const handle = inHand.tool ? null : event.target.closest(".handle");
  // On a crowded table a finger must be able to scroll, so it moves terrain only once that is picked.
  const holds = handle && (event.pointerType === "mouse" || !handle.matches(".shape:not(.picked)"));
  drag = { start: pointAt(event), handle, holds, moving: false, before: points };
  cursor = null;
});

addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  const at = pointAt(event);
  if (!drag.moving && pixelsApart(drag.start, at) < DRAG_PIXELS) return;
  if (!drag.moving && inHand.brush) points = [...points, drag.start];
  drag.moving = true;
  if (drag.holds) shift(drag.handle, plus(at, drag.start, -1));
  else if (inHand.tool === "slide") shift($(".underlay"), plus(at, drag.start, -1));
  else if (inHand.tool === "box") points = [drag.start, [at[0], drag.start[1]], at, [drag.start[0], at[1]]];
  else if (inHand.brush) extend(at);
  else view.scrollBy(-event.movementX, -event.movementY);
  show();
});

addEventListener("pointerup", async (event) => {
  if (!drag || !event.isPrimary) return;
  const { start, handle, holds, moving } = drag;
  const by = plus(pointAt(event), start, -1);
  drag = null;
  if (!moving && inHand.tool) tap(start);
  else if (!moving && (handle?.dataset.path ?? "") !== picked()) pick(handle?.dataset.path ?? "");
  else if (moving && inHand.brush) finish();
  else if (moving && (holds || inHand.tool === "slide")) {
    await (holds ? move(handle, by) : slide(by));
    (handle ?? $(".underlay")).style.translate = "";
  }
});

addEventListener("pointercancel", () => {
  if (!drag) return;
  if (drag.handle) drag.handle.style.translate = "";
  [points, drag] = [drag.before, null];
  show();
});
// Not every browser heeds touch-action inside an SVG.
view.addEventListener("touchmove", (event) => drag?.holds && event.cancelable && event.preventDefault(), { passive: false });

function keyWithTool(key, by) {
  cursor ??= [frame().width / 2, frame().depth / 2];
  if (by && inHand.tool === "slide") slide(by);
  else if (by) bringIntoView((cursor = plus(cursor, by)));
  else if (key === "Enter" || key === " ") tap(cursor);
  else if (key === "f" && !$("#finish").hidden) finish();
  else if (key === "Backspace") points.pop();
  else return false;
  show();
  return true;
}

function keyOnHandle(key, by, handle) {
  if (by) move(handle, by);
  else if (key === "Enter" || key === " ") pick(handle.dataset.path).then(() => $("#picked :is(input, select, button)")?.focus());
  else if (key === "Delete" || key === "Backspace") send({ type: "remove", path: handle.dataset.path }).then(() => view.focus());
  else return false;
  return true;
}

view.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const by = ARROWS[event.key]?.map((each) => each * (event.shiftKey && !isGrid ? 0.2 : 1));
  const handle = event.target.closest(".handle") ?? $(".handle.picked");
  if (inHand.tool ? keyWithTool(event.key, by) : handle && keyOnHandle(event.key, by, handle)) event.preventDefault();
});

$("#finish").addEventListener("click", () => finish());
$("#back").addEventListener("click", () => {
  points.pop();
  show();
});
$("#scaling").addEventListener("submit", (event) => {
  event.preventDefault();
  send({ type: "scale_picture", points, distance: $("#distance").valueAsNumber }).then((taken) => taken && take(null));
});
