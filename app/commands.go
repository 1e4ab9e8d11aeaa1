package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"tomo/app/surface"
	"tomo/app/yamlfile"
	"tomo/chat"
	"tomo/pluginapi"
)

// ErrQuit is the outcome of /quit.
var ErrQuit = errors.New("the user asked to quit")

const (
	completionWait  = 300 * time.Millisecond
	mostCompletions = 100
)

func (a *App) ownCommands() []surface.Command {
	return []surface.Command{
		{Name: "help", Description: "List the commands", Run: func(context.Context, string) (string, error) { return a.help(), nil }},
		{Name: "new", Description: "Start a new conversation", Run: func(context.Context, string) (string, error) {
			return "", a.NewConversation()
		}},
		{Name: "quit", Description: "Leave Tomo", Run: func(context.Context, string) (string, error) { return "", ErrQuit }},
		{Name: "retry", Description: "Take up a reply that broke off, or ask for the last one again", Run: func(ctx context.Context, _ string) (string, error) {
			return "", a.Retry(ctx)
		}},
		{Name: "edit", Usage: "TEXT", Description: "Send this in place of your last message", Run: func(ctx context.Context, text string) (string, error) {
			return "", a.Edit(ctx, 0, text)
		}},
		{Name: attachCommand, Usage: "[FILE]", Description: "Attach a picture or a text file to your next message", Run: a.sendFile, Complete: completePath},
		{Name: "compact", Description: "Have the earlier messages summarised for the model", Run: func(ctx context.Context, _ string) (string, error) {
			return a.Compact(ctx)
		}},
		{Name: "agent", Usage: "[NAME]", Description: "List the agents, or pick one", Run: a.agentCommand, Complete: func(context.Context, string) (names []string) {
			for _, agent := range a.Agents() {
				names = append(names, agent.Name)
			}
			return names
		}},
		{Name: "model", Usage: "[PROFILE]", Description: "List the saved models, or turn to one", Run: a.modelCommand,
			Complete: func(context.Context, string) []string { return a.Profiles() }},
		a.listenCommand(),
		{Name: "mode", Usage: "[ask|accept-edits|bypass]", Description: "Show or set which tools run without asking", Run: a.ChooseMode},
	}
}

func (a *App) agentCommand(ctx context.Context, name string) (string, error) {
	if name != "" {
		if err := a.UseAgent(ctx, name); err != nil {
			return "", err
		}
		return "You are now talking to the agent " + name + ".", nil
	}
	var lines []string
	for _, agent := range a.Agents() {
		if agent.Name == a.AgentName() {
			agent.Name += " (in use)"
		}
		lines = append(lines, agent.Name+" — "+agent.Description)
	}
	return strings.Join(lines, "\n"), nil
}

func commandNames(commands []surface.Command) (names []string) {
	for _, c := range commands {
		names = append(names, c.Name)
	}
	return names
}

func (a *App) commands() []surface.Command {
	all := append(a.ownCommands(), surface.All[surface.Command](a.loader.Catalog(), pluginapi.SurfaceCommand)...)
	slices.SortFunc(all, func(a, b surface.Command) int { return strings.Compare(a.Name, b.Name) })
	return all
}

func (a *App) help() string {
	var lines []string
	for _, c := range a.commands() {
		lines = append(lines, describe(c))
	}
	return strings.Join(append(lines, "To send a message that starts like a command, double the slash."), "\n")
}

func describe(c surface.Command) string {
	return strings.TrimSuffix(strings.TrimSpace("/"+c.Name+" "+c.Usage)+" — "+c.Description, " — ")
}

// splitCommand takes "/name args" apart. A path such as /etc/hosts is no command.
func splitCommand(line string) (name, args string, ok bool) {
	name, ok = strings.CutPrefix(strings.TrimSpace(line), "/")
	if end := strings.IndexFunc(name, unicode.IsSpace); end >= 0 {
		name, args = name[:end], strings.TrimSpace(name[end:])
	}
	name = strings.ToLower(name)
	return name, args, ok && surface.IsCommandName(name)
}

// IsCommand reports whether Submit would run a line as a command.
func IsCommand(line string) bool {
	_, _, ok := splitCommand(line)
	return ok
}

// Submit acts on what the user has typed. It runs a slash command and returns what
// that has to say, or else sends a message with the attachments.
func (a *App) Submit(ctx context.Context, line string, attachments ...Attachment) (string, error) {
	a.Touch()
	a.Drafting("")
	name, args, ok := splitCommand(line)
	if !ok {
		if unescaped := strings.TrimPrefix(line, "/"); IsCommand(unescaped) {
			line = unescaped
		}
		return "", a.Send(ctx, line, attachments...)
	}
	if len(attachments) > 0 {
		return "", fmt.Errorf("attachments go with a message, and /%s is a command", name)
	}
	if err := a.awaitStart(ctx); err != nil {
		return "", err
	}
	commands := a.commands()
	i := slices.IndexFunc(commands, func(c surface.Command) bool { return c.Name == name })
	if i < 0 {
		return "", fmt.Errorf("there is no command /%s (double the slash to send it as a message); %s", name, yamlfile.Suggest(name, commandNames(commands)))
	}
	output, err := commands[i].Run(chat.WithCaller(ctx, a.userTask()), args)
	return chat.Cut(output), err
}

// A Completion is a line that the user may be typing.
type Completion struct{ Line, Label string }

// Complete suggests commands, and their arguments, that start as line does.
func (a *App) Complete(ctx context.Context, line string) (found []Completion) {
	typed, isCommand := strings.CutPrefix(line, "/")
	if !isCommand {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, completionWait)
	defer cancel()
	name, args, named := strings.Cut(typed, " ")
	for _, c := range a.commands() {
		if !named && strings.HasPrefix(c.Name, name) {
			found = append(found, Completion{"/" + c.Name + " ", describe(c)})
		}
		if named && c.Name == name && c.Complete != nil {
			for _, value := range c.Complete(ctx, args) {
				if strings.HasPrefix(value, args) && value != args {
					found = append(found, Completion{"/" + name + " " + value, value})
				}
			}
		}
	}
	return found[:min(len(found), mostCompletions)]
}
