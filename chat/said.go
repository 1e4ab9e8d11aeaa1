package chat

import (
	"encoding/json"
	"strings"

	"tomo/pluginapi"
)

// EventMessage is the kind of the only events that Said finds anything in.
const EventMessage = eventMessage

// Said returns the message that an event records, for a Store to index. Attachments are
// found by their names, and what only prompts or declines a passive reply is not found.
func (e Event) Said(task int64) (said pluginapi.Said, ok bool) {
	var m Entry
	if e.Kind != EventMessage || json.Unmarshal(e.Body, &m) != nil || m.Source == pluginapi.SourcePlugin || m.Text == pluginapi.Pass {
		return said, false
	}
	for _, a := range m.Attachments() {
		m.Text = joinTexts(m.Text, a.Name)
	}
	return pluginapi.Said{Task: task, Seq: e.Seq, Time: e.Time, Role: m.Role, Text: m.Text}, m.Text != ""
}

// TitleOf shortens a message to a line.
func TitleOf(text string) string {
	const most = 60
	return Clip(text[:min(len(text), 8*most)], most)
}

// Clip makes a text one line, and cuts it with an ellipsis after that many characters.
func Clip(text string, most int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return string(runes)
}

// Shorten cuts a text with an ellipsis after that many bytes, and keeps its lines.
func Shorten(text string, most int) string {
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}
