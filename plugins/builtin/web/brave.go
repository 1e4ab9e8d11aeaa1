package web

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// brave follows https://api-dashboard.search.brave.com/api-reference/web/search/get.
type brave struct{ key string }

func (b brave) request(ctx context.Context, query string) (*http.Request, error) {
	const mostWords = 50
	if n := len(strings.Fields(query)); n > mostWords {
		return nil, fmt.Errorf("Brave takes a query of %d words at most, and this one has %d", mostWords, n)
	}
	parameters := url.Values{"q": {query}, "count": {strconv.Itoa(maxResults)}, "result_filter": {"web"}, "text_decorations": {"false"}}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://api.search.brave.com/res/v1/web/search?"+parameters.Encode(), nil)
	if err == nil {
		req.Header.Set("Accept", "application/json")
		req.Header.Set("X-Subscription-Token", b.key)
	}
	return req, err
}

func (brave) results(r response) (results []result, err error) {
	// A bad key has the same status as a bad parameter.
	if r.status == http.StatusUnauthorized || r.status != http.StatusOK && bytes.Contains(r.body, []byte("SUBSCRIPTION_TOKEN_INVALID")) {
		return nil, errKeyRefused
	}
	var answer struct {
		Web struct {
			Results []struct{ Title, URL, Description string }
		}
	}
	err = r.decode(&answer)
	for _, found := range answer.Web.Results {
		results = append(results, result{html.UnescapeString(found.Title), found.URL, html.UnescapeString(found.Description)})
	}
	return results, err
}
