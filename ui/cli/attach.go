package cli

import (
	"context"
	"fmt"
	"strings"

	"tomo/app"
	"tomo/chat"
)

// submit is app.Submit with the files that /attach and --attach have set aside. They
// are kept until a message with them has been saved.
func (t *terminal) submit(ctx context.Context, a *app.App, line string) (string, error) {
	switch path, attaching := app.AttachRequest(line); {
	case attaching && path == "":
		t.attached = nil
		return "Nothing is attached now. To attach a file: /attach FILE", nil
	case attaching:
		if err := t.attach(path); err != nil {
			return "", err
		}
		t.prompt("[with your next message: %s; /attach alone takes that back]\n", t.attachedNames())
		return "", nil
	case app.IsCommand(line):
		return a.Submit(ctx, line)
	}
	output, err := a.Submit(ctx, line, t.attached...)
	if t.saved.Load() {
		t.attached = nil
	}
	return output, err
}

func (t *terminal) attach(path string) error {
	if len(t.attached) == chat.MaxAttachments {
		return chat.ErrTooManyAttachments
	}
	attachment, err := app.ReadAttachment(path)
	if err == nil {
		t.attached = append(t.attached, attachment)
	}
	return err
}

// unsent reports the attachments that no message has followed.
func (t *terminal) unsent() error {
	if len(t.attached) == 0 {
		return nil
	}
	return fmt.Errorf("no message went with %s, so it was not sent", t.attachedNames())
}

func (t *terminal) attachedNames() string {
	names := make([]string, len(t.attached))
	for i, attachment := range t.attached {
		names[i] = attachment.Name
	}
	return strings.Join(names, ", ")
}
