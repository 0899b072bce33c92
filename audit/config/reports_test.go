package config_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/config"
)

func TestThePeriodOfAReport(t *testing.T) {
	now := time.Date(2027, 1, 20, 9, 0, 0, 0, time.Local)
	moment := func(text string) config.Moment {
		if text == "" {
			return config.Moment{}
		}
		m, err := config.ParseMoment(text)
		require.NoError(t, err)
		return m
	}
	tests := []struct{ since, until, want string }{
		{"", "", "2027-01-13 09:00:00 to 2027-01-20 09:00:00"},
		{"10 Days", "", "2027-01-10 09:00:00 to 2027-01-20 09:00:00"},
		{"2w", "12h", "2027-01-06 09:00:00 to 2027-01-19 21:00:00"},
		{"2027-01-01", "15/01/2027", "2027-01-01 00:00:00 to 2027-01-15 23:59:59"},
		{"", "2027-01-10", "2027-01-03 23:59:59 to 2027-01-10 23:59:59"},
		{"1 Jan 2027", "2027-03-31", "2027-01-01 00:00:00 to 2027-01-20 09:00:00"},
	}
	for _, test := range tests {
		period, err := config.Reports{Since: moment(test.since), Until: moment(test.until)}.Period(now)
		require.NoError(t, err)
		assert.Equal(t, test.want, period.Since.Format(time.DateTime)+" to "+period.Until.Format(time.DateTime))
	}

	_, err := config.Reports{Since: moment("2027-02-01")}.Period(now)
	assert.ErrorContains(t, err, "the period is empty")
	for _, text := range []string{"7", "0d", "3m", "03/04/2027"} {
		_, err := config.ParseMoment(text)
		assert.ErrorContains(t, err, "write days as in 30d", text)
	}
}
