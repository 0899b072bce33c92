package config

import (
	"net"
	"os"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Stdin is the name of a robots file that is read from standard input.
const Stdin = "-"

// maxRobotsFileSize is the largest local robots.txt that is accepted, in bytes.
const maxRobotsFileSize = 16 << 20

// localFile reads robots_file. It returns nil if there is none.
func (l *loader) localFile(node *yaml.Node) *policy.LocalFile {
	name := l.verbatim(node)
	if name == "" {
		return nil
	}
	file := &policy.LocalFile{Name: name, Path: l.path(name)}
	if l.skipsRobotsFiles {
		return file
	}
	var content []byte
	var err error
	if name == Stdin && l.stdin != nil {
		file = &policy.LocalFile{Name: "(standard input)", Path: "(standard input)"}
		content, err = files.ReadAll(l.stdin, maxRobotsFileSize)
	} else {
		content, err = files.Read(file.Path, maxRobotsFileSize)
	}
	if err != nil {
		l.fail(node, "the robots file %s cannot be read: %s", file.Path, err)
	}
	file.Text = string(content)
	return file
}

// IsFolder reports whether a target from the command line is a local folder, and not a site.
func IsFolder(target string) bool {
	info, err := os.Stat(target)
	return err == nil && info.IsDir() && isFile(target)
}

// noteLeftOut gives each candidate the labels of the expectations that only its live site gets.
func (l *loader) noteLeftOut() {
	for _, entry := range l.sites {
		if !entry.IsCandidate() {
			continue
		}
		live := *entry
		live.Site = &policy.Site{Origin: entry.Origin, Labels: entry.Labels}
		for _, e := range l.expectationsOf(&live) {
			if e.LiveOnly && !slices.Contains(entry.LeftOut, e.Label) {
				entry.LeftOut = append(entry.LeftOut, e.Label)
			}
		}
	}
}

// connectTo reads connect_to. It returns "" if there is none.
func (l *loader) connectTo(node *yaml.Node) string {
	text := l.text(node)
	if text == "" {
		return ""
	}
	address := withoutCurlPrefix(text)
	if net.ParseIP(address) == nil && !isHostAndPort(address) {
		l.fail(node, "%s is not an address to connect to; "+
			"write a host or IP address and perhaps a port, as in 203.0.113.7:8443", words.Quote(address))
	}
	return address
}

func isHostAndPort(text string) bool {
	_, _, err := origin.Parse(text)
	return err == nil && !strings.ContainsAny(text, "/?#")
}

// withoutCurlPrefix turns curl's form, HOST:PORT:NEW-HOST:NEW-PORT, into the new host and port.
func withoutCurlPrefix(text string) string {
	isIPv6 := strings.HasPrefix(text, "[") || net.ParseIP(text) != nil
	if isIPv6 || strings.Count(text, ":") < 3 {
		return text
	}
	return strings.TrimSuffix(strings.SplitN(text, ":", 3)[2], ":")
}
