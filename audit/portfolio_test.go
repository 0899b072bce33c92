package audit_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func TestWaiversForRowsOfAList(t *testing.T) {
	t.Chdir(t.TempDir())
	const list = "site,client,policy\na.test,Acme\nTBC,Bolt\n,Cog\nd.test,Dee,unheard-of\n"
	require.NoError(t, os.WriteFile("list.csv", []byte(list), 0o600))

	// Each notice is a letter: w if it is waived, and u if it is unknown. The f is for a waiver that matches nothing.
	for scope, want := range map[string]string{
		`site: "*"`:                    "www",
		`site: "*", target: list.csv`:  "www",
		`site: "*", target: tbc`:       "wuu",
		`site: TBC`:                    "wuu",
		`label: {client: Cog}`:         "uwu",
		`site: d.test`:                 "uuw",
		`site: "*", until: 2020-01-31`: "uuu",
		`site: a.test`:                 "uuuf",
	} {
		yaml := "sites: {from: list.csv}\nwaivers: {check: list-row, reason: Later, " + scope + "}"
		cfg := audittest.Load(t, audittest.Serving(""), yaml)
		var statuses []byte
		var open int
		for _, notice := range audittest.RunConfig(t, cfg).Notices {
			statuses = append(statuses, notice.Status[0])
			if notice.Status == result.Unknown {
				open++
			}
		}
		assert.Equal(t, want, string(statuses), scope)
		assert.Len(t, cfg.OpenRows(audittest.Now), open, scope)
	}
}
