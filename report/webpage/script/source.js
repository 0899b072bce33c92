// Renders a site's robots.txt with line numbers, and marks the lines that findings and changes point to.
"use strict";

/* exported renderSource, createLineLink */

/** After this many lines, only marked lines are shown. */
const maxSourceLines = 5000;

/**
 * @param {Site} site
 * @param {HTMLElement} lineList
 */
async function renderSource(site, lineList) {
  const source = await decompress(data.files[site.file]);
  const lines = splitLines(source);
  const marks = lineMarks(site);
  for (const [index, text] of lines.entries()) {
    const number = index + 1;
    const mark = marks.get(number);
    if (mark || number <= maxSourceLines) lineList.append(createLine(number, text, mark));
  }
  if (lines.length > maxSourceLines) {
    const total = formatCount(lines.length, "line");
    const note = `Of ${total}, only marked ones are shown past the first ${formatNumber(maxSourceLines)}.`;
    lineList.after(createElement("p", { class: "muted" }, note));
  }
}

/** @param {string} base64 */
function decompress(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(stream).text();
}

/** @param {string} source */
function splitLines(source) {
  const withoutLastBreak = source.replace(/(\r\n|\r|\n)$/, "");
  return withoutLastBreak.split(/\r\n|\r|\n/);
}

/**
 * Returns the CSS class of each marked line, by line number.
 * @param {Site} site
 */
function lineMarks(site) {
  /** @type {Map<number | undefined, string>} */
  const marks = new Map();
  for (const line of site.edited ?? []) {
    marks.set(line, "changed");
  }
  // A later mark replaces an earlier one, so the worst finding comes last.
  for (const finding of findingsOf(site).reverse()) {
    for (const evidence of finding.evidence ?? []) {
      marks.set(evidence.line, textAt(finding.word).toLowerCase());
    }
  }
  return marks;
}

/**
 * @param {number} number
 * @param {string} text
 * @param {string | undefined} mark
 */
function createLine(number, text, mark) {
  const attributes = { id: lineId(number), value: String(number), class: mark ? `marked ${mark}` : "" };
  return createElement("li", attributes, escapeInvisible(text));
}

/**
 * Writes control characters and unusual spaces as codes, such as \u00A0. Tabs and plain spaces stay.
 * @param {string} text
 */
function escapeInvisible(text) {
  return text.replace(/(?![\t ])[\p{C}\p{Z}]/gu, (character) => {
    const codePoint = character.codePointAt(0) ?? 0;
    const digits = codePoint.toString(16).toUpperCase().padStart(4, "0");
    return `\\u${digits}`;
  });
}

/** @param {number} number */
function lineId(number) {
  return `line-${number}`;
}

/**
 * Returns a link that scrolls to a line. It leaves the fragment alone, because the fragment holds the state.
 * @param {number} number
 */
function createLineLink(number) {
  const link = createElement("a", { href: location.hash }, `line ${number}`);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const line = document.getElementById(lineId(number));
    line?.scrollIntoView({ block: "center" });
  });
  return link;
}
