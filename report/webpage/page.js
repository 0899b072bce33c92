// Renders the tables and each site's details from the data that data.go embeds.
// All state lives in the URL's fragment, so any view can be bookmarked.
// Text reaches the page only as text nodes, never as markup.
"use strict";

/** @typedef {number} Str An index into data.texts. */
/** @typedef {{agents?: Str, url?: Str, line?: number}} Evidence */
/**
 * @typedef {{check: Str, name: Str, word: Str, message: Str, rank: number, fix?: Str,
 *   history?: Str, waiver?: Str, finding?: boolean, evidence?: Evidence[]}} Result
 */
/** @typedef {{message: Str, summary: Str, line?: number}} Change */
/**
 * @typedef {{title: string, origin?: string, status: Str, labels: Str[], fetch: Str, http?: number,
 *   hops?: {url: string, status: number}[], file: number, access: string, policy: Str[],
 *   results: Result[], changes?: Change[]}} Site
 */
/**
 * @typedef {{columns: {labels: string[], crawlers: string[], policy: string[], compared: boolean},
 *   sites: Site[], texts: string[], files: string[]}} Data
 */
/** @typedef {{sites: Site[], result?: Result, word: string, text: string}} Row */
/**
 * @typedef {{title: string, text: (row: Row) => string, kind?: "badge" | "site" | "prose"}} Column
 */
/** @typedef {{rows: () => Row[], columns: Column[], noun: string, matrix?: boolean, filters: string[]}} View */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
// The first entry holds the notices about the run itself.
const sites = data.sites.slice(1);

/** @param {Str | undefined} index */
const text = (index) => data.texts[index ?? 0];

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} word */
const badge = (word) => (word ? el("span", { class: `badge ${word.toLowerCase()}` }, word) : "");

/** @param {number} n @param {string} noun */
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

const state = () => new URLSearchParams(location.hash.slice(1));

/** Returns the fragment with some keys changed; "" removes one. @param {Record<string, string>} changes */
function href(changes) {
  const next = state();
  for (const [key, value] of Object.entries(changes)) {
    if (value) next.set(key, value);
    else next.delete(key);
  }
  return `#${next}`;
}

// Views

const wordOrder = ["Error", "Fail", "Unknown", "Warning", "Warn", "Info", "Waived", "Closed", "Partly", "Open", "Changed", "Resolved", "Pass", ""];
/** @param {Row} a @param {Row} b */
const worstFirst = (a, b) => wordOrder.indexOf(a.word) - wordOrder.indexOf(b.word);

/** @template T @param {() => T} compute @returns {() => T} */
function once(compute) {
  /** @type {T | undefined} */
  let value;
  return () => (value ??= compute());
}

/** @param {Site} site */
const findingsOf = (site) => site.results.filter((result) => result.finding).sort((a, b) => a.rank - b.rank);

const siteRows = once(() =>
  sites.map((site) => {
    const open = findingsOf(site).filter((result) => !["Waived", "Info"].includes(text(result.word)));
    const more = open.length > 1 ? ` (and ${open.length - 1} more)` : "";
    return { sites: [site], word: text(site.status), text: open.length ? text(open[0].message) + more : "" };
  }).sort(worstFirst));

/** @param {Site} site @param {Result} result @returns {Row} */
const resultRow = (site, result) => ({ sites: [site], result, word: text(result.word), text: text(result.message) });

const findingRows = once(() => data.sites.flatMap((site) => findingsOf(site).map((result) => resultRow(site, result))).sort(worstFirst));

const changeRows = once(() => {
  /** @type {Map<Str, Row>} */
  const shared = new Map();
  for (const site of sites) {
    for (const change of site.changes ?? []) {
      const row = shared.get(change.summary);
      if (!row) shared.set(change.summary, { sites: [site], word: "Changed", text: text(change.message) });
      else if (row.sites.at(-1) !== site) {
        row.sites.push(site);
        row.text = text(change.summary);
      }
    }
  }
  const resolved = sites.flatMap((site) => site.results.filter((result) => text(result.word) === "Resolved").map((result) => resultRow(site, result)));
  return [...shared.values()].sort((a, b) => b.sites.length - a.sites.length).concat(resolved);
});

