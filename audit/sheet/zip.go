package sheet

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

var errDamagedArchive = errors.New("it cannot be unpacked, because it is damaged or has a password; download it again")

// readUnzipped reads a file. For a list in gzip, such as a.csv.gz, it returns the list and its name.
func readUnzipped(name string) (unzippedName string, content []byte, err error) {
	content, err = files.Read(name, MaxFileSize)
	inner := strings.TrimSuffix(name, path.Ext(name))
	if err != nil || extension(name) != ".gz" || !IsList(inner) {
		return name, content, err
	}
	reader, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return "", nil, errDamagedArchive
	}
	content, err = files.ReadAll(reader, MaxFileSize)
	return inner, content, err
}

// loadZip treats the lists in an archive as the sheets of a workbook. Search Console saves its CSV files so.
func loadZip(content []byte, sheet string, spec *columnSpec) (*layout, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, errDamagedArchive
	}
	members, err := membersToSearch(archive, sheet)
	if err != nil {
		return nil, err
	}
	var choice sheetChoice
	for _, member := range members {
		l, err := loadMember(member, spec)
		if err != nil {
			err = fmt.Errorf("in its file %s: %w", words.Quote(member.Name), err)
		}
		choice.add(member.Name, l, err)
	}
	return choice.best(spec)
}

func membersToSearch(archive *zip.Reader, chosen string) ([]*zip.File, error) {
	var (
		members []*zip.File
		names   []string
		size    uint64
	)
	for _, member := range archive.File {
		name := path.Base(member.Name)
		// macOS adds a hidden file beside each of the user's.
		if !IsList(name) || strings.HasPrefix(name, ".") {
			continue
		}
		names = append(names, name)
		stem := strings.TrimSuffix(name, path.Ext(name))
		if chosen == "" || strings.EqualFold(chosen, name) || strings.EqualFold(chosen, stem) {
			members = append(members, member)
			size += min(member.UncompressedSize64, MaxFileSize+1) // archive/zip reads no more than is declared
		}
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("it holds no .csv, .tsv, .txt or .xlsx file")
	case len(members) == 0:
		return nil, fmt.Errorf("it has no file %s; %s", words.Quote(chosen), words.Suggest(chosen, names))
	case size > MaxFileSize:
		return nil, fmt.Errorf("it unpacks to more than the limit of %d MiB", MaxFileSize>>20)
	}
	return members, nil
}

func loadMember(member *zip.File, spec *columnSpec) (*layout, error) {
	reader, err := member.Open()
	if err != nil {
		return nil, errDamagedArchive
	}
	defer reader.Close()
	content, err := files.ReadAll(reader, MaxFileSize)
	if err != nil {
		return nil, errDamagedArchive
	}
	return load(member.Name, content, "", spec)
}
