// Small things that any page may have: copy buttons, local times, the notice, pop-up menus and table talk.

const UNREACHABLE = "Sandtable could not be reached. Check your connection and try again.";

export function notify(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  document.querySelector("#notice").replaceChildren(...(text ? [line] : []));
}

async function copy(button) {
  const field = button.previousElementSibling;
  field.select();
  // The clipboard API exists only on HTTPS and loopback addresses.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
}

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open], .map-key[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

showLocalTimes();
document.addEventListener("htmx:after:swap", showLocalTimes);
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
  if (target.closest("[data-print]")) print();
  if (target.closest("#notice") && !target.closest("a")) notify("");
  closeMenus(target.closest("[data-pick], [data-action]") ? null : target);
});
document.addEventListener("submit", ({ target }) => target.closest(".menu") && closeMenus(null), true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus(null));
document.addEventListener("htmx:error", ({ target }) => target.id !== "stream" && notify(UNREACHABLE));
document.addEventListener("htmx:after:request", (event) => {
  const { response, text } = event.detail.ctx;
  // Our own refusals bring their notice. An error without one is a proxy's, and must not be drawn.
  if (response.status >= 400 && !text.includes("#notice")) {
    event.preventDefault();
    notify(UNREACHABLE);
  } else if (document.querySelector("#notice").textContent === UNREACHABLE) notify("");
});
document.querySelector("#say")?.addEventListener("htmx:after:request", ({ target, detail }) => {
  if (detail.ctx.response.status !== 204) return;
  target.reset();
  notify("");
});
