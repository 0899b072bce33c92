// Package configs holds the files that are built into the program.
package configs

import "embed"

// Policies is the built-in policies, in the form of a config's policies section.
//
//go:embed policies.yaml
var Policies []byte

// Schema is the JSON Schema of a config, for editors.
//
//go:embed schema.json
var Schema []byte

// Starter is the template of the config that init writes.
//
//go:embed starter.tmpl
var Starter string

// Demo is the sample portfolio: its config, and what each site serves.
//
//go:embed demo
var Demo embed.FS
