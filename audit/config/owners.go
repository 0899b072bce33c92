package config

import (
	"maps"
	"net/mail"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// addOwnerChannels puts a channel for each address in the place of each entry with "to: {label: …}".
func (l *loader) addOwnerChannels() {
	var channels []policy.Channel
	for _, channel := range l.config.Channels {
		if channel.Email == nil || channel.Email.ToLabel == "" {
			channels = append(channels, channel)
			continue
		}
		l.config.Mailings = append(l.config.Mailings, policy.Mailing{Label: channel.Email.ToLabel, Sites: channel.Labels})
		for _, address := range l.ownersIn(channel) {
			channels = append(channels, channelFor(address, channel))
		}
	}
	l.config.Channels = channels
}

// ownersIn returns the addresses that the channel's sites have, sorted. It
// rewrites the sites' label as plain addresses, so that each can pick its sites.
func (l *loader) ownersIn(channel policy.Channel) []string {
	label := channel.Email.ToLabel
	owners := map[string]bool{}
	add := func(labels result.Labels) {
		if labels[label] == nil {
			return
		}
		labels[label] = splitAddresses(labels[label])
		for _, value := range labels[label] {
			if policy.IsAddress(value) && labels.Match(channel.Labels) {
				owners[value] = true
			}
		}
	}
	for _, site := range l.config.Sites {
		add(site.Labels)
	}
	for _, row := range l.config.UnreadRows {
		add(row.Labels)
	}
	return sortedKeys(owners)
}

// splitAddresses returns the addresses in some cells, in lower case. Text that is no address stays as it is.
func splitAddresses(cells []string) []string {
	var values []string
	for _, cell := range cells {
		for part := range strings.SplitSeq(cell, ";") {
			values = append(values, addressesIn(words.Tidy(part))...)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

func addressesIn(text string) []string {
	if text == "" {
		return nil
	}
	lower := strings.ReplaceAll(strings.ToLower(text), "mailto:", "")
	// People separate addresses with commas, spaces or slashes, and put names before them.
	isSeparator := func(r rune) bool { return strings.ContainsRune(` ,/<>()"`, r) }
	var addresses []string
	for word := range strings.FieldsFuncSeq(lower, isSeparator) {
		if strings.Contains(word, "@") {
			addresses = append(addresses, word)
		}
	}
	// "jo smith@example.com" must not go to smith@example.com.
	_, err := mail.ParseAddressList(lower)
	isClear := err == nil || strings.Contains(lower, "<") || len(addresses) == len(strings.FieldsFunc(lower, isSeparator))
	if addresses == nil || !isClear {
		return []string{text}
	}
	return addresses
}

func channelFor(address string, entry policy.Channel) policy.Channel {
	email := *entry.Email
	email.To = []string{address}
	channel := entry
	channel.Email = &email
	channel.Key += " " + address
	channel.Labels = result.Labels{}
	maps.Copy(channel.Labels, entry.Labels)
	channel.Labels[email.ToLabel] = []string{address}
	return channel
}
