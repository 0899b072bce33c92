package audit

import (
	"cmp"
	"context"
	"fmt"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/robots"
)

// UnreadError means that a site's robots.txt could not be seen.
type UnreadError struct{ message string }

func (e *UnreadError) Error() string { return e.message }

// Read returns a site's robots.txt as crawlers see it, without auditing it.
func Read(ctx context.Context, site *policy.Site, options Options) (*robots.File, error) {
	var file *robots.File
	a := newAuditor(&policy.Policy{}, options)
	err := a.withRobotsTxt(ctx, site, func(robotsTxt *web.RobotsTxt, _ *web.Server) error {
		file = robotsTxt.File
		return nil
	})
	return file, err
}

// withRobotsTxt reads one site's robots.txt, and calls use while the site's session is open.
func (a *auditor) withRobotsTxt(
	ctx context.Context, site *policy.Site, use func(*web.RobotsTxt, *web.Server) error,
) error {
	alone := policy.Policy{Sites: []*policy.Site{site}}
	if err := alone.Validate(); err != nil {
		return err
	}
	session, err := a.client.Open(ctx, a.targetOf(site))
	if err != nil {
		return err
	}
	defer session.Close()
	server := serverOf(ctx, site, session)
	robotsTxt := a.loadRobotsTxt(site, server)
	switch {
	case robotsTxt.File != nil:
		err = use(robotsTxt, server)
	case robotsTxt.SourceLine != nil:
		err = &UnreadError{message: fmt.Sprintf("the rules of %s are unknown, because line %d shows that it is "+
			"source code or a template; name the robots.txt that your build makes",
			site.LocalFile.Name, robotsTxt.SourceLine.Number)}
	default:
		message := fmt.Sprintf("%s/robots.txt %s, so its rules are unknown", site.Name(), robotsTxt.Describe())
		err = &UnreadError{message: a.sanitizerFor(site).url(message)}
	}
	// After an interrupt or a fault of this machine, any other error would blame the site wrongly.
	return cmp.Or(ctx.Err(), session.Err(), err)
}
