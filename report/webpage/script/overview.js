// Renders the first screen: the critical sites, the worst problems, and what is new. The search and the labels apply.
"use strict";

/* exported createOverview, rowsOf */

const statusWords = ["Fail", "Unknown", "Warn", "Waived", "Pass"];

/** @type {Record<string, string>} */
const statusMeanings = {
  Fail: "an error",
  Unknown: "could not be checked",
  Warn: "only warnings",
  Waived: "a waived outage",
  Pass: "nothing open",
};

function createOverview() {
  const cards = [
    createCriticalCard(),
    createProblemsCard(),
    createNewsCard(),
    createFixedCard(),
    createStatusCard(),
    createTrendCard(),
    ...about.breakdowns.map(createBreakdownCard),
    createCard("What the sites say to AI crawlers", createPostureChart()),
  ];
  return createElement("div", { id: "overview" }, ...cards);
}

/**
 * @param {string} view
 * @param {Record<string, string>} [choices]
 */
function rowsOf(view, choices) {
  return selectRows(views[view], stateFor(view, choices));
}

/**
 * Returns a link to some rows, whose text is made from their number.
 * @param {string} view
 * @param {Record<string, string>} choices
 * @param {(count: number) => string} describe
 */
function createLinkTo(view, choices, describe) {
  const target = stateFor(view, choices);
  const count = countRows(target);
  return createCountLink(target, count, describe(count));
}

/**
 * @param {string} view
 * @param {Record<string, string>} choices
 * @param {string} label
 * @param {string} [word] The badge whose colours it has.
 */
function createTile(view, choices, label, word = "") {
  const target = stateFor(view, choices);
  const count = countRows(target);
  const tile = createCountLink(target, count, createElement("b", {}, formatNumber(count)), " ", label);
  tile.className = `tile ${classOf(word)}`;
  return tile;
}

/**
 * @param {string} word
 * @param {Content} main
 * @param {Content} [aside]
 */
function createEntry(word, main, aside = "") {
  return createElement("li", {}, badge(word), createElement("div", {}, main), createElement("div", {}, aside));
}

/** @param {HTMLElement[]} entries */
function createEntries(entries) {
  return createElement("ul", { class: "entries" }, ...entries);
}

/** @param {Row} row */
function createSiteWithClient(row) {
  const client = labelColumns[0]?.text(row);
  const aside = client ? createElement("span", { class: "muted" }, ` · ${client}`) : "";
  return createElement("span", {}, createSiteLink(row.sites[0]), aside);
}

function createCriticalCard() {
  const maxShown = 4;
  const critical = { worst: "Critical" };
  const rows = rowsOf("sites", critical);
  if (rows.length === 0) return "";
  const entries = rows.slice(0, maxShown).map((row) => {
    const text = createElement("div", {}, createSiteWithClient(row), ": ", textAt(row.result?.title));
    return createEntry("Critical", text, createElement("span", { class: "muted" }, textAt(row.result?.history)));
  });
  const link = createLinkTo("sites", critical, (count) => formatCount(count, "site"));
  const title = createElement("h2", {}, "Fix today: ", link, " with a critical problem");
  return createElement("section", { class: "card wide alarm" }, title, createEntries(entries));
}

function createProblemsCard() {
  const maxShown = 5;
  const rows = rowsOf("todo");
  const title = about.forClient ? "What is open" : "What to do first";
  if (rows.length === 0) return createCard(title, createElement("p", {}, "No problem is open."));
  const entries = rows.slice(0, maxShown).map((row) => {
    const text = createElement("div", {}, createHeading(row.title), createLines(textAt(row.result?.effect), "muted"));
    return createEntry(row.word, text, createProblemLink(row));
  });
  const link = createLinkTo("todo", {}, (count) => `${formatCount(count, "problem")}, with how to fix each`);
  return createCard(title, createEntries(entries), createElement("p", {}, link));
}

function createNewsCard() {
  const maxShown = 3;
  if (!about.lastRun || about.forClient) return "";
  const news = { trend: "New or worse" };
  const rows = rowsOf("todo", news);
  const entries = rows.slice(0, maxShown).map((row) => createEntry(row.word, row.title, createProblemLink(row, news)));
  const tiles = createElement(
    "div",
    { class: "tiles" },
    createTile("findings", { trend: "New" }, "new"),
    createTile("findings", { trend: "Worse" }, "got worse"),
    createTile("findings", {}, "open findings in all"),
  );
  const list = entries.length > 0 ? createEntries(entries) : "";
  return createCard(`New since the last run (${about.lastRun})`, tiles, list, ...createPeriodTiles());
}

