package traffic

import (
	"bytes"
	"cmp"
	"encoding/json/v2"
	"errors"
	"fmt"
	"net/netip"
	"path/filepath"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/accesslog"
	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Ranges are the addresses that crawlers' operators have published. A nil value has none.
type Ranges struct {
	// Hints are sentences on files whose names do not say whose they are.
	Hints []string

	owners  map[ownedPrefix]bool
	lengths []int // of the prefixes, each once
}

type ownedPrefix struct {
	operator string // empty for any
	prefix   netip.Prefix
}

// LoadRanges reads the lists that the paths or patterns name. It returns nil if there are no patterns.
func LoadRanges(patterns []string) (*Ranges, error) {
	paths, err := files.Expand(patterns)
	if err != nil {
		return nil, fmt.Errorf("the address list %w", err)
	}
	var r *Ranges
	for _, path := range paths {
		prefixes, err := readPrefixes(path)
		if err != nil {
			return nil, fmt.Errorf("the address list %s cannot be read: %w", path, err)
		}
		r = cmp.Or(r, &Ranges{owners: map[ownedPrefix]bool{}})
		r.add(path, prefixes)
	}
	return r, nil
}

// IsAddressList reports whether [LoadRanges] can read the file.
func IsAddressList(path string) bool {
	_, err := readPrefixes(path)
	return err == nil
}

func readPrefixes(path string) ([]netip.Prefix, error) {
	const maxSize = 8 << 20
	content, err := files.Read(path, maxSize)
	if err != nil {
		return nil, err
	}
	var list struct {
		Prefixes []struct {
			IPv4 string `json:"ipv4Prefix"`
			IPv6 string `json:"ipv6Prefix"`
		} `json:"prefixes"`
	}
	if err := json.UnmarshalRead(files.Decode(bytes.NewReader(content)), &list); err != nil || len(list.Prefixes) == 0 {
		return nil, errors.New(`it is not JSON with a list of "prefixes"; download it from the operator again`)
	}
	var prefixes []netip.Prefix
	for _, entry := range list.Prefixes {
		text := cmp.Or(entry.IPv4, entry.IPv6)
		prefix, err := parsePrefix(text)
		if err != nil {
			return nil, fmt.Errorf("%s is not a range of addresses; download the list again", words.Quote(text))
		}
		prefixes = append(prefixes, prefix.Masked())
	}
	return prefixes, nil
}

// parsePrefix also takes a single address.
func parsePrefix(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Prefix(address.BitLen())
	}
	return netip.ParsePrefix(text)
}

func (r *Ranges) add(path string, prefixes []netip.Prefix) {
	operator := operatorOf(path)
	if operator == "" {
		r.Hints = append(r.Hints, "The addresses in "+path+" count for every crawler, because its name does not say "+
			"whose they are. Put the operator's or the crawler's name in the file's name.")
	}
	for _, prefix := range prefixes {
		r.owners[ownedPrefix{operator: operator, prefix: prefix}] = true
		if !slices.Contains(r.lengths, prefix.Bits()) {
			r.lengths = append(r.lengths, prefix.Bits())
		}
	}
}

// operatorsByWord has the words in the names of published lists that are no crawler's or operator's name.
var operatorsByWord = map[string]string{
	"common-crawlers":  "Google",
	"special-crawlers": "Google",
	"user-triggered":   "Google",
	"bing":             "Microsoft",
	"chatgpt":          "OpenAI",
	"claude":           "Anthropic",
	"commoncrawl":      "Common Crawl",
}

// operatorOf goes by the file's name, because a list does not say whose it is. The longest name in it wins.
func operatorOf(path string) string {
	name := strings.ToLower(filepath.Base(path))
	if name == "searchbot.json" || name == "adsbot.json" {
		return "OpenAI"
	}
	// A shorter word, such as the operator X, could be part of any name.
	longest, operator := len("abc"), ""
	consider := func(word, itsOperator string) {
		if len(word) > longest && strings.Contains(name, strings.ToLower(word)) {
			longest, operator = len(word), itsOperator
		}
	}
	for _, crawler := range catalogue {
		consider(crawler.String(), crawler.Operator)
		consider(crawler.Operator, crawler.Operator)
	}
	for word, itsOperator := range operatorsByWord {
		consider(word, itsOperator)
	}
	return operator
}

// verifies reports whether the request came from an address of the crawler's own operator.
func (r *Ranges) verifies(crawler *crawlers.Crawler, request *accesslog.Request) bool {
	if r == nil {
		return false
	}
	address := request.Address()
	for _, length := range r.lengths {
		prefix, err := address.Prefix(length)
		if err == nil && (r.owners[ownedPrefix{crawler.Operator, prefix}] || r.owners[ownedPrefix{"", prefix}]) {
			return true
		}
	}
	return false
}
