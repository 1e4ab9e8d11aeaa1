package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tomo/chat"
)

// An Attachment is a picture or a text file that goes with the user's message.
type Attachment = chat.Attachment

// ReadAttachment reads a file at once, so what is sent is what the user saw.
func ReadAttachment(path string) (attachment Attachment, err error) {
	content, err := readUpTo(path, chat.MaxPictureFile+1)
	if err == nil {
		attachment, err = chat.NewAttachment(filepath.Base(path), content)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return Attachment{}, fmt.Errorf("cannot attach %s: %w", filepath.Base(path), err)
	}
	return attachment, nil
}

func readUpTo(path string, most int64) ([]byte, error) {
	// Opening a pipe would wait for its writer.
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is a folder or a device, and not a file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, most))
}

// checkRoom refuses texts that no summary of the conversation could make room for.
func (a *App) checkRoom(attachments []Attachment) error {
	need, window := 0, a.Model().Window
	for _, attachment := range attachments {
		if !attachment.IsPicture() {
			need += attachment.Tokens()
		}
	}
	if window > 0 && need > window*3/4 {
		return fmt.Errorf("the attached text is too long for the model: it is about %d tokens, and a model that holds %d can be sent %d; attach a part of it", need, window, window*3/4)
	}
	return nil
}

const attachCommand = "attach"

// AttachRequest reports whether a line is /attach, and the path that it names, if any.
// A front end that holds attachments for the next message takes such a line itself.
func AttachRequest(line string) (path string, ok bool) {
	name, args, ok := splitCommand(line)
	return typedPath(args), ok && name == attachCommand
}

// sendFile is /attach for a front end that holds none.
func (a *App) sendFile(ctx context.Context, typed string) (string, error) {
	attachment, err := ReadAttachment(typedPath(typed))
	if err != nil {
		return "", err
	}
	return "", a.Send(ctx, "", attachment)
}

// typedPath undoes the quoting that a terminal gives a dropped file, and knows ~.
func typedPath(typed string) string {
	if n := len(typed); n >= 2 && typed[0] == typed[n-1] && strings.Contains(`"'`, typed[:1]) {
		typed = typed[1 : n-1]
	} else if filepath.Separator != '\\' {
		typed = strings.NewReplacer(`\\`, `\`, `\`, "").Replace(typed)
	}
	if typed == "" {
		return ""
	}
	return expand(typed)
}

func completePath(_ context.Context, typed string) (paths []string) {
	folder, start := filepath.Split(typed)
	entries, _ := os.ReadDir(typedPath(folder + "."))
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += string(filepath.Separator)
		}
		if start != "" || !strings.HasPrefix(name, ".") {
			paths = append(paths, folder+name)
		}
	}
	return paths
}
