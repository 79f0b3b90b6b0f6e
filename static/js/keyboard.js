// The map by keyboard: Enter or Space picks, and an arrow goes to the nearest counter or marked cell that way.

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

function centre(element) {
  const { x, y, width, height } = (element.querySelector(".face") ?? element).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function nearest(map, from, [dx, dy]) {
  const [x0, y0] = centre(from);
  const scored = [...map.querySelectorAll("[role=button]")].map((element) => {
    const [x, y] = centre(element);
    const [ahead, aside] = [(x - x0) * dx + (y - y0) * dy, Math.abs((x - x0) * dy + (y - y0) * dx)];
    return { element, ahead, cost: ahead + 4 * aside };
  });
  return scored.filter(({ ahead }) => ahead > 2).sort((a, b) => a.cost - b.cost)[0]?.element;
}

export function keyboard(map) {
  map.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) nearest(map, event.target, ARROWS[event.key])?.focus();
    else if (event.key === "Enter" || event.key === " ") event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    else return;
    event.preventDefault();
  });
}
