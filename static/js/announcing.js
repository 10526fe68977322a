// A screen reader reads out what is added to the log. This keeps that to each new entry, once.

// Long enough for it to have taken in the page as it was before.
const PAUSE = 300;

const log = document.getElementById("log");
const drawer = document.getElementById("drawer");

// Nothing behind an open drawer is heard, and that is where an attack's result often arrives.
export function announce(entry) {
  entry.inert = drawer.open;
}

drawer.addEventListener("close", () => {
  setTimeout(() => log.querySelectorAll("[inert]").forEach(announce), PAUSE);
});

// Earlier entries are not news.
log.addEventListener("htmx:beforeSend", ({ target, detail }) => {
  if (!target.matches(".earlier")) return;
  log.ariaLive = "off";
  detail.xhr.addEventListener("loadend", () => setTimeout(() => (log.ariaLive = null), PAUSE));
});
