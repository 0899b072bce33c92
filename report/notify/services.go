package notify

import (
	"encoding/json"
	"net/url"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// This file has the message that each chat service takes.

// payloads has a function for each kind of webhook. Its result is sent as JSON.
var payloads = map[string]func(digest) any{
	policy.Slack:      slackPayload,
	policy.Teams:      teamsPayload,
	policy.Discord:    discordPayload,
	policy.GoogleChat: googleChatPayload,
}

// kindOf goes by the host. Many other services take Slack's messages.
func kindOf(webhook *url.URL) string {
	isAt := func(domain string) bool {
		return strings.HasSuffix("."+strings.ToLower(webhook.Hostname()), "."+domain)
	}
	switch {
	case isAt("api.powerplatform.com") || isAt("logic.azure.com") || isAt("webhook.office.com"):
		return policy.Teams
	case isAt("chat.googleapis.com"):
		return policy.GoogleChat
	case strings.HasSuffix(webhook.Path, "/slack"): // Discord's own address for such messages
		return policy.Slack
	case isAt("discord.com") || isAt("discordapp.com"):
		return policy.Discord
	}
	return policy.Slack
}

// zeroWidthSpace breaks up a mention or other markup, where a service has no way to escape it.
const zeroWidthSpace = "\u200B"

const (
	// Slack splits a message at 4,000 characters. Google Chat takes 32,000 bytes, but nobody reads that much there.
	maxChatText = 3900
	// Discord takes 2,000 characters, and no character has less than one byte.
	maxDiscordText = 2000
	// Teams takes about 28 KB, and adds markup of its own.
	maxTeamsBlocks = 12_000

	maxEvents        = 100
	maxSitesPerEvent = 50
)

// slackMessage has the facts in a field that Slack ignores, for programs that receive it.
type slackMessage struct {
	Text        string `json:"text"`
	Markdown    bool   `json:"mrkdwn"`
	UnfurlLinks bool   `json:"unfurl_links"`
	UnfurlMedia bool   `json:"unfurl_media"`
	Facts       facts  `json:"robotsaudit"`
}

type facts struct {
	Schema      int            `json:"schema"`
	Sites       result.Tally   `json:"sites"`
	TotalEvents int            `json:"total_events"`
	Events      []payloadEvent `json:"events"`
}

type payloadEvent struct {
	news.Event
	TotalSites int `json:"total_sites"`
}

// Slack needs the first three escaped. Other servers that take its messages read a bare @channel as a mention.
var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@"+zeroWidthSpace)

func slackPayload(d digest) any {
	message := slackMessage{
		Text:  d.text(maxChatText, d.subject()+"\n", slackEscaper.Replace(d.ending()), slackEscaper.Replace),
		Facts: facts{Schema: result.Schema, Sites: d.report.SiteCounts, TotalEvents: len(d.events)},
	}
	for _, event := range d.events[:min(len(d.events), maxEvents)] {
		total := len(event.Sites)
		event.Sites = event.Sites[:min(total, maxSitesPerEvent)]
		event.IDs = event.IDs[:min(len(event.IDs), maxSitesPerEvent)]
		message.Facts.Events = append(message.Facts.Events, payloadEvent{Event: event, TotalSites: total})
	}
	return message
}

type object = map[string]any

var discordEscaper = strings.NewReplacer(
	`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "|", `\|`, "[", `\[`, "]", `\]`,
	"<", "<"+zeroWidthSpace, "@", "@"+zeroWidthSpace,
)

func discordPayload(d digest) any {
	const suppressEmbeds = 1 << 2
	return object{
		"content":          d.text(maxDiscordText, d.subject()+"\n", d.ending(), discordEscaper.Replace),
		"allowed_mentions": object{"parse": []string{}},
		"flags":            suppressEmbeds,
	}
}

// Google Chat reads <users/all> as a mention, and <URL|text> as a link.
var googleChatEscaper = strings.NewReplacer("<", "<"+zeroWidthSpace, "`", "'", "@", "@"+zeroWidthSpace)

// googleChatPayload has no other field, because Chat refuses those that it does not know.
// The list is a code block, or the stars in robots.txt rules would be read as bold text.
func googleChatPayload(d digest) any {
	const fence = "```\n"
	return object{"text": d.text(maxChatText, d.subject()+"\n"+fence, fence+d.ending(), googleChatEscaper.Replace)}
}

// Teams reads <at>…</at> as a mention, and {{DATE(…)}} as a function.
var teamsEscaper = strings.NewReplacer("<", "<"+zeroWidthSpace, "{", "{"+zeroWidthSpace)

// teamsPayload returns an Adaptive Card. A workflow answers 202 to anything else, and drops it.
func teamsPayload(d digest) any {
	size := func(item string) int {
		encoded, _ := json.Marshal(teamsBlocks(item)) // maps of strings always can be
		return len(encoded)
	}
	body := []object{{"type": "TextBlock", "text": d.subject(), "weight": "Bolder", "wrap": true}}
	for _, item := range d.items(maxTeamsBlocks, size) {
		body = append(body, teamsBlocks(item)...)
	}
	body = append(body, teamsBlocks(d.footer())...)
	card := object{
		"$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
		"type":    "AdaptiveCard",
		"version": "1.2",
		"msteams": object{"width": "Full"},
		"body":    body,
	}
	if d.url != "" {
		card["actions"] = []object{{"type": "Action.OpenUrl", "title": "Open the report", "url": d.url}}
	}
	attachment := object{"contentType": "application/vnd.microsoft.card.adaptive", "contentUrl": nil, "content": card}
	return object{"type": "message", "attachments": []object{attachment}}
}

// teamsBlocks returns a block for each line. Unlike a TextBlock, a TextRun is not read as Markdown.
func teamsBlocks(text string) []object {
	var blocks []object
	for line := range strings.Lines(text) {
		run := object{"type": "TextRun", "text": teamsEscaper.Replace(strings.TrimSpace(line))}
		block := object{"type": "RichTextBlock", "inlines": []object{run}}
		if blocks != nil {
			block["spacing"] = "None"
		}
		blocks = append(blocks, block)
	}
	return blocks
}
