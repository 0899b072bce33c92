package robots

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// index lets a verdict skip the rules whose literal prefix the path lacks.
//
// Entries are sorted by that prefix, and each points to the nearest earlier
// entry whose prefix starts its own. Every prefix of a path sorts between
// itself and the path, so all of them lie on the chain of parents that begins
// at the last entry not greater than the path.
type index struct {
	entries  []indexEntry
	hasPairs bool // whether any entry has pairs
}

type indexEntry struct {
	prefix string
	rule   *Rule
	parent int     // -1 for none
	pairs  pairSet // of the literals after the prefix
}

func newIndex(rs *Ruleset) *index {
	ix := &index{entries: make([]indexEntry, 0, rs.size)}
	for rule := range rs.All() {
		entry := newIndexEntry(rule)
		if entry.pairs != (pairSet{}) {
			ix.hasPairs = true
		}
		ix.entries = append(ix.entries, entry)
	}
	slices.SortFunc(ix.entries, compareEntries)
	for i := range ix.entries {
		ix.entries[i].parent = ix.nearestPrefix(i-1, ix.entries[i].prefix)
	}
	return ix
}

func newIndexEntry(rule *Rule) indexEntry {
	entry := indexEntry{prefix: literalPrefix(rule.Pattern), rule: rule}
	rest := strings.TrimSuffix(rule.Pattern[len(entry.prefix):], "$")
	for literal := range strings.SplitSeq(rest, "*") {
		entry.pairs.add(literal)
	}
	return entry
}

// compareEntries puts later lines first among equal prefixes, so that a chain
// of parents visits them in file order.
func compareEntries(a, b indexEntry) int {
	if a.prefix != b.prefix {
		return strings.Compare(a.prefix, b.prefix)
	}
	return cmp.Compare(b.rule.Line, a.rule.Line)
}

// nearestPrefix returns the first entry on the chain from i whose prefix starts path, or -1.
func (ix *index) nearestPrefix(i int, path string) int {
	for i >= 0 && !strings.HasPrefix(path, ix.entries[i].prefix) {
		i = ix.entries[i].parent
	}
	return i
}

// firstAfter returns the first entry whose prefix sorts after path.
func (ix *index) firstAfter(path string) int {
	return sort.Search(len(ix.entries), func(i int) bool { return ix.entries[i].prefix > path })
}

// winner does the work of [Ruleset.winner].
func (ix *index) winner(rs *Ruleset, path string) (best *Rule, steps int) {
	var pathPairs pairSet
	if ix.hasPairs {
		pathPairs.add(path)
	}
	steps = stepsPerIndexSearch + len(path)
	longest := ix.nearestPrefix(ix.firstAfter(path)-1, path)
	for i := longest; i >= 0; i = ix.entries[i].parent {
		entry := &ix.entries[i]
		steps++
		if !pathPairs.containsAll(&entry.pairs) || !rs.outranks(entry.rule, best) {
			continue
		}
		steps += stepsPerMatch(path)
		if match(entry.rule.Pattern, path) {
			best = entry.rule
		}
	}
	return best, steps
}

// overlapping does the work of [Ruleset.overlapping]. It yields the rules with
// a shorter or equal prefix, and then those with a longer one.
func (ix *index) overlapping(prefix string, yield func(*Rule) bool) {
	next := ix.firstAfter(prefix)
	for i := ix.nearestPrefix(next-1, prefix); i >= 0; i = ix.entries[i].parent {
		if !yield(ix.entries[i].rule) {
			return
		}
	}
	for i := next; i < len(ix.entries) && strings.HasPrefix(ix.entries[i].prefix, prefix); i++ {
		if !yield(ix.entries[i].rule) {
			return
		}
	}
}

// pairSet is a Bloom filter of adjacent byte pairs. Rules such as "/*.pdf" all
// have the same prefix, so the sort order cannot exclude them. But a path that
// lacks one of a rule's pairs cannot match that rule.
type pairSet [4]uint64

func (s *pairSet) add(text string) {
	for i := 1; i < len(text); i++ {
		hash := text[i-1]*37 + text[i]
		s[hash/64] |= 1 << (hash % 64)
	}
}

func (s *pairSet) containsAll(t *pairSet) bool {
	missing := t[0]&^s[0] | t[1]&^s[1] | t[2]&^s[2] | t[3]&^s[3]
	return missing == 0
}
