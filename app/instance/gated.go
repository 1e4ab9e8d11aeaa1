package instance

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"tomo/chat"
	"tomo/pluginapi"
)

// mostWaiting ends a plugin's calling itself without end, by way of the host.
const mostWaiting = 64

func (in *Instance) permit(permission string) error {
	switch {
	case !slices.Contains(in.Manifest.Permissions, permission):
		return fmt.Errorf("%w: add %q to the permissions of %s", pluginapi.ErrNotPermitted, permission, in.Manifest.ID)
	case !in.started.Load():
		return errors.New("this service cannot be used from Init; wait for the event app.started")
	}
	return nil
}

// gated checks a permission, and runs a service while the plugin's other calls go on.
func gated[T any](ctx context.Context, in *Instance, permission string, serve func(context.Context, pluginapi.Gated) (T, error)) (result T, err error) {
	if err := in.permit(permission); err != nil {
		return result, err
	}
	defer in.waiting.Add(-1)
	if in.waiting.Add(1) > mostWaiting {
		return result, fmt.Errorf("the plugin is already waiting on %d services", mostWaiting)
	}
	in.lane.Yield(ctx, func(ctx, asker context.Context) {
		result, err = serve(chat.WithCallerOf(ctx, asker), in.host.Services.Gated(in.Manifest.ID))
	})
	return result, err
}

func (c pluginContext) Complete(ctx context.Context, req pluginapi.ModelRequest) (pluginapi.ModelReply, error) {
	return gated(ctx, c.in, pluginapi.PermissionModel, func(ctx context.Context, g pluginapi.Gated) (pluginapi.ModelReply, error) {
		return g.Complete(ctx, req)
	})
}

func (c pluginContext) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	return gated(ctx, c.in, pluginapi.PermissionModel, func(ctx context.Context, g pluginapi.Gated) ([][]float32, error) {
		return g.Embed(ctx, texts)
	})
}

func (c pluginContext) Conversations(ctx context.Context) ([]pluginapi.Conversation, error) {
	return gated(ctx, c.in, pluginapi.PermissionHistory, func(ctx context.Context, g pluginapi.Gated) ([]pluginapi.Conversation, error) {
		return g.Conversations(ctx)
	})
}

func (c pluginContext) Messages(ctx context.Context, task int64) ([]pluginapi.Said, error) {
	return gated(ctx, c.in, pluginapi.PermissionHistory, func(ctx context.Context, g pluginapi.Gated) ([]pluginapi.Said, error) {
		return g.Messages(ctx, task)
	})
}

func (c pluginContext) SearchHistory(ctx context.Context, task int64, words string) ([]pluginapi.Said, error) {
	return gated(ctx, c.in, pluginapi.PermissionHistory, func(ctx context.Context, g pluginapi.Gated) ([]pluginapi.Said, error) {
		return g.SearchHistory(ctx, task, words)
	})
}

func (c pluginContext) RunAgent(ctx context.Context, agent, goal string) (string, error) {
	return gated(ctx, c.in, pluginapi.PermissionAgentRun, func(ctx context.Context, g pluginapi.Gated) (string, error) {
		return g.RunAgent(ctx, agent, goal)
	})
}

func (c pluginContext) CallTool(ctx context.Context, name, arguments string) (string, error) {
	return gated(ctx, c.in, pluginapi.PermissionToolCall, func(ctx context.Context, g pluginapi.Gated) (string, error) {
		return g.CallTool(ctx, name, arguments)
	})
}

func (c pluginContext) Exec(ctx context.Context, p pluginapi.Program, output io.Writer) (int, error) {
	return gated(ctx, c.in, pluginapi.PermissionExec, func(ctx context.Context, g pluginapi.Gated) (int, error) {
		return g.Exec(ctx, p, output)
	})
}

func (c pluginContext) ChooseModel(ctx context.Context, model pluginapi.Endpoint) error {
	_, err := gated(ctx, c.in, pluginapi.PermissionModelChoose, func(ctx context.Context, g pluginapi.Gated) (struct{}, error) {
		return struct{}{}, g.ChooseModel(ctx, model)
	})
	return err
}

func (c pluginContext) Remark(ctx context.Context, r pluginapi.Remark) (bool, error) {
	return gated(ctx, c.in, pluginapi.PermissionModel, func(ctx context.Context, g pluginapi.Gated) (bool, error) {
		r.Reason = chat.Shorten(r.Reason, maxSaid)
		return g.Remark(ctx, r)
	})
}

func (c pluginContext) CaptureScreen(ctx context.Context) (pluginapi.Capture, error) {
	return gated(ctx, c.in, pluginapi.PermissionScreen, func(ctx context.Context, g pluginapi.Gated) (pluginapi.Capture, error) {
		return g.CaptureScreen(ctx)
	})
}

func (c pluginContext) WatchScreen() (stop func(), err error) {
	if err = c.in.permit(pluginapi.PermissionScreen); err == nil {
		stop, err = c.in.host.Services.Gated(c.in.Manifest.ID).WatchScreen()
	}
	if err != nil {
		return nil, err
	}
	return c.in.hold(stop), nil
}
