package config

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

var variable = regexp.MustCompile(`\$\{([^}]*)\}`)

// secret reads a value in which ${NAME} is an environment variable. It also
// returns each variable's content and the whole value, which must not appear in a report.
func (r *reader) secret(node *yaml.Node) (value string, secrets []string) {
	complete := true
	value = variable.ReplaceAllStringFunc(r.verbatim(node), func(reference string) string {
		name := variable.FindStringSubmatch(reference)[1]
		content := strings.TrimRight(os.Getenv(name), "\r\n")
		if content == "" {
			r.failOnUnset(node, name)
			complete = false
		}
		secrets = append(secrets, content)
		return content
	})
	if !complete {
		return "", nil
	}
	return value, append(secrets, value)
}

func (r *reader) failOnUnset(node *yaml.Node, name string) {
	const message = "the environment variable %s is not set, or is empty; set it where robotsaudit runs"
	if r.unset == nil {
		r.fail(node, message, name)
		return
	}
	*r.unset = append(*r.unset, r.problem(node, message, name))
}

// allowingUnset calls read, and returns the variables that it found unset. They do not
// fail the config, because only a command that uses a secret needs it.
func (r *reader) allowingUnset(read func()) Problems {
	var unset Problems
	r.unset = &unset
	read()
	r.unset = nil
	return unset
}

// RequireChannelSecrets returns an error if a variable in "notify" is not set.
// A command that sends alerts must call it before it fetches anything.
func (c *Config) RequireChannelSecrets() error {
	if len(c.unsetInChannels) == 0 {
		return nil
	}
	return c.unsetInChannels
}

// UnsetVariables returns a problem for each variable of a site or a channel that is not set.
func (c *Config) UnsetVariables() Problems {
	return slices.Concat(c.unsetInSites, c.unsetInChannels).sortedAndDistinct()
}
