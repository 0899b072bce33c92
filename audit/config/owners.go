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
		l.config.Mailings = append(
			l.config.Mailings,
			policy.Mailing{Label: channel.Email.ToLabel, Sites: channel.Labels},
		)
		l.normalizeAddresses(channel.Email.ToLabel)
		for _, address := range l.ownersIn(channel) {
			channels = append(channels, channelFor(address, channel))
		}
	}
	l.config.Channels = channels
}

// allLabels returns those of each site, and of each row that cannot be read.
func (l *loader) allLabels() []result.Labels {
	var all []result.Labels
	for _, site := range l.config.Sites {
		all = append(all, site.Labels)
	}
	for _, row := range l.config.UnreadRows {
		all = append(all, row.Labels)
	}
	return all
}

// normalizeAddresses rewrites a label as plain addresses, so that each can pick its sites.
func (l *loader) normalizeAddresses(label string) {
	for _, labels := range l.allLabels() {
		if labels[label] != nil {
			labels[label] = splitAddresses(labels[label])
		}
	}
}

// ownersIn returns the addresses that the channel's sites have, sorted.
func (l *loader) ownersIn(channel policy.Channel) []string {
	owners := map[string]bool{}
	for _, labels := range l.allLabels() {
		for _, value := range labels[channel.Email.ToLabel] {
			if policy.IsAddress(value) && labels.Match(channel.Labels) {
				owners[value] = true
			}
		}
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
	isClear := err == nil || strings.Contains(lower, "<") ||
		len(addresses) == len(strings.FieldsFunc(lower, isSeparator))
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
