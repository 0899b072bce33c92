// The parts that several views show, and the columns that are made of them.
"use strict";

/* exported createCountLink, createHeading, createSiteLink, createProblemLink, siteColumn, labelColumns, badgeColumn,
   textColumn, headingColumn, problemSitesColumn, coversColumn, recordedSiteColumn */

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string} text All that the cell shows. Search and sorting use it.
 * @property {(row: Row) => Content} [create] By default, the cell is its text.
 * @property {(row: Row) => number} [order] By default, rows are sorted by the text.
 * @property {string} [kind] The CSS class of its cells.
 */

/**
 * Returns a link that says how many rows it opens. Every count on the page is one, so a test can follow them all.
 * @param {State} target
 * @param {number} rows
 * @param {...Content} content
 */
function createCountLink(target, rows, ...content) {
  return createElement("a", { href: fragmentOf(target), "data-count": String(rows) }, ...content);
}

/**
 * @param {string} title
 * @param {string} [tag]
 */
function createHeading(title, tag) {
  const tagElement = tag ? createElement("span", { class: "tag" }, tag) : "";
  return createElement("div", {}, createElement("b", {}, title), " ", tagElement);
}

/** @param {Site} site */
function createSiteLink(site) {
  if (site === runEntry) return "The audit itself";
  return createElement("a", { href: siteFragment(site) }, nameOf(site));
}

/**
 * Returns a link for one site, or a closed list for several.
 * @param {Site[]} linkedSites
 */
function createSiteLinks(linkedSites) {
  if (linkedSites.length === 1) return createSiteLink(linkedSites[0]);

  const details = createElement("details", {}, createElement("summary", {}, formatCount(linkedSites.length, "site")));
  // There can be thousands of links, so they are added when the list is first opened.
  const addLinks = () => {
    details.append(createGrowingList(linkedSites, 200, (site) => createElement("li", {}, createSiteLink(site))));
  };
  details.addEventListener("toggle", addLinks, { once: true });
  return details;
}

/**
 * Returns a link to a problem's findings, which counts its sites.
 * @param {Row} row
 * @param {Record<string, string>} [filters] Those that chose the findings, besides the search and the labels.
 */
function createProblemLink(row, filters = {}) {
  const findings = row.findings?.length ?? 0;
  let text = formatCount(findings, row.sites[0] === runEntry ? "case" : "site");
  if (row.sites[0] !== runEntry && findings > row.sites.length) {
    text = `${formatCount(findings, "finding")} on ${formatCount(row.sites.length, "site")}`;
  }
  const target = stateFor("findings", { ...filters, problem: String(row.result?.problem) });
  return createCountLink(target, findings, text);
}

/** @type {Column} */
const siteColumn = {
  title: "Site",
  kind: "site",
  text: (row) => (row.sites[0] === runEntry ? "The audit itself" : nameOf(row.sites[0])),
  create: (row) => createSiteLinks(row.sites),
};

/** @type {Column} */
const recordedSiteColumn = {
  title: "Site",
  kind: "site",
  text: (row) => (row.recorded ? `${nameOf(row.recorded)} ${originOf(row.recorded)}/` : ""),
  create: (row) => (row.sites[0] ? createSiteLink(row.sites[0]) : nameOf(row.recorded ?? runEntry)),
};

/** @type {Column} */
const problemSitesColumn = {
  title: "Sites",
  kind: "site",
  text: () => "",
  order: (row) => -row.sites.length,
  create: (row) => {
    const maxNamed = 3;
    const named = row.sites.slice(0, maxNamed).filter((site) => site !== runEntry);
    const links = named.map((site) => createElement("div", { class: "small" }, createSiteLink(site)));
    const count = createElement("b", {}, createProblemLink(row, activeChoices(views.todo, readState())));
    return createElement("div", {}, count, ...links, row.sites.length > maxNamed ? "…" : "");
  },
};

/** @type {Column} */
const coversColumn = {
  title: "Findings that it covered",
  kind: "prose",
  text: (row) => row.exception?.covers.join("\n") ?? "",
  create: (row) => {
    const covers = row.exception?.covers ?? [];
    return covers.length > 0 ? createGrowingList(covers, 5, (cover) => createElement("li", {}, cover)) : "None";
  },
};

/**
 * @param {string} title
 * @param {(row: Row) => string} text
 * @param {string} [kind]
 * @returns {Column}
 */
function textColumn(title, text, kind = "muted") {
  return { title, text, kind };
}

/**
 * @param {string} title
 * @param {(row: Row) => string} [text]
 * @returns {Column}
 */
function badgeColumn(title, text = (row) => row.word) {
  return { title, text, create: (row) => badge(text(row)), order: (row) => badgeOrder(text(row)) };
}

/**
 * Returns a column with each row's title, and some text below it.
 * @param {string} title
 * @param {(row: Row) => string} [detail]
 * @returns {Column}
 */
function headingColumn(title, detail = (row) => row.detail ?? "") {
  return {
    title,
    kind: "prose",
    text: (row) => [row.title, row.tag, detail(row)].join("\n"),
    create: (row) => createElement("div", {}, createHeading(row.title, row.tag), createLines(detail(row))),
  };
}

/** The first two labels, which are the most useful. */
const labelColumns = about.labels
  .slice(0, about.forClient ? 0 : 2)
  .map((name, i) => textColumn(capitalize(name), (row) => valuesOf(row.sites[0], i).join(", ")));
