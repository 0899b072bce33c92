// The page's state: tab, filters, sort order and open site.
// It is kept in the URL's fragment, so that any view can be bookmarked.
"use strict";

/* exported readState, fragmentWith, siteFragment, selectedSite */

function readState() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * Returns the current fragment with some keys changed. An empty value removes its key.
 * @param {Record<string, string>} changes
 */
function fragmentWith(changes) {
  const state = readState();
  for (const [key, value] of Object.entries(changes)) {
    if (value) {
      state.set(key, value);
    } else {
      state.delete(key);
    }
  }
  return `#${state}`;
}

/**
 * Returns the fragment that opens a site. The position tells apart sites with the same name.
 * The name keeps a bookmark working in a later report, where the position may differ.
 * @param {Site} site
 */
function siteFragment(site) {
  const position = sites.indexOf(site) + 1;
  return fragmentWith({ site: String(position), name: site.title });
}

/**
 * Returns the site that the state opens, if any.
 * @param {URLSearchParams} state
 */
function selectedSite(state) {
  const name = state.get("name");
  const position = Number(state.get("site"));
  const siteAtPosition = sites[position - 1];
  if (siteAtPosition?.title === name) return siteAtPosition;
  return sites.find((site) => site.title === name);
}
