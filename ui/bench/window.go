package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"tomo/ui/rig"
)

const bareWindow = "a Fyne window with one label"

// forehead is a place on the default character, given its window.
func forehead(window image.Rectangle) image.Rectangle {
	return around(image.Pt(rig.Middle(window).X, window.Max.Y-190))
}

func (l *lab) start() ([]row, error) {
	const work = "Start to a visible character"
	crowd, err := l.crowd()
	if err != nil {
		return nil, err
	}
	ms, err := l.timeStarts(nil, crowd)
	if err != nil {
		return nil, err
	}
	return []row{{work, "ms", ms[0], ms[2], bareWindow, "1.5x"}, {work + crowded, "ms", ms[1], ms[2], bareWindow, "1.5x"}}, nil
}

// timeStarts times Tomo with each list of arguments, and then the bare window.
func (l *lab) timeStarts(lists ...[]string) ([]float64, error) {
	launch := func(area image.Rectangle, c rig.Color, program string, args ...string) func() (time.Duration, error) {
		return func() (time.Duration, error) {
			time.Sleep(200 * time.Millisecond)
			began := time.Now()
			p, err := rig.Start(l.command(program, args...))
			if err != nil {
				return 0, err
			}
			defer p.Stop()
			return l.watch(began, area, shows(c))
		}
	}
	var launches []func() (time.Duration, error)
	for _, args := range lists {
		p, window, err := l.open("Tomo", l.tomo, args...)
		if err != nil {
			return nil, err
		}
		p.Stop()
		launches = append(launches, launch(forehead(window), rig.Fur, l.tomo, args...))
	}
	return medians(11, append(launches, launch(around(rig.Middle(rig.Screen())), white, l.bare))...)
}

func (l *lab) idle() (rows []row, err error) {
	crowd, err := l.crowd()
	if err != nil {
		return nil, err
	}
	bare, err := l.rest("Bare", l.bare)
	if err != nil {
		return nil, err
	}
	for i, args := range [][]string{nil, crowd} {
		tomo, err := l.rest("Tomo", l.tomo, args...)
		if err != nil {
			return nil, err
		}
		with := []string{"", crowded}[i]
		rows = append(rows,
			row{"Idle memory (PSS)" + with, "MiB", tomo.pss, bare.pss, bareWindow, "floor + 20 MiB"},
			row{"Of that, backed by no file" + with, "MiB", tomo.anonymous, bare.anonymous, bareWindow, ""},
			row{"Idle CPU" + with, "%", tomo.cpu, bare.cpu, bareWindow, "floor + 0.3"},
		)
	}
	return rows, nil
}

// An upkeep is what a program takes at rest.
type upkeep struct {
	pss, anonymous float64 // MiB
	cpu            float64 // percent of a core
}

// rest measures a program alone, so that it shares its libraries with no other.
func (l *lab) rest(title, program string, args ...string) (u upkeep, err error) {
	const span = 10 * time.Second
	p, _, err := l.open(title, program, args...)
	if err != nil {
		return u, err
	}
	defer p.Stop()
	time.Sleep(3 * time.Second)
	before := cpuTime(p.PID())
	time.Sleep(span)
	u.cpu = 100 * float64(cpuTime(p.PID())-before) / float64(span)
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", p.PID()))
	for name, size := range map[string]*float64{"Pss": &u.pss, "Anonymous": &u.anonymous} {
		_, after, _ := strings.Cut(string(text), "\n"+name+":")
		_, unread := fmt.Sscan(after, size)
		*size, err = *size/1024, cmp.Or(err, unread)
	}
	return u, err
}

func cpuTime(pid int) (total time.Duration) {
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		var spent time.Duration
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%s/schedstat", pid, thread.Name())) // a thread may have ended
		_, _ = fmt.Sscan(string(text), &spent)
		total += spent
	}
	return total
}

func (l *lab) reply() ([]row, error) {
	const work, floorIs = "Enter to first glyph, instant model", "a key that sets a label"
	crowd, err := l.crowd()
	if err != nil {
		return nil, err
	}
	plain, err := l.timeReply()
	if err != nil {
		return nil, err
	}
	loaded, err := l.timeReply(crowd...)
	if err != nil {
		return nil, err
	}
	floor, err := l.timeBareResponse(l.PressEnter)
	return []row{{work, "ms", plain, floor, floorIs, "55 ms"}, {work + crowded, "ms", loaded, floor, floorIs, "55 ms"}}, err
}

func (l *lab) timeReply(args ...string) (float64, error) {
	p, window, err := l.open("Tomo", l.tomo, args...)
	if err != nil {
		return 0, err
	}
	defer p.Stop()
	// The reply's first line lies above where the greeting reaches.
	firstLine := image.Rect(window.Min.X, window.Max.Y-372, window.Min.X+120, window.Max.Y-350)
	return median(21, func() (time.Duration, error) {
		if _, err := l.Xdotool("mousemove", window.Max.X-70, window.Max.Y-20, "click", 1, "key", "ctrl+n", "sleep", 0.3, "type", "hello"); err != nil {
			return 0, err
		}
		if !rig.Until(func() bool { return !shows(rig.Ink)(l.Capture(firstLine)) }) {
			return 0, errors.New("the last reply is still showing")
		}
		return l.watch(offBeat(l.PressEnter), firstLine, shows(rig.Ink))
	})
}

// timeBareResponse times an input that changes the bare window's label.
func (l *lab) timeBareResponse(input func()) (float64, error) {
	p, window, err := l.open("Bare", l.bare, "respond")
	if err != nil {
		return 0, err
	}
	defer p.Stop()
	if _, err := l.Xdotool("mousemove", window.Min.X+20, window.Max.Y-20); err != nil {
		return 0, err
	}
	return l.timeChange(image.Rectangle{window.Min, window.Min.Add(image.Pt(100, 40))}, input)
}

// timeChange times an input that changes an area of the screen.
func (l *lab) timeChange(area image.Rectangle, input func()) (float64, error) {
	return median(21, func() (time.Duration, error) {
		time.Sleep(500 * time.Millisecond)
		before := l.Capture(area)
		return l.watch(offBeat(input), area, func(shot *image.RGBA) bool { return !bytes.Equal(shot.Pix, before.Pix) })
	})
}

// offBeat gives an input at a random point in Fyne's frame, and says when.
func offBeat(input func()) time.Time {
	time.Sleep(100*time.Millisecond + rand.N(17*time.Millisecond))
	defer input()
	return time.Now()
}
