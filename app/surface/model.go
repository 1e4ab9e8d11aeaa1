package surface

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"tomo/app/lane"
	"tomo/pluginapi"
)

const (
	streamLimit = time.Hour // the engine gives up on a silent server far sooner
	launchLimit = 10 * time.Minute
	embedLimit  = 5 * time.Minute
	modelsLimit = 20 * time.Second
)

func admitProvider(p pluginapi.Provider, owner Owner) (Entry, error) {
	e, err := named(p.Name, p.Stream != nil || p.Launch != nil, "Stream")
	what, guarded := "the provider "+p.Name, p
	guarded.Stream = func(ctx context.Context, req pluginapi.ModelRequest, emit func(pluginapi.Delta)) (pluginapi.ModelReply, error) {
		var overflowed atomic.Bool // the lane lets only an error's text out
		reply, err := lane.Call(ctx, owner.Lane, what, streamLimit, func(ctx context.Context) (pluginapi.ModelReply, error) {
			reply, err := p.Stream(ctx, req, emit)
			overflowed.Store(errors.Is(err, pluginapi.ErrOverflow))
			return reply, err
		})
		if overflowed.Load() {
			err = marked{err, pluginapi.ErrOverflow}
		}
		return reply, err
	}
	guarded.Embed = func(ctx context.Context, conn pluginapi.Connection, texts []string) ([][]float32, error) {
		if p.Embed == nil {
			return nil, pluginapi.ErrNoEmbeddings
		}
		return lane.Call(ctx, owner.Lane, what, embedLimit, func(ctx context.Context) ([][]float32, error) { return p.Embed(ctx, conn, texts) })
	}
	guarded.Models = func(ctx context.Context, conn pluginapi.Connection) ([]string, error) {
		if p.Models == nil {
			return nil, nil
		}
		return lane.Call(ctx, owner.Lane, "listing the models", modelsLimit, func(ctx context.Context) ([]string, error) {
			return p.Models(ctx, conn)
		})
	}
	if guarded.Presets = slices.Clone(p.Presets); p.Launch != nil {
		guarded.Launch = func(ctx context.Context, model string) (pluginapi.Endpoint, error) {
			return lane.Call(ctx, owner.Lane, what, launchLimit, func(ctx context.Context) (pluginapi.Endpoint, error) { return p.Launch(ctx, model) })
		}
	}
	e.Value = guarded
	return e, err
}

// A marked error is the text of a plugin's, and the sentinel that it wrapped.
type marked struct {
	error
	sentinel error
}

func (m marked) Is(target error) bool { return target == m.sentinel }

// policyKey lets one policy stand beside the default.
func policyKey(name string) string {
	if name == pluginapi.DefaultPolicy {
		return "the default policy"
	}
	return "a policy"
}

func admitPolicy(p pluginapi.Policy, owner Owner) (Entry, error) {
	e, err := named(p.Name, p.Decide != nil, "Decide")
	guarded := p
	guarded.Decide = func(turn pluginapi.Turn) (pluginapi.Decision, error) {
		return lane.Ask(context.Background(), owner.Lane, "deciding", func() (pluginapi.Decision, error) { return p.Decide(turn) })
	}
	e.Value = guarded
	return e, err
}
