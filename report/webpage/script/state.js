// The page's state: view, filters, sort order and open site.
// It is kept in the URL's fragment, so that any view can be shared or bookmarked.
"use strict";

/* exported readState, changed, stateFor, fragmentOf, siteFragment, selectedSite */

/** @typedef {URLSearchParams} State */

function readState() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * Returns a copy of a state with some keys changed. An empty value removes its key.
 * @param {State} state
 * @param {Record<string, string>} changes
 */
function changed(state, changes) {
  const copy = new URLSearchParams(state);
  for (const [key, value] of Object.entries(changes)) {
    if (value) {
      copy.set(key, value);
    } else {
      copy.delete(key);
    }
  }
  return copy;
}

/**
 * Returns the state that opens another view. It keeps the search and the labels, which hold for the whole report.
 * @param {string} view
 * @param {Record<string, string>} [filters]
 */
function stateFor(view, filters = {}) {
  const kept = [...readState()].filter(([key]) => key === "q" || key.startsWith("label."));
  return changed(new URLSearchParams([["view", view], ...kept]), filters);
}

/** @param {State} state */
function fragmentOf(state) {
  return `#${state}`;
}

/**
 * Returns the fragment that opens a site. The position tells apart sites with the same name.
 * The name keeps a bookmark working in a later report, where the position may differ.
 * @param {Site} site
 */
function siteFragment(site) {
  const position = sites.indexOf(site) + 1;
  return fragmentOf(changed(readState(), { site: String(position), name: site.title }));
}

/**
 * Returns the site that the state opens, if any.
 * @param {State} state
 */
function selectedSite(state) {
  const name = state.get("name");
  if (name === null) return undefined;
  const siteAtPosition = sites[Number(state.get("site")) - 1];
  return siteAtPosition?.title === name ? siteAtPosition : siteTitled(name);
}
