package words_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

func TestVisible(t *testing.T) {
	assert.Equal(t, `a\x1B[31m\u202E\xFF é私 \x0A`, words.Visible("a\x1b[31m\u202e\xff é私\t\n"))
	assert.Equal(t, "می\u200Cروم a\\u200C", words.Visible("می\u200Cروم a\u200C"))
}

func TestCount(t *testing.T) {
	assert.Equal(t, "1,002,003 sites", words.Count(1_002_003, "site"))
}

func TestList(t *testing.T) {
	assert.Equal(t, "a, b, c, d and 2 more", words.List([]string{"a", "b", "c", "d", "e", "f"}))
}

func TestClip(t *testing.T) {
	assert.Equal(t, "私…", words.Clip("私人", 4))
}

func TestTidy(t *testing.T) {
	assert.Equal(t, "a b", words.Tidy("\uFEFF a\u00A0 b\u200B"))
}

func TestSuggest(t *testing.T) {
	assert.Equal(t, `did you mean "blocked"?`, words.Suggest("Bolcked", []string{"allowed", "blocked"}))
	assert.Equal(t, "use allowed or blocked", words.Suggest("deny", []string{"allowed", "blocked"}))
}
