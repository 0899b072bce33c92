package history

import (
	"crypto/sha256"
	"errors"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/robots"
)

// noFile is the file ID of a site that has no robots.txt.
const noFile = 0

// versions is each site's last good fetch.
type versions struct {
	latest map[string]int64 // file ID by site
	files  map[[sha256.Size]byte]int64
}

func (s *Store) loadVersions() versions {
	past := versions{latest: map[string]int64{}, files: map[[sha256.Size]byte]int64{}}
	var (
		site string
		id   int64
		hash []byte
	)
	s.each(`SELECT site, coalesce(file, 0) FROM versions ORDER BY id`, nil, func() { past.latest[site] = id }, &site, &id)
	s.each(`SELECT id, sha256 FROM files`, nil, func() { past.files[toHash(hash)] = id }, &id, &hash)
	return past
}

func toHash(stored []byte) (hash [sha256.Size]byte) {
	copy(hash[:], stored)
	return hash
}

// recordVersion stores the site's file if it differs from the last good fetch,
// and then returns that one, if there was any.
func (s *Store) recordVersion(past versions, site *audit.Site, now time.Time) (before *audit.Source, changed bool) {
	var file int64
	if source := site.Robots.Source; source != nil {
		if file = past.files[source.Hash]; file == noFile {
			file = s.exec(`INSERT INTO files (sha256, deflated) VALUES (?, ?)`, source.Hash[:], source.Deflated)
			past.files[source.Hash] = file
		}
	}
	last, seen := past.latest[site.Key]
	if seen && last == file {
		return nil, false
	}
	s.exec(`INSERT INTO versions (site, at, file) VALUES (?, ?, nullif(?, 0))`, site.Key, now.Unix(), file)
	return s.source(last), seen
}

func (s *Store) source(file int64) (source *audit.Source) {
	var hash, deflated []byte
	if file != noFile {
		s.each(`SELECT sha256, deflated FROM files WHERE id = ?`, []any{file}, func() { source = &audit.Source{Hash: toHash(hash), Deflated: deflated} }, &hash, &deflated)
	}
	return source
}

// edit is a site whose file is not what it was.
type edit struct {
	site   *audit.Site
	before *audit.Source
}

// explainEdits works out each edit's effects.
func explainEdits(edits []edit) error {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, e := range edits {
		workers.Go(func() error {
			before, oldError := e.before.Text()
			after, newError := e.site.Robots.Source.Text()
			e.site.Changes = audit.Compare(robots.Parse(before), robots.Parse(after))
			return errors.Join(oldError, newError)
		})
	}
	return workers.Wait()
}
