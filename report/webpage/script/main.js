// Starts the page, and renders it again when the state changes.
// Go joins the files of this folder into one script, in the order that webpage.go gives. This file is the last.
"use strict";

const initialRowLimit = 100;
const rowsPerShowMore = 500;
const minPrintRowLimit = 2000;

let rowLimit = initialRowLimit;

function render() {
  const state = readState();
  const site = selectedSite(state);
  const showsSite = site !== undefined;
  byId("site").hidden = !showsSite;
  byId("overview").hidden = showsSite;
  byId("lists").hidden = showsSite;
  if (showsSite) {
    renderSite(site);
  } else {
    renderList(state, rowLimit);
  }
}

/**
 * Changes the state without adding to the browser's history. The benchmark calls this too.
 * @param {Record<string, string>} changes
 */
function update(changes) {
  history.replaceState(null, "", fragmentWith(changes));
  rowLimit = initialRowLimit;
  render();
}

/** @param {Event} event */
function onFilterInput(event) {
  const control = /** @type {HTMLInputElement | HTMLSelectElement} */ (event.target);
  update({ [control.name]: control.value });
}

function onShowMore() {
  rowLimit += rowsPerShowMore;
  render();
}

/** Renders the new state and moves the focus to it. A reader who is using the tabs keeps the focus there. */
function onHashChange() {
  const tabHadFocus = byId("tabs").contains(document.activeElement);
  rowLimit = initialRowLimit;
  render();
  if (!byId("site").hidden) {
    byId("site").focus();
    scrollTo(0, 0);
  } else if (!tabHadFocus) {
    byId("table").focus({ preventScroll: true });
    byId("lists").scrollIntoView();
  }
}

function onBeforePrint() {
  rowLimit = Math.max(rowLimit, minPrintRowLimit);
  if (byId("site").hidden) render();
}

byId("tabs").append(...createTabs());
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("filters").addEventListener("input", onFilterInput);
byId("more").addEventListener("click", onShowMore);
addEventListener("hashchange", onHashChange);
addEventListener("beforeprint", onBeforePrint);
render();
