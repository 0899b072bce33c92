// Filters, searches and sorts the rows of a view. Lists and counts both come from here, so they cannot disagree.
"use strict";

/* exported activeChoices, selectRows, sortRows, countRows */

/**
 * Returns the chosen values of a view's own filters, by key.
 * @param {View} view
 * @param {State} state
 */
function activeChoices(view, state) {
  return Object.fromEntries(view.filters.map(({ key }) => [key, state.get(key) ?? ""]).filter(([, value]) => value));
}

/**
 * Drops letter case and accents, so that "muller" finds "Müller".
 * @param {string} text
 */
function fold(text) {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

/**
 * Returns a test for the chosen value, in upper or lower case.
 * @param {string} choice
 */
function isChoice(choice) {
  const wanted = choice.toLowerCase();
  return (/** @type {string} */ value) => value.toLowerCase() === wanted;
}

/**
 * Keeps the rows on sites with the chosen labels. A row of several sites keeps only those.
 * @param {Row[]} rows
 * @param {State} state
 */
function keepLabelled(rows, state) {
  const tests = labelFilters.flatMap((filter) => {
    const choice = state.get(filter.key);
    return choice ? [{ filter, matches: isChoice(choice) }] : [];
  });
  if (tests.length === 0) return rows;

  const isWanted = (/** @type {Site} */ site) => tests.every((test) => test.filter.valuesOn(site).some(test.matches));
  return rows.flatMap((row) => {
    const own = row.sites.filter(isWanted);
    if (own.length === 0) return [];
    return own.length === row.sites.length ? row : { ...row, sites: own };
  });
}

/**
 * The search runs at each key press, so each row's text is built only once for each view.
 * @type {Map<View, WeakMap<Row, string>>}
 */
const searchTexts = new Map();

/**
 * @param {View} view
 * @param {Row} row
 */
function buildSearchText(view, row) {
  const siteTexts = row.sites.flatMap((site) => [
    `${originOf(site)}/robots.txt`,
    nameOf(site),
    ...site.labels.flat().map(textAt),
  ]);
  const cellTexts = view.columns.map((column) => column.text(row));
  return fold([...cellTexts, ...(view.alsoSearched?.(row) ?? []), ...siteTexts].join("\n"));
}

/**
 * Returns the words to look for. A pasted address stands for its site.
 * @param {string} query
 */
function wordsOf(query) {
  const withoutPath = (/** @type {string} */ word) => {
    const origin = /^https?:\/\/./i.test(word) ? URL.parse(word)?.origin : undefined;
    return origin ?? word.replace(/(?<=\.\p{L}+)\/$/u, "");
  };
  return query.split(/\s+/).filter(Boolean).map(withoutPath).map(fold);
}

/**
 * Keeps the rows that contain every word of the query.
 * @param {View} view
 * @param {Row[]} rows
 * @param {string} query
 */
function keepFound(view, rows, query) {
  const words = wordsOf(query);
  if (words.length === 0) return rows;
  const cache = searchTexts.get(view) ?? new WeakMap();
  searchTexts.set(view, cache);
  return rows.filter((row) => {
    const text = cache.get(row) ?? buildSearchText(view, row);
    cache.set(row, text);
    return words.every((word) => text.includes(word));
  });
}

/**
 * Returns the rows that the state asks for.
 * @param {View} view
 * @param {State} state
 */
function selectRows(view, state) {
  let rows = view.ignoresLabels ? view.rows() : keepLabelled(view.rows(), state);
  for (const filter of view.filters) {
    const choice = state.get(filter.key);
    if (!choice) continue;
    const matches = isChoice(choice);
    rows = rows.filter((row) => filter.values(row).some(matches));
  }
  // A problem is found by its findings, so that its link opens the very ones that it counts.
  rows = keepFound(view.group ? views.findings : view, rows, state.get("q") ?? "");
  return view.group?.(rows) ?? rows;
}

/**
 * Returns how many rows a link to this state opens.
 * @param {State} state
 */
function countRows(state) {
  return selectRows(views[state.get("view") ?? ""], state).length;
}

/**
 * Returns the rows in the state's order. Equal rows keep their order in both directions.
 * @param {View} view
 * @param {Row[]} rows
 * @param {State} state
 */
function sortRows(view, rows, state) {
  const column = view.columns.find(({ title }) => title === state.get("sort"));
  if (!column) return rows;
  const direction = state.get("order") === "descending" ? -1 : 1;
  const { order, text } = column;
  const entries = rows.map((row) => ({ row, number: order?.(row) ?? 0, text: order ? "" : text(row) }));
  entries.sort((a, b) => direction * (a.number - b.number || compareNaturally(a.text, b.text)));
  return entries.map((entry) => entry.row);
}
