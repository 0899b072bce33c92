package config

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// cutSecretMessage is for the rest of a secret after a comma, which YAML reads as a key. It must not quote that key.
const cutSecretMessage = "the value before this place ends at its comma, and the rest is not a known key; " +
	"inside { }, put quotes around a value with a comma in it"

var secretKeys = []string{"user", "password", "webhook", "basic_auth", "headers"}

// followsOpenSecret reports whether a key of a mapping in { } comes after a secret that has no quotes around it.
// what names the mapping.
func followsOpenSecret(mapping, key *yaml.Node, what string) bool {
	if mapping.Style&yaml.FlowStyle == 0 {
		return false
	}
	follows := false
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0] == key {
			return follows
		}
		value := pair[1]
		if isAbsent(value) {
			continue // a secret may have several commas
		}
		isSecret := what == "headers" || slices.Contains(secretKeys, strings.ToLower(pair[0].Value))
		follows = isSecret && value.Kind == yaml.ScalarNode && value.Style == 0
	}
	return false
}

// isAbsent reports whether nothing at all is written as a key's value.
func isAbsent(value *yaml.Node) bool { return isNull(value) && value.Value == "" }
