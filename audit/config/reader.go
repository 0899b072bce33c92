package config

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Limits on what aliases may expand to.
const (
	maxValues = 5_000_000
	maxDepth  = 20
)

// reader walks YAML nodes by hand, to keep every value's position and to carry
// on after a mistake. Its methods take nil for an absent value.
type reader struct {
	file     string
	problems Problems
	budget   int
}

func (r *reader) problem(node *yaml.Node, format string, args ...any) Problem {
	return Problem{File: r.file, Line: node.Line, Column: node.Column, Message: fmt.Sprintf(format, args...)}
}

func (r *reader) fail(node *yaml.Node, format string, args ...any) {
	// Past the budget, values read as absent, and complaints about that would mislead.
	const most = 10_000
	if r.budget >= 0 && len(r.problems) < most {
		r.problems = append(r.problems, r.problem(node, format, args...))
	}
}

func (r *reader) failAt(line int, message string) {
	r.problems = append(r.problems, Problem{File: r.file, Line: line, Message: message})
}

// resolve follows an alias, and counts the value against the limits.
func (r *reader) resolve(node *yaml.Node, depth int) *yaml.Node {
	if node == nil || r.budget < 0 {
		return nil
	}
	if r.budget == 0 || depth > maxDepth {
		r.fail(node, "the config's aliases expand to more than %s values or %d levels; use named policies instead", words.Number(maxValues), maxDepth)
		r.budget = -1
		return nil
	}
	if r.budget--; node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// spend counts values that an alias repeats without their being read again.
func (r *reader) spend(values int) {
	if r.budget > 0 {
		r.budget = max(0, r.budget-values)
	}
}

func isEmpty(node *yaml.Node) bool {
	return node == nil || node.Tag == "!!null" || (node.Kind == yaml.SequenceNode || node.Kind == yaml.MappingNode) && len(node.Content) == 0
}

// list returns a list's items, or the one value given in its place.
func (r *reader) list(node *yaml.Node) []*yaml.Node {
	if isEmpty(node) {
		return nil
	}
	return r.flatten(nil, node, 0)
}

func (r *reader) flatten(items []*yaml.Node, node *yaml.Node, depth int) []*yaml.Node {
	switch node = r.resolve(node, depth); {
	case node == nil:
	case node.Tag == "!!null":
		r.fail(node, "this list item is empty; fill it in or remove it")
	case node.Kind != yaml.SequenceNode:
		items = append(items, node)
	default:
		for _, item := range node.Content {
			items = r.flatten(items, item, depth+1)
		}
	}
	return items
}

// entry is one key of a mapping.
type entry struct {
	name       string // in lower case
	key, value *yaml.Node
}

// entries returns a mapping's keys, those merged in with "<<" included.
func (r *reader) entries(node *yaml.Node, what string) []entry { return r.merge(node, what, 0) }

func (r *reader) merge(node *yaml.Node, what string, depth int) []entry {
	if node = r.resolve(node, depth); isEmpty(node) {
		return nil
	}
	if node.Kind != yaml.MappingNode {
		r.fail(node, "%s must be written as \"key: value\" lines, with a space after each colon", what)
		return nil
	}
	var own, merged []entry
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], r.resolve(pair[1], depth)
		if value == nil {
			return nil
		}
		if key.Tag == "!!merge" {
			for _, source := range r.list(value) {
				merged = append(merged, r.merge(source, what, depth+1)...)
			}
			continue
		}
		name := strings.ToLower(r.text(key))
		if first, repeated := lines[name]; repeated {
			r.fail(key, "%s is given twice, first on line %d; keep one, or put both values in one list", words.Quote(key.Value), first)
		} else if lines[name] = key.Line; name != "" {
			own = append(own, entry{name, key, value})
		}
	}
	for _, e := range merged {
		if _, overridden := lines[e.name]; !overridden {
			own, lines[e.name] = append(own, e), e.key.Line
		}
	}
	return own
}

// fields returns a mapping's values by key. Any other key is an error, except
// that keys starting with "x-" may hold anchors.
func (r *reader) fields(node *yaml.Node, what string, keys []string) map[string]*yaml.Node {
	values := map[string]*yaml.Node{}
	for _, e := range r.entries(node, what) {
		switch known := slices.Contains(keys, e.name); {
		case known && isEmpty(e.value) && !slices.Contains(mayBeEmpty, e.name):
			// Taken as absent, a blank "target" or "label" would mean every one.
			r.fail(e.key, "%q is empty; fill it in or remove it", e.name)
			values[misspelt] = e.key
		case known:
			values[e.name] = e.value
		case !strings.HasPrefix(e.name, "x-"):
			r.fail(e.key, "%s is not a key of %s; %s", words.Quote(e.key.Value), what, words.Suggest(e.name, keys))
			values[misspelt] = e.key
		}
	}
	return values
}

// mayBeEmpty is the keys under which all lines may be commented out.
var mayBeEmpty = append([]string{"labels"}, topKeys...)

// misspelt marks fields that had an unknown or empty key, so that it is not
// reported missing as well.
const misspelt = "?"

// require reports the keys that fields lacks.
func (r *reader) require(node *yaml.Node, fields map[string]*yaml.Node, what string, keys ...string) {
	for _, key := range keys {
		if fields[key] == nil && fields[misspelt] == nil && node.Kind == yaml.MappingNode {
			r.fail(node, "%s needs %q; add it", what, key)
		}
	}
}
