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

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/configs"
)

// The loader lists the keys that it takes when it meets one that it does not.
func keysTaken(t *testing.T, text string) []string {
	t.Helper()
	_, err := parse(strings.ReplaceAll(text, "?", "zzzzzzzz: 1"))
	require.Error(t, err)
	match := regexp.MustCompile(`"zzzzzzzz" is not .*; use (.*)`).FindStringSubmatch(err.Error())
	require.NotNil(t, match, err)
	return strings.Split(strings.Replace(match[1], " or ", ", ", 1), ", ")
}

func TestSchemaHasTheLoadersKeys(t *testing.T) {
	type object struct {
		Properties, Definitions map[string]object
		AnyOf                   []object
		Required                []string
		PropertyNames           struct{ Enum []string }
	}
	var schema object
	require.NoError(t, json.Unmarshal(configs.Schema, &schema))
	d := schema.Definitions
	objects := map[string]object{
		"{?}": schema, "fetch: {?}": schema.Properties["fetch"], "sites: {?}": d["site"], "sites: {from: a.csv, ?}": d["list"],
		"sites: {site: a.com, basic_auth: {?}}": d["site"].Properties["basic_auth"],
		"waivers: {?}":                          d["waiver"], "notify: {?}": d["channel"], "notify: {email: {?}}": d["channel"].Properties["email"],
	}
	var kinds []string
	for _, form := range d["expectation"].AnyOf {
		objects["expect: {"+form.Required[0]+": /, ?}"], kinds = form, append(kinds, form.Required[0])
	}
	for text, o := range objects {
		assert.ElementsMatch(t, keysTaken(t, text), slices.Collect(maps.Keys(o.Properties)), text)
	}
	assert.Equal(t, keysTaken(t, "expect: {?}"), kinds)
	assert.Equal(t, audit.Vocabulary().Checks, schema.Properties["checks"].PropertyNames.Enum)
}

func TestExamplesFitBothSchemaAndLoader(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(configs.Schema))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("schema.json", document))
	schema := compiler.MustCompile("schema.json")
	validate := func(text string) error {
		var value any
		require.NoError(t, yaml.Unmarshal([]byte(text), &value))
		encoded, err := json.Marshal(value)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(encoded, &value))
		return schema.Validate(value)
	}
	t.Setenv("SLACK_WEBHOOK", "https://hooks.example.com/x")
	t.Setenv("SMTP_PASSWORD", "x")

	examples := 0
	for _, pattern := range []string{"README.md", "docs/*.md", "configs/[clr]*.yaml", "configs/demo/robotsaudit.yaml"} {
		paths, _ := filepath.Glob("../../" + pattern)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			require.NoError(t, err)
			if filepath.Ext(path) == ".yaml" {
				content = []byte("```yaml\n" + string(content) + "```")
			}
			for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(content), -1) {
				if strings.Contains(block[1], "sites:") {
					_, err := config.Parse("../../configs/example.yaml", []byte(block[1]), audit.Vocabulary())
					assert.NoError(t, err, path)
					assert.NoError(t, validate(block[1]), path)
					examples++
				}
			}
		}
	}
	assert.GreaterOrEqual(t, examples, 8)
	for _, text := range []string{"expct: 1", "expect: {blocked: private}", "expect: {blocked: /a, allowed: /b}", "checks: {robots-mising: error}", "fetch: {timeout: 10}"} {
		assert.Error(t, validate("sites: a.com\n"+text), text)
	}
}
