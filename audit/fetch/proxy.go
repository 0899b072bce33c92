package fetch

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// checkTunnel judges a proxy's answer to CONNECT, which always is the proxy's own.
func checkTunnel(_ context.Context, _ *url.URL, _ *http.Request, answer *http.Response) error {
	if answer.StatusCode == http.StatusOK {
		return nil
	}
	return proxyFailure(answer.StatusCode)
}

// isProxysAnswer reports whether an error may be the proxy's and not the site's. Over plain HTTP they look alike.
func isProxysAnswer(proxy *url.URL, to origin.Origin, answer *http.Response) bool {
	isRelayed := proxy != nil && to.Scheme == "http" && !strings.HasPrefix(proxy.Scheme, "socks")
	if !isRelayed {
		return false
	}
	switch answer.StatusCode {
	case http.StatusProxyAuthRequired, http.StatusBadGateway, http.StatusGatewayTimeout:
		return true
	}
	// Squid marks its own errors, which have other statuses too.
	return answer.Header.Get("X-Squid-Error") != ""
}

func proxyFailure(status int) *web.Failure {
	advice := "check that the proxy allows this site and can reach it, or name the site in NO_PROXY"
	if status == http.StatusProxyAuthRequired {
		advice = "check the user name and password in HTTPS_PROXY and HTTP_PROXY"
	}
	answer := strings.TrimSpace(fmt.Sprint(status, " ", http.StatusText(status)))
	return &web.Failure{
		Cause:     fmt.Sprintf("our proxy answered %s%s", answer, words.OperatorHint(advice)),
		Permanent: status < http.StatusInternalServerError,
	}
}
