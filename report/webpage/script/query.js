// Filters, searches and sorts the rows of a view.
"use strict";

/* exported filtersOf, selectRows */

/**
 * @typedef {object} Filter A drop-down list above the table.
 * @property {string} key Its key in the state.
 * @property {string} name
 * @property {(row: Row) => string[]} values A row passes if one of these is the chosen value.
 */

/** @type {Filter[]} */
const builtInFilters = [
  { key: "status", name: "status", values: (row) => [row.word] },
  { key: "level", name: "level", values: (row) => [row.word] },
  { key: "what", name: "event", values: (row) => [row.word] },
  { key: "check", name: "check", values: (row) => [textAt(row.result?.check)] },
  { key: "trend", name: "trend", values: (row) => [trendOf(row)] },
];

/** @type {Filter[]} */
const labelFilters = data.columns.labels.map((name, i) => ({
  key: `label.${name}`,
  name,
  values: (row) => row.sites.map((site) => textAt(site.labels[i])),
}));

/**
 * Returns the first word of the row's history, such as "open" for "open since 2027-01-01".
 * @param {Row} row
 */
function trendOf(row) {
  return textAt(row.result?.history).split(" ")[0];
}

/** @param {View} view */
function filtersOf(view) {
  const ownFilters = builtInFilters.filter((filter) => view.filters.includes(filter.key));
  return [...ownFilters, ...labelFilters];
}

/**
 * The search runs at each key press, so each row's text is built only once.
 * @type {WeakMap<Row, string>}
 */
const searchTextCache = new WeakMap();

/**
 * Returns all the text in which the search looks, in lower case.
 * @param {Row} row
 */
function searchTextOf(row) {
  const cached = searchTextCache.get(row);
  if (cached !== undefined) return cached;

  const siteTexts = row.sites.flatMap((site) => [site.title, ...site.labels.map(textAt)]);
  const searchText = [row.message, row.name ?? textAt(row.result?.name), ...siteTexts].join("\n").toLowerCase();
  searchTextCache.set(row, searchText);
  return searchText;
}

/**
 * Keeps the rows that contain every word of the query.
 * @param {Row[]} rows
 * @param {string} query
 */
function searchRows(rows, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return rows.filter((row) => words.every((word) => searchTextOf(row).includes(word)));
}

/**
 * Keeps the rows that have the chosen value, in upper or lower case.
 * @param {Row[]} rows
 * @param {Filter} filter
 * @param {string} choice
 */
function filterRows(rows, filter, choice) {
  const wanted = choice.toLowerCase();
  return rows.filter((row) => filter.values(row).some((value) => value.toLowerCase() === wanted));
}

/**
 * @param {Row} row
 * @param {Column} column
 */
function sortKey(row, column) {
  const text = column.text(row);
  return column.kind === "badge" ? badgeOrder(text) : text.toLowerCase();
}

/**
 * @param {number | string} a
 * @param {number | string} b
 */
function compareKeys(a, b) {
  if (a < b) return -1;
  if (a > b) return 1;
  return 0;
}

/**
 * Returns the rows sorted by a column. Equal rows keep their order in both directions.
 * @param {Row[]} rows
 * @param {Column} column
 * @param {boolean} descending
 */
function sortRows(rows, column, descending) {
  const direction = descending ? -1 : 1;
  const entries = rows.map((row) => ({ row, key: sortKey(row, column) }));
  entries.sort((a, b) => direction * compareKeys(a.key, b.key));
  return entries.map((entry) => entry.row);
}

/**
 * Returns the rows that the state asks for, in its order.
 * @param {View} view
 * @param {URLSearchParams} state
 */
function selectRows(view, state) {
  let rows = view.rows();
  for (const filter of filtersOf(view)) {
    const choice = state.get(filter.key);
    if (choice) rows = filterRows(rows, filter, choice);
  }
  rows = searchRows(rows, state.get("q") ?? "");

  const sortColumn = view.columns.find((column) => column.title === state.get("sort"));
  if (!sortColumn) return rows;
  return sortRows(rows, sortColumn, state.get("order") === "descending");
}
