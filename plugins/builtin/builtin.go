// Package builtin is the table of the plugins that are compiled in. They go
// through the same loader as any other; only their entries resolve from here.
package builtin

import (
	"embed"
	"io/fs"

	"tomo/pluginapi"
	"tomo/plugins/builtin/openai"
	"tomo/plugins/builtin/policy"
	"tomo/plugins/builtin/portrait"
	"tomo/plugins/builtin/systemvoice"
)

//go:embed */plugin.yaml
var folders embed.FS

// Folders returns a folder for each plugin, holding its manifest.
func Folders() fs.FS { return folders }

// Entries maps each manifest's entry to its function.
func Entries() map[string]pluginapi.InitFunc {
	return map[string]pluginapi.InitFunc{
		"openai:Init":      openai.Init,
		"policy:Init":      policy.Init,
		"portrait:Init":    portrait.Init,
		"systemvoice:Init": systemvoice.Init,
	}
}
