// Helpers for elements and text. They know nothing about the report.
"use strict";

/* exported byId, createElement, badge, formatNumber, formatCount, capitalize */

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
 * @param {...(Node | string)} children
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
 * Returns a coloured label for a word such as "Error". An empty word has no label.
 * @param {string} word
 */
function badge(word) {
  if (!word) return "";
  return createElement("span", { class: `badge ${word.toLowerCase()}` }, word);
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
