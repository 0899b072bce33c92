package check_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// internalError is the one entry that nothing runs. The audit package tests it with a panic.
const internalError = "internal-error"

func forEachEntry(t *testing.T, test func(*testing.T, *check.Check)) {
	t.Helper()
	for _, c := range check.All() {
		t.Run(c.ID, func(t *testing.T) { test(t, c) })
	}
}

func TestIDsAreUniqueAndPlain(t *testing.T) {
	seen := map[string]bool{}
	for _, id := range check.IDs(check.All()) {
		assert.Regexp(
			t,
			`^[a-z][a-z0-9]*([-_][a-z0-9]+)*$`,
			id,
			"an ID is lower-case words with hyphens between them, or underscores in a config key",
		)
		assert.False(t, seen[id], "%s is in the table twice", id)
		seen[id] = true
	}
}

func TestExpectationsComeFirst(t *testing.T) {
	assert.Equal(t, check.IDs(slices.Concat(check.Expectations(), check.Checks())), check.IDs(check.All()))
}

func TestEveryEntryIsDocumented(t *testing.T) {
	const (
		phrase    = `^\S.*[^.\s]$`
		sentences = `(?s)^\S.*\.$`
	)
	forEachEntry(t, func(t *testing.T, c *check.Check) {
		assert.NotEqual(t, result.Off, c.Severity, "set Severity")
		assert.Regexp(t, phrase, c.Title, "Title is a few words without a full stop")
		assert.Regexp(t, phrase, c.Expected, "Expected is a few words without a full stop")
		assert.Regexp(t, sentences, c.Effect, "Effect is a whole sentence")
		assert.Regexp(t, sentences, c.Why, "Why is whole sentences")
		assert.Regexp(t, sentences, c.Fix, "Fix is whole sentences")
	})
}

func TestEveryEntryHasOneFunctionAndSaysWhatItNeeds(t *testing.T) {
	forEachEntry(t, func(t *testing.T, c *check.Check) {
		functions := 0
		for _, isSet := range []bool{c.Run != nil, c.RunLine != nil, c.RunPortfolio != nil} {
			if isSet {
				functions++
			}
		}
		if c.ID == internalError {
			assert.Zero(t, functions)
			return
		}
		require.Equal(t, 1, functions, "set exactly one of Run, RunLine and RunPortfolio")
		switch {
		case c.Run != nil:
			assert.NotZero(t, c.Needs, "set Needs to what Run looks at")
		case c.RunLine != nil:
			assert.True(t, c.Needs.Has(check.NeedsFile), "RunLine needs NeedsFile")
		default:
			assert.Zero(t, c.Needs, "Needs means nothing to RunPortfolio")
		}
	})
}

func TestEntriesNameOthersThatCanPlayTheirPart(t *testing.T) {
	forEachEntry(t, func(t *testing.T, c *check.Check) {
		for _, id := range c.YieldsTo {
			other := check.ByID(id)
			require.NotNil(t, other, "YieldsTo names %q, which is not in the table", id)
			assert.NotContains(t, other.YieldsTo, c.ID, "%q yields to this check too, so neither would report", id)
			if c.RunLine != nil {
				assert.NotNil(t, other.RunLine, "a line check yields only to line checks, and %q is none", id)
			} else {
				assert.NotNil(t, other.Expectation, "this check yields only to expectations, and %q is none", id)
			}
		}
		if c.CauseOf != "" {
			assert.NotNil(t, check.ByID(c.CauseOf), "CauseOf names %q, which is not in the table", c.CauseOf)
			assert.NotNil(t, c.RunPortfolio, "CauseOf works only with RunPortfolio")
		}
	})
}

func TestEachOutageHasOneCheck(t *testing.T) {
	var outages []result.FetchState
	for _, c := range check.All() {
		if c.Outage != "" {
			outages = append(outages, c.Outage)
		}
	}
	assert.ElementsMatch(t, []result.FetchState{result.Refused, result.ServerError, result.Unreachable}, outages)
}

func TestEveryExpectationIsComplete(t *testing.T) {
	for _, c := range check.Expectations() {
		assert.Equal(t, c.ID, c.Expectation.Syntax.Key, "Syntax.Key must be the ID")
		assert.NotNil(t, c.Expectation.Describe, "%s needs Describe", c.ID)
		assert.NotNil(t, c.Run, "%s needs Run", c.ID)
	}
}
