// Renders the search box, the tabs, the drop-down lists, and the line that names the active filters.
"use strict";

/* exported createControls, renderControls, createDropDowns, tabNames */

/** A filter with more choices than this gets no drop-down list. The search finds its values. */
const maxChoices = 500;

/** @param {string} word */
function hasResult(word) {
  return data.sites.some((site) => site.results.some((result) => result.finding && textAt(result.word) === word));
}

/** The views that have a tab, in their order. */
const tabNames = Object.entries({
  overview: true,
  todo: true,
  findings: true,
  sites: true,
  changes: about.lastRun !== "",
  compliance: data.compliance !== null,
  exceptions: data.exceptions.length > 0,
  waived: hasResult("Waived"),
  policy: true,
  crawlers: true,
  ai: true,
  traffic: trafficRows().length > 0,
  remarks: hasResult("Info"),
  checklist: data.checklist.length > 0,
}).flatMap(([name, hasTab]) => (hasTab ? name : []));

/** @type {Map<Row[], Map<Filter, string[]>>} */
const knownChoices = new Map();

/**
 * @param {Filter} filter
 * @param {Row[]} rows
 */
function choicesOf(filter, rows) {
  const ofRows = knownChoices.get(rows) ?? new Map();
  knownChoices.set(rows, ofRows);
  if (!ofRows.has(filter)) {
    const values = [...new Set(rows.flatMap(filter.values))].filter(Boolean);
    values.sort((a, b) => badgeOrder(a) - badgeOrder(b) || compareNaturally(a, b));
    ofRows.set(filter, values);
  }
  return /** @type {string[]} */ (ofRows.get(filter));
}

/**
 * Returns a drop-down list for each filter that leaves something to choose among the rows.
 * @param {Filter[]} candidates
 * @param {Row[]} rows
 * @param {State} state
 */
function createDropDowns(candidates, rows, state) {
  return candidates.flatMap((filter) => {
    const choices = filter.describe ? [] : choicesOf(filter, rows);
    if (choices.length === 0 || choices.length > maxChoices) return [];
    const options = choices.map((choice) => new Option(choice, choice));
    const attributes = { id: `filter-${filter.key}`, name: filter.key, "aria-label": capitalize(filter.name) };
    const list = createElement("select", attributes, new Option(`Any ${filter.name}`, ""), ...options);
    showChoice(/** @type {HTMLSelectElement} */ (list), state);
    return [list];
  });
}

/**
 * @param {HTMLSelectElement} list
 * @param {State} state
 */
function showChoice(list, state) {
  const matches = isChoice(state.get(list.name) ?? "");
  list.selectedIndex = [...list.options].findIndex((option) => matches(option.value));
}

/** Adds the controls that stay in the page, so that the search box keeps its focus. */
function createControls() {
  const searchBox = createElement("input", {
    id: "q",
    type: "search",
    name: "q",
    placeholder: "Search sites and problems",
    "aria-label": "Search",
  });
  const useful = labelFilters.filter((filter) => choicesOf(filter, siteRows()).length > 1);
  const labelLists = createDropDowns(useful, siteRows(), readState());
  byId("search").append(searchBox, ...labelLists);
  for (const name of tabNames) {
    byId("tabs").append(createElement("a", { id: `tab-${name}` }, views[name]?.title ?? capitalize(name)));
  }
}

/**
 * @param {string} viewName
 * @param {State} state
 */
function renderControls(viewName, state) {
  // The rates are those of a past period, which today's labels and search do not change.
  const isAboutPeriod = viewName === "compliance" || viewName === "evidence";
  for (const name of tabNames) {
    const tab = byId(`tab-${name}`);
    tab.setAttribute("href", name === "compliance" ? "#view=compliance" : fragmentOf(stateFor(name)));
    tab.ariaCurrent = name === (isAboutPeriod ? "compliance" : viewName) ? "page" : null;
  }

  const searchBox = /** @type {HTMLInputElement} */ (byId("q"));
  if (searchBox.value !== (state.get("q") ?? "")) searchBox.value = state.get("q") ?? "";
  for (const list of byId("search").querySelectorAll("select")) {
    showChoice(list, state);
    list.hidden = isAboutPeriod;
  }

  const search = { key: "q", name: "search", values: () => [] };
  const applying = [...(isAboutPeriod ? [] : labelFilters), ...(views[viewName]?.filters ?? [])];
  renderActiveFilters(viewName === "compliance" ? [] : [search, ...applying], state);
}

/**
 * Names each active filter, with a link that removes it. A drop-down list cannot show a value that it lacks.
 * @param {Filter[]} applying
 * @param {State} state
 */
function renderActiveFilters(applying, state) {
  const active = applying.filter(({ key }) => state.get(key));
  const links = active.map(({ key, name, describe }) => {
    const value = state.get(key) ?? "";
    const text = `${capitalize(name)}: ${describe?.(value) ?? value}`;
    const href = fragmentOf(changed(state, { [key]: "" }));
    return createElement("a", { class: "chip", href, "aria-label": `${text}. Remove this filter` }, text);
  });
  const withoutAny = changed(state, Object.fromEntries(active.map(({ key }) => [key, ""])));
  const clear = createElement("a", { class: "clear", href: fragmentOf(withoutAny) }, "Show everything");
  byId("active").replaceChildren(createElement("b", {}, "Showing only"), ...links, clear);
  byId("active").hidden = active.length === 0;
}
