package mcp

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func TestResultsBecomeText(t *testing.T) {
	for sent, want := range map[string]string{
		`{"content": []}`: "(no content)",
		`{"content": [{"type": "text", "text": "a"}, {"type": "text", "text": "b"}]}`:                         "a\nb",
		`{"structuredContent": {"a": "<b>"}}`:                                                                 `{"a":"<b>"}`,
		`{"content": [{"type": "text", "text": "Done."}], "structuredContent": {"n": 1}}`:                     "Done.\n{\"n\":1}",
		`{"content": [{"type": "text", "text": "{ \"n\": 1 }"}], "structuredContent": {"n": 1}}`:              `{ "n": 1 }`,
		`{"content": [{"type": "text", "text": "a"}], "structuredContent": {"result": "a"}}`:                  "a",
		`{"content": [{"type": "resource_link", "uri": "file:///a", "name": "A", "description": "Notes."}]}`:  `[Link "A": file:///a] Notes.`,
		`{"content": [{"type": "resource"}, {"type": "resource", "resource": {"uri": "x:a", "text": "hi"}}]}`: "[Resource x:a]\nhi",
	} {
		var result sdk.CallToolResult
		if err := json.Unmarshal([]byte(sent), &result); err != nil {
			t.Fatal(err)
		}
		if got := render(t.Context(), &result, media(t.TempDir())); got != want {
			t.Errorf("%s gave %q", sent, got)
		}
	}
}

func TestPicturesSoundsAndBlobsAreSavedWhereTheResultSays(t *testing.T) {
	dir := t.TempDir()
	got := render(t.Context(), &sdk.CallToolResult{Content: []sdk.Content{
		&sdk.ImageContent{MIMEType: "image/png", Data: []byte("picture")},
		&sdk.AudioContent{MIMEType: "audio/wav; rate=8000", Data: []byte("sound")},
		&sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: "x:a", MIMEType: "../x.exe", Blob: []byte("blob")}},
		&sdk.ImageContent{Data: make([]byte, largestFile+1)},
	}}, media(dir))
	for data, extension := range map[string]string{"picture": ".png", "sound": ".wav", "blob": ".bin"} {
		path := filepath.Join(dir, digest(data)+extension)
		if saved, _ := os.ReadFile(path); string(saved) != data || !strings.Contains(got, "saved as "+path+"]") {
			t.Errorf("%s holds %q, and the result is %s", path, saved, got)
		}
	}
	expect.Contains(t, got, "not saved: the limit is 16 MiB")
}

func TestPictureIsAttachedAndSavedOnlyWhenThatFails(t *testing.T) {
	var attached []string
	ctx := pluginapi.WithAttach(t.Context(), func(data []byte) error {
		if string(data) == "broken" {
			return errors.New("it cannot be read")
		}
		attached = append(attached, string(data))
		return nil
	})
	dir := t.TempDir()
	result := &sdk.CallToolResult{Content: []sdk.Content{
		&sdk.ImageContent{MIMEType: "image/png", Data: []byte("picture")},
		&sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: "x:a", MIMEType: "image/gif", Blob: []byte("blob")}},
		&sdk.ImageContent{MIMEType: "image/png", Data: []byte("broken")},
		&sdk.AudioContent{MIMEType: "audio/wav", Data: []byte("sound")},
	}}
	expect.Contains(t, render(ctx, result, media(dir)), "[Image (image/png, 7 bytes) is attached]", "x:a (image/gif, 4 bytes) is attached]", "6 bytes) saved as")
	if files, _ := os.ReadDir(dir); len(files) != 2 || strings.Join(attached, " ") != "picture blob" {
		t.Errorf("%d files are saved, and %q attached", len(files), attached)
	}
	result.IsError = true
	expect.Lacks(t, render(ctx, result, media(dir)), "attached")
}

func TestSavedFilesAreBounded(t *testing.T) {
	dir := t.TempDir()
	var result sdk.CallToolResult
	for i := range keptFiles {
		result.Content = append(result.Content, &sdk.ImageContent{Data: fmt.Append(nil, i)})
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint("old", i)), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got := render(t.Context(), &result, media(dir))
	if files, _ := os.ReadDir(dir); len(files) != keptFiles || strings.Count(got, "saved as") != filesInResult {
		t.Errorf("%d files are kept, and %d were saved", len(files), strings.Count(got, "saved as"))
	}
}
