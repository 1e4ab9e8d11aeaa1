package surface

import (
	"context"
	"fmt"
	"time"

	"tomo/app/lane"
	"tomo/pluginapi"
)

const (
	streamLimit = time.Hour // the engine gives up on a silent server far sooner
	modelsLimit = 20 * time.Second
)

func admitProvider(p pluginapi.Provider, owner Owner) (Entry, error) {
	e, err := named(p.Name, p.Stream != nil, "Stream")
	what, guarded := "the provider "+p.Name, p
	guarded.Stream = func(ctx context.Context, req pluginapi.ModelRequest, emit func(pluginapi.Delta)) (pluginapi.ModelReply, error) {
		return lane.Call(ctx, owner.Lane, what, streamLimit, func(ctx context.Context) (pluginapi.ModelReply, error) {
			return p.Stream(ctx, req, emit)
		})
	}
	guarded.Models = func(ctx context.Context, conn pluginapi.Connection) ([]string, error) {
		if p.Models == nil {
			return nil, nil
		}
		return lane.Call(ctx, owner.Lane, "listing the models", modelsLimit, func(ctx context.Context) ([]string, error) {
			return p.Models(ctx, conn)
		})
	}
	e.Claim, e.Value = fmt.Sprintf("provider %q", p.Name), guarded
	return e, err
}

// admitPolicy lets one policy stand beside the default, and sorts it first.
func admitPolicy(p pluginapi.Policy, owner Owner) (Entry, error) {
	e, err := named(p.Name, p.Decide != nil, "Decide")
	guarded := p
	guarded.Decide = func(turn pluginapi.Turn) (pluginapi.Decision, error) {
		return lane.Ask(context.Background(), owner.Lane, "deciding", func() (pluginapi.Decision, error) { return p.Decide(turn) })
	}
	e.Claim, e.Value = "a policy", guarded
	if p.Name == pluginapi.DefaultPolicy {
		e.Claim, e.Order = "the default policy", defaultOrder+1
	}
	return e, err
}
