package main

import (
	"errors"
	"image"
	"os"
	"os/exec"
	"slices"
	"time"

	"tomo/ui/rig"
)

// white is the bare window's background.
const white = rig.Color(0xffffff)

// A lab is a display, an instant model and the programs to measure.
type lab struct {
	*rig.Display
	dir        string
	tomo, bare string
	model      *rig.Model
}

func newLab() (l *lab, err error) {
	l = &lab{}
	if l.dir, err = os.MkdirTemp("", "tomo-bench"); err != nil {
		return nil, err
	}
	if l.tomo, err = rig.Build(l.dir, "tomo", true); err == nil {
		l.bare, err = rig.Build(l.dir, "tomo/ui/desktop/bare", true)
	}
	if err == nil {
		l.Display, err = rig.StartDisplay(l.dir, false)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(l.dir))
	}
	l.model = rig.StartModel(rig.Say("Here is the first line of a reply,\nand a second,\nand a third."))
	return l, nil
}

func (l *lab) close() {
	l.model.Close()
	l.Close()
	_ = os.RemoveAll(l.dir)
}

func (l *lab) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = l.dir, append(slices.Clip(l.Env), "TOMO_BASE_URL="+l.model.URL)
	return cmd
}

// open starts a program, and returns where its window is once that has settled.
func (l *lab) open(title, program string, args ...string) (p *rig.Process, window image.Rectangle, err error) {
	if p, err = rig.Start(l.command(program, args...)); err != nil {
		return nil, window, err
	}
	if !rig.Until(func() bool {
		_, ok := l.Window(title)
		return ok
	}) {
		p.Stop()
		return nil, window, errors.New("no window appeared: " + p.Output())
	}
	time.Sleep(time.Second)
	window, _ = l.Window(title)
	return p, window, nil
}

// watch returns how long after since a small area of the screen satisfies seen.
func (l *lab) watch(since time.Time, area image.Rectangle, seen func(*image.RGBA) bool) (time.Duration, error) {
	for !seen(l.Capture(area)) {
		if time.Since(since) > rig.Patience {
			return 0, errors.New("the screen did not change as expected")
		}
		time.Sleep(time.Millisecond)
	}
	return time.Since(since), nil
}

func shows(c rig.Color) func(*image.RGBA) bool {
	return func(shot *image.RGBA) bool { return rig.Count(shot, c) > 0 }
}

func around(p image.Point) image.Rectangle { return image.Rectangle{p, p}.Inset(-20) }