/** @type {Column} */
const siteColumn = { title: "Site", kind: "site", text: (row) => row.sites[0].title };
/** @param {string} title @returns {Column} */
const wordColumn = (title) => ({ title, kind: "badge", text: (row) => row.word });
/** @param {string} title @returns {Column} */
const proseColumn = (title) => ({ title, kind: "prose", text: (row) => row.text });
/** @param {string} name */
const capital = (name) => name.charAt(0).toUpperCase() + name.slice(1);
/** @type {Record<string, string>} */
const accessWords = { u: "Unknown", o: "Open", p: "Partly", c: "Closed" };

/** @type {Record<string, View>} */
const views = {
  sites: {
    rows: siteRows, noun: "site", filters: ["status"],
    columns: [
      wordColumn("Status"), siteColumn,
      ...data.columns.labels.slice(0, 2).map((name, i) => ({ title: capital(name), text: (/** @type {Row} */ row) => text(row.sites[0].labels[i]) })),
      proseColumn("Main problem"),
    ],
  },
  findings: {
    rows: findingRows, noun: "finding", filters: ["level", "check", "trend"],
    columns: [wordColumn("Level"), siteColumn, proseColumn("Problem"), { title: "Trend", text: (row) => capital(text(row.result?.history)) }],
  },
  policy: {
    rows: siteRows, noun: "site", matrix: true, filters: ["status"],
    columns: [siteColumn, ...data.columns.policy.map((title, i) => /** @type {Column} */ ({ title, kind: "badge", text: (row) => text(row.sites[0].policy[i]) }))],
  },
  crawlers: {
    rows: siteRows, noun: "site", matrix: true, filters: ["status"],
    columns: [siteColumn, ...data.columns.crawlers.map((title, i) => /** @type {Column} */ ({ title, kind: "badge", text: (row) => accessWords[row.sites[0].access[i]] }))],
  },
  changes: { rows: changeRows, noun: "change", filters: [], columns: [wordColumn("What"), siteColumn, proseColumn("Effect")] },
};

/** What each drop-down filter reads from a row. @type {Map<string, (row: Row) => string[]>} */
const facets = new Map([
  ["status", (/** @type {Row} */ row) => [row.word]],
  ["level", (row) => [row.word]],
  ["check", (row) => [text(row.result?.check)]],
  ["trend", (row) => [text(row.result?.history).split(" ")[0]]],
]);
data.columns.labels.forEach((name, i) => facets.set(`label.${name}`, (row) => row.sites.map((site) => text(site.labels[i]))));

/** @param {View} view */
const facetsOf = (view) => [...facets].filter(([key]) => view.filters.includes(key) || key.startsWith("label."));

/** @type {WeakMap<Row, string>} */
const haystacks = new WeakMap();

/** @param {Row} row */
function haystack(row) {
  let all = haystacks.get(row);
  if (all === undefined) {
    all = [row.text, text(row.result?.name), ...row.sites.flatMap((site) => [site.title, ...site.labels.map(text)])].join("\n").toLowerCase();
    haystacks.set(row, all);
  }
  return all;
}

/** Filters and sorts a view's rows as the URL says. @param {View} view @param {URLSearchParams} now */
function select(view, now) {
  let rows = view.rows();
  for (const [key, values] of facetsOf(view)) {
    const wanted = now.get(key)?.toLowerCase();
    if (wanted) rows = rows.filter((row) => values(row).some((value) => value.toLowerCase() === wanted));
  }
  for (const word of (now.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean)) {
    rows = rows.filter((row) => haystack(row).includes(word));
  }
  const column = view.columns.find((c) => c.title === now.get("sort"));
  if (!column) return rows;
  const sign = now.get("order") === "descending" ? -1 : 1;
  return rows
    .map((row) => ({ row, key: column.kind === "badge" ? wordOrder.indexOf(column.text(row)) : column.text(row).toLowerCase() }))
    .sort((a, b) => sign * (Number(a.key > b.key) - Number(a.key < b.key)))
    .map(({ row }) => row);
}

// Tables

const pageSize = 100;
let shown = pageSize;
let filtersFor = "";

