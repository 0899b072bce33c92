// The rows of each list, in the order in which they are first shown.
"use strict";

/* exported siteRows, findingRows, waivedRows, remarkRows, problemRowsOf, changeRows, checklistRows, exceptionRows,
   recordRows, openFindingsOf, badgeOrder, accessOf */

/**
 * @typedef {object} Row
 * @property {Site[]} sites Those of today's report that it is about.
 * @property {string} word The word on its badge.
 * @property {string} title
 * @property {string} [tag] What stands beside the title.
 * @property {string} [detail]
 * @property {Result} [result]
 * @property {Row[]} [findings] Those of a problem.
 * @property {Happening} [event]
 * @property {Traffic} [traffic]
 * @property {Exception} [exception]
 * @property {ClauseRecord} [record]
 * @property {Named & {groups: Str[]}} [recorded] The site of a record. It may have left the audit.
 */

/** The words of all badges, worst first. */
const badgeWords = [
  ...["Critical", "Error", "Fail", "Fails", "Unknown", "Not seen", "Warning", "Warn", "Info", "Waived"],
  ...["Closed", "Blocked", "Limited", "Mixed", "Open"],
  ...["Worse", "New", "Scope", "Changed", "Resolved", "Withdrawn"],
  ...["Ends soon", "In force", "Expired", "Ended"],
  ...["Pass", "Complies", "Not audited", ""],
];

/** @param {string} word */
function badgeOrder(word) {
  return badgeWords.indexOf(word);
}

/** @type {Record<string, string>} */
const accessWords = { U: "Unknown", O: "Open", L: "Limited", C: "Closed" };

/**
 * @param {Site} site
 * @param {number} crawler An index into about.crawlers.
 */
function accessOf(site, crawler) {
  return accessWords[textAt(site.access)[crawler]];
}

/** @param {Site} site */
function openFindingsOf(site) {
  return findingsOf(site).filter((result) => result.problem);
}

/** @type {() => Row[]} */
const siteRows = lazily(() => {
  const rows = sites.map((site) => {
    const [worst, ...others] = openFindingsOf(site);
    const title = textAt(worst?.title) + (others.length > 0 ? ` (and ${others.length} more)` : "");
    return { sites: [site], word: textAt(site.status), title, result: worst };
  });
  const rankOf = (/** @type {Row} */ row) => row.result?.rank ?? Number.MAX_SAFE_INTEGER;
  return rows.sort((a, b) => badgeOrder(a.word) - badgeOrder(b.word) || rankOf(a) - rankOf(b));
});

/**
 * @param {(result: Result) => boolean} isWanted
 * @returns {Row[]}
 */
function resultRows(isWanted) {
  const rows = data.sites.flatMap((site) =>
    site.results
      .filter((result) => result.finding && isWanted(result))
      .map((result) => ({
        sites: [site],
        result,
        word: textAt(result.word),
        title: textAt(result.title),
        tag: textAt(result.tag),
        detail: textAt(result.detail),
      })),
  );
  return rows.sort((a, b) => a.result.rank - b.result.rank || (a.result.problem ?? 0) - (b.result.problem ?? 0));
}

const findingRows = lazily(() => resultRows((result) => result.problem !== undefined));
const waivedRows = lazily(() => resultRows((result) => textAt(result.word) === "Waived"));
const remarkRows = lazily(() => resultRows((result) => textAt(result.word) === "Info"));

/**
 * Returns a row for each problem that some findings belong to.
 * @param {Row[]} findings
 * @returns {Row[]}
 */
function problemRowsOf(findings) {
  const byProblem = [...Map.groupBy(findings, (row) => row.result?.problem ?? 0)];
  byProblem.sort(([a], [b]) => a - b);
  return byProblem.map(([number, own]) => ({
    ...own[0],
    sites: [...new Set(own.map((row) => row.sites[0]))],
    tag: textAt(data.problems[number - 1].tag),
    findings: own,
  }));
}

/** @type {() => Row[]} */
const changeRows = lazily(() =>
  data.changes.map((event) => ({
    sites: event.sites?.map((index) => data.sites[index]) ?? [runEntry],
    event,
    word: textAt(event.what),
    title: textAt(event.title),
    detail: textAt(event.text),
  })),
);

/** @type {() => Row[]} */
const checklistRows = lazily(() =>
  data.checklist.map(([siteIndex, word, title, tag, detail]) => ({
    sites: [data.sites[siteIndex]],
    word: textAt(word),
    title: textAt(title),
    tag: textAt(tag),
    detail: textAt(detail),
  })),
);

/** @type {() => Row[]} */
const exceptionRows = lazily(() => {
  const rows = data.exceptions.map((exception) => ({
    sites: [...new Set(exception.sites)].flatMap((title) => siteTitled(title) ?? []),
    exception,
    word: exception.state,
    title: exception.reason,
    detail: exception.terms.join("\n"),
  }));
  return rows.sort((a, b) => badgeOrder(a.word) - badgeOrder(b.word));
});

/** @type {() => Row[]} */
const recordRows = lazily(() => {
  const records = data.compliance?.records ?? [];
  const rows = (data.compliance?.sites ?? []).flatMap((recorded) => {
    const site = siteTitled(recorded.title);
    const own = site ? [site] : [];
    return recorded.records.map((index) => {
      const record = records[index];
      return { sites: own, recorded, record, word: textAt(record.last), title: textAt(record.clause) };
    });
  });
  const byState = [...Map.groupBy(rows, (row) => row.word)];
  byState.sort(([a], [b]) => badgeOrder(a) - badgeOrder(b));
  return byState.flatMap(([, own]) => own);
});
