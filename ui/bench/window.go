package main

import (
	"bytes"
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
	ms, err := l.timeStarts()
	if err != nil {
		return nil, err
	}
	return []row{{"Start to a visible character", "ms", ms[0], ms[1], bareWindow, "1.5x"}}, nil
}

// timeStarts times Tomo, run with args, and the bare window.
func (l *lab) timeStarts(args ...string) ([]float64, error) {
	p, window, err := l.open("Tomo", l.tomo, args...)
	if err != nil {
		return nil, err
	}
	p.Stop()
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
	return medians(11, launch(forehead(window), rig.Fur, l.tomo, args...), launch(around(rig.Middle(rig.Screen())), white, l.bare))
}

func (l *lab) idle() ([]row, error) {
	tomoMemory, tomoCPU, err := l.rest("Tomo", l.tomo)
	if err != nil {
		return nil, err
	}
	bareMemory, bareCPU, err := l.rest("Bare", l.bare)
	return []row{
		{"Idle memory (PSS)", "MiB", tomoMemory, bareMemory, bareWindow, "floor + 20 MiB"},
		{"Idle CPU", "%", tomoCPU, bareCPU, bareWindow, "floor + 0.3"},
	}, err
}

// rest measures a program alone, so that it shares its libraries with no other.
func (l *lab) rest(title, program string) (mebibytes, percent float64, err error) {
	const span = 10 * time.Second
	p, _, err := l.open(title, program)
	if err != nil {
		return 0, 0, err
	}
	defer p.Stop()
	time.Sleep(3 * time.Second)
	before := cpuTime(p.PID())
	time.Sleep(span)
	percent = 100 * float64(cpuTime(p.PID())-before) / float64(span)
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", p.PID()))
	if err == nil {
		_, after, _ := strings.Cut(string(text), "\nPss:")
		_, err = fmt.Sscan(after, &mebibytes)
	}
	return mebibytes / 1024, percent, err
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
	p, window, err := l.open("Tomo", l.tomo)
	if err != nil {
		return nil, err
	}
	// The reply's first line lies above where the greeting reaches.
	firstLine := image.Rect(window.Min.X, window.Max.Y-372, window.Min.X+120, window.Max.Y-350)
	tomo, err := medians(21, func() (time.Duration, error) {
		if _, err := l.Xdotool("mousemove", window.Max.X-70, window.Max.Y-20, "click", 1, "key", "ctrl+n", "sleep", 0.3, "type", "hello"); err != nil {
			return 0, err
		}
		if shows(rig.Ink)(l.Capture(firstLine)) {
			return 0, errors.New("the last reply is still showing")
		}
		return l.watch(offBeat(l.PressEnter), firstLine, shows(rig.Ink))
	})
	if p.Stop(); err != nil {
		return nil, err
	}
	floor, err := l.timeBareResponse(l.PressEnter)
	return []row{{"Enter to first glyph, instant model", "ms", tomo[0], floor, "a key that sets a label", "55 ms"}}, err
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
	ms, err := medians(21, func() (time.Duration, error) {
		time.Sleep(500 * time.Millisecond)
		before := l.Capture(area)
		return l.watch(offBeat(input), area, func(shot *image.RGBA) bool { return !bytes.Equal(shot.Pix, before.Pix) })
	})
	if err != nil {
		return 0, err
	}
	return ms[0], nil
}

// offBeat gives an input at a random point in Fyne's frame, and says when.
func offBeat(input func()) time.Time {
	time.Sleep(100*time.Millisecond + rand.N(17*time.Millisecond))
	defer input()
	return time.Now()
}
