// This module folds routine entries into quiet lines. The server marks each entry with how it folds.

import { cloneTemplate, log } from "../shared.js";

const WORDS = {
  prep: (count) => `${count} ${count > 1 ? "changes" : "change"} to your prep`,
  edit: (count) => `${count} ${count > 1 ? "edits" : "edit"}`,
  turn: (count, latest) => `${count} ${count > 1 ? "turns pass" : "turn passes"}. ${latest}`,
};

// Hidden entries are told apart only by who made them, and are not counted.
function labelOf(run) {
  const kinds = new Map();
  for (const { dataset: { fold, label } } of run) {
    const kind = fold in WORDS ? fold : label;
    const count = (kinds.get(kind)?.count ?? 0) + 1;
    kinds.set(kind, { count, words: WORDS[fold]?.(count, label) ?? label });
  }
  return [...kinds.values()].map(({ words }) => words).join(" · ");
}

// A run is two or more in a row. It leaves out the entry that has the reader's Undo.
function findRuns() {
  const runs = [[]];
  for (const entry of log.querySelectorAll(".entry")) {
    if (entry.matches("[data-fold]:not([data-draft], .own-last)")) runs.at(-1).push(entry);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 1);
}

// A fold keeps its line as it grows, so that it stays open and keeps the focus.
function fold(entries, label) {
  const line = entries.find((entry) => entry.foldLine)?.foldLine ?? cloneTemplate("fold-row");
  const [toggle] = line.children;
  const hidden = toggle.getAttribute("aria-expanded") === "false";
  for (const entry of entries) Object.assign(entry, { foldLine: line, hidden }).classList.add("folded");
  if (toggle.textContent !== label) toggle.lastElementChild.textContent = label;
  return line;
}

const putBefore = (element, next) => element.nextElementSibling === next || log.insertBefore(element, next);

// A draft's steps gather at the latest, or at the entry that ends the draft, which then holds their line.
function foldDraft(key) {
  const steps = [...log.querySelectorAll(`[data-draft="${CSS.escape(key)}"]`)];
  const end = log.querySelector(`[data-removes="${CSS.escape(key)}"]:not([data-marks*="undone"])`);
  steps.reduceRight((next, step) => (putBefore(step, next), step), end ?? steps.at(-1).nextElementSibling);
  const line = fold(steps, end ? "The steps that led here" : steps[0].dataset.label);
  if (!end) putBefore(line, steps[0]);
  else if (line.parentElement !== end) end.append(line);
  // While the line hides the reader's last entry, it has that entry's Undo.
  const undo = steps.at(-1).querySelector(':scope.own-last[hidden][data-marks=""] .undo');
  if (line.children[1]?.getAttribute("hx-post") === undo?.getAttribute("hx-post")) return line;
  line.children[1]?.remove();
  if (undo) htmx.process(line.appendChild(undo.cloneNode(true)));
  return line;
}

function foldRun(run) {
  const line = fold(run, labelOf(run));
  // A screen reader hears whose turn it is, and nothing else about a run.
  line.setAttribute("aria-live", run.at(-1).dataset.fold === "turn" ? "polite" : "off");
  putBefore(line, run[0]);
  return line;
}

export function foldLog() {
  const drafts = new Set([...log.querySelectorAll("[data-draft]")].map((step) => step.dataset.draft));
  const lines = [...[...drafts].map(foldDraft), ...findRuns().map(foldRun)];
  for (const line of log.querySelectorAll(".fold")) if (!lines.includes(line)) line.remove();
}

log.addEventListener("click", ({ target }) => {
  const toggle = target.closest(".fold [aria-expanded]");
  if (!toggle) return;
  toggle.setAttribute("aria-expanded", toggle.getAttribute("aria-expanded") === "false");
  foldLog();
});