/** @param {Site} site */
const siteLink = (site) => (site === data.sites[0] ? site.title : el("a", { href: href({ site: String(sites.indexOf(site) + 1), name: site.title }) }, site.title.replace(/^https:\/\//, "")));

/** @param {Column} column @param {Row} row */
function cell(column, row) {
  if (column.kind === "badge") return el("td", {}, badge(column.text(row)));
  if (column.kind !== "site") return el("td", { class: column.kind ?? "muted" }, column.text(row));
  if (row.sites.length === 1) return el("td", { class: "site" }, siteLink(row.sites[0]));
  const list = el("details", {}, el("summary", {}, count(row.sites.length, "site")));
  list.addEventListener("toggle", () => row.sites.forEach((site) => list.append(el("div", {}, siteLink(site)))), { once: true });
  return el("td", { class: "site" }, list);
}

/** @param {Column} column @param {URLSearchParams} now */
function heading(column, now) {
  const order = now.get("sort") === column.title ? (now.get("order") ?? "ascending") : "none";
  const button = el("button", { type: "button" }, column.title);
  button.addEventListener("click", () => {
    update({ sort: column.title, order: order === "ascending" ? "descending" : "" });
    [...byId("table").querySelectorAll("button")].find((b) => b.textContent === column.title)?.focus();
  });
  return el("th", { scope: "col", "aria-sort": order }, button);
}

/** @param {View} view */
function buildFilters(view) {
  const mostChoices = 500;
  const controls = [el("input", { type: "search", name: "q", placeholder: "Search", "aria-label": "Search" })];
  for (const [key, values] of facetsOf(view)) {
    const name = key.replace("label.", "");
    const choices = [...new Set(view.rows().flatMap(values))].filter(Boolean).sort();
    if (choices.length > 0 && choices.length <= mostChoices) {
      controls.push(el("select", { name: key, "aria-label": capital(name) }, new Option(`Any ${name}`, ""), ...choices.map((choice) => new Option(choice, choice))));
    }
  }
  byId("filters").replaceChildren(...controls);
}

/** @param {URLSearchParams} now */
function renderList(now) {
  const name = Object.keys(views).find((key) => key === now.get("view")) ?? "sites";
  const view = views[name];
  if (filtersFor !== name) buildFilters(view);
  filtersFor = name;
  for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (byId("filters").querySelectorAll("[name]"))) {
    const value = now.get(control.name) ?? "";
    if (control.value !== value) control.value = value;
  }
  for (const tab of byId("tabs").children) {
    tab.setAttribute("href", href({ view: tab.id.replace("tab-", ""), sort: "", order: "" }));
    tab.ariaCurrent = tab.id === `tab-${name}` ? "page" : null;
  }

  const rows = select(view, now);
  const total = view.rows().length;
  byId("count").textContent = name === "changes" && !data.columns.compared
    ? "There is no earlier run to compare with."
    : (rows.length < total ? `${rows.length.toLocaleString("en")} of ` : "") + count(total, view.noun) + (rows.length > shown ? `; the first ${shown.toLocaleString("en")} are shown` : "");
  const body = el("tbody", {});
  for (const row of rows.slice(0, shown)) body.append(el("tr", {}, ...view.columns.map((column) => cell(column, row))));
  const head = el("thead", {}, el("tr", {}, ...view.columns.map((column) => heading(column, now))));
  byId("table").replaceChildren(el("table", { class: view.matrix ? "matrix" : "list" }, head, body));
  byId("table").hidden = rows.length === 0;
  byId("more").hidden = rows.length <= shown;
}

// One site

/** @param {number} line */
function lineLink(line) {
  const link = el("a", { href: location.hash }, `line ${line}`);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    document.getElementById(`line-${line}`)?.scrollIntoView({ block: "center" });
  });
  return link;
}

/** @param {Result} result */
function resultItem(result) {
  const body = el("div", {}, el("h3", {}, text(result.name), " ", el("span", { class: "muted" }, text(result.history))), el("p", {}, text(result.message)));
  for (const { agents, url, line } of result.finding ? (result.evidence ?? []) : []) {
    const facts = [text(agents), text(url)].filter(Boolean).map((fact) => `${fact} · `);
    if (line) body.append(el("p", { class: "muted" }, ...facts, lineLink(line)));
  }
  const why = document.getElementById(`why-${text(result.check)}`)?.textContent;
  if (result.waiver) body.append(el("p", { class: "fix" }, text(result.waiver)));
  else if (result.fix) body.append(el("p", { class: "muted" }, why ?? ""), el("p", { class: "fix" }, el("b", {}, "How to fix it. "), text(result.fix)));
  return el("li", { class: "result" }, badge(text(result.word)), body);
}

/** @param {string} title @param {HTMLElement[]} items */
function card(title, items) {
  const list = el("ul", {});
  for (const item of items) list.append(item);
  return items.length ? el("section", { class: "card" }, el("h2", {}, title), list) : "";
}

