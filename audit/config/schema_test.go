package config_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/configs"
)

// schemaObject is the part of a JSON schema that names keys.
type schemaObject struct {
	Properties, Definitions map[string]schemaObject
	AnyOf                   []schemaObject
	Required, Enum          []string
}

func readSchema(t *testing.T) schemaObject {
	t.Helper()
	var schema schemaObject
	require.NoError(t, json.Unmarshal(configs.Schema, &schema))
	return schema
}

// keysTaken returns the keys that the loader takes at the ? in the text. It lists them when it meets an unknown one.
func keysTaken(t *testing.T, text string) []string {
	t.Helper()
	_, err := parse(strings.ReplaceAll(text, "?", "zzzzzzzz: 1"))
	require.Error(t, err)
	match := regexp.MustCompile(`"zzzzzzzz" is not .*; use (.*)`).FindStringSubmatch(err.Error())
	require.NotNil(t, match, err)
	return strings.Split(strings.Replace(match[1], " or ", ", ", 1), ", ")
}

func assertSameKeys(t *testing.T, text string, object schemaObject) {
	t.Helper()
	assert.ElementsMatch(t, keysTaken(t, text), slices.Collect(maps.Keys(object.Properties)), text)
}

func TestSchemaHasTheLoadersKeys(t *testing.T) {
	schema := readSchema(t)
	site, channel := schema.Definitions["site"], schema.Definitions["channel"]
	assertSameKeys(t, "{?}", schema)
	assertSameKeys(t, "fetch: {?}", schema.Properties["fetch"])
	assertSameKeys(t, "sites: {?}", site)
	assertSameKeys(t, "sites: {from: a.csv, ?}", schema.Definitions["list"])
	assertSameKeys(t, "sites: {site: a.com, basic_auth: {?}}", site.Properties["basic_auth"])
	assertSameKeys(t, "waivers: {?}", schema.Definitions["waiver"])
	assertSameKeys(t, "notify: {?}", channel)
	assertSameKeys(t, "notify: {email: {?}}", channel.Properties["email"])
}

func TestSchemaHasEveryExpectation(t *testing.T) {
	var kinds []string
	for _, form := range readSchema(t).Definitions["expectation"].AnyOf {
		kind := form.Required[0]
		kinds = append(kinds, kind)
		assertSameKeys(t, "expect: {"+kind+": /, ?}", form)
	}
	assert.Equal(t, keysTaken(t, "expect: {?}"), kinds)
}

func TestSchemaHasEveryCheck(t *testing.T) {
	assert.Equal(t, check.IDs(check.Checks()), readSchema(t).Definitions["checkID"].Enum)
}

func compileSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(configs.Schema))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("schema.json", document))
	schema, err := compiler.Compile("schema.json")
	require.NoError(t, err)
	return schema
}

// asJSON returns the YAML as an editor would give it to the schema, in which a date is text.
func asJSON(t *testing.T, text string) any {
	t.Helper()
	var fromYAML, fromJSON any
	require.NoError(t, yaml.Unmarshal([]byte(text), &fromYAML))
	encoded, err := json.Marshal(fromYAML)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(encoded, &fromJSON))
	return fromJSON
}

var yamlBlock = regexp.MustCompile("(?s)```yaml\n(.*?)```")

// configsIn returns the whole configs in a YAML or Markdown file.
func configsIn(t *testing.T, path string) []string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	var texts []string
	if filepath.Ext(path) == ".yaml" {
		texts = append(texts, string(content))
	}
	for _, block := range yamlBlock.FindAllStringSubmatch(string(content), -1) {
		texts = append(texts, block[1])
	}
	return slices.DeleteFunc(texts, func(text string) bool { return !strings.Contains(text, "sites:") })
}

func TestExamplesFitBothSchemaAndLoader(t *testing.T) {
	t.Setenv("SLACK_WEBHOOK", "https://hooks.example.com/x")
	t.Setenv("SMTP_PASSWORD", "x")
	var paths []string
	for _, pattern := range []string{"README.md", "docs/*.md", "configs/[clr]*.yaml", "configs/demo/robotsaudit.yaml"} {
		matches, err := filepath.Glob("../../" + pattern)
		require.NoError(t, err)
		paths = append(paths, matches...)
	}

	schema := compileSchema(t)
	examples := 0
	for _, path := range paths {
		for _, text := range configsIn(t, path) {
			// The docs name files that only their readers have. cmd/robotsaudit makes those, and loads the examples.
			if filepath.Ext(path) == ".yaml" {
				_, err := config.Parse("../../configs/example.yaml", []byte(text))
				assert.NoError(t, err, path)
			}
			assert.NoError(t, schema.Validate(asJSON(t, text)), path)
			examples++
		}
	}
	assert.GreaterOrEqual(t, examples, 8)
}

func TestSchemaRefusesMistakes(t *testing.T) {
	schema := compileSchema(t)
	for _, text := range []string{
		"expct: 1",
		"expect: {blocked: private}",
		"expect: {blocked: /a, allowed: /b}",
		"checks: {robots-mising: error}",
		"fetch: {timeout: 10}",
	} {
		assert.Error(t, schema.Validate(asJSON(t, "sites: a.com\n"+text)), text)
	}
}
