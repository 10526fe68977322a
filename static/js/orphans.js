// A redraw can remove a button before its answer comes. htmx then tells only the button, and the
// page would not learn that the move was taken, refused or lost.

const relay = ({ type, detail }) => document.body.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));

document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  // This comes before the swap. What an answer's own swap removes, htmx reports by itself.
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState !== XMLHttpRequest.DONE || target.isConnected) return;
    target.addEventListener("htmx:afterRequest", relay, { once: true });
  });
});
