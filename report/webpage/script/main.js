// Starts the page, renders it again when the state changes, and keeps the reader's place for the Back button.
// Go joins the files of this folder into one script, in the order that webpage.go gives. This file is the last.
"use strict";

const initialRowLimit = 100;
const rowsPerShowMore = 500;
const minPrintRowLimit = 2000;

/**
 * @typedef {object} Place Where the reader was in one view. The browser's history keeps it.
 * @property {number} rowLimit
 * @property {number} scrolled
 * @property {number} scrolledInTable
 * @property {number} focused The index of the focused link in the content, or -1.
 */

let rowLimit = initialRowLimit;

/**
 * A report on one launch opens on its checklist, and one on a past period on its rates.
 * An address that has only a list's filters opens the sites.
 * @param {State} state
 */
function viewNameOf(state) {
  const name = state.get("view") ?? "";
  if (tabNames.includes(name) || Object.hasOwn(views, name)) return name;
  if (["q", "status", "sort"].some((key) => state.has(key))) return "sites";
  if (about.isAboutCompliance && state.size === 0) return "compliance";
  return sites.length === 1 && tabNames.includes("checklist") ? "checklist" : "overview";
}

/**
 * @param {string} viewName
 * @param {State} state
 */
function createView(viewName, state) {
  if (viewName === "compliance" && data.compliance) return createCompliance(data.compliance);
  return viewName === "overview" ? createOverview() : createList(views[viewName], state, rowLimit);
}

function render() {
  const state = readState();
  const viewName = viewNameOf(state);
  const site = selectedSite(state);
  const focusedId = document.activeElement?.id;

  renderControls(viewName, state);
  byId("controls").hidden = site !== undefined;
  byId("content").replaceChildren(site ? createSite(site, state) : createView(viewName, state));
  const decision = document.getElementById("decision");
  const showsDecision = viewName === "checklist" || (viewName === "overview" && about.isGate);
  if (decision) decision.hidden = site !== undefined || !showsDecision;
  document.body.classList.toggle("landscape", document.querySelector(".matrix") !== null);
  // A control that was made again gets the focus that the old one had.
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
}

/**
 * Changes the state without adding to the browser's history. The benchmark calls this too.
 * @param {Record<string, string>} changes
 */
function update(changes) {
  history.replaceState(null, "", fragmentOf(changed(readState(), changes)));
  rowLimit = initialRowLimit;
  render();
}

/** @param {Event} event */
function onFilterInput(event) {
  const { name, value } = /** @type {HTMLInputElement | HTMLSelectElement} */ (event.target);
  if (!name) return;
  // A summary has no rows to find, so a search leaves it for a list. Back returns to it.
  const list = { overview: "sites", compliance: "evidence" }[viewNameOf(readState())];
  const leavesSummary = name === "q" && list !== undefined;
  if (name !== "q" || leavesSummary) {
    rememberPlace();
    history.pushState(null, "", location.hash);
  }
  update({ view: leavesSummary ? list : viewNameOf(readState()), [name]: value });
}

function contentLinks() {
  return [...byId("content").querySelectorAll("a")];
}

function rememberPlace() {
  /** @type {Place} */
  const place = {
    rowLimit,
    scrolled: scrollY,
    scrolledInTable: document.getElementById("table")?.scrollTop ?? 0,
    focused: contentLinks().findIndex((link) => link === document.activeElement),
  };
  history.replaceState(place, "");
}

/** @param {Place} place */
function returnTo(place) {
  rowLimit = place.rowLimit;
  render();
  contentLinks()[place.focused]?.focus({ preventScroll: true });
  document.getElementById("table")?.scrollTo(0, place.scrolledInTable);
  scrollTo(0, place.scrolled);
}

/** Renders the new state and moves the focus to it. A reader who is using the tabs keeps the focus there. */
function onNavigate() {
  if (history.state) {
    returnTo(history.state);
    return;
  }
  const tabHadFocus = byId("tabs").contains(document.activeElement);
  rowLimit = initialRowLimit;
  render();
  if (!tabHadFocus) byId("content").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function showMore() {
  const shown = rowLimit;
  const scrolledInTable = byId("table").scrollTop;
  rowLimit += rowsPerShowMore;
  render();
  byId("table").scrollTop = scrolledInTable;
  const firstNew = /** @type {HTMLElement} */ (byId("table").querySelectorAll("tbody tr")[shown]);
  firstNew.tabIndex = -1;
  firstNew.focus();
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (/** @type {HTMLElement} */ (event.target).id === "more") showMore();
  rememberPlace();
}

function onBeforePrint() {
  if (document.getElementById("more") === null) return;
  rowLimit = Math.max(rowLimit, minPrintRowLimit);
  render();
}

history.scrollRestoration = "manual";
createControls();
byId("search").addEventListener("submit", (event) => event.preventDefault());
addEventListener("input", onFilterInput);
addEventListener("click", onClick);
addEventListener("scrollend", rememberPlace);
addEventListener("popstate", onNavigate);
addEventListener("beforeprint", onBeforePrint);
if (history.state) {
  returnTo(history.state);
} else {
  render();
}