function createFixedCard() {
  const maxShown = 5;
  if (!about.lastRun || !about.forClient) return "";
  const resolved = { what: "Resolved" };
  const rows = rowsOf("changes", resolved);
  const title = `What was fixed ${about.period}`;
  if (rows.length === 0) return createCard(title, createElement("p", {}, "Nothing was fixed in this period."));
  const entries = rows.slice(0, maxShown).map((row) => {
    const text = createElement("div", {}, createSiteLinks(row.sites), createLines(row.title || (row.detail ?? "")));
    return createEntry(row.word, text);
  });
  const link = createLinkTo("changes", resolved, (count) => `${formatCount(count, "repair")}, with dates`);
  return createCard(title, createEntries(entries), createElement("p", {}, link));
}

/**
 * Returns a bar with a part for each status.
 * @param {Row[]} rows
 * @param {Record<string, string>} choices Those that pick these sites.
 */
function createStatusBar(rows, choices) {
  const byStatus = Map.groupBy(rows, (row) => row.word);
  const shares = statusWords.flatMap((word) => {
    const count = byStatus.get(word)?.length;
    return count ? { word, count, target: stateFor("sites", { ...choices, status: word }) } : [];
  });
  return createBar(shares);
}

function createStatusCard() {
  const rows = rowsOf("sites");
  const shown = statusWords.filter((status) => status !== "Waived" || rows.some((row) => row.word === status));
  const tiles = shown.map((status) => createTile("sites", { status }, `${status}: ${statusMeanings[status]}`, status));
  const link = createCountLink(stateFor("sites"), rows.length, formatCount(rows.length, "site"));
  return createElement(
    "section",
    { class: "card wide" },
    createElement("h2", {}, link, " by status"),
    createStatusBar(rows, {}),
    createElement("div", { class: "tiles" }, ...tiles),
  );
}

/** @type {Record<string, string>} */
const eventMeanings = {
  New: "new, and still open",
  Worse: "got worse",
  Resolved: "fixed",
  Changed: "changed in robots.txt",
  Scope: "changed in the audit",
};

function createPeriodTiles() {
  const tiles = about.countedWhats.map((what) => createTile("changes", { what }, eventMeanings[what]));
  const heading = createElement("h3", {}, `Events in the whole period, ${about.period}`);
  return [heading, createElement("div", { class: "tiles" }, ...tiles)];
}

function createTrendCard() {
  // Earlier runs are known only as totals, which a filter cannot narrow.
  const isFiltered = stateFor("sites").size > 1;
  if (about.runs.length < 2 || isFiltered) return "";
  const bars = about.runs.map(({ when, headline, counts }) => ({
    label: when,
    value: formatNumber(counts[0]),
    description: `${when}: ${headline}`,
    counts,
  }));
  return createCard("Recent runs", createChart(bars, statusWords, "The number above a bar is the sites that failed"));
}

/** @param {string} label */
function createBreakdownCard(label) {
  const maxShown = 10;
  const filter = labelFilters[about.labels.indexOf(label)];
  if (readState().get(filter.key)) return "";
  const pairs = rowsOf("sites").flatMap((row) => filter.values(row).map((value) => ({ value, row })));
  const groups = [...Map.groupBy(pairs, (pair) => pair.value)].map(([value, own]) => {
    const rows = own.map((pair) => pair.row);
    const [failing, unknown, warned] = statusWords.map((status) => rows.filter((row) => row.word === status).length);
    return { value, rows, failing, unknown, warned };
  });
  if (groups.length < 2) return "";
  groups.sort(
    (a, b) =>
      b.failing - a.failing || b.unknown - a.unknown || b.warned - a.warned || compareNaturally(a.value, b.value),
  );

  const list = createGrowingList(groups, maxShown, ({ value, rows, failing }) => {
    const choice = { [filter.key]: value };
    const counts = [
      createCountLink(stateFor("sites", { ...choice, status: "Fail" }), failing, formatNumber(failing)),
      " of ",
      createCountLink(stateFor("sites", choice), rows.length, formatNumber(rows.length)),
      " fail",
    ];
    const name = createElement("a", { href: fragmentOf(stateFor("overview", choice)) }, value);
    return createElement("li", {}, name, createStatusBar(rows, choice), createElement("span", {}, ...counts));
  });
  list.className = "breakdown";
  return createCard(`By ${label}`, list, createKey(statusWords));
}
