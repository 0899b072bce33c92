// Renders the details of one site.
"use strict";

/* exported renderSite */

/** @param {Site} site */
function renderSite(site) {
  const backLink = createElement("a", { class: "back", href: fragmentWith({ site: "", name: "" }) }, "← All sites");
  const title = createElement("h2", {}, site.title, " ", badge(textAt(site.status)));
  const panes = createElement("div", { class: "panes" }, createResultsPane(site), createFilePane(site));
  byId("site").replaceChildren(backLink, title, createSiteFacts(site), panes);
}

/**
 * Returns the line with the site's labels and the outcome of the fetch.
 * @param {Site} site
 */
function createSiteFacts(site) {
  const facts = [];
  for (const [i, name] of data.columns.labels.entries()) {
    if (site.labels[i]) facts.push(`${capitalize(name)}: ${textAt(site.labels[i])}`);
  }
  const outcome = textAt(site.fetch).toLowerCase();
  const statusCode = site.http ? ` (status ${site.http})` : "";
  facts.push(`robots.txt: ${outcome}${statusCode}`);

  const line = createElement("div", { class: "muted" }, joinFacts(facts));
  if (site.origin) {
    line.append(createElement("a", { href: `${site.origin}/robots.txt`, rel: "noreferrer" }, "Open the live file"));
  }
  return line;
}

/**
 * Puts a separator after each fact. The last one comes before a link.
 * @param {string[]} facts
 */
function joinFacts(facts) {
  return facts.map((fact) => `${fact} · `).join("");
}

/** @param {Site} site */
function createResultsPane(site) {
  const timeline = site.timeline ?? [];
  const otherResults = site.results.filter((result) => !result.finding);
  return createElement(
    "div",
    {},
    createListCard("Findings", findingsOf(site).map(createResultItem)),
    createListCard("Timeline", timeline.map(createEventItem)),
    createListCard("Other results", otherResults.map(createResultItem)),
  );
}

/** @param {Site} site */
function createFilePane(site) {
  const hops = site.hops ?? [];
  const pane = createElement("div", {}, createListCard("Redirects", hops.map(createHopItem)));
  if (site.patch) pane.append(createCard("Patch", createPatch(textAt(site.patch))));
  if (site.file >= 0) {
    const lineList = createElement("ol", { class: "source", tabindex: "0", "aria-label": "robots.txt" });
    pane.append(createCard("robots.txt", lineList));
    // The lines appear when the file has been decompressed.
    void renderSource(site, lineList);
  }
  return pane;
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
function createCard(title, content) {
  return createElement("section", { class: "card" }, createElement("h2", {}, title), content);
}

/**
 * Returns a card with a list, or nothing if the list is empty.
 * @param {string} title
 * @param {HTMLElement[]} items
 */
function createListCard(title, items) {
  if (items.length === 0) return "";
  const list = createElement("ul", {});
  // There can be too many items to pass as the arguments of one call.
  for (const item of items) {
    list.append(item);
  }
  return createCard(title, list);
}

/** @param {Result} result */
function createResultItem(result) {
  const trend = createElement("span", { class: "muted" }, textAt(result.history));
  const heading = createElement("h3", {}, textAt(result.name), " ", trend);
  const message = createElement("p", {}, textAt(result.message));
  const body = createElement("div", {}, heading, message, ...createEvidence(result), ...createAdvice(result));
  return createElement("li", { class: "result" }, badge(textAt(result.word)), body);
}

/**
 * Returns a paragraph for each line of the file that a finding points to.
 * @param {Result} result
 */
function createEvidence(result) {
  if (!result.finding) return [];
  const paragraphs = [];
  for (const { agents, url, line } of result.evidence ?? []) {
    if (!line) continue;
    const facts = [textAt(agents), textAt(url)].filter(Boolean);
    paragraphs.push(createElement("p", { class: "muted" }, joinFacts(facts), createLineLink(line)));
  }
  return paragraphs;
}

/**
 * Returns the paragraphs that give a result's waiver, or else why it matters and how to fix it.
 * @param {Result} result
 */
function createAdvice(result) {
  if (result.waiver) return [createElement("p", { class: "fix" }, textAt(result.waiver))];
  if (!result.fix) return [];

  // The legend already explains each check, so the data does not repeat it.
  const legendEntry = document.getElementById(`why-${textAt(result.check)}`);
  const reason = createElement("p", { class: "muted" }, legendEntry?.textContent ?? "");
  const fix = createElement("p", { class: "fix" }, createElement("b", {}, "How to fix it. "), textAt(result.fix));
  return [reason, fix];
}

/** @param {Happening} event */
function createEventItem(event) {
  const facts = [textAt(event.when), textAt(event.level)].filter(Boolean).join(" · ");
  const heading = createElement("p", { class: "muted" }, facts);
  const body = createElement("div", {}, heading, createElement("p", {}, textAt(event.text)));
  return createElement("li", { class: "result" }, badge(textAt(event.what)), body);
}

/** @param {Hop} hop */
function createHopItem(hop) {
  const answer = hop.status ? `${hop.status} ` : "No answer ";
  return createElement("li", {}, createElement("b", {}, answer), hop.url);
}
