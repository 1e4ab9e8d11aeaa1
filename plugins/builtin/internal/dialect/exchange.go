package dialect

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/modelhttp"
)

// An exchange is one request, through all the forms in which it is tried.
type exchange struct {
	*provider
	server *modelhttp.Server
	source source
	asked  pluginapi.ModelRequest

	maxTokens int
	effort    string

	quirks []string // in force
	found  []Quirk  // those of them that this exchange has met
}

func (p *provider) stream(ctx context.Context, req pluginapi.ModelRequest, emit func(pluginapi.Delta)) (pluginapi.ModelReply, error) {
	server, err := p.client.Server(req.Connection)
	if err != nil {
		return pluginapi.ModelReply{}, err
	}
	src, config := source{p.Name, server.Origin(), req.Connection.Model}, p.ctx.Config()
	x := &exchange{provider: p, server: server, source: src, asked: req, quirks: p.known.get(src), maxTokens: max(config.Int("max_tokens"), 0)}
	if effort := config.Text("effort"); effort != "default" {
		x.effort = effort
	}
	reply, err := x.run(ctx, emit)
	if err != nil {
		return pluginapi.ModelReply{}, err
	}
	return x.conclude(reply)
}

// run asks until the server accepts the request. Nothing is asked again once any of
// a reply has arrived.
func (x *exchange) run(ctx context.Context, emit func(pluginapi.Delta)) (*Reply, error) {
	if x.blind() {
		return nil, x.blindness(fmt.Sprintf("; if that has changed, send /%s forget", x.Name))
	}
	body, err := x.Write(x.request(x.quirks))
	if err != nil {
		return nil, fmt.Errorf("writing the request to %s: %w", x.source, err)
	}
	var retries modelhttp.Retries
	for {
		reply := newReply(x.server, slices.Contains(x.quirks, startsThinking), emit)
		events, err := x.server.Post(ctx, x.Endpoint, body)
		if err == nil {
			err = reply.read(events, x.Read(reply))
		}
		if err == nil || reply.size > 0 {
			return reply, err
		}
		if adapted := x.adapt(err, body); x.blind() {
			return nil, x.blindness("")
		} else if adapted != nil {
			body = adapted
		} else if !retries.Await(ctx, err) {
			return nil, err
		}
		emit(pluginapi.Delta{})
	}
}

// blind reports that the message cannot be answered, since its picture would be left out.
func (x *exchange) blind() bool {
	return slices.Contains(x.quirks, noPictures) && slices.ContainsFunc(x.asked.Messages, func(m pluginapi.Message) bool {
		return slices.ContainsFunc(m.Pictures, func(p pluginapi.Picture) bool { return p.Needed })
	})
}

func (x *exchange) blindness(hint string) error {
	return fmt.Errorf("%w (%s%s). Choose one that can and retry, or go on in words", pluginapi.ErrBlind, x.source, hint)
}

// adapt returns a body that meets the server's objection, or nil. A quirk that leaves
// the request as it was cannot be the cause.
func (x *exchange) adapt(objection error, refused []byte) []byte {
	for _, q := range slices.Concat(x.Quirks, commonQuirks(x.effort)) {
		if slices.Contains(x.quirks, q.Name) || !modelhttp.Objects(objection, q.Sign) {
			continue
		}
		quirks := append(slices.Clip(x.quirks), q.Name)
		if body, err := x.Write(x.request(quirks)); err == nil && !bytes.Equal(body, refused) {
			x.quirks, x.found = quirks, append(x.found, q)
			return body
		}
	}
	return nil
}

// conclude takes the quirks that were found for facts, now that they have led to a reply.
func (x *exchange) conclude(r *Reply) (pluginapi.ModelReply, error) {
	// Not every server says that the limit is why it stopped. One that has passed it
	// does not count reasoning towards it.
	if x.maxTokens > 0 && r.Usage.Output == x.maxTokens {
		r.Stop(Truncated)
	}
	r.kept.Context = x.bindingContext()
	whole, err := r.finish(x.source)
	if err != nil {
		return whole, err
	}

	var notices []string
	if lacks := x.known.learn(x.source, x.found); len(lacks) > 0 {
		notices = append(notices, fmt.Sprintf("%s does not take %s, so Tomo goes on without. To try again, send /%s forget.", x.source, strings.Join(lacks, " or "), x.Name))
	}
	if whole.Truncated && x.maxTokens > 0 && r.Usage.Output >= x.maxTokens {
		notices = append(notices, fmt.Sprintf("The reply reached the limit of %d tokens, which is max_tokens in the settings of the plugin %s.", x.maxTokens, x.Name))
	}
	whole.Notice = strings.Join(notices, " ")

	was := slices.Contains(x.quirks, startsThinking)
	if is := r.content.Unopened() || was && whole.Message.Text == ""; is != was {
		x.known.keep(x.source, startsThinking, is)
	}
	return whole, nil
}
