package app

import (
	"fmt"
	"strings"

	"tomo/app/interpreter"
	"tomo/app/loader"
)

// AllowPlugin records the user's consent to p, and starts it.
func (a *App) AllowPlugin(p loader.Plugin) error { return a.thenReload(a.loader.Allow(p)) }

// Terms says what the user agrees to by allowing p, a sentence to an item.
func (a *App) Terms(p loader.Plugin) []string {
	var grants, reach, terms []string
	for _, permission := range p.Manifest.Permissions {
		grants = append(grants, fmt.Sprintf("%s (%s)", a.Translate(a.surfaces.Grants(permission)), permission))
	}
	for _, kind := range p.Reach {
		reach = append(reach, map[string]string{
			interpreter.ReachFiles:    a.Translate("read and write your files"),
			interpreter.ReachNetwork:  a.Translate("use the network"),
			interpreter.ReachPrograms: a.Translate("run other programs"),
		}[kind])
	}
	if len(grants) > 0 {
		terms = append(terms, a.Translate("It can %s.", a.listWords(grants)))
	}
	if len(reach) > 0 {
		terms = append(terms, a.Translate("Its imports let it %s.", a.listWords(reach)))
	} else {
		terms = append(terms, a.Translate("It imports nothing that reaches files, the network or other programs."))
	}
	if p.Inherits != "" {
		terms = append(terms, a.Translate("It takes over the data and secrets of the plugin in %s.", p.Inherits))
	}
	return append(terms, a.Translate("This is not a sandbox, and any plugin can read the conversation. Allow only what you trust."))
}

func (a *App) listWords(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return a.Translate("%s and %s", strings.Join(words[:last], ", "), words[last])
}
