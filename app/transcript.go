package app

import (
	"fmt"

	"tomo/pluginapi"
)

// A Line is a step of the conversation, worded for people.
type Line struct {
	Role    pluginapi.Role
	Speaker string
	Text    string
}

// Transcript returns the current conversation as both front ends show it.
func (a *App) Transcript() ([]Line, error) {
	state, err := a.History()
	name := a.Character().Name
	calls := map[string]pluginapi.ToolCall{}
	var lines []Line
	for _, e := range state.Entries {
		line := Line{e.Role, name, e.Text}
		switch {
		case e.Role == pluginapi.RoleUser && e.Source == pluginapi.SourceUser:
			line.Speaker = "You"
		case e.Role == pluginapi.RoleUser:
			line.Speaker = "Plugin"
		case e.Role == pluginapi.RoleTool && e.Failed:
			line.Speaker = fmt.Sprintf("Tool %s %s failed", calls[e.CallID].Name, calls[e.CallID].Arguments)
		case e.Role == pluginapi.RoleTool:
			line.Speaker = fmt.Sprintf("Tool %s %s", calls[e.CallID].Name, calls[e.CallID].Arguments)
		case e.Partial:
			line.Speaker += " (unfinished)"
		}
		for _, call := range e.Calls {
			calls[call.ID] = call
		}
		if line.Text != "" || e.Role == pluginapi.RoleTool {
			lines = append(lines, line)
		}
	}
	if state.Failure != "" {
		lines = append(lines, Line{pluginapi.RoleTool, "Error", state.Failure})
	}
	return lines, err
}
