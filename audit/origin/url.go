package origin

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// CheckURL returns an error unless text is a path, or a full http or https URL.
func CheckURL(text string) error {
	if len(text) > MaxURLLength {
		return fmt.Errorf(
			"%s is longer than the limit of %s bytes for a URL",
			words.Quote(text),
			words.Number(MaxURLLength),
		)
	}
	start := strings.ToLower(text[:min(len(text), len("https://"))])
	if strings.HasPrefix(start, "/") || strings.HasPrefix(start, "http://") || start == "https://" {
		return nil
	}
	return fmt.Errorf("%s is not a URL; start a path with /, or a full URL with https://", words.Quote(text))
}
