// Renders a site's robots.txt with line numbers, and marks the lines that findings and changes point to.
"use strict";

/* exported createSource, createLineLink, splitLines */

/** How many lines are added at a time. Marked lines are always there. */
const linesPerStep = 2000;

/** @param {Site} site */
function createSource(site) {
  const content = fileOf(site);
  if (!content) {
    const text = "The text of this file is left out, to keep the page small. ";
    return createElement("p", {}, text, "The workbook has the line of each finding, and the history has the file.");
  }
  const marks = lineMarks(site);
  const lineList = createElement("ol", { id: "source", tabindex: "0", "aria-label": "robots.txt" });
  const markWords = [...new Set(marks.values())].sort((a, b) => badgeOrder(a) - badgeOrder(b));
  const key =
    markWords.length > 0 ? createElement("p", { class: "key muted" }, "Marked lines:", ...markWords.map(badge)) : "";
  const source = createElement("div", {}, key, lineList);
  // The lines appear when the file has been decompressed.
  void decompress(content).then((text) => showLines(splitLines(text), marks, lineList));
  return source;
}

/**
 * @param {string[]} lines
 * @param {Map<number, string>} marks
 * @param {HTMLElement} lineList
 */
function showLines(lines, marks, lineList) {
  let limit = 0;
  const addLines = () => {
    limit += linesPerStep;
    const scrolled = lineList.scrollTop;
    lineList.replaceChildren();
    for (const [index, text] of lines.entries()) {
      const mark = marks.get(index + 1);
      if (mark || index < limit) lineList.append(createLine(index + 1, text, mark));
    }
    lineList.scrollTop = scrolled;
    button.textContent = `Show more lines (${formatNumber(limit)} of ${formatNumber(lines.length)} are shown)`;
    button.hidden = limit >= lines.length;
  };
  const button = createButton("", () => {
    const firstNew = limit + 1;
    addLines();
    goToLine(firstNew);
  });
  addLines();
  lineList.after(button);
}

/** @param {string} source */
function splitLines(source) {
  const withoutLastBreak = source.replace(/(\r\n|\r|\n)$/, "");
  return withoutLastBreak.split(/\r\n|\r|\n/);
}

/**
 * Returns the word for each marked line, by line number.
 * @param {Site} site
 */
function lineMarks(site) {
  /** @type {Map<number, string>} */
  const marks = new Map();
  for (const line of site.edited ?? []) {
    marks.set(line, "Changed");
  }
  // A later mark replaces an earlier one, so the worst finding comes last.
  for (const finding of findingsOf(site).reverse()) {
    for (const { line } of finding.evidence ?? []) {
      if (line) marks.set(line, textAt(finding.word));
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
  const line = createElement("li", { id: `line-${number}`, value: String(number) }, escapeInvisible(text));
  if (mark) {
    line.className = `marked ${classOf(mark)}`;
    line.title = mark;
  }
  return line;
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

/**
 * Scrolls the file to a line, and gives that the focus. The page moves only if the line would be out of sight.
 * @param {number} number
 */
function goToLine(number) {
  const line = document.getElementById(`line-${number}`);
  if (!line) return;
  const lineList = byId("source");
  lineList.scrollTop = line.offsetTop - lineList.clientHeight / 2;
  line.tabIndex = -1;
  line.focus({ preventScroll: true });
  line.scrollIntoView({ block: "nearest" });
}

/**
 * Returns a control that goes to a line. It is no link, because the fragment holds the state.
 * @param {number} number
 */
function createLineLink(number) {
  const button = createButton(`line ${number}`, () => goToLine(number));
  button.className = "link";
  return button;
}