/** Shows the file with line numbers, and marks the lines that decide. @param {Site} site @param {HTMLElement} list */
async function showSource(site, list) {
  const deflated = Uint8Array.from(atob(data.files[site.file]), (c) => c.charCodeAt(0));
  const source = await new Response(new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).text();
  /** @type {Map<number | undefined, string>} */
  const marks = new Map((site.changes ?? []).map((change) => [change.line, "changed"]));
  for (const result of findingsOf(site).reverse()) {
    for (const { line } of result.evidence ?? []) marks.set(line, text(result.word).toLowerCase());
  }
  const mostLines = 5000;
  const lines = source.replace(/(\r\n|\r|\n)$/, "").split(/\r\n|\r|\n/);
  lines.forEach((line, i) => {
    const mark = marks.get(i + 1);
    if (i >= mostLines && !mark) return;
    const visible = line.replace(/(?![\t ])[\p{C}\p{Z}]/gu, (c) => `\\u${(c.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`);
    list.append(el("li", { id: `line-${i + 1}`, value: String(i + 1), class: mark ? `marked ${mark}` : "" }, visible));
  });
  if (lines.length > mostLines) list.after(el("p", { class: "muted" }, `Of ${count(lines.length, "line")}, only marked ones are shown past the first ${mostLines.toLocaleString("en")}.`));
}

/** @param {Site} site */
function renderSite(site) {
  const labels = data.columns.labels.flatMap((name, i) => (site.labels[i] ? [`${capital(name)}: ${text(site.labels[i])}`] : []));
  const fetched = `robots.txt: ${text(site.fetch).toLowerCase()}${site.http ? ` (status ${site.http})` : ""}`;
  const source = el("ol", { class: "source", tabindex: "0", "aria-label": "robots.txt" });
  const live = site.origin ? el("a", { href: `${site.origin}/robots.txt`, rel: "noreferrer" }, "Open the live file") : "";
  byId("site").replaceChildren(
    el("a", { class: "back", href: href({ site: "", name: "" }) }, "← All sites"),
    el("h2", {}, site.title, " ", badge(text(site.status))),
    el("div", { class: "muted" }, [...labels, fetched, ""].join(" · "), live),
    el("div", { class: "panes" },
      el("div", {},
        card("Findings", findingsOf(site).map(resultItem)),
        card("Changes since the last run", (site.changes ?? []).map((change) => el("li", { class: "result" }, badge("Changed"), el("div", {}, text(change.message))))),
        card("Other results", site.results.filter((result) => !result.finding).map(resultItem))),
      el("div", {},
        card("Redirects", (site.hops ?? []).map((hop) => el("li", {}, el("b", {}, hop.status ? `${hop.status} ` : "No answer "), hop.url))),
        site.file >= 0 ? el("section", { class: "card" }, el("h2", {}, "robots.txt"), source) : "")));
  if (site.file >= 0) void showSource(site, source);
}

// Routing

/** A link holds the site's place and name; the name keeps it right in the next report. @param {URLSearchParams} now */
function chosenSite(now) {
  const placed = sites[Number(now.get("site")) - 1];
  return placed?.title === now.get("name") ? placed : sites.find((site) => site.title === now.get("name"));
}

function render() {
  const now = state();
  const site = chosenSite(now);
  byId("site").hidden = !site;
  byId("overview").hidden = byId("lists").hidden = Boolean(site);
  if (site) renderSite(site);
  else renderList(now);
}

/** Changes the view without adding to the browser's history. @param {Record<string, string>} changes */
function update(changes) {
  history.replaceState(null, "", href(changes));
  shown = pageSize;
  render();
}

byId("tabs").append(...Object.keys(views).map((name) => el("a", { id: `tab-${name}` }, capital(name))));
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("filters").addEventListener("input", (event) => {
  const control = /** @type {HTMLInputElement} */ (event.target);
  update({ [control.name]: control.value });
});
byId("more").addEventListener("click", () => {
  shown += 5 * pageSize;
  render();
});
addEventListener("hashchange", () => {
  const onTab = byId("tabs").contains(document.activeElement);
  shown = pageSize;
  render();
  if (!byId("site").hidden) {
    byId("site").focus();
    scrollTo(0, 0);
  } else if (!onTab) {
    byId("table").focus({ preventScroll: true });
    byId("lists").scrollIntoView();
  }
});
addEventListener("beforeprint", () => {
  shown = Math.max(shown, 20 * pageSize);
  if (byId("site").hidden) render();
});
render();
