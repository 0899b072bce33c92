package terminal

import (
	"io"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// Progress shows a bar, if a person is watching. Call step for each site, from
// any goroutine, and stop before writing anything else.
func Progress(w io.Writer, total int) (step, stop func()) {
	if !IsTerminal(w) || total < 2 {
		return nil, func() {}
	}
	bars := mpb.New(mpb.WithOutput(w), mpb.WithWidth(40))
	bar := bars.AddBar(int64(total), mpb.BarRemoveOnComplete(), mpb.PrependDecorators(decor.CountersNoUnit("Auditing %d of %d sites")))
	return bar.Increment, func() {
		bar.Abort(true)
		bars.Wait()
	}
}
