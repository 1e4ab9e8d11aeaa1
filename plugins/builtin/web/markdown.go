package web

import (
	"context"
	"net/url"
	"strconv"
	"strings"
	"time"

	readability "codeberg.org/readeck/go-readability/v2"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"tomo/plugins/builtin/internal/excerpt"
)

// The libraries cannot be interrupted, and some small pages cost them gigabytes. A page
// past these limits is given as plain text.
const (
	maxTags       = 100_000
	maxEffort     = 100_000_000
	maxConversion = 10 * time.Second
)

// readable returns a page as Markdown, or if that fails, as plain text.
func readable(ctx context.Context, page string, address *url.URL) (text string, isMarkdown bool) {
	o := outlineOf(page)
	if len(o.plain) < 300 { // forums often keep their text for readers that run no scripts
		o = outlineOf(strings.NewReplacer("<noscript", "<div", "</noscript", "</div").Replace(page))
	}
	converted := make(chan string, 1)
	go func() {
		defer close(converted)
		defer func() { _ = recover() }() // the host's recover does not reach this goroutine
		if markdown, ok := o.markdown(address); ok {
			converted <- markdown
		}
	}()
	select {
	case markdown, ok := <-converted:
		if ok {
			return markdown, true
		}
	case <-time.After(maxConversion):
	case <-ctx.Done():
	}
	return o.plain, false
}

func (o outline) parse() (*html.Node, bool) {
	if o.tags > maxTags {
		return nil, false
	}
	doc, err := html.Parse(strings.NewReader(o.markup))
	return doc, err == nil
}

func (o outline) markdown(address *url.URL) (string, bool) {
	doc, ok := o.parse()
	if !ok {
		return "", false
	}
	if tag := first(doc, func(n *html.Node) bool { return n.DataAtom == atom.Base }); tag != nil {
		if u, err := address.Parse(attribute(tag.Attr, "href")); err == nil {
			address = u
		}
	}
	if effort(doc, 1, int64(len(address.String()))) > maxEffort {
		return "", false
	}
	// Backslashes would only hinder a model, and placing them can take minutes.
	conv := converter.NewConverter(converter.WithEscapeMode(converter.EscapeModeDisabled), converter.WithPlugins(
		base.NewBasePlugin(),
		commonmark.NewCommonmarkPlugin(
			commonmark.WithListEndComment(false),
			commonmark.WithLinkEmptyContentBehavior(commonmark.LinkBehaviorSkip),
			commonmark.WithLinkEmptyHrefBehavior(commonmark.LinkBehaviorSkip),
		),
		strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(
			table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal),
			table.WithHeaderPromotion(true),
			table.WithNewlineBehavior(table.NewlineBehaviorPreserve),
		),
	))
	conv.Register.TagType("template", converter.TagTypeRemove, converter.PriorityStandard)
	// A table that Markdown cannot hold comes here cell by cell, which would join 10 and 20.
	for _, cell := range []string{"td", "th"} {
		conv.Register.RendererFor(cell, converter.TagTypeBlock, func(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
			ctx.RenderChildNodes(ctx, w, n)
			_, _ = w.WriteString(" ")
			return converter.RenderSuccess
		}, converter.PriorityLate)
	}

	// Readability looks for an article, and keeps only a scrap of an index or a shop.
	article, err := readability.FromDocument(doc, address)
	if err == nil && article.Node != nil && len(textOf(article.Node)) >= max(300, len(o.plain)/10) {
		doc = article.Node
	}
	escapeBars(doc, false)
	body, err := conv.ConvertNode(doc, converter.WithDomain(address.String()))
	markdown := string(body)
	if title := excerpt.Line(article.Title(), 300); title != "" && !strings.HasPrefix(markdown, "# "+title) {
		markdown = strings.TrimSpace("# " + title + "\n\n" + markdown)
	}
	return markdown, err == nil
}

// escapeBars keeps a | in a table's cell from ending it.
func escapeBars(n *html.Node, inCell bool) {
	if n.Type == html.TextNode && inCell {
		n.Data = strings.ReplaceAll(n.Data, "|", `\|`)
	}
	for child := range n.ChildNodes() {
		escapeBars(child, n.DataAtom == atom.Td || n.DataAtom == atom.Th || inCell && n.DataAtom != atom.Pre)
	}
}

// effort estimates the bytes that converting a tree goes through. A node is visited
// for each of its ancestors, and its lines are indented by each; a link gains the
// page's address; a table is filled out to a rectangle; texts are joined one by one.
func effort(n *html.Node, depth, address int64) int64 {
	sum := depth * (32 + int64(len(n.Data)+len(attribute(n.Attr, "href"))))
	switch n.DataAtom {
	case atom.A:
		sum += depth * address
	case atom.Pre:
		sum += depth * depth * int64(strings.Count(rawText(n), "\n"))
	case atom.Table:
		sum += 100 * cells(n)
	}
	var joined int64
	for child := n.FirstChild; child != nil && sum <= maxEffort; child = child.NextSibling {
		if child.Type == html.TextNode {
			joined += int64(len(strings.TrimSpace(child.Data)))
		}
		sum += effort(child, depth+1, address) + joined/32
	}
	return sum
}

// cells returns the most that a table can have once its spans are filled in.
func cells(table *html.Node) int64 {
	var rows, width, widest, spanned int64
	for n := range table.Descendants() {
		switch n.DataAtom {
		case atom.Tr:
			rows, width = rows+1, 0
		case atom.Td, atom.Th:
			across, _ := strconv.ParseInt(attribute(n.Attr, "colspan"), 10, 64)
			down, _ := strconv.ParseInt(attribute(n.Attr, "rowspan"), 10, 64)
			width += max(across, 1)
			widest, spanned = max(widest, width), spanned+max(across, 1)*down
		}
	}
	return rows*widest + spanned*widest
}

func first(tree *html.Node, match func(*html.Node) bool) *html.Node {
	for n := range tree.Descendants() {
		if match(n) {
			return n
		}
	}
	return nil
}

func rawText(tree *html.Node) string {
	var text strings.Builder
	for n := range tree.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		}
	}
	return text.String()
}

func textOf(tree *html.Node) string { return excerpt.Words(rawText(tree)) }
