// Package typed gives a tool's review the same arguments as its handler. Of Tomo it imports
// only pluginapi.
package typed

import (
	"context"
	"encoding/json"

	"tomo/pluginapi"
)

// Review makes a [pluginapi.Tool]'s Review of a function that takes decoded arguments.
func Review[Args any](review func(context.Context, Args) (pluginapi.Review, error)) func(context.Context, json.RawMessage) (pluginapi.Review, error) {
	return func(ctx context.Context, arguments json.RawMessage) (pluginapi.Review, error) {
		var args Args
		if err := json.Unmarshal(arguments, &args); err != nil {
			return pluginapi.Review{}, err
		}
		return review(ctx, args)
	}
}
