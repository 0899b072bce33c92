package web

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strings"
)

// Sample returns some distinct URLs of the site's own pages, taken from each file in turn. They are chosen
// by their hashes, so the sample stays much the same when a sitemap is reordered or gains a few entries.
func (s *Sitemaps) Sample() []string {
	urls := make([]string, len(s.sample.picks))
	for i, pick := range s.sample.picks {
		urls[i] = pick.url
	}
	return urls
}

type sample struct {
	size  int
	picks []pick // in order
}

type pick struct {
	url  string
	hash uint32
	rank int // among the URLs of its file
}

func (p pick) compare(other pick) int {
	return cmp.Or(cmp.Compare(p.rank, other.rank), cmp.Compare(p.hash, other.hash), strings.Compare(p.url, other.url))
}

func (s *sample) addFile(urls []string) {
	if s.size == 0 {
		return
	}
	picked := make(map[string]bool, len(s.picks))
	for _, pick := range s.picks {
		picked[pick.url] = true
	}
	var candidates []pick
	for _, url := range urls {
		if !picked[url] {
			candidates = append(candidates, pick{url: url, hash: crc32.ChecksumIEEE([]byte(url))})
		}
	}
	slices.SortFunc(candidates, pick.compare)
	candidates = slices.Compact(candidates)
	for rank, candidate := range candidates[:min(len(candidates), s.size)] {
		candidate.rank = rank
		s.picks = append(s.picks, candidate)
	}
	slices.SortFunc(s.picks, pick.compare)
	s.picks = s.picks[:min(len(s.picks), s.size)]
}
