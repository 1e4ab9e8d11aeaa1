package web

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/excerpt"
	"tomo/plugins/builtin/internal/netguard"
)

type fetchArgs struct {
	URL    string `json:"url"`
	Offset int    `json:"offset,omitempty" jsonschema:"where to read on from"`
}

func (args fetchArgs) parse() (*url.URL, error) {
	if args.Offset < 0 {
		return nil, refusal("the offset cannot be negative")
	}
	return netguard.ParseURL(args.URL)
}

// reviewFetch asks about a URL that the model may have made up, since a page could have
// told it to put private text there. It looks up no name: that alone would send it.
func (p *plugin) reviewFetch(ctx context.Context, args fetchArgs) (pluginapi.Review, error) {
	u, err := args.parse()
	if err != nil {
		return pluginapi.Review{}, err
	}
	if err := p.allowance().CheckLiteral(u); err != nil {
		return pluginapi.Review{}, err
	}
	if _, kept := p.recent.find(u); kept && args.Offset > 0 || p.userGave(ctx, u) || p.searchGave(u) {
		return pluginapi.Review{}, nil
	}
	return pluginapi.Review{
		Risk:    pluginapi.RiskMedium,
		Scope:   netguard.AsSent(u),
		Preview: fmt.Sprintf("Neither you nor a search gave this address. All of it is sent to %s:\n%s", u.Hostname(), netguard.AsSent(u)),
	}, nil
}

func (p *plugin) fetch(ctx context.Context, args fetchArgs) (string, error) {
	u, err := args.parse()
	if err != nil {
		return "", err
	}
	pg, kept := p.recent.find(u)
	if !kept || args.Offset == 0 {
		if pg, err = p.read(ctx, u); err != nil {
			return "", fmt.Errorf("%s was not read: %w", u.Host, err)
		}
		p.recent.keep(pg)
	}
	return pg.part(args.Offset)
}

func (p *plugin) read(ctx context.Context, u *url.URL) (page, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, netguard.AsSent(u), nil)
	if err != nil {
		return page{}, err
	}
	req.Header.Set("Accept", "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.8")
	r, err := guard{p.network, p.allowance()}.download(req, followRedirect)
	if err != nil {
		return page{}, err
	}
	kind, failed := r.mediaType(), r.status/100 != 2
	isHTML := kind == "text/html" || kind == "application/xhtml+xml"
	switch binary := r.isBinary(); {
	case failed && binary:
		return page{}, refusal(r.statusLine())
	case failed && isHTML:
		return page{}, quoting(r.statusLine(), outlineOf(r.text()).plain)
	case failed:
		return page{}, quoting(r.statusLine(), r.text())
	case binary:
		return page{}, quoting("it is binary data, and only text can be read", strings.Join([]string{kind, r.header.Get("Content-Encoding")}, " "))
	case r.cut != nil && len(r.body) == 0:
		return page{}, r.cut
	}

	pg := page{asked: netguard.AsSent(u), address: netguard.AsSent(r.url), text: r.text()}
	if r.cut != nil {
		pg.notes = append(pg.notes, fmt.Sprintf("The page is incomplete: %v.", r.cut))
	}
	if isHTML {
		var isMarkdown bool
		if pg.text, isMarkdown = readable(ctx, pg.text, r.url); !isMarkdown {
			pg.notes = append(pg.notes, "The page is too complex for Markdown, so this is its plain text.")
		} else if !strings.Contains(pg.text, "\n") && strings.Contains(string(r.body), "<script") {
			pg.notes = append(pg.notes, "The page has little text; it may need JavaScript, which is not run.")
		}
	}
	if len(pg.text) > maxBody {
		pg.text = strings.Clone(excerpt.Start(pg.text, maxBody))
		pg.notes = append(pg.notes, fmt.Sprintf("The text is cut at %d MiB.", maxBody>>20))
	}
	return pg, ctx.Err()
}
