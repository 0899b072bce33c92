package audit

import (
	"sync"

	"github.com/robotsaudit/robotsaudit/audit/web"
)

// urlProgress counts the listed URLs that all the sites request. It is safe for concurrent use.
type urlProgress struct {
	report func(done, total int) // nil if nobody asks

	mu          sync.Mutex
	done, total int
}

// watch makes the server's lists count.
func (p *urlProgress) watch(server *web.Server) {
	parallel := server.Parallel
	server.Parallel = func(count int, job web.Job) {
		p.add(0, count)
		parallel(count, func(index int, get web.GetFunc) {
			job(index, get)
			p.add(1, 0)
		})
	}
}

func (p *urlProgress) add(done, total int) {
	if p.report == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += done
	p.total += total
	p.report(p.done, p.total)
}
