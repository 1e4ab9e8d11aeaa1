// Package builtin is the table of the plugins that are compiled in. They go
// through the same loader as any other; only their entries resolve from here.
package builtin

import (
	"embed"
	"io/fs"

	"tomo/plugins/builtin/anthropic"
	"tomo/plugins/builtin/ask"
	"tomo/plugins/builtin/browser"
	"tomo/plugins/builtin/checkin"
	"tomo/plugins/builtin/delegation"
	files "tomo/plugins/builtin/fs"
	"tomo/plugins/builtin/guards"
	"tomo/plugins/builtin/layered"
	"tomo/plugins/builtin/local"
	"tomo/plugins/builtin/mcp"
	"tomo/plugins/builtin/memory"
	"tomo/plugins/builtin/openai"
	"tomo/plugins/builtin/openaivoice"
	"tomo/plugins/builtin/output"
	"tomo/plugins/builtin/planner"
	"tomo/plugins/builtin/policy"
	"tomo/plugins/builtin/portrait"
	"tomo/plugins/builtin/recall"
	"tomo/plugins/builtin/responses"
	"tomo/plugins/builtin/sandbox"
	"tomo/plugins/builtin/screen"
	"tomo/plugins/builtin/skills"
	"tomo/plugins/builtin/sovits"
	"tomo/plugins/builtin/systemvoice"
	"tomo/plugins/builtin/todo"
	"tomo/plugins/builtin/transcribe"
	"tomo/plugins/builtin/web"
)

//go:embed */plugin.yaml
var folders embed.FS

// Folders returns a folder for each plugin, holding its manifest.
func Folders() fs.FS { return folders }

// Entries maps each manifest's entry and refs to what they name.
func Entries() map[string]any {
	return map[string]any{
		"anthropic:Init":   anthropic.Init,
		"ask:Init":         ask.Init,
		"browser:Init":     browser.Init,
		"checkin:Init":     checkin.Init,
		"delegation:Init":  delegation.Init,
		"fs:Init":          files.Init,
		"guards:Init":      guards.Init,
		"layered:Init":     layered.Init,
		"local:Init":       local.Init,
		"mcp:Init":         mcp.Init,
		"memory:Init":      memory.Init,
		"openai:Init":      openai.Init,
		"openaivoice:Init": openaivoice.Init,
		"output:Init":      output.Init,
		"planner:Init":     planner.Init,
		"policy:Init":      policy.Init,
		"portrait:Init":    portrait.Init,
		"recall:Init":      recall.Init,
		"responses:Init":   responses.Init,
		"sandbox:Init":     sandbox.Init,
		"screen:Init":      screen.Init,
		"skills:Init":      skills.Init,
		"sovits:Init":      sovits.Init,
		"systemvoice:Init": systemvoice.Init,
		"todo:Init":        todo.Init,
		"transcribe:Init":  transcribe.Init,
		"web:Init":         web.Init,
	}
}
