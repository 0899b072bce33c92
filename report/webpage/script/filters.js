// The filters that the views can have.
"use strict";

/* exported filters, labelFilters, noValue, audited */

/**
 * @typedef {object} Filter
 * @property {string} key Its key in the state.
 * @property {string} name
 * @property {(row: Row) => string[]} values A row passes if one of these is the chosen value.
 * @property {(value: string) => string} [describe] What to show for a value. Such a filter has no drop-down list.
 */

/** The value of a label that a site does not have. */
const noValue = "(none)";

/** The value that picks the sites which had a clause, whatever its state. */
const audited = "Audited";

/** @param {Str | undefined} state */
function valuesOfState(state) {
  return textAt(state) === "Not audited" ? [textAt(state)] : [textAt(state), audited];
}

/** @param {Row} row */
function trendsOf(row) {
  const trend = textAt(row.result?.trend);
  return trend === "New" || trend === "Worse" ? [trend, "New or worse"] : [trend];
}

/** @param {Row} row */
function accessesOf(row) {
  return about.crawlers.map((crawler, i) => `${crawler}: ${accessOf(row.sites[0], i).toLowerCase()}`);
}

/** @type {Record<string, Filter>} */
const filters = {
  status: { key: "status", name: "status", values: (row) => [row.word] },
  level: { key: "level", name: "level", values: (row) => [row.word] },
  worst: { key: "worst", name: "worst level", values: (row) => [textAt(row.result?.word)] },
  what: { key: "what", name: "event", values: (row) => [row.word] },
  state: { key: "state", name: "state", values: (row) => [row.word] },
  check: { key: "check", name: "check", values: (row) => [textAt(row.result?.check)] },
  trend: { key: "trend", name: "trend", values: trendsOf },
  review: { key: "review", name: "review", values: (row) => [textAt(row.result?.status)] },
  assignee: { key: "assignee", name: "assignee", values: (row) => [textAt(row.result?.assignee)] },
  access: { key: "access", name: "access", values: accessesOf },
  source: { key: "source", name: "source", values: (row) => [row.exception?.source ?? ""] },
  problem: {
    key: "problem",
    name: "problem",
    values: (row) => [String(row.result?.problem)],
    describe: (number) => textAt(data.problems[Number(number) - 1]?.title) || number,
  },
  clause: { key: "clause", name: "clause", values: (row) => [textAt((row.record ?? row.result)?.clause)] },
  group: {
    key: "group",
    name: data.compliance?.groupBy || "group",
    values: (row) => row.recorded?.groups.map(textAt) ?? [],
  },
  period: { key: "period", name: "worst state", values: (row) => [textAt(row.record?.worst)] },
  start: { key: "start", name: "state at the start", values: (row) => valuesOfState(row.record?.first) },
  end: { key: "end", name: "state at the end", values: (row) => valuesOfState(row.record?.last) },
};

/**
 * These hold for the whole report. Each is asked about one site at a time.
 * @type {(Filter & {valuesOn: (site: Site) => string[]})[]}
 */
const labelFilters = about.labels.map((name, i) => {
  const valuesOn = (/** @type {Site} */ site) => {
    const values = valuesOf(site, i);
    return values.length > 0 || site === runEntry ? values : [noValue];
  };
  return { key: `label.${name}`, name, valuesOn, values: (row) => row.sites.flatMap(valuesOn) };
});
