package origin_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/origin"
)

func TestParse(t *testing.T) {
	for text, expected := range map[string]string{
		"Example.COM":                    "https://example.com",
		"example.com.:443/a?b=https://x": "https://example.com",
		"HTTP://example.com:80/100%":     "http://example.com",
		"example.com:8080":               "https://example.com:8080",
		"https://Bücher.example/":        "https://xn--bcher-kva.example",
		"例子。中国":                          "https://xn--fsqu00a.xn--fiqs8s",
		"my_host.example/@me":            "https://my_host.example",
		"http://[::1]:81":                "http://[::1]:81",
	} {
		got, _, err := origin.Parse(text)
		assert.NoError(t, err, text)
		assert.Equal(t, expected, got.String())
	}
}

func TestParseRejectsWhatIsNotASite(t *testing.T) {
	for _, text := range []string{
		"",
		"a..example",
		"ftp://example.com",
		"*.example.com",
		"example.com:0",
		"a b.com",
		"1.2.3",
		"https:/example.com",
		"a.com,b.com",
	} {
		_, _, err := origin.Parse(text)
		assert.ErrorContains(t, err, "is not a site", text)
		var notASite *origin.NotASiteError
		require.ErrorAs(t, err, &notASite)
		assert.Equal(t, text, notASite.Text)
	}
}

func TestParseDoesNotRepeatAPassword(t *testing.T) {
	_, _, err := origin.Parse("https://user:hunter2@example.com")
	require.ErrorIs(t, err, origin.ErrHasAtSign)
	assert.ErrorContains(t, err, "basic_auth")
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestCheckURL(t *testing.T) {
	for _, text := range []string{"/", "/a?b", "http://a.test", "HTTPS://a.test/b"} {
		assert.NoError(t, origin.CheckURL(text), text)
	}
	for _, text := range []string{"", "about", "a.test/b", "https:/a.test", "ftp://a.test"} {
		assert.ErrorContains(t, origin.CheckURL(text), "is not a URL; start a path with /", text)
	}
	longest := strings.Repeat("/", origin.MaxURLLength)
	assert.NoError(t, origin.CheckURL(longest))
	assert.ErrorContains(t, origin.CheckURL(longest+"a"), "is longer than the limit")
}

func TestAbsoluteURL(t *testing.T) {
	for _, text := range []string{"http://a.test", "HTTPS://a.test:8443/b?c"} {
		assert.NotNil(t, origin.AbsoluteURL(text), text)
	}
	for _, text := range []string{"", "/a", "a.test", "//a.test", "ftp://a.test", "https://:80", "https://a.test/%"} {
		assert.Nil(t, origin.AbsoluteURL(text), text)
	}
}
