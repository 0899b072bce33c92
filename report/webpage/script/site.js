// Renders the details of one site.
"use strict";

/* exported createSite */

/**
 * @param {Site} site
 * @param {State} state
 */
function createSite(site, state) {
  const back = fragmentOf(changed(state, { site: "", name: "" }));
  return createElement(
    "article",
    { id: "site" },
    createElement("a", { class: "back", href: back }, "← Back to the report"),
    createElement("h2", {}, nameOf(site), " ", badge(textAt(site.status))),
    createSiteFacts(site),
    createElement("div", { class: "panes" }, createResultsPane(site), createFilePane(site)),
  );
}

/**
 * Returns the line with the site's labels and the outcome of the fetch.
 * @param {Site} site
 */
function createSiteFacts(site) {
  const facts = about.labels.flatMap((name, i) => {
    const values = valuesOf(site, i);
    return values.length > 0 ? `${capitalize(name)}: ${values.join(", ")}` : [];
  });
  const outcome = textAt(site.fetch).toLowerCase();
  const statusCode = site.http ? ` (status ${site.http})` : "";
  facts.push(`robots.txt: ${outcome}${statusCode}`);

  const line = createElement("p", { class: "muted" }, facts.join(" · "));
  const origin = originOf(site);
  if (origin) {
    line.append(" · ", createElement("a", { href: `${origin}/robots.txt`, rel: "noreferrer" }, "Open the live file"));
  }
  return line;
}

/** @param {Site} site */
function createResultsPane(site) {
  const findings = findingsOf(site);
  const isRemark = (/** @type {Result} */ result) => textAt(result.word) === "Info";
  const problems = findings.filter((result) => !isRemark(result));
  const otherResults = site.results.filter((result) => !result.finding);
  const createItem = (/** @type {Result} */ result) => createResultItem(result, site);
  return createElement(
    "div",
    {},
    createListCard("Findings", problems, createItem),
    createListCard("Timeline", site.timeline ?? [], createEventItem),
    createListCard("Other results", otherResults, createItem),
    createListCard("Remarks", findings.filter(isRemark), createItem),
  );
}

/** @param {Site} site */
function createFilePane(site) {
  const pane = createElement("div", {}, createListCard("Redirects", site.hops ?? [], createHopItem));
  if (site.file) {
    const read = site.read ? `Read at ${textAt(site.read)}. ` : "";
    const receipt = `${read}${textAt(site.source)} SHA-256: ${textAt(site.file)}`;
    pane.append(createCard("robots.txt", createSource(site), createElement("p", { class: "muted small" }, receipt)));
  }
  if (site.patch) pane.append(createCard("Patch, for the site's developer", createPatch(textAt(site.patch))));
  pane.append(createSiteAI(site));
  return pane;
}

/**
 * Returns a card with a list, or nothing if the list is empty.
 * @template T
 * @param {string} title
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} createItem
 */
function createListCard(title, items, createItem) {
  const firstCount = 30;
  return items.length > 0 ? createCard(title, createGrowingList(items, firstCount, createItem)) : "";
}

/**
 * @param {Result} result
 * @param {Site} site
 */
function createResultItem(result, site) {
  const heading = createHeading(textAt(result.title), textAt(result.tag));
  heading.append(" ", createElement("span", { class: "muted small" }, textAt(result.history)));
  const body = createElement(
    "div",
    {},
    heading,
    createLines(textAt(result.word) === "Info" ? "" : textAt(result.effect)),
    createLines(textAt(result.detail)),
    ...createEvidence(result, site),
    createAdvice(result),
    createLines(textAt(result.review), "note"),
  );
  return createElement("li", { class: "result" }, badge(textAt(result.word)), body);
}

/**
 * Returns a paragraph for each line of the file that a finding points to.
 * @param {Result} result
 * @param {Site} site
 */
function createEvidence(result, site) {
  const showsFile = fileOf(site) !== undefined;
  return (result.evidence ?? []).flatMap(({ agents, url, line, text }) => {
    if (!line) return [];
    const facts = [textAt(agents), textAt(url)].filter(Boolean).map((fact) => `${fact} · `);
    const place = showsFile ? createLineLink(line) : `line ${line}: ${textAt(text)}`;
    return [createElement("div", { class: "muted small" }, ...facts, place)];
  });
}

/**
 * Returns the result's waiver, or else how to fix it.
 * @param {Result} result
 */
function createAdvice(result) {
  if (result.waiver) return createLines(textAt(result.waiver), "fix");
  if (!result.fix) return "";
  return createElement("div", { class: "lines fix" }, createElement("b", {}, "How to fix it. "), textAt(result.fix));
}

/** @param {Happening} event */
function createEventItem(event) {
  const facts = [textAt(event.when), textAt(event.level)].filter(Boolean).join(" · ");
  const title = event.title ? createHeading(textAt(event.title)) : "";
  const body = createElement("div", {}, createLines(facts, "muted small"), title, createLines(textAt(event.text)));
  return createElement("li", { class: "result" }, badge(textAt(event.what)), body);
}

/** @param {Hop} hop */
function createHopItem(hop) {
  const answer = hop.status ? `${hop.status} ` : "No answer ";
  return createElement("li", {}, createElement("b", {}, answer), hop.url);
}
