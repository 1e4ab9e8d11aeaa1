package dialect

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/modelhttp"
)

// embedBatch keeps a request within what most servers take, and its reply small.
const embedBatch = 64

// embed halves its batches for a server that takes fewer, as Qwen's does.
func (p *provider) embed(ctx context.Context, conn pluginapi.Connection, texts []string) (vectors [][]float32, err error) {
	server, err := p.client.Server(conn)
	if err != nil {
		return nil, err
	}
	for size := embedBatch; len(texts) > 0; {
		size = min(size, len(texts))
		switch batch, err := embedAtOnce(ctx, server, conn.Model, texts[:size]); {
		case err == nil:
			vectors, texts = append(vectors, batch...), texts[size:]
		case size > 1 && (modelhttp.Objects(err, `batch size`) || errors.Is(err, pluginapi.ErrOverflow)):
			size /= 2
		default:
			return nil, err
		}
	}
	return vectors, nil
}

func embedAtOnce(ctx context.Context, server *modelhttp.Server, model string, texts []string) ([][]float32, error) {
	body, err := json.Marshal(struct {
		Model string   `json:"model"`
		Input []string `json:"input"`
	}{model, texts})
	if err != nil {
		return nil, err
	}
	events, err := server.Post(ctx, "embeddings", body)
	if err != nil {
		return nil, err
	}
	var reply struct {
		Data []struct {
			Index     *int      `json:"index"` // some servers go by position alone
			Embedding []float32 `json:"embedding"`
		} `json:"data"`
	}
	for event, err := range events {
		if err == nil {
			err = server.Decode(event, &reply)
		}
		if err != nil {
			return nil, err
		}
	}
	vectors := make([][]float32, len(texts))
	for at, item := range reply.Data {
		if item.Index != nil {
			at = *item.Index
		}
		if 0 <= at && at < len(vectors) {
			vectors[at] = item.Embedding
		}
	}
	if slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) == 0 }) {
		return nil, server.Unreadable()
	}
	return vectors, nil
}
