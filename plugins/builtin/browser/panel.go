package browser

import (
	"errors"
	"fmt"
	"os"

	"tomo/pluginapi"
)

var errUserClosed = errors.New("the user closed the browser")

// status says what the browser is doing, or why there can be none.
func (p *plugin) status() (text string, running bool, err error) {
	if b := p.browser(); b != nil && b.ended() == nil {
		return p.host.Translate("%s is running.", b.process.cmd.Path), true, nil
	}
	program, err := findProgram(p.settings().path)
	return p.host.Translate("%s starts when an agent needs it.", program), false, err
}

// forget closes the browser and erases its profile.
func (p *plugin) forget() (string, error) {
	p.close(errUserClosed) // which cuts short a start that holds the turn
	p.turn <- struct{}{}
	defer func() { <-p.turn }()
	p.close(errUserClosed)
	profile, err := lockProfile(p.host.DataDir())
	if err != nil {
		return "", err
	}
	defer profile.unlock()
	if err := os.RemoveAll(profile.dir); err != nil {
		return "", err
	}
	return p.host.Translate("The browser's cookies, sign-ins and history are erased."), nil
}

func (p *plugin) command(args string) (string, error) {
	switch args {
	case "":
		text, _, err := p.status()
		if err != nil {
			return "", err
		}
		return text, nil
	case "close":
		p.close(errUserClosed)
		return "The browser is closed.", nil
	case "forget":
		return p.forget()
	}
	return "", fmt.Errorf("/browser takes close, forget or nothing, and not %q", args)
}

func (p *plugin) panel() pluginapi.View {
	text, running, err := p.status()
	status := pluginapi.Label{Text: text}
	if err != nil {
		status = pluginapi.Label{Text: "No browser was found. Install Chromium, Chrome, Edge or Brave, or enter its path as the program.", Style: pluginapi.StyleError}
	}
	return pluginapi.Column{status, pluginapi.Row{
		pluginapi.Button{Text: "Close browser", Disabled: !running, OnClick: func() { p.close(errUserClosed) }},
		pluginapi.Button{Text: "Erase its cookies and history", OnClick: func() {
			said, err := p.forget()
			if err != nil {
				said = p.host.Translate("Nothing was erased: %v", err)
			}
			p.host.ShowBubble(said)
		}},
	}}
}
