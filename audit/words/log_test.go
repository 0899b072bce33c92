package words_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

func TestForLogLeavesNoCommand(t *testing.T) {
	for text, want := range map[string]string{
		"::error::a":            `\x3A:error::a`,
		"a\n \t::add-mask::b":   "a\n \t" + `\x3A:add-mask::b`,
		"a ##[error]b ##vso[c]": `a ##\x5Berror]b ##vso\x5Bc]`,
		"http://[::1]/ ## [a]":  "http://[::1]/ ## [a]",
	} {
		assert.Equal(t, want, words.ForLog(text))
	}
}
