package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"tomo/app"
	"tomo/pluginapi/plugintest/wire"
)

// Serve answers plugintest's requests until they end.
func Serve(program app.Program, requests io.Reader, responses io.Writer) (err error) {
	s := server{program: program}
	defer func() { err = errors.Join(err, s.stop()) }()
	decoder, encoder := json.NewDecoder(requests), json.NewEncoder(responses)
	for {
		var request wire.Request
		if err := decoder.Decode(&request); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		response, err := s.answer(request)
		if err != nil {
			response.Error = err.Error()
		}
		if err := encoder.Encode(response); err != nil {
			return err
		}
	}
}

type server struct {
	program app.Program
	host    *Host
}

func (s *server) stop() error {
	h := s.host
	if s.host = nil; h == nil {
		return nil
	}
	return h.Close()
}

func (s *server) start(setup wire.Setup) (err error) {
	if s.host != nil {
		setup.Now = s.host.Clock.Now()
	}
	if err := s.stop(); err != nil {
		return err
	}
	if s.host, err = Start(s.program, setup, Parts{}); err != nil {
		return err
	}
	return s.host.checkLoaded()
}

func (s *server) answer(q wire.Request) (r wire.Response, err error) {
	h := s.host
	if q.Op == wire.Start {
		return r, s.start(q.Start)
	} else if h == nil {
		return r, errors.New("the host has not started")
	}
	switch q.Op {
	case wire.Script:
		h.Script(q.Replies...)
	case wire.Approve:
		h.SetApproval(q.On)
	case wire.Submit:
		r.Text, err = h.Submit(q.Text)
	case wire.Complete:
		for _, c := range h.Complete(context.Background(), q.Text) {
			r.Texts = append(r.Texts, c.Line)
		}
	case wire.CallTool:
		r.Text, err = h.CallTool(q.Name, q.Text)
	case wire.Voice:
		r.WAV, err = h.Voice(q.Name, q.Text)
	case wire.Dictate:
		r.Text, err = h.Dictate(q.Name, q.WAV)
	case wire.Emit:
		h.Emit(q.Name, q.Payload)
	case wire.Advance:
		h.Advance(q.Duration)
	case wire.Look:
		r.Elements, err = h.Look(q.Name)
	case wire.Act:
		err = h.Act(q.Name, q.Action)
	case wire.Pose:
		r.Frame, err = h.Pose(q.Scene)
	case wire.Become:
		err = h.Become(q.Name)
	case wire.Observe:
		r.Seen = h.Seen()
	default:
		err = fmt.Errorf("this Tomo does not know the request %q; it is older than the plugintest package", q.Op)
	}
	return r, err
}
