// The columns and filters of the lists on AI crawlers and on access logs, and the chart of postures.
"use strict";

/* exported aiView, trafficView, createPostureChart, createSiteAI, trafficRows */

const postureWords = ["Open", "Mixed", "Blocked", "Unknown"];

/**
 * @param {Site} site
 * @param {number} purpose An index into about.purposes.
 */
function postureOf(site, purpose) {
  return data.postures[site.ai.postures[purpose]];
}

/** @type {Filter[]} */
const purposeFilters = about.purposes.map((name, i) => ({
  key: name.replace("AI ", ""),
  name,
  values: (row) => [postureOf(row.sites[0], i).word],
}));

/** Many sites have the same posture, so its values are made once. */
const crawlerChoices = data.postures.map(({ open = [], blocked = [] }) => [
  ...open.map((crawler) => `Open to ${crawler}`),
  ...blocked.map((crawler) => `Blocks ${crawler}`),
]);

/** @type {Filter} */
const crawlerFilter = {
  key: "crawler",
  name: "crawler",
  values: (row) => row.sites[0].ai.postures.flatMap((index) => crawlerChoices[index]),
};

/**
 * @param {Site} site
 * @param {number} purpose
 */
function createPosture(site, purpose) {
  const { word, text, open = [] } = postureOf(site, purpose);
  // The names of a whole set would hide the rows that differ. The legend has them.
  const names = word === "Open" || (word === "Blocked" && open.length === 0) ? "" : text;
  const since = textAt(site.ai.since[purpose]);
  const date = since ? createElement("span", { class: "muted small" }, ` since ${since}`) : "";
  return createElement("div", {}, badge(word), date, createLines(names, "muted small"));
}

/** @type {View} */
const aiView = {
  title: "AI",
  help:
    "What each site's robots.txt says to AI crawlers, and the first audit from which that has been so. " +
    "A site is open even if some parts, such as /admin, are closed. Training is blocked if its main crawlers are.",
  noun: "site",
  rows: siteRows,
  createSummary: createPostureChart,
  columns: [
    siteColumn,
    ...labelColumns.slice(0, 1),
    ...about.purposes.map((title, i) => ({
      title,
      kind: "posture",
      text: (/** @type {Row} */ row) => `${postureOf(row.sites[0], i).word}\n${postureOf(row.sites[0], i).text}`,
      create: (/** @type {Row} */ row) => createPosture(row.sites[0], i),
      order: (/** @type {Row} */ row) => badgeOrder(postureOf(row.sites[0], i).word),
    })),
    textColumn("Signals", (row) => textAt(row.sites[0].ai.signals), "posture muted"),
  ],
  filters: [...purposeFilters, crawlerFilter],
  alsoSearched: crawlerFilter.values,
};

/** Returns a bar for each purpose, and a link for each of its parts. */
function createPostureChart() {
  const rows = rowsOf("ai");
  const items = purposeFilters.map((filter) => {
    const byWord = Map.groupBy(rows, (row) => filter.values(row)[0]);
    const shares = postureWords.flatMap((word) => {
      const count = byWord.get(word)?.length;
      return count ? { word, count, target: stateFor("ai", { [filter.key]: word }) } : [];
    });
    const links = shares.flatMap(({ word, count, target }, i) => [
      i > 0 ? ", " : "",
      createCountLink(target, count, `${formatNumber(count)} ${word.toLowerCase()}`),
    ]);
    const name = createElement("b", {}, filter.name);
    return createElement("li", {}, name, createBar(shares), createElement("span", {}, ...links));
  });
  const list = createElement("div", { class: "breakdown postures" }, createElement("ul", {}, ...items));
  return createElement("div", {}, list, createKey(postureWords));
}

/** @param {Site} site */
function createSiteAI(site) {
  const items = about.purposes.map((name, i) =>
    createElement("li", {}, createElement("b", {}, name), createPosture(site, i)),
  );
  const log = site.log ? createElement("p", { class: "muted small" }, `Access log: ${textAt(site.log)}.`) : "";
  return createCard("AI crawlers", createElement("ul", {}, ...items), createLines(textAt(site.ai.signals)), log);
}

/** @type {() => Row[]} */
const trafficRows = lazily(() =>
  sites.flatMap((site) =>
    (site.traffic ?? []).map((traffic) => ({ sites: [site], traffic, word: "", title: textAt(traffic.agent) })),
  ),
);

/**
 * @param {string} title
 * @param {"requests" | "disallowed" | "refused" | "notJudged"} field
 * @returns {Column}
 */
function requestsColumn(title, field) {
  const countOf = (/** @type {Row} */ row) => row.traffic?.[field] ?? 0;
  return { title, kind: "number", text: (row) => formatNumber(countOf(row)), order: (row) => -countOf(row) };
}

/** @param {Row} row */
function outcomesOf(row) {
  return [row.traffic?.disallowed ? "Some were disallowed" : "", row.traffic?.refused ? "Some were refused" : ""];
}

/** @type {View} */
const trafficView = {
  title: "Crawler visits",
  help:
    "What crawlers did, by the sites' access logs. Each request is judged by the robots.txt of its time. " +
    "Anyone can use a crawler's name, so only a verified sender is certain. Times are in UTC.",
  noun: "row",
  rows: trafficRows,
  columns: [
    siteColumn,
    ...labelColumns.slice(0, 1),
    textColumn("Crawler", (row) => row.title, ""),
    textColumn("Sender", (row) => textAt(row.traffic?.sender)),
    requestsColumn("Requests", "requests"),
    requestsColumn("Disallowed", "disallowed"),
    requestsColumn("Refused", "refused"),
    requestsColumn("Not judged", "notJudged"),
    textColumn("Last read robots.txt", (row) => textAt(row.traffic?.lastRead), "muted minute"),
    textColumn("Examples of disallowed requests", (row) => textAt(row.traffic?.examples), "advice small"),
  ],
  filters: [
    { key: "agent", name: "crawler", values: (row) => [row.title] },
    { key: "requests", name: "requests", values: outcomesOf },
  ],
};
