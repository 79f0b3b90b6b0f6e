document.querySelector("#print-report").addEventListener("click", () => print());
document.querySelector("#report-markdown").addEventListener("focus", ({ target }) => target.select());
