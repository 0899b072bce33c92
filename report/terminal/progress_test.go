package terminal

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestProgressCountsOnOneLineAndErasesIt(t *testing.T) {
	var screen strings.Builder
	p := &Progress{out: &screen, total: 2}
	p.Step()
	p.Step()
	p.Erase()
	assert.Equal(t, "\r\x1b[KAuditing 1 of 2 sites\r\x1b[KAuditing 2 of 2 sites\r\x1b[K", screen.String())
}

func TestProgressIsSilentInAPipe(t *testing.T) {
	var pipe strings.Builder
	p := NewProgress(&pipe, 2)
	p.Step()
	p.Erase()
	assert.Empty(t, pipe.String())
}

func TestProgressOfOneSiteShowsOnlyItsURLs(t *testing.T) {
	var screen strings.Builder
	p := &Progress{out: &screen, total: 1}
	p.Erase()
	assert.Empty(t, screen.String())

	p.URLs(0, 5000)
	p.URLs(5000, 5000)
	assert.Equal(t, "\r\x1b[KAuditing 0 of 5,000 URLs\r\x1b[KAuditing 5,000 of 5,000 URLs", screen.String())
}
