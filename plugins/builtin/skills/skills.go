// Package skills offers agents the SKILL.md folders of plugins, the user and the
// workspace. Of Tomo it may import only pluginapi and the built-ins' internals.
package skills

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"sync"

	"tomo/pluginapi"
)

// A host is what the plugin needs of Tomo.
type host interface {
	BaseDir() string
	Redraw()
	Translate(text string, args ...any) string
	Exec(ctx context.Context, p pluginapi.Program, output io.Writer) (exitCode int, err error)
}

type plugin struct {
	host host

	mu       sync.Mutex
	known    map[string]map[string]*skill // by shelf key and folder: what was last read
	session  pluginapi.Session            // the latest, for the panel
	revision string                       // of the latest
	selected string                       // the panel's line
}

// Init registers the pack of skills, and the panel that lists them.
func Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
	p := &plugin{host: ctx}
	reg.SessionPack(pluginapi.SessionPack{Name: "skills", Open: p.open})
	reg.SettingsPanel(pluginapi.Panel{ID: "skills", Title: "Skills", Build: p.panel})
	return nil
}

func (p *plugin) open(_ context.Context, session pluginapi.Session) (pluginapi.Pack, error) {
	found, problems := p.scan(session)
	offered := winners(found)
	if agent := session.Agent; agent.Skills != nil {
		offered = slices.DeleteFunc(offered, func(s *skill) bool { return !slices.Contains(agent.Skills, s.name) })
		for _, name := range agent.Skills {
			if _, err := offered.find(name); err != nil {
				problems = append(problems, fmt.Sprintf("the agent %q names the skill %q, and there is none", agent.Name, name))
			}
		}
	}

	pack := pluginapi.Pack{Problems: problems, Revision: revision(offered, problems)}
	if len(offered) > 0 {
		listing := sync.OnceValue(offered.listing)
		pack.Residents = []pluginapi.ContentKind{{Name: "skills", Render: func(pluginapi.Task) (string, error) { return listing(), nil }}}
		pack.Tools = []pluginapi.Tool{offered.loadTool(), scripts{offered, p.host}.tool()}
	}

	p.mu.Lock()
	changed := p.revision != pack.Revision
	p.session, p.revision = session, pack.Revision
	p.mu.Unlock()
	if changed {
		p.host.Redraw()
	}
	return pack, nil
}

// revision covers all that a pack's functions hold, since the host keeps the old ones
// while it stays the same.
func revision(offered catalogue, problems []string) string {
	contents := fmt.Appendf(nil, "%q", problems)
	for _, s := range offered {
		contents = append(contents, s.digest[:]...)
	}
	return fmt.Sprintf("%x", sha256.Sum256(contents))
}
