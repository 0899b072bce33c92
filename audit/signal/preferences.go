package signal

import (
	"maps"
	"slices"
	"strings"

	"github.com/dunglas/httpsfv"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// vocabulary is the labels and values that one kind of line has.
type vocabulary struct {
	labels  map[string]Use
	yes, no string
}

var (
	contentSignal = vocabulary{
		labels: map[string]Use{"ai-train": Training, "ai-input": Answers, "search": Search},
		yes:    "yes",
		no:     "no",
	}
	contentUsage = vocabulary{
		labels: map[string]Use{"train-ai": Training, "search": Search},
		yes:    "y",
		no:     "n",
	}
)

func (v vocabulary) has(label string) bool { return v.labels[label] != "" }

func (l *Line) readPreferences() {
	list := l.Value
	if strings.HasPrefix(list, "/") {
		l.Path = strings.Fields(list)[0]
		list = strings.TrimSpace(list[len(l.Path):])
	}
	switch {
	case l.Key == ContentUsage:
		l.readContentUsage(list)
	case list == "":
		l.Fault = Fault{Kind: NoValue}
	default:
		l.readContentSignal(list)
	}
}

// readContentSignal ignores letter case and spaces, as these vary in the files that Cloudflare itself writes.
func (l *Line) readContentSignal(list string) {
	extents := []string{"use=immediate", "use=reference", "use=full"}
	for item := range strings.SplitSeq(strings.ToLower(list), ",") {
		label, value, _ := strings.Cut(item, "=")
		label = strings.TrimSpace(label)
		value = strings.TrimSpace(value)
		item = strings.TrimSpace(item)
		switch {
		case item == "" || slices.Contains(extents, label+"="+value):
		case strings.Count(item, "=") > 1:
			l.noteFault(Fault{Kind: NoCommas, Text: item})
		case label == "use":
			l.noteFault(Fault{Kind: WrongItem, Text: item, Meant: extents})
		default:
			l.readItem(contentSignal, item, label, value)
		}
	}
}

// readContentUsage reads a dictionary of RFC 9651, in which one mistake voids the whole list.
func (l *Line) readContentUsage(list string) {
	dictionary, err := httpsfv.UnmarshalDictionary([]string{list})
	if err != nil {
		l.Fault = Fault{Kind: NotAList, Text: list}
		return
	}
	for _, label := range dictionary.Names() {
		member, _ := dictionary.Get(label)
		item, _ := member.(httpsfv.Item)
		token, isToken := item.Value.(httpsfv.Token)
		text := label
		if isToken {
			text += "=" + string(token)
		}
		l.readItem(contentUsage, text, label, string(token))
		// After a semicolon, a preference is only a parameter of the one before it.
		if item.Params != nil && slices.ContainsFunc(item.Params.Names(), contentUsage.has) {
			l.noteFault(Fault{Kind: NoCommas, Text: list})
		}
	}
}

func (l *Line) readItem(v vocabulary, text, label, value string) {
	use, isKnown := v.labels[label]
	hasValidValue := value == v.yes || value == v.no
	if isKnown && hasValidValue {
		l.Preferences = append(l.Preferences, Preference{Use: use, Allowed: value == v.yes})
		return
	}
	meantLabel, isNear := v.labelMeantBy(label)
	if !isNear {
		kind := OtherLabel
		if hasValidValue {
			kind = NewLabel
		}
		l.noteFault(Fault{Kind: kind, Text: text})
		return
	}
	fault := Fault{Kind: WrongItem, Text: text}
	for _, meantValue := range v.valuesMeantBy(value) {
		fault.Meant = append(fault.Meant, meantLabel+"="+meantValue)
	}
	l.noteFault(fault)
}

// noteFault keeps the first fault, unless that was only an unknown label and this one is worse.
func (l *Line) noteFault(fault Fault) {
	if l.Fault.Kind == 0 || l.Fault.Kind >= OtherLabel && fault.Kind < l.Fault.Kind {
		l.Fault = fault
	}
}

// labelMeantBy also knows the other kind of line's label for training, which people often confuse with this one's.
func (v vocabulary) labelMeantBy(text string) (label string, found bool) {
	labels := slices.Sorted(maps.Keys(v.labels))
	for _, label := range labels {
		isOnTraining := v.labels[label] == Training && strings.Contains(text, "train") && !strings.Contains(text, "gen")
		if isOnTraining || strings.HasPrefix(text, label+":") {
			return label, true
		}
	}
	return words.Nearest(text, labels)
}

func (v vocabulary) valuesMeantBy(text string) []string {
	switch strings.ToLower(text) {
	case "y", "yes", "true", "allow":
		return []string{v.yes}
	case "n", "no", "false", "disallow":
		return []string{v.no}
	}
	return []string{v.yes, v.no}
}
