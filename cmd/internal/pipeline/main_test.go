package pipeline_test

import (
	"testing"
	"time"
)

// TestMain fixes the time zone, because these tests count days.
func TestMain(m *testing.M) {
	time.Local = time.UTC
	m.Run()
}
