// The data that Go embeds in the page, and its types. They match the types in data.go.
"use strict";

/* exported data, runEntry, sites, textAt, findingsOf */

/** @typedef {number} Str An index into data.texts. */

/**
 * @typedef {object} Data
 * @property {ColumnNames} columns
 * @property {Site[]} sites The first entry is not a site. It holds the notices about the run.
 * @property {Happening[]} changes The events of the period, in the order in which they are shown.
 * @property {[number, Str, Str, Str, Str][]} checklist The site's index, word, name, message and source of each item.
 * @property {string[]} texts Each distinct text once. The first is empty.
 * @property {string[]} files Each distinct robots.txt once, deflated and in base64.
 */

/**
 * @typedef {object} ColumnNames
 * @property {string[]} labels
 * @property {string[]} crawlers
 * @property {string[]} policy
 * @property {string} noChanges What to say if the period has no events.
 */

/**
 * @typedef {object} Site
 * @property {string} title
 * @property {string} [origin] A local file has none.
 * @property {Str} status
 * @property {Str[]} labels One for each of columns.labels.
 * @property {Str} fetch The outcome of the request for robots.txt.
 * @property {number} [http] The status code of that request.
 * @property {Hop[]} [hops] The redirects, and then the last request.
 * @property {number} file An index into data.files, or -1 if there is no file.
 * @property {Str} [patch] A unified diff of the file.
 * @property {string} access One letter for each of columns.crawlers.
 * @property {Str[]} policy One for each of columns.policy.
 * @property {Result[]} results
 * @property {number[]} [edited] The lines that have changed since the last run.
 * @property {Happening[]} [timeline] Oldest first.
 */

/**
 * @typedef {object} Hop
 * @property {string} url
 * @property {number} status It is 0 if there was no answer.
 */

/**
 * @typedef {object} Result
 * @property {Str} check
 * @property {Str} name
 * @property {Str} word The word on its badge, such as "Error" or "Pass".
 * @property {Str} message
 * @property {number} rank The worst results have the lowest rank.
 * @property {Str} [fix]
 * @property {Str} [history]
 * @property {Str} [waiver]
 * @property {boolean} [finding]
 * @property {boolean} [remark] Whether it is only info.
 * @property {Evidence[]} [evidence]
 */

/**
 * @typedef {object} Evidence
 * @property {Str} [agents]
 * @property {Str} [url]
 * @property {number} [line]
 */

/**
 * @typedef {object} Happening One event, and all the sites that had it.
 * @property {Str} what The word on its badge, such as "Resolved".
 * @property {Str} [level]
 * @property {Str} when
 * @property {Str} text
 * @property {number[]} [sites] Indexes into data.sites. A change of scope has none.
 */

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const runEntry = data.sites[0];
const sites = data.sites.slice(1);

/**
 * Returns the text for an index. Go leaves out the index of an empty text.
 * @param {Str | undefined} index
 */
function textAt(index) {
  return data.texts[index ?? 0];
}

/**
 * Returns a site's findings in a new array, worst first.
 * @param {Site} site
 */
function findingsOf(site) {
  const findings = site.results.filter((result) => result.finding);
  return findings.sort((a, b) => a.rank - b.rank);
}
