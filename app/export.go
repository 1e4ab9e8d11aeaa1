package app

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"tomo/chat"
	"tomo/pluginapi"
)

// ExportMarkdown writes a task, or for 0 the current conversation, for people to read.
func (a *App) ExportMarkdown(w io.Writer, id int64) error {
	task, err := a.Task(id)
	if err != nil {
		return err
	}
	lines, err := a.Transcript(task.ID)
	if err != nil {
		return err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "# Conversation %d, %s\n", task.ID, task.Created.Format("2 January 2006"))
	for _, line := range lines {
		// A tool's output is no Markdown, and a page that it quotes must not become a link.
		if line.Role == pluginapi.RoleTool {
			fmt.Fprintf(&text, "\n%s\n", fenced(line.Speaker+"\n"+line.Text))
		} else {
			fmt.Fprintf(&text, "\n**%s:**\n\n%s\n", line.Speaker, line.Text)
		}
	}
	_, err = io.WriteString(w, text.String())
	return err
}

func fenced(text string) string {
	longest, run := 2, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence
}

// ExportJSON is ExportMarkdown for programs.
func (a *App) ExportJSON(w io.Writer, id int64) error {
	task, err := a.Task(id)
	if err != nil {
		return err
	}
	state, err := a.History(task.ID)
	if err != nil {
		return err
	}
	for i := range state.Entries {
		state.Entries[i].Opaque, state.Entries[i].Tokens = nil, 0
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		ID        int64        `json:"id"`
		Character string       `json:"character"`
		Agent     string       `json:"agent"`
		Created   time.Time    `json:"created"`
		Messages  []chat.Entry `json:"messages"`
	}{task.ID, task.Character, state.Identity.Name, task.Created, append([]chat.Entry{}, state.Entries...)})
}
