// The data that Go embeds in the page, and its types. They match the types in data.go and compliance.go.
"use strict";

/* exported data, about, runEntry, sites, textAt, findingsOf, nameOf, originOf, siteTitled, valuesOf, fileOf */

/** @typedef {number} Str An index into data.texts. */

/**
 * @typedef {object} Data
 * @property {About} about
 * @property {Problem[]} problems The worst first.
 * @property {Site[]} sites The first entry is not a site. It holds the notices about the run.
 * @property {Happening[]} changes The events of the period, in the order in which they are shown.
 * @property {[number, Str, Str, Str, Str][]} checklist The site's index, word, title, tag and detail of each item.
 * @property {Exception[]} exceptions
 * @property {Compliance | null} compliance
 * @property {Posture[]} postures Each distinct one once.
 * @property {string[]} texts Each distinct text once. The first is empty.
 */

/**
 * @typedef {object} About
 * @property {string[]} labels The most useful first.
 * @property {string[]} breakdowns The labels that sort the sites into groups.
 * @property {string[]} crawlers
 * @property {string[]} purposes What AI crawlers are for.
 * @property {string[]} policy The title of each column of the matrix.
 * @property {string[]} countedWhats The kinds of event that the overview counts.
 * @property {{when: string, headline: string, counts: number[]}[]} runs With the number of sites for each status.
 * @property {string} period Such as "from 2027-01-01 to 2027-01-08".
 * @property {string} noChanges What to say if the period has no events.
 * @property {string} lastRun When that was. It is empty if there is none.
 * @property {boolean} isAboutCompliance Whether it was made for a period that is over.
 * @property {boolean} forClient
 * @property {boolean} isGate Whether readers came for GO or NO-GO.
 */

/**
 * @typedef {object} Problem
 * @property {Str} title
 * @property {Str} tag Its clauses and checks.
 * @property {Str} effect
 * @property {Str} fix
 */

/**
 * @typedef {object} Named
 * @property {string} title Its origin or file, and whether it is a candidate.
 * @property {string} [name] Its international name, in its own letters.
 */

/** @typedef {Named & SiteDetails} Site */

/**
 * @typedef {object} SiteDetails
 * @property {Str} status
 * @property {Str[][]} labels The values for each of about.labels.
 * @property {Str} fetch The outcome of the request for robots.txt.
 * @property {number} [http] The status code of that request.
 * @property {Hop[]} [hops] The redirects, and then the last request.
 * @property {Str} [source] Which local file was judged, and which server was asked.
 * @property {Str} [read] When that was.
 * @property {Str} [file] The SHA-256 of its robots.txt.
 * @property {Str} [patch] A unified diff of the file.
 * @property {Str} access One letter for each of about.crawlers.
 * @property {{postures: number[], since: Str[], signals?: Str}} ai With an entry for each of about.purposes.
 * @property {Str} [log] What its access logs cover.
 * @property {Traffic[]} [traffic]
 * @property {Str[]} policy One for each of about.policy.
 * @property {Result[]} results
 * @property {number[]} [edited] The lines that have changed since the last run.
 * @property {Happening[]} [timeline] Oldest first.
 */

/**
 * @typedef {object} Posture What the AI crawlers of one purpose may read.
 * @property {string} word
 * @property {string} text
 * @property {string[]} [blocked]
 * @property {string[]} [open]
 */

/**
 * @typedef {object} Traffic One crawler's requests to a site.
 * @property {Str} agent
 * @property {Str} sender
 * @property {number} requests
 * @property {number} disallowed
 * @property {number} refused
 * @property {number} notJudged
 * @property {Str} lastRead
 * @property {Str} examples
 */

/**
 * @typedef {object} Hop
 * @property {string} url
 * @property {number} status It is 0 if there was no answer.
 */

