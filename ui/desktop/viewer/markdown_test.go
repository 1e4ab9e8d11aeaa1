package viewer

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"tomo/app/view"
)

func TestMarkdownFetchesNoImageAndLinksToNoFile(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("an image was fetched") }))
	defer server.Close()
	test.NewTempApp(t)
	object, update := newMarkdown()
	update(view.Node{Text: strings.ReplaceAll("IMG\n\n- IMG\n  - **IMG**\n\n> IMG\n\n| IMG |\n|---|\n| IMG |\n\n[run](file:///bin/sh) [web](https://example.com)", "IMG", "![x]("+server.URL+")")})
	test.NewTempWindow(t, object).Resize(fyne.NewSize(400, 600))

	var links []string
	images := 0
	for _, o := range test.LaidOutObjects(object) {
		switch o := o.(type) {
		case *widget.Hyperlink:
			links = append(links, o.URL.String())
		case *canvas.Text:
			images += strings.Count(o.Text, "[image]")
		}
	}
	if images != 6 || strings.Join(links, " ") != "https://example.com" {
		t.Errorf("%d images became text, and the links are %v", images, links)
	}
}
