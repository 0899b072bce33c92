package words_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

func TestUnescapeShowsOnlyVisibleLetters(t *testing.T) {
	assert.Equal(t, "/后台/ and /café", words.Unescape("/%E5%90%8E%E5%8F%B0/ and /caf%C3%A9"))
	assert.Equal(t, "/后%E5%8F…", words.Unescape("/%E5%90%8E%E5%8F…"))
	// These are ASCII, Latin-1, a mark that reverses the text, a no-break space and a blank Korean letter.
	for _, text := range []string{"/a%20b%2F%1B", "/caf%E9", "/%E2%80%AE", "/%C2%A0", "/%E3%85%A4", "100%"} {
		assert.Equal(t, text, words.Unescape(text))
	}
}
