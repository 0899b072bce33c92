package fetch

import (
	"bytes"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/standin"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

var bodyStarts = sync.Pool{New: func() any { return new([standin.BodySize]byte) }}

// readBody looks for a page in the site's place, and otherwise gives a final answer to the request's Read.
func readBody(request web.Request, response *web.Response, stream io.Reader) error {
	watched := &files.Watched{Reader: stream}
	buffer := bodyStarts.Get().(*[standin.BodySize]byte)
	defer bodyStarts.Put(buffer)
	length, _ := io.ReadFull(watched, buffer[:]) // watched keeps any failure
	bodyStart := buffer[:length]
	answer := standin.Answer{URL: response.URL, Status: response.Status, Header: response.Header, BodyStart: bodyStart}
	response.Match = standin.InAnswer(answer)
	if response.IsStandIn() || isRedirect(response.Status) {
		return nil
	}
	if err := checkReadable(response); err != nil {
		return err
	}
	body := io.MultiReader(bytes.NewReader(bodyStart), watched)
	enough := request.Read(response, body)
	// An error's status says enough, however its page arrived.
	if enough || !web.IsSuccess(response.Status) {
		return nil
	}
	return watched.Err
}

func checkReadable(response *web.Response) error {
	const highestStatus = 599
	if response.Status < http.StatusOK || response.Status > highestStatus {
		return web.PermanentFailure(
			"it answers with status %d, which is not an answer to this request",
			response.Status,
		)
	}
	// The transport has undone gzip, the only encoding that it offered. Some servers put the charset here.
	encoding := response.Header.Get("Content-Encoding")
	isEncoded := !slices.Contains([]string{"", "identity", "utf-8"}, strings.ToLower(encoding))
	if isEncoded && web.IsSuccess(response.Status) {
		return web.PermanentFailure(
			"its answer is encoded as %s, which was not asked for and cannot be decoded", words.Quote(encoding))
	}
	return nil
}
