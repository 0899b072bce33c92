package config

import (
	"bytes"
	"io"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/policy"
)

// templateFile reads the target of an expectation that names a robots.txt.
func (l *loader) templateFile(template policy.Template, node *yaml.Node) []*policy.Expectation {
	name := l.verbatim(node)
	if name == "" {
		return nil
	}
	content, err := files.Read(l.path(name), maxRobotsFileSize)
	if err != nil {
		l.fail(node, "the template %s cannot be read: %s", l.path(name), err)
		return nil
	}
	text, err := io.ReadAll(files.Decode(bytes.NewReader(content)))
	if err != nil {
		l.fail(node, "the template %s is not UTF-8 text; save it as UTF-8", l.path(name))
		return nil
	}
	e := template.ForFile(name, string(text))
	// Such a file allows everything, and so every site without rules would pass.
	if len(e.File.Groups()) == 0 || check.IsHTML(e.File.Text()) {
		l.fail(node, "the template %s has no User-agent line, or is a web page; name a robots.txt", l.path(name))
	}
	return []*policy.Expectation{e}
}
