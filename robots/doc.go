// Package robots parses robots.txt files, gives verdicts on URLs, and proves
// statements about every URL at once. It does no I/O.
//
// A verdict equals that of Google's open-source parser on the first [MaxSize]
// bytes of a file, with three additions:
//
//   - a URL is first written as a crawler would send it (see [Path]);
//   - an [Agent] may fall back along several tokens before it reaches "*";
//   - a name with digits or spaces, such as MJ12bot, also matches whole.
//
// Parsing never fails and takes time linear in the file. Matching works on
// bytes, so invalid UTF-8 is ordinary input, and it never backtracks. Proofs
// can take exponential time on rules written for that purpose, so a [Prover]
// stops at a fixed amount of work and returns [ErrUndecided].
//
// A [File] and its rulesets are immutable and safe for concurrent use.
package robots
