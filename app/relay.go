package app

import (
	"context"
	"errors"
	"strings"

	"tomo/app/character"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/tts"
)

// A relay passes one turn's updates to all that listen: the front end, the face,
// the voice and the plugins.
type relay struct {
	app    *App
	who    character.Character
	script *script
	voiced bool            // the request's reply is spoken; speech never joins one halfway
	heard  strings.Builder // what it has streamed, if so
}

func (a *App) newRelay(who character.Character) *relay {
	return &relay{app: a, who: who, script: newScript(who), voiced: a.settings.Get().Voice.Audible()}
}

func (r *relay) pass(update chat.Update) {
	a := r.app
	switch u := update.(type) {
	case chat.TurnStarted:
		a.face.await()
	case chat.RequestStarted:
		r.voiced = a.settings.Get().Voice.Audible()
	case chat.Streamed:
		if u.Reasoning != "" {
			a.front.Show(chat.Streamed{Reasoning: u.Reasoning})
		}
		if r.voiced {
			r.heard.WriteString(u.Text)
		}
		r.say(r.script.write(u.Text))
		return
	case chat.RequestEnded:
		r.say(r.script.flush())
		if errors.Is(u.Err, context.Canceled) {
			a.speaker.Stop()
		}
		a.speaker.Flush()
		r.retract(u.Reply.Text)
		u.Reply.Text = shown(r.who, u.Reply.Text)
		update = u
	case chat.TurnEnded:
		r.say(r.script.flush()) // a control tool may have had the last word
		a.speaker.Flush()
		a.face.relax()
		u.Reply = shown(r.who, u.Reply)
		a.considerSpeech(u.Reply)
		update = u
	}
	a.front.Show(update)
	r.publish(update)
}

func (r *relay) say(cues []tts.Cue) {
	a := r.app
	audible := r.voiced && a.audible()
	for _, cue := range cues {
		if cue.Shown != "" {
			a.front.Show(chat.Streamed{Text: cue.Shown})
		}
		if r.voiced {
			a.speaker.Write(cue)
		}
		// With a voice, the face keeps step with the speech instead.
		if audible {
			a.face.answer("")
		} else {
			a.face.answer(cue.Expression)
			a.face.mouth(cue.Shown)
		}
	}
}

// retract stops the speech of what has turned out to be reasoning, as when a model writes
// only the tag that closes it, and speaks the answer alone.
func (r *relay) retract(answer string) {
	heard, answer := strings.TrimSpace(r.heard.String()), strings.TrimSpace(answer)
	if r.heard.Reset(); answer != "" && heard != answer && strings.HasSuffix(heard, answer) {
		r.app.speaker.Stop()
		r.app.speaker.Queue(r.app.Utterances(answer))
	}
}

// publish turns an update into the event that plugins know.
func (r *relay) publish(update chat.Update) {
	publish := r.app.Publish
	switch u := update.(type) {
	case chat.TurnStarted:
		if !u.Retry && u.Source == pluginapi.SourceUser {
			publish(pluginapi.EventChatMessageReceived, pluginapi.Values{"text": u.Text, "character_id": r.who.ID})
		}
	case chat.RequestStarted:
		publish(pluginapi.EventLLMRequestStarted, pluginapi.Values{"model": u.Model})
	case chat.RequestEnded:
		if u.Err != nil {
			publish(pluginapi.EventLLMRequestFailed, pluginapi.Values{"model": u.Model, "error": u.Err.Error()})
			break
		}
		usage := u.Reply.Usage
		publish(pluginapi.EventLLMRequestFinished, pluginapi.Values{
			"model":         u.Model,
			"input_tokens":  float64(usage.Input),
			"cached_tokens": float64(usage.Cached),
			"output_tokens": float64(usage.Output),
		})
	case chat.ToolStarted:
		publish(pluginapi.EventToolStarted, pluginapi.Values{"name": u.Tool.Name, "group": u.Tool.Group, "risk": string(u.Tool.Risk)})
	case chat.ToolEnded:
		if u.Failed {
			publish(pluginapi.EventToolFailed, pluginapi.Values{"name": u.Name, "error": u.Result})
		} else {
			publish(pluginapi.EventToolFinished, pluginapi.Values{"name": u.Name})
		}
	case chat.Delegated:
		switch u.Update.(type) {
		case chat.TurnStarted, chat.TurnEnded: // they are no part of the chat
		default:
			r.publish(u.Update)
		}
	case chat.TurnEnded:
		if u.Err == nil && u.Reply != "" {
			publish(pluginapi.EventChatMessageSent, pluginapi.Values{"text": u.Reply, "character_id": r.who.ID})
		}
	}
}
