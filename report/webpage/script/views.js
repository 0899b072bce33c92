// The columns and filters of each list.
"use strict";

/* exported views */

/**
 * @typedef {object} View One list.
 * @property {string} title
 * @property {string} help What it shows, in a sentence or two.
 * @property {string} noun What one row is called.
 * @property {() => Row[]} rows
 * @property {(rows: Row[]) => Row[]} [group] Makes the rows to show from those that pass the filters.
 * @property {() => Content} [createSummary] What stands above the list.
 * @property {Column[]} columns
 * @property {Filter[]} filters
 * @property {(row: Row) => string[]} [alsoSearched] Text that belongs to a row, but is in none of its cells.
 * @property {boolean} [matrix] Whether it is a grid of badges.
 * @property {boolean} [ignoresLabels] Whether today's labels do not apply to it.
 */

/** @param {Row} row */
function problemOf(row) {
  return data.problems[(row.result?.problem ?? 0) - 1];
}

/** @param {Row} row */
function describeProblem(row) {
  const example = row.sites.length > 1 ? `For example, on ${nameOf(row.sites[0])}: ` : "";
  return `${textAt(problemOf(row).effect)}\n${example}${row.detail}`;
}

/**
 * Gives one site's own advice where a filter leaves only that site.
 * @param {Row} row
 */
function adviceOnProblem(row) {
  return textAt(row.findings?.length === 1 ? row.result?.fix : problemOf(row).fix);
}

/** @param {Row} row */
function trendOfProblem(row) {
  const news = row.findings?.filter((finding) => filters.trend.values(finding).includes("New or worse")) ?? [];
  if (news.length === 0) return textAt(row.result?.trend);
  return news.length === row.findings?.length ? textAt(row.result?.trend) : "Partly new";
}

/** @param {Result} result */
function textsOf(result) {
  return [result.title, result.detail, result.check, result.clause, result.review, result.waiver].map(textAt);
}

/** @param {Row} row */
function adviceTextsOf(row) {
  return [textAt(row.result?.effect), textAt(row.result?.fix)];
}

const reviewHelp = about.forClient ? "" : "To assign or waive one, fill in its row in the workbook.";
const hasReviews = data.sites.some((site) => site.results.some((result) => result.review));
const reviewColumns = hasReviews ? [textColumn("Review", (row) => textAt(row.result?.review))] : [];
const trendColumns = about.lastRun ? [textColumn("Trend", (row) => capitalize(textAt(row.result?.history)))] : [];
const findingFilters = [filters.level, filters.trend, filters.clause, filters.check, filters.review, filters.assignee];

/**
 * @param {string} title
 * @param {number} index
 * @returns {Column}
 */
function runsColumn(title, index) {
  const isTotal = (/** @type {Row} */ row) => row.record?.runs.every((runs) => runs === 0);
  const runsOf = (/** @type {Row} */ row) => row.record?.runs[index] ?? 0;
  return { title, kind: "number", text: (row) => (isTotal(row) ? "" : formatNumber(runsOf(row))), order: runsOf };
}

/**
 * The lists by name.
 * @type {Record<string, View>}
 */
