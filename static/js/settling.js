// What has just appeared under a thumb waits a moment, so that it does not take a double tap.

export function settle(element, milliseconds) {
  element.classList.add("settling");
  clearTimeout(element.settling);
  element.settling = setTimeout(() => element.classList.remove("settling"), milliseconds);
}
