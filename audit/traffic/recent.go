package traffic

import (
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// recentHours counts a crawler's requests by the hour. Which days are the
// log's last is known only at its end, so a later hour takes the place of one that is too old.
type recentHours [result.RecentDays*24 + 1]struct {
	hour uint64
	result.RecentTraffic
}

func hourOf(t time.Time) uint64 { return uint64(max(0, t.Unix())) / 3600 }

func (h *recentHours) add(v visit) {
	hour := hourOf(v.Time)
	slot := &h[hour%uint64(len(h))]
	if hour < slot.hour {
		return
	}
	if hour > slot.hour {
		slot.hour = hour
		slot.RecentTraffic = result.RecentTraffic{}
	}
	answer := result.Answers{Requests: 1, Served: oneIf(v.isServed()), Refused: oneIf(v.isRefused())}
	addAnswers(&slot.All, answer)
	if v.isVerified {
		addAnswers(&slot.Verified, answer)
	}
}

// until returns the counts for the days that end at this time.
func (h *recentHours) until(end time.Time) *result.RecentTraffic {
	var recent result.RecentTraffic
	for i := range h {
		if hourOf(end)-h[i].hour < uint64(len(h)) {
			addAnswers(&recent.All, h[i].All)
			addAnswers(&recent.Verified, h[i].Verified)
		}
	}
	return &recent
}

func addAnswers(sum *result.Answers, more result.Answers) {
	sum.Requests += more.Requests
	sum.Served += more.Served
	sum.Refused += more.Refused
}
