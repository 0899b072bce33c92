package fetch

import (
	"io"

	"github.com/robotsaudit/robotsaudit/audit/web"
)

// readOffTheClock is readBody, with the clock running only while it waits for the server.
func (c *Client) readOffTheClock(request web.Request, response *web.Response, body io.Reader, clock *clock) error {
	work := &ownWork{body: body, clock: clock}
	if request.IsCostly {
		work.cores = c.cores
	}
	work.begin()
	defer work.end()
	return readBody(request, response, work)
}

// ownWork is a body whose reader's time between two reads is not charged to the site.
//
// Costly readers also take turns, one for each core, because hundreds at once would keep every other
// goroutine waiting for seconds. A reader gives up its turn for each read, so a slow server delays no other.
type ownWork struct {
	body  io.Reader
	clock *clock
	cores chan struct{} // nil if the work is too little to need a turn
}

func (w *ownWork) Read(buffer []byte) (int, error) {
	w.end()
	defer w.begin()
	return w.body.Read(buffer)
}

func (w *ownWork) begin() {
	w.clock.pause()
	if w.cores != nil {
		w.cores <- struct{}{}
	}
}

func (w *ownWork) end() {
	if w.cores != nil {
		<-w.cores
	}
	w.clock.resume()
}
