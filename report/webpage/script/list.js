// Renders one list: its filters, its count and its table.
"use strict";

/* exported createList */

/**
 * @param {View} view
 * @param {State} state
 * @param {number} rowLimit
 */
function createList(view, state, rowLimit) {
  const rows = sortRows(view, selectRows(view, state), state);
  const parts = [
    createElement("h2", {}, view.title),
    createElement("p", { class: "muted" }, view.help),
    view.createSummary?.() ?? "",
    createElement("div", { class: "filters" }, ...createDropDowns(view.filters, view.rows(), state)),
    createElement("p", { id: "count", class: "muted", role: "status" }, describeRowCount(view, rows.length, rowLimit)),
  ];
  if (rows.length > 0) {
    const attributes = { id: "table", class: "scroll", tabindex: "0", role: "region", "aria-label": view.title };
    parts.push(createElement("div", attributes, createTable(view, rows.slice(0, rowLimit), state)));
  }
  if (rows.length > rowLimit) {
    parts.push(createElement("button", { id: "more", type: "button" }, "Show more"));
  }
  return createElement("div", { class: view.matrix ? "matrix" : "list" }, ...parts);
}

/**
 * Returns a text such as "150 of 400 sites; the first 100 are shown".
 * @param {View} view
 * @param {number} matching
 * @param {number} rowLimit
 */
function describeRowCount(view, matching, rowLimit) {
  const total = view === views.todo ? data.problems.length : view.rows().length;
  if (view === views.changes && total === 0) return about.noChanges;
  let description = formatCount(total, view.noun);
  if (matching < total) description = `${formatNumber(matching)} of ${description}`;
  if (matching > rowLimit) description += `; the first ${formatNumber(rowLimit)} are shown`;
  return description;
}

/**
 * @param {View} view
 * @param {Row[]} rows
 * @param {State} state
 */
function createTable(view, rows, state) {
  const headings = view.columns.map((column, i) => createColumnHeading(column, i, state));
  const head = createElement("thead", {}, createElement("tr", {}, ...headings));
  const body = createElement("tbody", {});
  for (const row of rows) {
    body.append(createElement("tr", {}, ...view.columns.map((column) => createCell(column, row))));
  }
  return createElement("table", {}, head, body);
}

/**
 * @param {Column} column
 * @param {number} index
 * @param {State} state
 */
function createColumnHeading(column, index, state) {
  let order = "none";
  if (state.get("sort") === column.title) order = state.get("order") === "descending" ? "descending" : "ascending";

  const sort = () => update({ sort: column.title, order: order === "ascending" ? "descending" : "" });
  const button = createButton(column.title, sort);
  button.id = `sort-${index}`;
  // A browser repeats a table's heading on each printed page only if that has no button.
  const forPrint = createElement("span", { class: "print" }, column.title);
  return createElement("th", { scope: "col", "aria-sort": order }, button, forPrint);
}

/**
 * @param {Column} column
 * @param {Row} row
 */
function createCell(column, row) {
  const attributes = { class: column.kind ?? "", "data-title": column.title };
  return createElement("td", attributes, column.create?.(row) ?? createLines(column.text(row)));
}
