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
	entries   []entry
	wildcards bool
}

type entry struct {
	prefix string
	rule   *Rule
	parent int     // -1 for none
	pairs  pairSet // of the literals after the prefix
}

func newIndex(rs *Ruleset) *index {
	ix := &index{entries: make([]entry, 0, rs.size)}
	for rule := range rs.All() {
		e := entry{prefix: literalPrefix(rule.Pattern), rule: rule}
		for piece := range strings.SplitSeq(strings.TrimSuffix(rule.Pattern[len(e.prefix):], "$"), "*") {
			e.pairs.add(piece)
		}
		ix.wildcards = ix.wildcards || e.pairs != pairSet{}
		ix.entries = append(ix.entries, e)
	}
	slices.SortFunc(ix.entries, func(a, b entry) int {
		return cmp.Or(strings.Compare(a.prefix, b.prefix), cmp.Compare(b.rule.Line, a.rule.Line))
	})
	for i := range ix.entries {
		ix.entries[i].parent = ix.climb(i-1, ix.entries[i].prefix)
	}
	return ix
}

// climb returns the first entry on the chain from i whose prefix starts path.
func (ix *index) climb(i int, path string) int {
	for i >= 0 && !strings.HasPrefix(path, ix.entries[i].prefix) {
		i = ix.entries[i].parent
	}
	return i
}

// after returns the first entry whose prefix sorts after path.
func (ix *index) after(path string) int {
	return sort.Search(len(ix.entries), func(i int) bool { return ix.entries[i].prefix > path })
}

func (ix *index) decide(rs *Ruleset, path string) (best *Rule, steps int) {
	var pairs pairSet
	if ix.wildcards {
		pairs.add(path)
	}
	steps = 64 + len(path)
	for i := ix.climb(ix.after(path)-1, path); i >= 0; i = ix.entries[i].parent {
		steps++
		if e := &ix.entries[i]; pairs.covers(&e.pairs) && rs.outranks(e.rule, best) {
			steps += matchSteps(path)
			if Match(e.rule.Pattern, path) {
				best = e.rule
			}
		}
	}
	return best, steps
}

func (ix *index) overlapping(prefix string, yield func(*Rule) bool) {
	next := ix.after(prefix)
	for i := ix.climb(next-1, prefix); i >= 0; i = ix.entries[i].parent {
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
// share one prefix; a path that lacks one of a rule's pairs cannot match it.
type pairSet [4]uint64

func (s *pairSet) add(text string) {
	for i := 1; i < len(text); i++ {
		bit := text[i-1]*37 + text[i]
		s[bit/64] |= 1 << (bit % 64)
	}
}

func (s *pairSet) covers(t *pairSet) bool {
	return t[0]&^s[0]|t[1]&^s[1]|t[2]&^s[2]|t[3]&^s[3] == 0
}
