package modelhttp

import (
	"net/http"
	"strconv"
	"time"
)

// Someone is waiting for the reply, so a long wait is theirs to choose.
const (
	maxRetries = 3
	firstWait  = 250 * time.Millisecond // doubles each time
	maxWaiting = 10 * time.Second       // over all the retries of a request
)

// retries is what one request has spent on trying again.
type retries struct {
	count  int
	waited time.Duration
}

// next says whether to try again after resp, and how soon.
func (r *retries) next(resp *http.Response) (wait time.Duration, again bool) {
	wait = max(firstWait<<r.count, retryAfter(resp))
	if !mayPass(resp.StatusCode) || r.count == maxRetries || wait > maxWaiting-r.waited {
		return 0, false
	}
	r.count++
	r.waited += wait
	return wait, true
}

func mayPass(status int) bool {
	return status == http.StatusTooManyRequests || status >= 500 && status != http.StatusNotImplemented
}

func retryAfter(resp *http.Response) time.Duration {
	value := resp.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	return 0
}
