// Keeps the lettering on a free-measure table apart. Only the browser knows how large it is beside the models.

const GAP = 2;
// A tag that is shifted further than this is tied back to its unit.
const SLACK = 8;
// Shifts to try, nearest first, in widths and heights of the label itself.
const SHIFTS = [0, -0.2, 0.2, -0.4, 0.4, -0.6, 0.6, -0.85, 0.85]
  .flatMap((across) => [0, -0.35, 0.35, -0.7, 0.7, -1.1, 1.1, -1.5, 1.5, -2.1, 2.1].map((down) => [across, down]));

const shifted = ({ left, top, right, bottom }, x, y) => ({ left: left + x, top: top + y, right: right + x, bottom: bottom + y });
const boxes = (map, selector) => [...map.querySelectorAll(selector)].map((each) => [each, each.getBoundingClientRect()]).filter(([, box]) => box.width);
const overlap = (a, b) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left) + GAP) * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) + GAP);

const apart = (a, b) => Math.hypot(Math.max(0, a.left - b.right, b.left - a.right), Math.max(0, a.top - b.bottom, b.top - a.bottom));
// How much nearer a name tag is to another unit than to its own. It would seem to name the wrong one.
const astray = (tag, own, units) => (own ? apart(tag, own) - Math.min(...units.map((unit) => apart(tag, unit))) : 0);

// The shift that covers least, and the share of the label that still covers something or is off the map.
function bestPlace(box, taken, frame, own, units) {
  const near = taken.filter((other) => overlap(other, { left: box.left - box.width, right: box.right + box.width, top: box.top - 3 * box.height, bottom: box.bottom + 3 * box.height }));
  const whole = overlap(box, box);
  return SHIFTS.map(([across, down]) => {
    const [x, y] = [across * box.width, down * box.height];
    const there = shifted(box, x, y);
    const covered = near.reduce((sum, other) => sum + overlap(there, other), 4 * (whole - overlap(there, frame))) / whole;
    return { x, y, covered, cost: covered + Math.hypot(x, y) / 300 + astray(there, own, units) / 100 };
  }).reduce((best, each) => (each.cost < best.cost ? each : best));
}

function arrange(map) {
  // In order of importance. A name tag always shows, and anything after it gives way.
  const kinds = [".t-tag", ".t-caption", ".t-objective text", ".t-token text", ".ground .t-place"];
  for (const label of map.querySelectorAll(kinds.join())) Object.assign(label.style, { translate: "", visibility: "" });
  for (const tether of map.querySelectorAll(".t-tether")) tether.removeAttribute("d");
  const bodies = new Map(boxes(map, ".t-units .t-models").map(([models, box]) => [models.parentNode, box]));
  const units = [...bodies.values()];
  const taken = [...units, ...boxes(map, ".t-ghost, .t-spot .face, :is(.t-objective, .t-token) path").map(([, box]) => box)];
  const frame = wholeMap(map);
  const labels = kinds.flatMap((kind) => boxes(map, kind)).map(([label, box]) => [label, box, label.parentNode.getScreenCTM().a, label.getScreenCTM().a]);
  for (const [label, box, scale, letter] of labels) {
    const { x, y, covered } = bestPlace(box, taken, frame, bodies.get(label.parentNode), units);
    if (covered > 0.08 && !label.matches(".t-tag, .t-caption")) label.style.visibility = "hidden";
    else {
      if (x || y) label.style.translate = `${x / scale}px ${y / scale}px`;
      if (Math.hypot(x, y) > SLACK) label.querySelector(".t-tether")?.setAttribute("d", `M0 0L${-x / letter} ${-y / letter}`);
      taken.push(shifted(box, x, y));
    }
  }
}

// The table with its margin, whether or not all of that is in view.
function wholeMap(map) {
  const cloth = map.querySelector("[data-extent]");
  const { left, top, right, bottom } = cloth.getBoundingClientRect();
  const margin = cloth.x.baseVal.value * map.getScreenCTM().a;
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

// Arranges them whenever the server redraws the pieces, and gives a function to call when the scale changes.
export function labels(map) {
  const watcher = new MutationObserver(again);
  watcher.observe(map.querySelector("#pieces"), { subtree: true, childList: true, attributes: true });
  function again() {
    arrange(map);
    watcher.takeRecords();
  }
  return again;
}
