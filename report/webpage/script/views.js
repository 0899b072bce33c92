// The rows and columns of each tab.
"use strict";

/* exported views, badgeOrder */

/**
 * @typedef {object} View The table on one tab.
 * @property {() => Row[]} rows
 * @property {Column[]} columns
 * @property {string} noun What one row is called.
 * @property {string[]} filters The keys of its drop-down filters. Every view also has one for each label.
 * @property {boolean} [matrix] Whether it is a grid of badges.
 */

/**
 * @typedef {object} Row
 * @property {Site[]} sites Only a change can have more than one.
 * @property {Result} [result]
 * @property {Happening} [event]
 * @property {string} word The word on its badge.
 * @property {string} message Its lines are shown as paragraphs.
 * @property {string} [name] What was checked.
 * @property {string} [source] Which file was judged, and which server was asked.
 */

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string} text
 * @property {"badge" | "site" | "prose"} [kind]
 */

/** The words of all badges, worst first. */
const badgeWords = [
  "Critical",
  "Error",
  "Fail",
  "Unknown",
  "Warning",
  "Warn",
  "Info",
  "Waived",
  "Closed",
  "Partly",
  "Open",
  "Worse",
  "New",
  "Scope",
  "Changed",
  "Resolved",
  "Withdrawn",
  "Pass",
  "",
];

/**
 * The word for each letter of Site.access.
 * @type {Record<string, string>}
 */
const accessWords = { u: "Unknown", o: "Open", p: "Partly", c: "Closed" };

/** @param {string} word */
function badgeOrder(word) {
  return badgeWords.indexOf(word);
}

/**
 * Delays building the rows until a tab needs them, and then keeps them.
 * @param {() => Row[]} build
 */
function lazyRows(build) {
  /** @type {Row[] | undefined} */
  let rows;
  return () => {
    rows ??= build();
    return rows;
  };
}

/**
 * Describes a site's worst finding, and says how many more need attention.
 * @param {Site} site
 */
function mainProblem(site) {
  const problems = findingsOf(site).filter((result) => !result.remark && !result.waiver);
  if (problems.length === 0) return "";
  const message = textAt(problems[0].message);
  if (problems.length === 1) return message;
  return `${message} (and ${problems.length - 1} more)`;
}

/**
 * @param {Site} site
 * @param {Result} result
 */
function resultRow(site, result) {
  return { sites: [site], result, word: textAt(result.word), message: textAt(result.message) };
}

const siteRows = lazyRows(() => {
  const rows = sites.map((site) => ({ sites: [site], word: textAt(site.status), message: mainProblem(site) }));
  const worstRank = (/** @type {Row} */ row) => findingsOf(row.sites[0])[0]?.rank ?? Number.MAX_SAFE_INTEGER;
  const ranked = rows.map((row) => ({ row, status: badgeOrder(row.word), rank: worstRank(row) }));
  ranked.sort((a, b) => a.status - b.status || a.rank - b.rank);
  return ranked.map((entry) => entry.row);
});

/** @param {(result: Result) => boolean} isWanted */
function rankedRows(isWanted) {
  const rows = data.sites.flatMap((site) => {
    const results = findingsOf(site).filter(isWanted);
    return results.map((result) => resultRow(site, result));
  });
  return rows.sort((a, b) => a.result.rank - b.result.rank);
}

const findingRows = lazyRows(() => rankedRows((result) => !result.remark));
const remarkRows = lazyRows(() => rankedRows((result) => result.remark === true));

const changeRows = lazyRows(() =>
  data.changes.map((event) => ({
    sites: event.sites?.map((index) => data.sites[index]) ?? [runEntry],
    event,
    word: textAt(event.what),
    message: textAt(event.text),
  })),
);

const checklistRows = lazyRows(() =>
  data.checklist.map(([siteIndex, word, name, message, source]) => ({
    sites: [data.sites[siteIndex]],
    word: textAt(word),
    name: textAt(name),
    message: textAt(message),
    source: textAt(source),
  })),
);

/** @type {Column} */
const siteColumn = { title: "Site", kind: "site", text: (row) => row.sites[0].title };

/** @type {Column} */
const trendColumn = { title: "Trend", text: (row) => capitalize(textAt(row.result?.history)) };

const maxLabelColumns = 2;

/** @type {Column[]} */
const labelColumns = data.columns.labels.slice(0, maxLabelColumns).map((name, i) => ({
  title: capitalize(name),
  text: (row) => textAt(row.sites[0].labels[i]),
}));

/** @type {Column[]} */
const policyColumns = data.columns.policy.map((title, i) => ({
  title,
  kind: "badge",
  text: (row) => textAt(row.sites[0].policy[i]),
}));

/** @type {Column[]} */
const crawlerColumns = data.columns.crawlers.map((title, i) => ({
  title,
  kind: "badge",
  text: (row) => accessWords[row.sites[0].access[i]],
}));

/**
 * @param {string} title
 * @returns {Column}
 */
function wordColumn(title) {
  return { title, kind: "badge", text: (row) => row.word };
}

/**
 * @param {string} title
 * @returns {Column}
 */
function messageColumn(title) {
  return { title, kind: "prose", text: (row) => row.message };
}

/**
 * The views by name, in the order of their tabs.
 * @type {Record<string, View>}
 */
const views = {
  sites: {
    rows: siteRows,
    columns: [wordColumn("Status"), siteColumn, ...labelColumns, messageColumn("Main problem")],
    noun: "site",
    filters: ["status"],
  },
  findings: {
    rows: findingRows,
    columns: [wordColumn("Level"), siteColumn, messageColumn("Problem"), trendColumn],
    noun: "finding",
    filters: ["level", "check", "trend"],
  },
  policy: {
    rows: siteRows,
    columns: [siteColumn, ...policyColumns],
    noun: "site",
    filters: ["status"],
    matrix: true,
  },
  crawlers: {
    rows: siteRows,
    columns: [siteColumn, ...crawlerColumns],
    noun: "site",
    filters: ["status"],
    matrix: true,
  },
  changes: {
    rows: changeRows,
    columns: [
      wordColumn("What"),
      { title: "Level", kind: "badge", text: (row) => textAt(row.event?.level) },
      siteColumn,
      messageColumn("Effect"),
      { title: "When", text: (row) => textAt(row.event?.when) },
    ],
    noun: "event",
    filters: ["what"],
  },
  remarks: {
    rows: remarkRows,
    columns: [siteColumn, messageColumn("Remark")],
    noun: "remark",
    filters: ["check"],
  },
};

// A client's page has no checklist.
if (data.checklist.length > 0) {
  views.checklist = {
    rows: checklistRows,
    columns: [
      wordColumn("Result"),
      siteColumn,
      { title: "Item", text: (row) => row.name ?? "" },
      messageColumn("Details"),
      { title: "Source", text: (row) => row.source ?? "" },
    ],
    noun: "item",
    filters: ["level"],
  };
}