/**
 * @typedef {object} Result
 * @property {Str} check
 * @property {Str} [clause]
 * @property {Str} tag What stands beside its title.
 * @property {Str} title
 * @property {Str} word The word on its badge, such as "Error" or "Pass".
 * @property {Str} [detail]
 * @property {number} rank The worst results have the lowest rank.
 * @property {boolean} [finding] Whether it is a problem of its own. Waived ones and remarks are too.
 * @property {number} [problem] Its problem's number, from 1. Only an open finding has one.
 * @property {Str} [effect]
 * @property {Str} [fix]
 * @property {Str} [trend] "New", "Worse" or "Still open".
 * @property {Str} [history] The trend with its date.
 * @property {Str} [waiver]
 * @property {Str} [review] All that reviewers have typed.
 * @property {Str} [status] Their status alone.
 * @property {Str} [assignee]
 * @property {{agents?: Str, url?: Str, line?: number, text?: Str}[]} [evidence]
 */

/**
 * @typedef {object} Happening One event, and all the sites that had it.
 * @property {Str} what The word on its badge, such as "Resolved".
 * @property {Str} [level]
 * @property {Str} when
 * @property {Str} [title]
 * @property {Str} text
 * @property {number[]} [sites] Indexes into data.sites. A change of scope has none.
 */

/**
 * @typedef {object} Exception An entry of the register of waivers.
 * @property {string} state
 * @property {string} reason
 * @property {string} source
 * @property {string[]} terms
 * @property {string[]} dates
 * @property {string[]} covers A line for each finding.
 * @property {string[]} sites The title of each one's site.
 */

/**
 * @typedef {object} Compliance Its lists are null if no run of the period is recorded.
 * @property {string} headline
 * @property {string[]} facts
 * @property {string} help
 * @property {string} noScope What to say if there are no changes of scope.
 * @property {string} groupBy
 * @property {string[]} editions
 * @property {string[] | null} clauses The first stands for all.
 * @property {{name: string, rates: Rate[]}[] | null} groups The first is the total.
 * @property {{date: string, share: string, counts: number[]}[] | null} days Passed, waived, unseen and failed sites.
 * @property {ClauseRecord[] | null} records Each distinct one once.
 * @property {(Named & {groups: Str[], records: number[]})[] | null} sites Also those that have left.
 */

/**
 * @typedef {object} Rate It is empty if no site of the group had the clause.
 * @property {Str} [share]
 * @property {Str} [level]
 * @property {number} [sites]
 * @property {number} [passed]
 * @property {number} [failed]
 * @property {number} [waived]
 * @property {number} [unseen]
 * @property {number} [left]
 * @property {number} [always] The sites that met it in every run.
 * @property {Str} [startShare]
 * @property {number} [startSites]
 */

/**
 * @typedef {object} ClauseRecord
 * @property {Str} clause
 * @property {Str} first The state at the start of the period.
 * @property {Str} last
 * @property {Str} worst
 * @property {number[]} runs Passed, failed, waived and unseen.
 * @property {Str} states
 */

/** @type {Data} */
const data = JSON.parse(dataText);
const about = data.about;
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

/**
 * Returns a site's name as people say it.
 * @param {Named} site
 */
function nameOf(site) {
  return site.name ?? site.title.replace(/^https:\/\//, "");
}

/**
 * Returns "" for a file on its own.
 * @param {Named} site
 */
function originOf(site) {
  return /^https?:\/\/\S+/.exec(site.title)?.[0] ?? "";
}

/** @type {() => Record<string, string | undefined>} */
const files = lazily(() => JSON.parse(byId("files").textContent ?? ""));

/**
 * Returns a site's robots.txt, deflated and in base64. A large report leaves some out.
 * @param {Site} site
 */
function fileOf(site) {
  return files()[textAt(site.file)];
}

const sitesByTitle = lazily(() => new Map(sites.toReversed().map((site) => [site.title, site])));

/** @param {string} title */
function siteTitled(title) {
  return sitesByTitle().get(title);
}

/**
 * @param {Site} site
 * @param {number} label An index into about.labels.
 */
function valuesOf(site, label) {
  return site.labels[label].map(textAt);
}
