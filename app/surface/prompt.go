package surface

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"tomo/app/lane"
	"tomo/chat"
	"tomo/pluginapi"
)

const defaultBudget = 512

func admitPromptPatch(p pluginapi.PromptPatch, _ Owner) (Entry, error) {
	p.System, p.Protocol = strings.TrimSpace(p.System), strings.TrimSpace(p.Protocol)
	e, err := named(p.ID, p.System+p.Protocol != "", "System or Protocol")
	e.Value = p
	return e, err
}

func admitContextProvider(p pluginapi.ContextProvider, owner Owner) (Entry, error) {
	e, err := named(p.ID, p.Build != nil, "Build")
	if p.Budget < 0 {
		err = errors.New("its Budget is negative")
	}
	e.Order = p.Order
	e.Value = chat.ContextSource{
		Plugin: owner.ID,
		ID:     p.ID,
		Budget: cmp.Or(p.Budget, defaultBudget),
		Build: func(ctx context.Context, req pluginapi.ContextRequest) (string, error) {
			text, err := lane.AskWithin(ctx, owner.Lane, "the context provider "+p.ID, lane.Patient, func() (string, error) {
				if p.Enabled != nil && !p.Enabled() {
					return "", nil
				}
				return p.Build(req)
			})
			if err != nil {
				owner.Log("the context provider "+p.ID+" was skipped", "error", err)
			}
			return text, err
		},
	}
	return e, err
}
