package config

import "gopkg.in/yaml.v3"

// A small file can hold aliases that expand to billions of values, so the values that they repeat are counted.
// All other values are not, because the size of the file already limits them.

// findRepeated notes every value that an alias at or below the node refers to.
func (r *reader) findRepeated(node *yaml.Node) {
	if node.Kind == yaml.AliasNode {
		r.markRepeated(node.Alias)
	}
	for _, child := range node.Content {
		r.findRepeated(child)
	}
}

func (r *reader) markRepeated(node *yaml.Node) {
	if r.repeated[node] {
		return
	}
	if r.repeated == nil {
		r.repeated = map[*yaml.Node]bool{}
	}
	r.repeated[node] = true
	for _, child := range node.Content {
		r.markRepeated(child)
	}
}

// countRepeats counts values that were read from the node, if an alias can repeat it.
func (r *reader) countRepeats(node *yaml.Node, values int) {
	if r.repeated[node] {
		r.valuesLeft -= values
	}
}
