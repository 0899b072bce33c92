// Renders the tabs, the filters and the table.
"use strict";

/* exported createTabs, renderList */

/** A filter with more choices than this gets no drop-down list. */
const maxChoices = 500;

/** The name of the view whose filter controls are in the page. */
let filtersViewName = "";

/**
 * @param {URLSearchParams} state
 * @param {number} rowLimit
 */
function renderList(state, rowLimit) {
  const viewName = Object.keys(views).find((name) => name === state.get("view")) ?? defaultViewName();
  const view = views[viewName];
  renderFilters(viewName, state);
  renderTabs(viewName);

  const rows = selectRows(view, state);
  byId("count").textContent = describeRowCount(view, rows.length, rowLimit);
  byId("table").replaceChildren(createTable(view, rows.slice(0, rowLimit), state));
  byId("table").hidden = rows.length === 0;
  byId("more").hidden = rows.length <= rowLimit;
}

/** A list of one site says little, so such a report opens on its checklist. */
function defaultViewName() {
  return sites.length === 1 && views.checklist ? "checklist" : "sites";
}

function createTabs() {
  return Object.keys(views).map((name) => createElement("a", { id: `tab-${name}` }, capitalize(name)));
}

/**
 * Marks the current tab. Each tab's link keeps the filters and drops the sort order.
 * @param {string} viewName
 */
function renderTabs(viewName) {
  for (const name of Object.keys(views)) {
    const tab = byId(`tab-${name}`);
    tab.setAttribute("href", fragmentWith({ view: name, sort: "", order: "" }));
    tab.ariaCurrent = name === viewName ? "page" : null;
  }
}

/**
 * @param {string} viewName
 * @param {URLSearchParams} state
 */
function renderFilters(viewName, state) {
  const form = byId("filters");
  // The controls stay while the view stays, so that the search box keeps its focus.
  if (filtersViewName !== viewName) {
    form.replaceChildren(...createFilterControls(views[viewName]));
    filtersViewName = viewName;
  }

  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const controls = form.querySelectorAll("[name]");
  for (const control of controls) {
    const value = state.get(control.name) ?? "";
    if (control.value !== value) control.value = value;
  }
}

/** @param {View} view */
function createFilterControls(view) {
  const searchBox = createElement("input", {
    type: "search",
    name: "q",
    placeholder: "Search",
    "aria-label": "Search",
  });
  const controls = [searchBox];
  for (const filter of filtersOf(view)) {
    const values = new Set(view.rows().flatMap(filter.values));
    const choices = [...values].filter(Boolean).sort();
    if (choices.length > 0 && choices.length <= maxChoices) {
      controls.push(createDropDown(filter, choices));
    }
  }
  return controls;
}

/**
 * @param {Filter} filter
 * @param {string[]} choices
 */
function createDropDown(filter, choices) {
  const anyOption = new Option(`Any ${filter.name}`, "");
  const options = choices.map((choice) => new Option(choice, choice));
  return createElement("select", { name: filter.key, "aria-label": capitalize(filter.name) }, anyOption, ...options);
}

/**
 * Returns a text such as "150 of 400 sites; the first 100 are shown".
 * @param {View} view
 * @param {number} matching
 * @param {number} rowLimit
 */
function describeRowCount(view, matching, rowLimit) {
  const total = view.rows().length;
  if (view === views.changes && total === 0) return data.columns.noChanges;
  let description = formatCount(total, view.noun);
  if (matching < total) description = `${formatNumber(matching)} of ${description}`;
  if (matching > rowLimit) description += `; the first ${formatNumber(rowLimit)} are shown`;
  return description;
}

/**
 * @param {View} view
 * @param {Row[]} rows
 * @param {URLSearchParams} state
 */
function createTable(view, rows, state) {
  const headings = view.columns.map((column) => createHeading(column, state));
  const head = createElement("thead", {}, createElement("tr", {}, ...headings));
  const body = createElement("tbody", {});
  for (const row of rows) {
    const cells = view.columns.map((column) => createCell(column, row));
    body.append(createElement("tr", {}, ...cells));
  }
  return createElement("table", { class: view.matrix ? "matrix" : "list" }, head, body);
}

/**
 * @param {Column} column
 * @param {URLSearchParams} state
 */
function createHeading(column, state) {
  let order = "none";
  if (state.get("sort") === column.title) order = state.get("order") ?? "ascending";

  const button = createElement("button", { type: "button" }, column.title);
  button.addEventListener("click", () => {
    update({ sort: column.title, order: order === "ascending" ? "descending" : "" });
    // The update replaced the table, and this button with it.
    focusHeading(column.title);
  });
  return createElement("th", { scope: "col", "aria-sort": order }, button);
}

/** @param {string} title */
function focusHeading(title) {
  const buttons = [...byId("table").querySelectorAll("button")];
  const button = buttons.find((candidate) => candidate.textContent === title);
  button?.focus();
}

/**
 * @param {Column} column
 * @param {Row} row
 */
function createCell(column, row) {
  switch (column.kind) {
    case "badge":
      return createElement("td", {}, badge(column.text(row)));
    case "site":
      return createElement("td", { class: "site" }, createSiteLinks(row.sites));
    case "prose":
      return createElement("td", { class: "prose" }, ...createParagraphs(column.text(row)));
    default:
      return createElement("td", { class: "muted" }, column.text(row));
  }
}

/** @param {string} text */
function createParagraphs(text) {
  return text.split("\n").map((line) => createElement("div", {}, line));
}

/**
 * Returns a link for one site, or a closed list for several.
 * @param {Site[]} linkedSites
 */
function createSiteLinks(linkedSites) {
  if (linkedSites.length === 1) return createSiteLink(linkedSites[0]);

  const summary = createElement("summary", {}, formatCount(linkedSites.length, "site"));
  const details = createElement("details", {}, summary);
  // There can be thousands of links, so they are added when the list is first opened.
  const addLinks = () => {
    for (const site of linkedSites) {
      details.append(createElement("div", {}, createSiteLink(site)));
    }
  };
  details.addEventListener("toggle", addLinks, { once: true });
  return details;
}

/** @param {Site} site */
function createSiteLink(site) {
  if (site === runEntry) return site.title;
  const shortTitle = site.title.replace(/^https:\/\//, "");
  return createElement("a", { href: siteFragment(site) }, shortTitle);
}
