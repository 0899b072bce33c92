package standin

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryRowIsComplete(t *testing.T) {
	for _, row := range rows() {
		s := parseRow(row)
		assert.Contains(t, []string{"firewall", "parking"}, row[kindColumn], row)
		assert.Contains(t, []string{"", "error"}, row[statusColumn], row)
		assert.NotEmpty(t, row[nameColumn], row)
		assert.NotEmpty(t, row[sourceColumn], row)
		isAboutAnswer := s.header != "" || s.needsContent()
		assert.NotEqual(t, s.isRedirect(), isAboutAnswer, "a row is about a redirect or an answer: %s", row)
		for _, piece := range s.code {
			assert.Equal(t, plainCode([]byte(piece)), piece, row)
		}
	}
}
