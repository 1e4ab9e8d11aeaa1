// Package fs is the built-in plugin that works in the user's chosen folders: it
// reads, searches and changes files, and runs commands.
package fs

import (
	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/typed"
)

// Init registers the tools and the residents.
func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	edits, sh := new(editor), newShell(ctx)
	ctx.OnShutdown(sh.jobs.close)
	for _, tool := range []pluginapi.Tool{{
		Name:        "read_file",
		Description: "Read a text file, with line numbers, or a picture.",
		Risk:        pluginapi.RiskLow,
		Effect:      pluginapi.EffectRead,
		Handler:     readFile,
		Review:      typed.Review(reviewReading),
	}, {
		Name:        "write_file",
		Description: "Create or replace a text file.",
		Risk:        pluginapi.RiskMedium,
		Effect:      pluginapi.EffectEdit,
		Handler:     edits.write,
		Review:      typed.Review(edits.reviewWrite),
	}, {
		Name:        "edit_file",
		Description: "Replace exact text in a file. It must occur once, unless all is set.",
		Risk:        pluginapi.RiskMedium,
		Effect:      pluginapi.EffectEdit,
		Handler:     edits.edit,
		Review:      typed.Review(reviewEdit),
	}, {
		Name:        "glob",
		Description: "List paths that match a pattern, such as * or src/**/*.go.",
		Risk:        pluginapi.RiskLow,
		Effect:      pluginapi.EffectRead,
		Handler:     glob,
	}, {
		Name:        "grep",
		Description: "Find lines in files by RE2 regexp.",
		Risk:        pluginapi.RiskLow,
		Effect:      pluginapi.EffectRead,
		Handler:     grep,
		Review:      typed.Review(reviewReading),
	}, {
		Name:        "shell",
		Description: "Run a " + shellName() + " command. Nothing outlives it; for a server, set background.",
		Risk:        pluginapi.RiskHigh,
		Timeout:     maxTimeout + windUp,
		Handler:     sh.run,
		Review:      typed.Review(sh.review),
	}, {
		Name:        "shell_output",
		Description: "Read a background job's new output, or list the jobs.",
		Risk:        pluginapi.RiskLow,
		Effect:      pluginapi.EffectRead,
		Deferred:    true,
		Timeout:     maxTimeout + windUp,
		Handler:     sh.jobs.output,
	}, {
		Name:        "shell_kill",
		Description: "End a background job.",
		Risk:        pluginapi.RiskLow,
		Deferred:    true,
		Handler:     sh.jobs.kill,
	}} {
		tool.Group = "files"
		reg.Tool(tool)
	}
	reg.ContentKind(pluginapi.ContentKind{Name: "workspace_folders", Render: folderList})
	reg.ContentKind(pluginapi.ContentKind{Name: "workspace_instructions", Render: instructions})
	return nil
}
