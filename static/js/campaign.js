// A campaign's pages: ordering and placing by the map, playing the rounds through, and adding up a force.

const ROUND_MS = 1300;
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const orderFor = (region) => one(`[name="order"][value$=":${region.dataset.territory}"]`);

function markOrders() {
  for (const region of all("#map-over-time [data-territory]")) {
    region.classList.toggle("offered", Boolean(orderFor(region)));
    region.classList.toggle("picked", Boolean(orderFor(region)?.checked));
  }
}

function addUpForce() {
  const force = one("[data-limit]");
  if (!force) return;
  const picked = all("[data-value]:checked");
  const total = picked.reduce((sum, { dataset }) => sum + Number(dataset.value), 0);
  force.querySelector("output").value = total.toLocaleString("en");
  force.classList.toggle("over", picked.length > 1 && total > Number(force.dataset.limit));
}

function place({ clientX, clientY }) {
  const at = new DOMPoint(clientX, clientY).matrixTransform(one("#atlas").getScreenCTM().inverse());
  for (const axis of ["x", "y"]) {
    one(`[name="${axis}"]`).value = Math.round(at[axis]);
    one("#new-spot").setAttribute(`c${axis}`, at[axis]);
  }
  one("#new-spot").setAttribute("r", 16);
  one("#place-it").ariaPressed = "false";
  one("#map-hint").textContent = "It will go to the gold spot when you save the form.";
}

let playing = null;
function playRounds(number) {
  const button = one(`#round-${number}`);
  button?.click();
  if (button) playing = setTimeout(playRounds, ROUND_MS, number + 1);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (event.isTrusted) clearTimeout(playing);
  if (target.matches("#play-rounds")) playRounds(0);
  else if (target.matches("#place-it")) {
    target.ariaPressed = String(target.ariaPressed !== "true");
    one("#map-hint").textContent = target.ariaPressed === "true" ? "Pick its place on the map." : "";
    one("#atlas").scrollIntoView({ block: "nearest" });
  } else if (target.closest("#atlas") && one("#place-it")?.ariaPressed === "true") {
    event.preventDefault();
    place(event);
  } else if (target.matches(".offered")) orderFor(target).click();
});
// The pulse may reload the page, so it rests once something has been typed.
let hasTyped = false;
document.addEventListener("input", ({ target }) => (hasTyped ||= ["text", "number"].includes(target.type)));
one("#pulse")?.addEventListener("htmx:before:request", (event) => (document.hidden || hasTyped) && event.preventDefault());
for (const kind of ["change", "htmx:after:swap"]) document.addEventListener(kind, () => (markOrders(), addUpForce()));
markOrders();
addUpForce();
