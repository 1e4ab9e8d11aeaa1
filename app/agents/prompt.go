package agents

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"runtime"
	"strings"

	"tomo/app/surface"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/tts"
)

var (
	//go:embed protocol.md
	protocol string
	//go:embed delegated.md
	delegatedProtocol string
)

// prompt says who the agent is, and then how it is to reply.
func (c *Compiler) prompt(recipe surface.Agent, delegated bool, fragments []surface.Fragment) []chat.Part {
	who := []chat.Part{{Owner: cmp.Or(recipe.Plugin, "the settings"), Name: "agent " + recipe.Name, Text: recipe.Prompt}}
	how := []chat.Part{{Owner: "tomo", Name: "protocol", Text: delegatedProtocol}}
	if !delegated {
		who, how[0].Text = append(c.script(c.Character.Scope(c.User, 0)).parts, who...), protocol
		how = append(how, c.directed(), chat.Part{Owner: byCharacter, Name: "subtitles", Text: tts.SubtitleProtocol(c.Character.Voice.Language)})
		if faces := c.Character.Expressions(); len(faces) > 1 {
			text := fmt.Sprintf("To change your face, start a sentence with one of these tags: [%s].", strings.Join(faces, "] ["))
			how = append(how, chat.Part{Owner: byCharacter, Name: "expressions", Text: text})
		}
	}
	for _, f := range fragments {
		if who = append(who, chat.Part{Owner: f.Plugin, Name: f.ID, Text: f.System}); !delegated {
			how = append(how, chat.Part{Owner: f.Plugin, Name: f.ID, Text: f.Protocol})
		}
	}
	var parts []chat.Part
	for _, p := range append(who, how...) {
		if p.Text = strings.TrimSpace(strings.ToValidUTF8(p.Text, "\uFFFD")); p.Text != "" {
			parts = append(parts, p)
		}
	}
	return parts
}

func environment() chat.Resident {
	system := cmp.Or(map[string]string{"darwin": "macOS", "windows": "Windows", "linux": "Linux"}[runtime.GOOS], runtime.GOOS)
	return chat.Resident{Plugin: "tomo", Name: "environment", Render: func(context.Context, pluginapi.Task) (string, error) {
		return "The user's computer runs " + system + ".", nil
	}}
}
