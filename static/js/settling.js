// What has just appeared under a thumb waits a moment, so that it does not take a double tap.

const DOUBLE_TAP = 450;

const ONCE = 'button[hx-sync="this:drop"]';
const meaningOf = (button) => `${button?.getAttribute("hx-post")} ${button?.getAttribute("hx-vals")}`;
const buttonAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest(ONCE);
let lastTap;

export function settle(element, milliseconds = DOUBLE_TAP) {
  element.toggleAttribute("data-settling", true);
  clearTimeout(element.settling);
  element.settling = setTimeout(() => element.removeAttribute("data-settling"), milliseconds);
}

// A tap was aimed at what the button did before, such as ending someone else's turn.
export function settlingNewButtons(part, redraw) {
  const buttons = () => [...part.querySelectorAll(`${ONCE}[hx-post]`)];
  const meanings = new Map(buttons().map((button) => [button, meaningOf(button)]));
  redraw();
  for (const button of buttons()) if (meanings.get(button) !== meaningOf(button)) settle(button);
  const slidUnder = performance.now() - lastTap?.timeStamp < DOUBLE_TAP && buttonAt(lastTap);
  if (slidUnder) settle(slidUnder);
}

// On a fast network the first tap of a double tap is answered before the second lands.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest(ONCE);
    if (!button) return;
    if (event.detail > 1 || "settling" in button.dataset) return event.stopPropagation();
    if (!button.matches("[hx-post]")) return;
    lastTap = event;
    settle(button);
  },
  { capture: true },
);
