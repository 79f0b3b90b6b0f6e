// A campaign's pages: ordering and placing by the map, playing the rounds through, adding up a force, and keeping fresh.

const ROUND_MS = 1300;
const PULSE_MS = 5000;
const STALE = 205;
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
    // The sea is drawn a little beyond the map's edges.
    one(`[name="${axis}"]`).value = Math.round(Math.min(Math.max(at[axis], 0), one("#new-spot").dataset[axis]));
    one("#new-spot").setAttribute(`c${axis}`, at[axis]);
  }
  one("#new-spot").setAttribute("r", 16);
  one("#place-it").ariaPressed = "false";
  one("#map-hint").textContent = "It will go to the gold spot when you save the form.";
}

// A reload would lose what has been typed, or call off a link that was just followed.
let hasTyped = false;
let isLeaving = false;
async function reloadIfStale() {
  if (document.hidden) return;
  const reply = await fetch(one("#pulse").dataset.url).catch(() => null);
  if (reply?.status === STALE && !hasTyped && !isLeaving) location.reload();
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
for (const kind of ["change", "htmx:after:swap"]) document.addEventListener(kind, () => (markOrders(), addUpForce()));
document.addEventListener("input", ({ target }) => (hasTyped ||= ["text", "number"].includes(target.type)));
for (const kind of ["beforeunload", "pageshow"]) addEventListener(kind, () => (isLeaving = kind === "beforeunload"));
if (one("#pulse")) setInterval(reloadIfStale, PULSE_MS);
markOrders();
addUpForce();
