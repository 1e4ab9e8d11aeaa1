package main

import "tomo/ui/rig"

// terminal times whole processes.
func (l *lab) terminal() ([]row, error) {
	const work, floorIs = "tomo chat -m, instant model", "a program that posts it, and syncs both sides"
	post, err := rig.Build(l.dir, "tomo/ui/bench/post", false)
	if err != nil {
		return nil, err
	}
	crowd, err := l.crowd()
	if err != nil {
		return nil, err
	}
	ms, err := medians(21,
		l.timeCommand("a third", "chat", "-m", "hello"),
		l.timeCommand("a third", append(crowd, "chat", "-m", "hello")...),
		timed(func() error { return l.command(post).Run() }),
	)
	if err != nil {
		return nil, err
	}
	return []row{{work, "ms", ms[0], ms[2], floorIs, "80 ms"}, {work + crowded, "ms", ms[1], ms[2], floorIs, "80 ms"}}, nil
}
