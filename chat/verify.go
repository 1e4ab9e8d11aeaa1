package chat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"tomo/pluginapi"
)

// An Audit counts what Verify has looked at.
type Audit struct {
	Events   int
	Requests int // that were rebuilt
	Fleeting int // pictures of which, as is meant, there is only the hash
	Unhashed int // requests from before the log kept what it takes to rebuild them
}

// Verify folds a log from its start. It rebuilds every request and checks it against
// the hash of what was sent, and checks that every call has one result and that the
// snapshot agrees.
func Verify(log Log) (Audit, error) {
	v := verifier{parts: map[string][]byte{}}
	saved, err := restore(log)
	if err != nil {
		return v.Audit, err
	}
	events, err := log.Since(0)
	if err != nil {
		return v.Audit, err
	}
	for _, e := range events {
		parts, err := log.Parts(e.Seq)
		if err == nil {
			err = v.check(e, parts)
		}
		if err == nil && e.Seq == saved.Seq && !sameState(v.state, saved) {
			err = errors.New("the snapshot differs from what the log adds up to")
		}
		if err != nil {
			return v.Audit, fmt.Errorf("event %d: %w", e.Seq, err)
		}
	}
	if saved.Seq > len(events) {
		return v.Audit, errors.New("the log ends before its snapshot does")
	}
	return v.Audit, nil
}

type verifier struct {
	Audit
	state State
	parts map[string][]byte
}

func (v *verifier) check(e Event, parts map[string][]byte) error {
	v.Events++
	if e.Kind == eventRequest {
		if err := v.checkRequest(e, parts); err != nil {
			return err
		}
	}
	before := v.state.Turn
	if err := v.state.fold(e); err != nil || e.Kind != eventMessage {
		return err
	}
	entry := v.state.Entries[len(v.state.Entries)-1]
	switch {
	case entry.Role != pluginapi.RoleTool && len(before.Pending) > 0:
		return fmt.Errorf("the call %s has no result", before.Pending[0].ID)
	case entry.Role == pluginapi.RoleTool && !before.Awaits(entry.CallID):
		return fmt.Errorf("the result for %s answers no open call", entry.CallID)
	}
	return v.checkPictures(entry, parts)
}

func (v *verifier) checkPictures(entry Entry, parts map[string][]byte) error {
	for _, p := range entry.Pictures {
		if p.Fleeting {
			v.Fleeting++
		} else if hashOf(parts[p.Hash]) != p.Hash {
			return errors.New("a picture is missing, or is not the one that was sent")
		}
	}
	return nil
}

func (v *verifier) checkRequest(e Event, parts map[string][]byte) error {
	var record requestRecord
	err := json.Unmarshal(e.Body, &record)
	var req Request
	switch {
	case err != nil:
	case record.Sent == "":
		v.Unhashed++
		return nil
	case record.Summary:
		req = summaryRequest(string(parts["prompt"]), string(parts["context"]))
	default:
		maps.Copy(v.parts, parts)
		req, err = rebuild(&v.state, v.parts)
		req.Blind, req.Glimpsed = record.Blind, record.Glimpsed
	}
	if v.Requests++; err == nil && req.Plan(req.ForModel()) != record.Plan {
		return errors.New("the request that the log gives is not the one that was sent")
	}
	return err
}

func sameState(a, b State) bool {
	first, _ := json.Marshal(a)
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}
