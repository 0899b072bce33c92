package manual

import (
	"regexp"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
)

// UpdateSchema returns the config's JSON Schema with its lists of IDs taken from the table of checks.
func UpdateSchema(schema string) string {
	schema = replaceEnum(schema, "expectationID", check.Expectations())
	return replaceEnum(schema, "checkID", check.Checks())
}

// replaceEnum edits the text, so that the rest of the schema keeps its layout.
func replaceEnum(schema, definition string, checks []*check.Check) string {
	opening := `"` + definition + `": {"enum": [`
	list := "\n      \"" + strings.Join(check.IDs(checks), "\",\n      \"") + "\"\n    "
	oldEnum := regexp.MustCompile(regexp.QuoteMeta(opening) + `[^\]]*`)
	return oldEnum.ReplaceAllLiteralString(schema, opening+list)
}
