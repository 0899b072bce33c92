package policy

import (
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// wordsForAll are what people write when they mean "all".
var wordsForAll = []string{"any", "everyone", "everything", "every", "bots", "crawlers", "robots", "all-bots"}

// similarNames returns, in quotes, what an unknown name may have been meant as:
// a near spelling, the sets that it describes, or a company's crawlers.
func (sets AgentSets) similarNames(token string) []string {
	setNames := slices.Sorted(maps.Keys(sets))
	known := slices.Concat(setNames, crawlers.Tokens(), []string{AllAgents})
	if nearest, ok := words.Nearest(token, known); ok && isTypo(token, nearest) {
		return []string{words.Quote(nearest)}
	}
	lower := strings.ToLower(token)
	if slices.Contains(wordsForAll, lower) {
		return []string{words.Quote(AllAgents)}
	}
	var similar []string
	for _, set := range setNames {
		kind, _, _ := strings.Cut(set, "-")
		if slices.Contains([]string{kind, kind + "-bots", kind + "-crawlers", kind + "-agents"}, lower) {
			similar = append(similar, words.Quote(set))
		}
	}
	for _, crawler := range crawlers.All() {
		name := strings.ToLower(crawler.String())
		isRelated := strings.EqualFold(crawler.Operator, token) || name == lower+"bot" || name == lower+"-user"
		if isRelated && crawler.Set != "" {
			similar = append(similar, words.Quote(crawler.String()))
		}
	}
	return similar
}

// isTypo is stricter than words.Nearest, because short names that end in "bot" are all near each other.
func isTypo(typed, known string) bool {
	const longName = 9
	typed = strings.ToLower(typed)
	known = strings.ToLower(known)
	isOneEditAway := levenshtein.ComputeDistance(typed, known) <= 1
	hasSameLetters := slices.Equal(sortedBytes(typed), sortedBytes(known))
	return isOneEditAway || hasSameLetters || min(len(typed), len(known)) >= longName
}

func sortedBytes(text string) []byte { return slices.Sorted(slices.Values([]byte(text))) }
