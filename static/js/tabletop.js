// A free-measure table, for any game that draws one. It knows the markup below, and nothing of the rules.
//   [data-extent="72 48"]  the rectangle of the table, with its size; a place is "x,y" from its south-west corner
//   [data-aim]             the selection that a tap on bare ground asks for, with the place added as `at`
//   [data-drag][data-at]   a thing that can be dragged, and the selection that dropping it asks for, likewise
//   .t-reach               outlines that the selected thing is held within while it is dragged; the first is the widest

const SVG = "http://www.w3.org/2000/svg";
const numbers = (text) => text.split(/[ ,]/).map(Number);

// Null if the map is a grid.
export function tabletop(map) {
  const cloth = map.querySelector("[data-extent]");
  if (!cloth) return null;
  const [left, top, across] = ["x", "y", "width"].map((name) => cloth[name].baseVal.value);
  const [width, depth] = numbers(cloth.dataset.extent);
  const scale = across / width;
  const overlay = map.querySelector("#pointer");
  const toMap = ({ x, y }) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM().inverse());
  const placeOf = ({ x, y }) => `${((x - left) / scale).toFixed(2)},${(depth - (y - top) / scale).toFixed(2)}`;

  function pointOf(place) {
    const [x, y] = numbers(place);
    return new DOMPoint(left + x * scale, top + (depth - y) * scale);
  }

  function carriedTo(thing, from, to) {
    const [home, a, b] = [pointOf(thing.dataset.at), toMap(from), toMap(to)];
    return new DOMPoint(home.x + b.x - a.x, home.y + b.y - a.y);
  }

  // The furthest point on the way from `home` to `wanted` that is inside the outline.
  function heldWithin(outline, home, wanted) {
    const along = (share) => new DOMPoint(home.x + (wanted.x - home.x) * share, home.y + (wanted.y - home.y) * share);
    if (!outline?.isPointInFill(home) || outline.isPointInFill(wanted)) return wanted;
    let [inside, outside] = [0, 1];
    while (outside - inside > 0.002) {
      const middle = (inside + outside) / 2;
      if (outline.isPointInFill(along(middle))) inside = middle;
      else outside = middle;
    }
    return along(inside);
  }

  // A copy is carried, since the server may redraw the thing itself in mid-drag.
  function copyOf(thing) {
    const copy = document.createElementNS(SVG, "g");
    const army = [...(thing.closest("[class*=army-]")?.classList ?? [])].filter((name) => name.startsWith("army-"));
    copy.classList.add("tabletop", "t-carried", ...army);
    copy.append((thing.querySelector(".t-models") ?? thing).cloneNode(true));
    overlay.replaceChildren(copy);
    return copy;
  }

  return {
    placeAt: (at) => placeOf(toMap(at)),
    dropPlace: (thing, from, to) => placeOf(carriedTo(thing, from, to)),

    carry(thing, from, to) {
      const home = pointOf(thing.dataset.at);
      const outline = thing.matches(".selected") ? map.querySelector(".t-reach") : null;
      const at = heldWithin(outline, home, carriedTo(thing, from, to));
      const copy = overlay.querySelector(".t-carried") ?? copyOf(thing);
      copy.setAttribute("transform", `translate(${at.x - home.x} ${at.y - home.y})`);
    },

    putDown: () => overlay.querySelector(".t-carried")?.remove(),

    rings: (places) =>
      places.filter((place) => place.includes(",")).map((place) => {
        const [ring, { x, y }] = [document.createElementNS(SVG, "circle"), pointOf(place)];
        for (const [name, value] of Object.entries({ class: "t-here", cx: x, cy: y, r: scale * 0.7 })) ring.setAttribute(name, value);
        return ring;
      }),
  };
}
