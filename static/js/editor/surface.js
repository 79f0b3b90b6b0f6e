// The map as a surface to draw on: its measurements, its zoom, and the sketch of what is not yet sent.

const MOST_ZOOM = 8;
export const view = document.querySelector("#window");
const canvas = document.querySelector("#canvas");
const sketch = document.querySelector("#sketch");
const map = () => document.querySelector("#map");
let zoom = 1;

export function frame() {
  const [left, bottom, scale, width, depth] = map().dataset.frame.split(" ").map(Number);
  return { left, bottom, scale, width, depth };
}

export const pointOf = (text) => text.split(",").map(Number);
export const pictureAt = () => pointOf(map().dataset.picture);
// In the table's own units.
export const pixel = () => 1 / map().getScreenCTM().a / frame().scale;

export function pointAt({ clientX, clientY }) {
  const { left, bottom, scale } = frame();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map().getScreenCTM().inverse());
  return [(x - left) / scale, (bottom - y) / scale];
}

export function shift(element, [east, north]) {
  element.style.translate = `${east * frame().scale}px ${-north * frame().scale}px`;
}

export function trace(points, cursor, style) {
  const { left, bottom, scale } = frame();
  const xy = ([x, y]) => `${left + x * scale},${bottom - y * scale}`;
  const arm = 12 * pixel() * scale;
  const cross = cursor ? `M${xy(cursor)}m${-arm} 0h${2 * arm}m${-arm} ${-arm}v${2 * arm}` : "";
  sketch.setAttribute("class", style);
  sketch.querySelector("polyline").setAttribute("points", points.map(xy).join(" "));
  sketch.querySelector("path").setAttribute("d", (points.length < 40 ? points.map((each) => `M${xy(each)}h0`).join("") : "") + cross);
}

export function fit() {
  const { width, height } = map().viewBox.baseVal;
  view.style.setProperty("--shape", width / height);
  const across = Math.floor(Math.min(view.offsetWidth, (view.offsetHeight * width) / height) * zoom);
  canvas.style.width = `${across}px`;
  canvas.style.setProperty("--screen-px", (width / across).toFixed(3));
  sketch.setAttribute("viewBox", map().getAttribute("viewBox"));
}

export function zoomBy(factor) {
  const middle = [(view.scrollLeft + view.clientWidth / 2) / view.scrollWidth, (view.scrollTop + view.clientHeight / 2) / view.scrollHeight];
  zoom = Math.min(Math.max(zoom * factor, 1), MOST_ZOOM);
  fit();
  view.scrollTo(middle[0] * view.scrollWidth - view.clientWidth / 2, middle[1] * view.scrollHeight - view.clientHeight / 2);
}

export function bringIntoView([x, y]) {
  const { width, depth } = frame();
  view.scrollTo((x / width) * view.scrollWidth - view.clientWidth / 2, (1 - y / depth) * view.scrollHeight - view.clientHeight / 2);
}

new ResizeObserver(() => requestAnimationFrame(fit)).observe(view, { box: "border-box" });
view.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY / 300));
}, { passive: false });
