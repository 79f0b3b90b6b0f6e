// Pan, zoom and drag on the map. It knows cells and counters by their markup, and nothing of the rules.
import { labels } from "./labels.js";
import { tabletop } from "./tabletop.js";

const MOST_ZOOM = 5;
const DRAG_PIXELS = 8;

// A cell of a grid, or a point of a free-measure table.
export function placeAt(map, x, y) {
  return tabletop(map)?.placeAt({ x, y }) ?? document.elementsFromPoint(x, y).find((element) => element.dataset.cell)?.dataset.cell;
}

export function pointAt(map, places) {
  const outlines = places.flatMap((place) => [...map.querySelectorAll(`[data-cell="${CSS.escape(place)}"]`)].slice(0, 1));
  const copies = outlines.map((outline) => outline.cloneNode());
  for (const copy of copies) copy.removeAttribute("data-cell");
  map.querySelector("#pointer").replaceChildren(...(tabletop(map)?.rings(places) ?? copies));
}

// `drag` is optional: lift(counter) when a ready counter starts to move, and drop(counter, place) when it is let go.
export function viewport(map, drag) {
  const box = map.viewBox.baseVal;
  const whole = { width: box.width, height: box.height };
  const pointers = new Map();
  const table = tabletop(map);
  const relabel = table && labels(map);
  let gesture = null;

  const toMap = ({ x, y }) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM().inverse());
  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

  function show(x, y, zoom) {
    [box.width, box.height] = [whole.width / zoom, whole.height / zoom];
    [box.x, box.y] = [clamp(x, 0, whole.width - box.width), clamp(y, 0, whole.height - box.height)];
    map.classList.toggle("zoomed", zoom > 1);
    rescale();
  }

  // Lets lettering and lines keep their size on the screen.
  function rescale() {
    const pixel = (1 / map.getScreenCTM().a).toFixed(3);
    if (!table || pixel === map.style.getPropertyValue("--screen-px")) return;
    map.style.setProperty("--screen-px", pixel);
    relabel();
  }
  new ResizeObserver(rescale).observe(map);

  function zoomBy(factor, about = { x: box.x + box.width / 2, y: box.y + box.height / 2 }) {
    const before = whole.width / box.width;
    const zoom = clamp(before * factor, 1, MOST_ZOOM);
    show(about.x - ((about.x - box.x) * before) / zoom, about.y - ((about.y - box.y) * before) / zoom, zoom);
  }

  function pan(from, to) {
    const [a, b] = [toMap(from), toMap(to)];
    show(box.x + a.x - b.x, box.y + a.y - b.y, whole.width / box.width);
  }

  function pinch(moved, to, other) {
    const span = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    zoomBy(span(to) / span(moved), toMap(other));
  }

  function carry(counter, to) {
    if (table) return table.carry(counter, gesture.start, to);
    const [a, b] = [toMap(gesture.start), toMap(to)];
    counter.classList.add("dragged");
    counter.style.translate = `${b.x - a.x}px ${b.y - a.y}px`;
  }

  map.addEventListener("pointerdown", (event) => {
    // A context menu swallows the release, which would leave the map stuck to the mouse.
    if (event.button) return;
    const at = { x: event.clientX, y: event.clientY };
    pointers.set(event.pointerId, at);
    const counter = drag && !map.matches(".measuring") && event.target.closest(".counter.ready, [data-drag]");
    if (pointers.size === 1) gesture = { start: at, counter, moving: false };
  });

  addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    if (!gesture.moving) {
      if (Math.hypot(to.x - gesture.start.x, to.y - gesture.start.y) < DRAG_PIXELS) return;
      gesture.moving = true;
      if (pointers.size > 1) gesture.counter = null;
      if (gesture.counter) drag.lift(gesture.counter);
    }
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (gesture.counter) carry(gesture.counter, to);
    else if (other) pinch(from, to, other);
    else pan(from, to);
    pointers.set(event.pointerId, to);
  });

  function release(event) {
    if (!pointers.delete(event.pointerId) || !gesture.moving || !gesture.counter) return;
    gesture.counter.classList.remove("dragged");
    gesture.counter.style.translate = "";
    const at = { x: event.clientX, y: event.clientY };
    const place = table?.dropPlace(gesture.counter, gesture.start, at) ?? placeAt(map, at.x, at.y);
    if (event.type === "pointerup") drag.drop(gesture.counter, place);
    else table?.putDown();
    gesture.counter = null;
  }
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
  // Not every browser heeds touch-action inside an SVG.
  map.addEventListener("touchmove", (event) => gesture?.counter && event.cancelable && event.preventDefault(), { passive: false });

  // The click that ends a drag is not a pick.
  map.addEventListener("click", (event) => event.detail && gesture?.moving && event.stopPropagation(), true);
  map.addEventListener("wheel", (event) => {
    // Where the page itself scrolls, the wheel is left to it.
    if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight + 1) return;
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY / 500), toMap({ x: event.clientX, y: event.clientY }));
  }, { passive: false });
  map.addEventListener("focusin", ({ target }) => {
    if (!target.matches(":focus-visible")) return;
    const { x, y, width, height } = target.getBoundingClientRect();
    const centre = toMap({ x: x + width / 2, y: y + height / 2 });
    show(centre.x - box.width / 2, centre.y - box.height / 2, whole.width / box.width);
  });
  for (const button of document.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => {
      const chosen = map.querySelector(".selected")?.getBoundingClientRect();
      zoomBy(Number(button.dataset.zoom), chosen && toMap({ x: chosen.x + chosen.width / 2, y: chosen.y + chosen.height / 2 }));
    });
  }
}
