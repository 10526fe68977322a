// The server writes times in UTC. They are shown in the reader's own zone.

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const dated = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function localise(root) {
  for (const time of root.querySelectorAll("time")) {
    const moment = new Date(time.dateTime);
    time.textContent = (time.closest("[data-dated]") ? dated : clock).format(moment);
    time.title = moment.toLocaleString();
  }
}

document.addEventListener("htmx:afterSwap", ({ target }) => localise(target.parentElement ?? target));
localise(document);
