// What later entries say of earlier ones, and which entry a player may undo.

const log = document.getElementById("log");

function setMark({ seq, mark, on }) {
  const entry = log.querySelector(`[data-seq="${seq}"]`);
  if (!entry) return;
  const others = entry.dataset.marks.split(" ").filter((each) => each && each !== mark);
  entry.dataset.marks = (on ? [...others, mark] : others).join(" ");
  entry.querySelector(`[data-mark="${mark}"]`)?.remove();
  if (!on) return;
  const tag = Object.assign(document.createElement("span"), { className: "tag" });
  tag.dataset.mark = mark;
  tag.ariaLive = "off"; // The entry that made the mark has said so.
  tag.textContent = mark[0].toUpperCase() + mark.slice(1);
  entry.querySelector(".marks").append(tag, " ");
}

function findOwnLast() {
  const own = log.querySelectorAll(`[data-seat="${log.dataset.seat}"]:not([data-pin])`);
  own.forEach((entry, place) => entry.classList.toggle("own-last", place === own.length - 1));
}

export function noteMarks(entry) {
  JSON.parse(entry.dataset.markings ?? "[]").forEach(setMark);
  findOwnLast();
}

log.addEventListener("htmx:afterSwap", findOwnLast);
findOwnLast();
