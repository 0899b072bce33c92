// Package configs holds the files that are built into the program.
package configs

import _ "embed" // for the go:embed lines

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

// DemoConfig is the config of the sample portfolio.
//
//go:embed demo/robotsaudit.yaml
var DemoConfig []byte

// DemoAnswers is what each site of the sample portfolio serves.
//
//go:embed demo/served.yaml
var DemoAnswers []byte

// DemoVisits is what crawlers request from the sample portfolio.
//
//go:embed demo/visits.yaml
var DemoVisits []byte
