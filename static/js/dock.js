// The log and the dice box. On a phone the log is folded down to its newest entry.

const dock = document.getElementById("dock");
const log = document.getElementById("log");
const unfold = document.getElementById("unfold");
const clock = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });
let isFollowing = true;

function localise(root) {
  for (const time of root.querySelectorAll("time")) {
    const moment = new Date(time.dateTime);
    time.textContent = clock.format(moment);
    time.title = moment.toLocaleString();
  }
}

function showNewest() {
  dock.style.setProperty("--newest", `${log.lastElementChild.offsetHeight}px`);
  log.scrollTop = log.scrollHeight;
}

export function append(html) {
  log.insertAdjacentHTML("beforeend", html);
  const entry = log.lastElementChild;
  localise(entry);
  if (isFollowing) showNewest();
  return entry;
}

// Someone reading back through the log is left in peace, until they make a move themselves.
log.addEventListener("scroll", () => {
  isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
});
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "post") isFollowing = true;
});

unfold.addEventListener("click", () => {
  unfold.setAttribute("aria-expanded", dock.classList.toggle("unfolded"));
  showNewest();
});
log.addEventListener("htmx:afterSwap", () => localise(log));
new ResizeObserver(() => isFollowing && showNewest()).observe(log);
localise(log);
