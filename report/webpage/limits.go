package webpage

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"

	"github.com/klauspost/compress/flate"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// These limits keep the page small enough to mail, and quick to open. Tests lower them.
var (
	maxSites   = 20_000
	maxResults = 200_000
	// The robots.txt files fill the page up to maxDataSize, but always get minFilesSize.
	maxDataSize  = 4_700_000
	minFilesSize = 500_000
	// maxPlainData is the size from which the data is compressed. A smaller page needs no time to unpack it.
	maxPlainData = 1_000_000
)

// filesThatFit returns the files that the page shows, by digest. The worst sites' files come first.
func filesThatFit(v *view.Report, room int) result.Files {
	fitting := result.Files{}
	for _, i := range v.WorstFirst() {
		digest := v.Sites[i].Robots.SHA256
		file, hasFile := v.Files[digest]
		size := len(`"":"",`) + len(digest) + base64.StdEncoding.EncodedLen(len(file))
		if hasFile && fitting[digest] == nil && size <= room {
			fitting[digest] = file
			room -= size
		}
	}
	return fitting
}

// leftOutText says what the page lacks of the whole report. It is empty if the page has every site.
func leftOutText(whole, shown *view.Report) string {
	if shown == whole {
		return ""
	}
	return fmt.Sprintf("This page shows and counts only the %s with the worst problems. The workbook has all %s, "+
		"and the compliance figures. %s",
		words.Count(len(shown.Sites), "site"), words.Number(len(whole.Sites)), view.Headline(whole.SiteCounts))
}

// writeDataElements writes the elements that hold the report. The JSON encoder escapes "<", so no text can end one.
func writeDataElements(w io.Writer, v *view.Report) error {
	data, err := encodeData(v)
	if err != nil {
		return err
	}
	encoding := "plain"
	if len(data) > maxPlainData {
		encoding = "deflate"
		data = base64.StdEncoding.AppendEncode(nil, deflate(data))
	}
	files, err := json.Marshal(filesThatFit(v, max(minFilesSize, maxDataSize-len(data))))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, `<script type="application/json" id="data" data-encoding="%s">%s</script>`+
		`<script type="application/json" id="files">%s</script>`, encoding, data, files)
	return err
}

func deflate(data []byte) []byte {
	var deflated bytes.Buffer
	compressor, _ := flate.NewWriter(&deflated, flate.DefaultCompression) // it fails only on a bad level
	// Writing to a bytes.Buffer cannot fail.
	_, _ = compressor.Write(data)
	_ = compressor.Close()
	return deflated.Bytes()
}
