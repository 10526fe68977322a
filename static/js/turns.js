// Telling a player that it is their turn, even if the phone is lying on the table.

const title = document.title;
let wasTheirs = false;
let onTurn;

function look() {
  const isTheirs = Boolean(document.getElementById("your-turn"));
  document.title = isTheirs ? `Your turn · ${title}` : title;
  // A browser lets a page vibrate only once it has been touched.
  if (isTheirs && !wasTheirs && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  wasTheirs = isTheirs;

  // On the fight's own screen, a long order follows the turn.
  const current = document.querySelector(".wide [aria-current] button");
  if (current && current !== onTurn) current.scrollIntoView({ block: "nearest" });
  onTurn = current;
}

document.getElementById("live").addEventListener("htmx:afterSwap", look);
look();
