// The replay slider. The server draws the table as it stood at each entry.
import { pointAt, viewport } from "./viewport.js";

const PAUSE_MS = 900;
const replay = document.querySelector("#replay");
const map = document.querySelector("#map");
const slider = document.querySelector("#slider");
const play = document.querySelector("#play");
const lines = document.querySelector("#lines");
let fetching = false;
let timer = null;

const shown = () => document.querySelector("[data-shown]").dataset;

function mark() {
  lines.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = lines.querySelector(`[data-entry="${shown().shown}"]`);
  line?.setAttribute("aria-current", "true");
  if (line) lines.scrollTop = line.offsetTop - lines.clientHeight / 2;
  pointAt(map, shown().places.split(" "));
}

// While one entry is on its way the slider may move on, so fetch again until it has stopped.
async function catchUp() {
  if (fetching) return;
  fetching = true;
  for (let asked; asked !== slider.value; ) {
    asked = slider.value;
    const url = new URL(replay.dataset.replay, location);
    url.searchParams.set("entry", asked);
    await htmx.ajax("GET", url.pathname + url.search, { source: replay, swap: "none" });
    mark();
  }
  fetching = false;
}

function goTo(entry) {
  slider.value = entry;
  catchUp();
}

function stop() {
  clearInterval(timer);
  [timer, play.textContent] = [null, "Play"];
}

play.addEventListener("click", () => {
  if (timer) return stop();
  if (slider.value === slider.max) goTo(2);
  play.textContent = "Pause";
  timer = setInterval(() => (slider.value === slider.max ? stop() : goTo(slider.valueAsNumber + 1)), PAUSE_MS);
});
slider.addEventListener("input", () => {
  stop();
  catchUp();
});
replay.addEventListener("click", ({ target }) => {
  const { step, entry } = target.closest("[data-step], [data-entry]")?.dataset ?? {};
  if (!step && !entry) return;
  stop();
  goTo(entry ?? slider.valueAsNumber + Number(step));
});

viewport(map);
mark();
