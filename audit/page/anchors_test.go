package page

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMenuOfButtonsDoesNotHideTheLinksAfterIt(t *testing.T) {
	var anchors Anchors
	for range 200 {
		anchors.add([]byte(`<a class="menu" href="#">`))
		anchors.add([]byte(`<a name="part">`))
	}
	anchors.add([]byte(`<A HREF="/about">`))
	assert.Equal(t, []string{"/about"}, anchors.Links())
}
