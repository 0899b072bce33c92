package config

import (
	"fmt"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

const (
	// These limit what aliases may expand to.
	maxValues = 5_000_000
	maxDepth  = 20

	maxProblems = 10_000
)

// reader walks YAML nodes by hand, to keep every value's position and to carry
// on after a mistake. Its methods take nil for an absent value.
type reader struct {
	file       string
	problems   Problems
	valuesLeft int
	// repeated holds the values that an alias can repeat. Only they count towards maxValues.
	repeated map[*yaml.Node]bool
	// stopped is set past a limit. All further values then read as absent.
	stopped bool
	// unset collects the variables that are not set. While it is nil, they are problems.
	unset *Problems
}

func (r *reader) problem(node *yaml.Node, format string, args ...any) Problem {
	return Problem{File: r.file, Line: node.Line, Column: node.Column, Message: fmt.Sprintf(format, args...)}
}

// fail records a problem. After a stop it records none, because complaints about absent values would mislead.
func (r *reader) fail(node *yaml.Node, format string, args ...any) {
	if !r.stopped && len(r.problems) < maxProblems {
		r.problems = append(r.problems, r.problem(node, format, args...))
	}
}

func (r *reader) failAt(line int, message string) {
	r.problems = append(r.problems, Problem{File: r.file, Line: line, Message: message})
}

// resolve follows an alias, and counts the value against the limits.
func (r *reader) resolve(node *yaml.Node, depth int) *yaml.Node {
	if node == nil || r.stopped {
		return nil
	}
	if r.valuesLeft <= 0 || depth > maxDepth {
		r.fail(node, "%s", r.limitMessage())
		r.stopped = true
		return nil
	}
	r.countRepeats(node, 1)
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func (r *reader) limitMessage() string {
	if len(r.repeated) == 0 {
		return fmt.Sprintf("this value is inside more than %d lists; write it in one list", maxDepth)
	}
	return fmt.Sprintf("the config's aliases expand to more than %s values or %d levels; use named policies instead",
		words.Number(maxValues), maxDepth)
}

func isNull(node *yaml.Node) bool { return node.Tag == "!!null" }

func isEmpty(node *yaml.Node) bool {
	if node == nil || isNull(node) {
		return true
	}
	isCollection := node.Kind == yaml.SequenceNode || node.Kind == yaml.MappingNode
	return isCollection && len(node.Content) == 0
}

// list returns a list's items, or the one value that is given in its place. Lists inside it are flattened.
func (r *reader) list(node *yaml.Node) []*yaml.Node {
	if isEmpty(node) {
		return nil
	}
	return r.appendItems(nil, node, 0)
}

func (r *reader) appendItems(items []*yaml.Node, node *yaml.Node, depth int) []*yaml.Node {
	node = r.resolve(node, depth)
	switch {
	case node == nil:
	case isNull(node):
		r.fail(node, "this list item is empty; fill it in or remove it")
	case node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			items = r.appendItems(items, item, depth+1)
		}
	default:
		items = append(items, node)
	}
	return items
}
