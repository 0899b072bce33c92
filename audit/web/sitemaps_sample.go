package web

import (
	"cmp"
	"hash/crc32"
	"math"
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

// lowest sorts the picks in place, and returns at most count distinct ones.
func lowest(picks []pick, count int) []pick {
	slices.SortFunc(picks, pick.compare)
	picks = slices.Compact(picks)
	return picks[:min(len(picks), count)]
}

// fileSample holds the URLs of one file that may yet get into the sample.
type fileSample struct {
	size       int
	picked     map[string]bool // from earlier files
	candidates []pick
	maxHash    uint32 // enough candidates have this hash or a lower one
}

func (s *sample) newFile() *fileSample {
	picked := make(map[string]bool, len(s.picks))
	for _, pick := range s.picks {
		picked[pick.url] = true
	}
	return &fileSample{size: s.size, picked: picked, maxHash: math.MaxUint32}
}

func (f *fileSample) add(url string) {
	if f.size == 0 {
		return
	}
	hash := crc32.ChecksumIEEE([]byte(url))
	if hash > f.maxHash || f.picked[url] {
		return
	}
	f.candidates = append(f.candidates, pick{url: url, hash: hash})
	if len(f.candidates) < 2*f.size {
		return
	}
	f.candidates = lowest(f.candidates, f.size)
	if len(f.candidates) == f.size {
		f.maxHash = f.candidates[f.size-1].hash
	}
}

func (s *sample) addFile(file *fileSample) {
	for rank, candidate := range lowest(file.candidates, s.size) {
		candidate.rank = rank
		s.picks = append(s.picks, candidate)
	}
	s.picks = lowest(s.picks, s.size)
}
