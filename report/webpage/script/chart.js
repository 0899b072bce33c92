// Draws bars and charts.
"use strict";

/* exported createBar, createChart, createKey */

/**
 * Returns a bar with a link for each share of the sites. The keyboard reaches the same lists through the filters.
 * @param {{word: string, count: number, target: State}[]} shares
 */
function createBar(shares) {
  const parts = shares.map(({ word, count, target }) => {
    const part = createCountLink(target, count);
    part.className = `part ${classOf(word)}`;
    part.title = `${word}: ${formatCount(count, "site")}`;
    part.tabIndex = -1;
    part.style.flexGrow = String(count);
    return part;
  });
  return createElement("div", { class: "bar" }, ...parts);
}

/**
 * @typedef {object} Bar
 * @property {string} label What stands below it.
 * @property {string} value What stands above it.
 * @property {string} description
 * @property {number[]} counts From the bottom up.
 */

/**
 * Returns a chart of earlier runs. The page has no rows for those, so its bars are not links.
 * @param {Bar[]} bars
 * @param {string[]} words What each count stands for.
 * @param {string} description
 */
function createChart(bars, words, description) {
  const maxLabels = 7;
  const totalOf = (/** @type {Bar} */ bar) => bar.counts.reduce((sum, count) => sum + count, 0);
  const scale = Math.max(1, ...bars.map(totalOf));
  const step = (bars.length - 1) / (maxLabels - 1);
  const labelled = new Set(Array.from({ length: maxLabels }, (_, k) => Math.round(k * step)));
  const columns = bars.map((bar, i) => {
    const stack = createElement("div", { class: "stack" });
    for (const [j, count] of bar.counts.entries()) {
      const part = createElement("div", { class: `part ${classOf(words[j])}` });
      part.style.height = `${(100 * count) / scale}%`;
      stack.append(part);
    }
    const isLabelled = labelled.has(i);
    const value = createElement("b", {}, isLabelled || bars.length <= 2 * maxLabels ? bar.value : "");
    const label = createElement("span", {}, isLabelled ? bar.label : "");
    return createElement("div", { class: "column", title: bar.description }, value, stack, label);
  });
  const spoken = `${description}. ${bars.at(0)?.description} ${bars.at(-1)?.description}`;
  const chart = createElement("div", { class: "chart", role: "img", "aria-label": spoken }, ...columns);
  return createElement("div", {}, createElement("p", { class: "muted" }, `${description}.`), chart, createKey(words));
}

/**
 * Says what each colour means.
 * @param {string[]} words
 */
function createKey(words) {
  const entries = words.map((word) =>
    createElement("span", {}, createElement("i", { class: `part ${classOf(word)}` }), word),
  );
  return createElement("p", { class: "key muted" }, ...entries);
}
