// Helpers for elements and text. They know nothing about the report.
"use strict";

/* exported byId, createElement, createButton, createCard, createLines, createGrowingList, badge, classOf,
   formatNumber, formatCount, capitalize, compareNaturally, lazily */

/** @typedef {Node | string} Content */

/**
 * Returns an element that is always in the page.
 * @param {string} id
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Creates an element. Strings become text nodes, so text from a site is never parsed as markup.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...Content} children
 */
function createElement(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
function createButton(label, onClick) {
  const button = createElement("button", { type: "button" }, label);
  button.addEventListener("click", onClick);
  return button;
}

/**
 * @param {string} title
 * @param {...Content} content
 */
function createCard(title, ...content) {
  return createElement("section", { class: "card" }, createElement("h2", {}, title), ...content);
}

/**
 * Returns a block that keeps the text's line breaks, or nothing for an empty text.
 * @param {string} text
 * @param {string} [className]
 */
function createLines(text, className = "") {
  return text ? createElement("div", { class: `lines ${className}` }, text) : "";
}

/**
 * Returns a list of the first few items, with a button that adds more.
 * @template T
 * @param {T[]} items
 * @param {number} firstCount
 * @param {(item: T) => HTMLElement} createItem
 */
function createGrowingList(items, firstCount, createItem) {
  const itemsPerClick = 200;
  const list = createElement("ul", {});
  const addItems = (/** @type {number} */ count) => {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + count).map(createItem));
    const rest = items.length - list.childElementCount;
    button.textContent = `Show more (${formatNumber(rest)} left)`;
    button.hidden = rest === 0;
  };
  const button = createButton("", () => {
    const lastShown = list.lastElementChild;
    addItems(itemsPerClick);
    // The button may be gone now, and the keyboard must not lose its place.
    const firstNew = /** @type {HTMLElement} */ (lastShown?.nextElementSibling);
    firstNew.tabIndex = -1;
    firstNew.focus();
  });
  addItems(firstCount);
  return createElement("div", {}, list, button);
}

/**
 * Returns the CSS class that gives a word such as "Not seen" its colours.
 * @param {string} word
 */
function classOf(word) {
  return word.toLowerCase().replaceAll(" ", "-");
}

/**
 * Returns a coloured label for a word such as "Error". An empty word has no label.
 * @param {string} word
 */
function badge(word) {
  return word ? createElement("span", { class: `badge ${classOf(word)}` }, word) : "";
}

/** @param {number} number */
function formatNumber(number) {
  return number.toLocaleString("en");
}

/**
 * Returns a text such as "1 site" or "1,200 sites".
 * @param {number} count
 * @param {string} noun
 */
function formatCount(count, noun) {
  const ending = count === 1 ? "" : "s";
  return `${formatNumber(count)} ${noun}${ending}`;
}

/** @param {string} text */
function capitalize(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Puts "Client 2" before "client 10". */
const compareNaturally = new Intl.Collator("en", { numeric: true }).compare;

/**
 * Delays some work until its result is needed, and then keeps that.
 * @template T
 * @param {() => T} build
 */
function lazily(build) {
  /** @type {T | undefined} */
  let built;
  return () => {
    built ??= build();
    return built;
  };
}