const views = {
  todo: {
    title: "To do",
    help: "Each cause once, with all its sites. Start at the top. The steps are written for the site's developer.",
    noun: "problem",
    rows: findingRows,
    group: problemRowsOf,
    columns: [
      badgeColumn("Level"),
      headingColumn("Problem", describeProblem),
      problemSitesColumn,
      textColumn("How to fix it", adviceOnProblem, "advice"),
      ...(about.lastRun ? [textColumn("Trend", trendOfProblem)] : []),
    ],
    filters: findingFilters,
  },
  findings: {
    title: "Findings",
    help: `One row for each problem on each site. Open a site to see how to fix it. ${reviewHelp}`,
    noun: "finding",
    rows: findingRows,
    columns: [
      badgeColumn("Level"),
      siteColumn,
      ...labelColumns.slice(0, 1),
      headingColumn("Problem"),
      ...trendColumns,
      ...reviewColumns,
    ],
    filters: [...findingFilters, filters.problem],
    alsoSearched: adviceTextsOf,
  },
  sites: {
    title: "Sites",
    help: "Each site, with its worst problem.",
    noun: "site",
    rows: siteRows,
    columns: [
      badgeColumn("Status"),
      siteColumn,
      ...labelColumns,
      textColumn("Worst problem", (row) => row.title, "prose"),
    ],
    filters: [filters.status, filters.worst],
    alsoSearched: (row) => findingsOf(row.sites[0]).flatMap(textsOf),
  },
  changes: {
    title: "Changes",
    help: `What began, got worse, ended or was edited ${about.period}. Sites that had the same event share a row.`,
    noun: "event",
    rows: changeRows,
    columns: [
      badgeColumn("What"),
      badgeColumn("Level", (row) => textAt(row.event?.level)),
      siteColumn,
      headingColumn("Event"),
      textColumn("When", (row) => textAt(row.event?.when)),
    ],
    filters: [filters.what],
  },
  evidence: {
    title: "Evidence",
    help: `How each site met each clause in the runs ${about.period}. Sites that have left are included.`,
    noun: "row",
    rows: recordRows,
    columns: [
      badgeColumn("At the end"),
      recordedSiteColumn,
      textColumn(capitalize(filters.group.name), (row) => filters.group.values(row).join(", ")),
      textColumn("Clause", (row) => row.title, ""),
      badgeColumn("Worst in the period", (row) => textAt(row.record?.worst)),
      ...["Runs passed", "Runs failed", "Runs waived", "Runs not seen"].map(runsColumn),
      textColumn("Each state, and when it began", (row) => textAt(row.record?.states), "advice"),
    ],
    filters: [filters.group, filters.clause, filters.period, filters.end, filters.start],
    ignoresLabels: true,
  },
  exceptions: {
    title: "Exceptions",
    help: `The register of every waiver that was in force ${about.period}, ended ones too.`,
    noun: "waiver",
    rows: exceptionRows,
    columns: [
      badgeColumn("State"),
      { ...headingColumn("Reason"), kind: "advice" },
      textColumn("Source", (row) => row.exception?.source ?? ""),
      textColumn("Dates", (row) => row.exception?.dates.join("\n") ?? "", "muted dates"),
      coversColumn,
    ],
    filters: [filters.state, filters.source],
  },
  waived: {
    title: "Waived",
    help: "The findings that are accepted today, and so are not on the list to do.",
    noun: "waived finding",
    rows: waivedRows,
    columns: [
      siteColumn,
      headingColumn("Problem"),
      textColumn("Waiver", (row) => textAt(row.result?.waiver), "advice"),
    ],
    filters: [filters.clause, filters.check],
    alsoSearched: (row) => [textAt(row.result?.review)],
  },
  policy: {
    title: "Policy",
    help: "Each column is something that must hold. Pass means that it does, and an empty cell that it is not asked.",
    noun: "site",
    rows: siteRows,
    columns: [
      siteColumn,
      ...labelColumns.slice(0, 1),
      ...about.policy.map((title, i) => badgeColumn(title, (row) => textAt(row.sites[0].policy[i]))),
    ],
    filters: [filters.status],
    matrix: true,
  },
  crawlers: {
    title: "Crawlers",
    help: "What each crawler may read. A site is open even if some parts, such as /admin, are closed.",
    noun: "site",
    rows: siteRows,
    columns: [
      siteColumn,
      ...labelColumns.slice(0, 1),
      ...about.crawlers.map((title, i) => badgeColumn(title, (row) => accessOf(row.sites[0], i))),
    ],
    filters: [filters.access, filters.status],
    alsoSearched: () => about.crawlers,
    matrix: true,
  },
  ai: aiView,
  traffic: trafficView,
  remarks: {
    title: "Remarks",
    help: "Harmless details. Nothing here needs to be fixed.",
    noun: "remark",
    rows: remarkRows,
    columns: [siteColumn, headingColumn("Remark"), ...reviewColumns],
    filters: [filters.check],
  },
  checklist: {
    title: "Checklist",
    help: "Everything that was checked, passes included. What makes it NO-GO comes first.",
    noun: "item",
    rows: checklistRows,
    columns: [
      badgeColumn("Result"),
      siteColumn,
      headingColumn("Item"),
      textColumn("Source", (row) => textAt(row.sites[0].source)),
    ],
    filters: [filters.level],
  },
};
