package webpage

import (
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

type postureData struct {
	Word    string   `json:"word"`
	Text    string   `json:"text"`
	Blocked []string `json:"blocked,omitempty"`
	Open    []string `json:"open,omitempty"`
}

type aiData struct {
	Postures [result.PurposeCount]int  `json:"postures"`
	Since    [result.PurposeCount]text `json:"since"`
	Signals  text                      `json:"signals,omitempty"`
}

type trafficData struct {
	Agent      text `json:"agent"`
	Sender     text `json:"sender"`
	Requests   int  `json:"requests"`
	Disallowed int  `json:"disallowed"`
	Refused    int  `json:"refused"`
	NotJudged  int  `json:"notJudged"`
	LastRead   text `json:"lastRead"`
	Examples   text `json:"examples"`
}

func (p *packer) aiOf(site *result.Site) aiData {
	data := aiData{Signals: p.text(view.SignalsText(site))}
	for i := range result.Purposes {
		stance := view.StanceOf(site, i)
		data.Postures[i] = p.posture(stance.Posture)
		data.Since[i] = p.text(view.Day(stance.Since))
	}
	return data
}

// posture returns an index into the list of distinct postures. The posture may be nil.
func (p *packer) posture(posture *result.Posture) int {
	var lists result.Posture
	if posture != nil {
		lists = *posture
	}
	index, found := p.postureIndexes[lists.Signature]
	if !found {
		index = len(p.postures)
		p.postureIndexes[lists.Signature] = index
		p.postures = append(p.postures, postureData{
			Word:    view.PostureWord(posture),
			Text:    view.PostureText(posture),
			Blocked: lists.Blocked,
			Open:    lists.Open,
		})
	}
	return index
}

func (p *packer) fillInTraffic(data *siteData, traffic *result.Traffic) {
	if traffic == nil {
		return
	}
	data.Log = p.text(view.LogText(traffic))
	for i := range traffic.Crawlers {
		c := &traffic.Crawlers[i]
		data.Traffic = append(data.Traffic, trafficData{
			Agent:      p.text(c.Agent),
			Sender:     p.text(words.Capital(view.SenderText(c))),
			Requests:   c.Requests,
			Disallowed: c.Disallowed,
			Refused:    c.Refused,
			NotJudged:  c.NotJudged,
			LastRead:   p.text(view.Minute(c.LastRead)),
			Examples:   p.text(strings.Join(view.DisallowedTexts(c), "\n")),
		})
	}
}
