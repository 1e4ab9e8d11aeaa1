package e2e

import (
	"encoding/json"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"tomo/ui/rig"
)

func TestModelSetsAReminderAndKeepsATodoAndANote(t *testing.T) {
	u := newUser(t)
	u.setenv("TZ", "Asia/Tokyo")
	model := u.model(rig.Call(
		"add_reminder", `{"text": "pills", "when": "every day 9:00"}`,
		"call_tool", `{"name": "add_todo", "arguments": {"text": "milk"}}`,
		"call_tool", `{"name": "write_note", "arguments": {"name": "买菜", "content": "豆腐"}}`,
	), rig.Say("Done."))
	u.tomo("chat", "-m", "Plan my day").prints("Done.")
	contains(t, model.Requests()[1].Body, "at 09:00 (UTC+09:00), then every day")
	u.pipe("/remind\n/todo\n", "chat").prints("#1 pills", "#1 milk")
	contains(t, u.read(dataDir+"notes/买菜.md"), "豆腐")
	u.tomo("tool", "call", "add_reminder", `{"text": "x", "when": "2020-01-01 09:00"}`).fails("in the past")

	var request struct{ Tools []json.RawMessage }
	u.must(json.Unmarshal([]byte(model.Requests()[0].Body), &request))
	for _, tool := range request.Tools {
		if strings.Contains(string(tool), "add_reminder") && len(tool) > 550 {
			t.Errorf("add_reminder takes %d bytes of every request", len(tool))
		}
	}

	u.tomo("plugin", "disable", "planner").prints()
	u.tomo("chat", "-m", "/new").prints()
	lacks(t, u.tomo("prompt").prints().stdout+u.tomo("chat", "-m", "/help").prints().stdout, "add_reminder", "read_note", "/remind")
}

func TestMissedReminderWaitsForAChatThatLasts(t *testing.T) {
	u := newUser(t)
	u.tomo("chat", "-m", "/remind in 1s tea").prints("is set for")
	time.Sleep(time.Second)
	lacks(t, u.tomo("tool", "list").prints("snooze_reminder").stderr, "tea")

	cmd := u.command(terminalBuild, "chat")
	_, err := cmd.StdinPipe()
	u.must(err)
	chat := u.start(cmd)
	u.await("the reminder fires", func() bool { return strings.Contains(chat.Output(), "Reminder: tea") })
	u.tomo("tool", "call", "add_reminder", `{"text": "cake", "when": "in 1s"}`).prints()
	u.await("another command's fires", func() bool { return strings.Contains(chat.Output(), "Reminder: cake") })
}

// notifications serves them on the desk's own bus.
func (d *desk) notifications() <-chan string {
	var address string
	for _, variable := range d.env {
		if value, ok := strings.CutPrefix(variable, "DBUS_SESSION_BUS_ADDRESS="); ok {
			address = value
		}
	}
	bus, err := dbus.Connect(address)
	d.must(err)
	d.Cleanup(func() { _ = bus.Close() })
	const name = "org.freedesktop.Notifications"
	bodies := make(chan string, 10)
	d.must(bus.ExportMethodTable(map[string]any{
		"Notify": func(_ string, _ uint32, _, _, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
			bodies <- body
			return 1, nil
		},
	}, "/org/freedesktop/Notifications", name))
	_, err = bus.RequestName(name, 0)
	d.must(err)
	return bodies
}

func TestDesktopNotifiesOfAReminderThatATerminalAdded(t *testing.T) {
	d := newDesk(t, true)
	notified := d.notifications()
	d.disable("memory") // whose tab would come first
	d.open()
	cmd := d.command(terminalBuild, "chat")
	input, err := cmd.StdinPipe()
	d.must(err)
	chat := d.start(cmd)
	_, err = input.Write([]byte("/remind at 9:00 every weekday stand-up\n/todo buy milk\n/note Ideas: A hat for Tomo\n/remind in 2s stretch\n"))
	d.must(err)
	d.await("the notification arrives", func() bool { return len(notified) > 0 })
	contains(t, <-notified, "Reminder: stretch")
	d.bubble()
	d.snap("fired")

	d.settings("Tools")
	show := func(name string) {
		d.still(func() image.Rectangle { return d.window(settingsWindow) })
		d.snap(name)
	}
	show("tools")
	d.click(d.in(40, 47)) // Planner
	show("reminders")
	d.click(d.in(300, 109)) // the fired one
	show("chosen")
	d.press(settingsWindow, rig.Button, 2)
	d.await("it is snoozed", func() bool { return strings.Contains(d.user.tomo("chat", "-m", "/remind").stdout, "snoozed until") })
	show("snoozed")
	d.press(settingsWindow, rig.Button, 0)
	show("todos")
	d.press(settingsWindow, rig.Button, 1)
	d.click(d.in(300, 74))
	show("notes")

	lacks(t, chat.Output(), "Reminder: stretch")
	if len(notified) > 0 {
		t.Errorf("a second notification came: %s", <-notified)
	}
}
