// Package robots parses robots.txt files, says whether a crawler may fetch a
// URL, and proves statements about every URL at once. It does no I/O.
//
//	file := robots.Parse(body)
//	ok := file.Allowed("Mozilla/5.0 (compatible; Googlebot/2.1)", "https://example.com/a?b")
//
// If the file came over HTTP, use [ParseResponse], because the status matters too:
//
//	file := robots.ParseResponse(response.StatusCode, body)
//
// [File.Verdict] also gives the line that decides. For many URLs, look up the
// crawler's rules once with [ParseAgent] and [File.Rules], then call
// [Ruleset.Verdict]. A [Prover] answers questions such as "is every URL under
// /admin/ blocked?" and "what does this edit change?".
//
// # URLs and patterns
//
// A URL may be a full URL or a path that starts with "/". A pattern is written
// as in robots.txt, or as a full URL. The package escapes both, so "/café" and
// "/caf%c3%a9" are the same. The scheme and host are ignored: the caller must
// use the file of the URL's own site.
//
// # Matching
//
// A verdict equals that of Google's open-source parser on the first [MaxSize]
// bytes of a file, with three additions:
//
//   - a URL is first written as a crawler would send it (see [Path]);
//   - an [Agent] may fall back along several tokens before it reaches "*";
//   - a name with digits or spaces, such as MJ12bot, also matches whole.
//
// Like that parser, the package makes no exception for the URL /robots.txt.
//
// # Cost and concurrency
//
// Parsing never fails and takes time linear in the file. Matching works on
// bytes, so invalid UTF-8 is ordinary input, and it never backtracks. Proofs
// can take exponential time on rules written for that purpose, so a [Prover]
// stops at a fixed amount of work and returns [ErrUndecided].
//
// A [File] and its rulesets are immutable and safe for concurrent use.
package robots
