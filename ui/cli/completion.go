package cli

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tomo/app"
	"tomo/app/loader"
	"tomo/app/surface"
	"tomo/chat"
	"tomo/pluginapi"
)

// A source lists what a shell may offer for a word. None runs plugin code.
type source func(*app.App) []cobra.Completion

// addCompletions teaches the commands to complete the user's own things.
func (s *session) addCompletions(root *cobra.Command) {
	for path, first := range map[string]source{
		"agent use":         agentNames,
		"character drop":    characterIDs,
		"character export":  characterIDs,
		"character picture": characterIDs,
		"character remove":  characterIDs,
		"character restore": removedCharacterIDs,
		"character set":     characterIDs,
		"character show":    characterIDs,
		"character use":     characterIDs,
		"history delete":    conversationIDs,
		"history export":    conversationIDs,
		"history show":      conversationIDs,
		"model remove":      (*app.App).Profiles,
		"model use":         (*app.App).Profiles,
		"plugin allow":      pluginIDs(func(p loader.Plugin) bool { return p.State == loader.NeedsConsent }),
		"plugin config":     pluginIDs(func(p loader.Plugin) bool { return len(p.Manifest.Config) > 0 }),
		"plugin disable":    pluginIDs(func(p loader.Plugin) bool { return p.State != loader.Disabled }),
		"plugin enable":     pluginIDs(func(p loader.Plugin) bool { return p.State == loader.Disabled || p.State == loader.Failed }),
		"plugin priority":   pluginIDs(func(loader.Plugin) bool { return true }),
		"plugin remove":     pluginIDs(func(p loader.Plugin) bool { return p.Origin == loader.User }),
	} {
		cmd, _, _ := root.Find(strings.Fields(path))
		cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return s.completing(first)(cmd, args, typed)
		}
	}
	// These fail only for a flag that does not exist.
	_ = root.RegisterFlagCompletionFunc("agent", s.completing(agentNames))
	for _, flag := range []string{"home", "plugins", "workspace"} {
		_ = root.MarkPersistentFlagDirname(flag)
	}
}

func (s *session) completing(list source) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, _ string) (words []cobra.Completion, _ cobra.ShellCompDirective) {
		// A prompt has no place for an error.
		_ = s.opened(func(_ context.Context, a *app.App, _ []string) error {
			words = list(a)
			return nil
		})(cmd, args)
		return words, cobra.ShellCompDirectiveNoFileComp
	}
}

// described keeps a text from a file to one short and harmless line.
func described(word, description string) cobra.Completion {
	return cobra.CompletionWithDesc(printable(word), printable(chat.Clip(description, 70)))
}

func pluginIDs(fits func(loader.Plugin) bool) source {
	return func(a *app.App) (words []cobra.Completion) {
		for _, p := range a.ListPlugins() {
			if fits(p) {
				words = append(words, described(p.ID(), cmp.Or(p.Manifest.Description, p.Name())))
			}
		}
		return words
	}
}

// agentNames has those that the settings and the manifests declare.
func agentNames(a *app.App) []cobra.Completion {
	words := []cobra.Completion{pluginapi.MainAgent}
	for _, agent := range a.Settings().Agents {
		words = append(words, described(agent.Name, agent.Description))
	}
	for _, p := range a.ListPlugins() {
		starts := p.State == loader.Ready || p.State == loader.Running
		for _, c := range p.Manifest.Contributions {
			if starts && c.Surface == pluginapi.SurfaceAgent && !surface.IsInternal(c.Name) {
				words = append(words, described(c.Name, c.Description))
			}
		}
	}
	return words
}

func characterIDs(a *app.App) []cobra.Completion {
	ids, _ := a.Characters().IDs()
	return ids
}

func removedCharacterIDs(a *app.App) []cobra.Completion {
	ids, _ := a.Characters().Removed()
	return ids
}

func conversationIDs(a *app.App) (words []cobra.Completion) {
	conversations, _ := a.Conversations()
	for _, c := range conversations {
		words = append(words, described(strconv.FormatInt(c.ID, 10), c.Title))
	}
	return words
}
