package config

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// entry is one key of a mapping.
type entry struct {
	name       string // in lower case
	key, value *yaml.Node
}

// entries returns a mapping's entries, with those that "<<" merges in. what names the mapping in messages.
func (r *reader) entries(node *yaml.Node, what string) []entry { return r.entriesAt(node, what, 0) }

func (r *reader) entriesAt(node *yaml.Node, what string, depth int) []entry {
	node = r.resolve(node, depth)
	if isEmpty(node) {
		return nil
	}
	if node.Kind != yaml.MappingNode {
		r.fail(node, `%s must be written as "key: value" lines, with a space after each colon`, what)
		return nil
	}
	var own, merged []entry
	lines := map[string]int{} // on which each name was first given
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		value := r.resolve(pair[1], depth)
		if value == nil {
			return nil
		}
		if isAbsent(value) && followsOpenSecret(node, key, what) {
			r.fail(key, cutSecretMessage)
			continue
		}
		if key.Tag == "!!merge" {
			for _, source := range r.list(value) {
				merged = append(merged, r.entriesAt(source, what, depth+1)...)
			}
			continue
		}
		name := strings.ToLower(r.text(key))
		if first, repeated := lines[name]; repeated {
			r.fail(key, "%s is given twice, first on line %d; keep one, or put both values in one list",
				words.Quote(key.Value), first)
			continue
		}
		lines[name] = key.Line
		if name != "" {
			own = append(own, entry{name: name, key: key, value: value})
		}
	}
	for _, e := range merged {
		if _, overridden := lines[e.name]; !overridden {
			lines[e.name] = e.key.Line
			own = append(own, e)
		}
	}
	return own
}

// fields is a mapping with known keys.
type fields struct {
	node   *yaml.Node
	values map[string]*yaml.Node
	// hasBadKey is set if a key was unknown or empty. A key is then not reported missing as well.
	hasBadKey bool
}

// get returns the value of a key, or nil.
func (f fields) get(key string) *yaml.Node { return f.values[key] }

func (f fields) has(key string) bool { return f.values[key] != nil }

// mayBeEmpty lists the keys under which all lines may be commented out.
var mayBeEmpty = append([]string{"labels"}, topKeys...)

// fields reads a mapping. Any other key is an error, but keys that start with "x-" may hold anchors.
func (r *reader) fields(node *yaml.Node, what string, keys []string) fields {
	f := fields{node: node, values: map[string]*yaml.Node{}}
	for _, e := range r.entries(node, what) {
		known := slices.Contains(keys, e.name)
		switch {
		case known && isEmpty(e.value) && !slices.Contains(mayBeEmpty, e.name):
			// If it were taken as absent, a blank "target" or "label" would mean every one.
			r.fail(e.key, "%q is empty; fill it in or remove it", e.name)
			f.hasBadKey = true
		case known:
			f.values[e.name] = e.value
		case strings.HasPrefix(e.name, "x-"):
		case followsOpenSecret(node, e.key, what):
			r.fail(e.key, cutSecretMessage)
			f.hasBadKey = true
		default:
			r.fail(e.key, "%s is not a key of %s; %s", words.Quote(e.key.Value), what, words.Suggest(e.name, keys))
			f.hasBadKey = true
		}
	}
	return f
}

// require reports each of the keys that the mapping lacks.
func (r *reader) require(f fields, what string, keys ...string) {
	if f.hasBadKey || f.node.Kind != yaml.MappingNode {
		return
	}
	for _, key := range keys {
		if !f.has(key) {
			r.fail(f.node, "%s needs %q; add it", what, key)
		}
	}
}
