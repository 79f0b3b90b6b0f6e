// Plays missed actions back on the map. The server draws each frame, with nothing on it to pick or order.

const OPENING_MS = 700;
const ACTION_MS = 1000;
const LINE_MS = 450;
const LONGEST_MS = 4000;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

// Gives a function that plays a card, and says whether it did. With reduced motion it waits to be asked, then steps.
export function playback(battle, { inTurn, showFrame, backToTheTable }) {
  const controls = battle.querySelector("#playback");
  const pause = controls.querySelector("[data-playback=pause]");
  const caption = controls.querySelector("#playback-place");
  const playing = () => battle.matches(".catching-up");
  // Commands that came while a frame was on its way, and who is waiting for one.
  let commands = [];
  let wake = () => {};

  function command(name) {
    commands = name === "skip" ? [name] : [...commands, name];
    wake();
  }

  async function nextCommand(patience) {
    let timer;
    if (!commands.length) {
      await new Promise((resolve) => {
        wake = resolve;
        if (patience) timer = setTimeout(resolve, patience);
      });
    }
    clearTimeout(timer);
    return commands.shift() ?? "go on";
  }

  // A click on an old frame asks for the live table. It must never reach it as a pick or an order.
  battle.addEventListener("click", (event) => {
    const name = event.target.closest("#map") ? "skip" : event.target.closest("#playback button")?.dataset.playback;
    if (!playing() || !name) return;
    event.stopPropagation();
    command(name);
  }, true);
  document.addEventListener("keydown", (event) => {
    const name = { Escape: "skip", ArrowLeft: "back", ArrowRight: "next" }[event.key];
    if (!playing() || !name || event.altKey || event.metaKey) return;
    event.stopPropagation();
    command(name);
  }, true);

  async function show(card, actions, at) {
    if (!(await showFrame((actions[at] ?? card).dataset.frame))) return false;
    for (const [place, action] of actions.entries()) action.ariaCurrent = place === at ? "step" : null;
    if (at >= 0) actions[at].parentNode.scrollTop = actions[at].offsetTop;
    caption.textContent = at < 0 ? "The table as it stood." : `Action ${at + 1} of ${actions.length}.`;
    // Lays the pieces out before they may move again.
    battle.getBoundingClientRect();
    battle.classList.remove("rewinding");
    return true;
  }

  async function play(card, paused, seen) {
    const actions = [...card.querySelectorAll("li")];
    for (let at = -1, shown; at < actions.length; ) {
      pause.textContent = paused ? "Play" : "Pause";
      if (at !== shown && !(await show(card, actions, at))) return;
      shown = at;
      if (at >= 0) seen(Number(actions[at].dataset.upto));
      const time = at < 0 ? OPENING_MS : Math.min(ACTION_MS + LINE_MS * actions[at].children.length, LONGEST_MS);
      const name = await nextCommand(paused ? 0 : time);
      if (name === "skip") return;
      if (name === "pause") paused = !paused;
      else if (name !== "go on") [paused, at] = [true, Math.max(-1, at + (name === "next" ? 1 : -1))];
      else if (!document.hidden) at += 1;
    }
  }

  return async (card, wanted, seen) => {
    if (calm.matches && !wanted) return false;
    commands = [];
    battle.classList.add("catching-up", "rewinding");
    if (wanted) controls.querySelector("[data-playback=next]").focus();
    await inTurn(async () => {
      await play(card, calm.matches, seen).catch(console.error);
      await backToTheTable();
      const focused = controls.contains(document.activeElement);
      battle.classList.remove("catching-up", "rewinding");
      if (focused) battle.querySelector("#panel").focus({ preventScroll: true });
    });
    return true;
  };
}
