// Renders the rates of every group against every clause. Each opens its sites in the evidence.
"use strict";

/* exported createCompliance */

/** @param {Compliance} compliance */
function createCompliance(compliance) {
  const facts = compliance.facts.map((fact) => createElement("li", {}, fact));
  const headline = createElement("p", { class: "lead" }, compliance.headline);
  const summary = createCard(
    `Compliance ${about.period}`,
    headline,
    createElement("ul", { class: "points" }, ...facts),
  );
  if (!compliance.clauses) return summary;
  const evidence = createCountLink(evidenceState({}), recordRows().length, "The evidence for every site and clause");
  summary.append(createElement("p", {}, evidence));
  summary.classList.add("wide");

  const rates = createCard("Rates", createElement("p", { class: "muted" }, compliance.help), createRates(compliance));
  const editions = createCard("The policy in this period", createPoints(compliance.editions));
  rates.classList.add("wide");
  editions.classList.add("wide");
  const cards = [summary, createDaysCard(compliance), createScopeCard(compliance), rates, editions];
  return createElement("div", { id: "compliance" }, ...cards);
}

/** @param {Record<string, string>} choices */
function evidenceState(choices) {
  return changed(new URLSearchParams({ view: "evidence" }), choices);
}

/** @param {string[]} texts */
function createPoints(texts) {
  const list = createGrowingList(texts, 6, (text) => createElement("li", {}, text));
  list.className = "points";
  return list;
}

/** @param {Compliance} compliance */
function createDaysCard(compliance) {
  const words = ["Complies", "Waived", "Not seen", "Fails"];
  const bars = (compliance.days ?? []).map(({ date, share, counts }) => {
    const facts = counts.map((count, i) => `${words[i]}: ${formatNumber(count)}`).join(", ");
    return { label: date.slice("2027-".length), value: share, counts, description: `${date}. ${facts || "No run"}.` };
  });
  const help =
    "The number above a bar is the share of sites that met all their clauses. A day without a run has no bar";
  return createCard("Day by day", createChart(bars, words, help));
}

/** @param {Compliance} compliance */
function createScopeCard(compliance) {
  const changes = changeRows().filter((row) => row.word === "Scope");
  const texts = changes.map((row) => `${textAt(row.event?.when).split(" ")[0]}: ${row.detail}`);
  return createCard("Changes to what was audited", texts.length > 0 ? createPoints(texts) : compliance.noScope);
}

/** @param {Compliance} compliance */
function createRates(compliance) {
  const clauses = compliance.clauses ?? [];
  const titles = [capitalize(compliance.groupBy || "sites"), ...clauses];
  const headings = titles.map((title) => createElement("th", { scope: "col" }, title));
  const body = createElement("tbody", {});
  for (const [i, group] of (compliance.groups ?? []).entries()) {
    const isTotal = i === 0;
    const cells = group.rates.map((rate, j) =>
      createRate(rate, { group: isTotal ? "" : group.name, clause: clauses[j] }),
    );
    body.append(createElement("tr", {}, createElement("th", { scope: "row" }, group.name), ...cells));
  }
  const table = createElement("table", {}, createElement("thead", {}, createElement("tr", {}, ...headings)), body);
  const attributes = { id: "table", class: "scroll", tabindex: "0", role: "region", "aria-label": "Rates" };
  return createElement("div", { class: "matrix rates" }, createElement("div", attributes, table));
}

/**
 * @param {Rate} rate
 * @param {Record<string, string>} choices Those that pick its group and clause.
 */
function createRate(rate, choices) {
  if (!rate.share) return createElement("td", {});
  /**
   * @param {Record<string, string>} state
   * @param {number | undefined} count
   * @param {...Content} content
   */
  const line = (state, count, ...content) => {
    const link = createCountLink(evidenceState({ ...choices, ...state }), count ?? 0, ...content);
    return count ? createElement("div", {}, link) : "";
  };
  const share = createElement("b", {}, textAt(rate.share));
  return createElement(
    "td",
    { class: `rate ${textAt(rate.level)}` },
    line({ end: audited }, rate.sites, share, ` ${formatNumber(rate.passed ?? 0)} of ${formatNumber(rate.sites ?? 0)}`),
    line({ start: audited }, rate.startSites, `start: ${textAt(rate.startShare)}`),
    line({ period: "Complies" }, rate.always, `${formatNumber(rate.always ?? 0)} in every run`),
    line({ end: "Waived" }, rate.waived, `${rate.waived} waived`),
    line({ end: "Not seen" }, rate.unseen, `${rate.unseen} not seen`),
    line({ end: "Not audited" }, rate.left, `${rate.left} dropped`),
  );
}
