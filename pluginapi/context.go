package pluginapi

import (
	"context"
	"errors"
	"time"
)

// A PluginContext is a plugin's whole view of the host. Its methods may be
// called from Init, from any handler and from any goroutine, and only the
// [Gated] ones wait for the user or the model.
type PluginContext interface {
	// Manifest describes the plugin.
	Manifest() Manifest
	// Log writes a line to the plugin's log. Keys and values alternate after the
	// message, as in log/slog.
	Log(message string, keysAndValues ...any)
	Events() Events
	// OnShutdown adds a function to run when the plugin is unloaded. They run
	// last first, and have two seconds in all.
	OnShutdown(func())

	Storage
	Services
	Scheduler
	Gated
}

// Storage is where a plugin keeps things.
type Storage interface {
	// BaseDir is Tomo's data folder.
	BaseDir() string
	// Root is the folder that holds the plugin's source. It is empty for a plugin
	// that is part of the program.
	Root() string
	// DataDir is the plugin's own folder for files that it keeps. It exists.
	DataDir() string
	// DataPath returns the path of a file in DataDir, having made its folder. It
	// refuses a name that would lead outside, by "..", a root or a symbolic link.
	DataPath(name string) (string, error)

	// Config returns the plugin's settings: the user's values over the defaults.
	Config() Values
	// SaveConfig stores the given keys and leaves the others as they are. A nil
	// value returns its key to the default.
	SaveConfig(values Values) error
	// Secret returns what the user entered in the [Secret] field of that name, or
	// "" if nothing.
	Secret(name string) (string, error)

	Store() Store
}

// Services are what a plugin can have the character do. Texts are cut at 16,000
// bytes. After a burst of 200 calls, those past 60 a second are logged and ignored.
type Services interface {
	// ShowBubble shows a short text beside the character. It is no part of the
	// conversation, and an emotion tag such as [happy] in it changes the face. A
	// terminal prints it to standard error.
	ShowBubble(text string)
	// Notify is ShowBubble with a system notification, for what the user must not miss.
	Notify(text string)
	// Speak says a text aloud, if the user has turned speech on. It waits its turn
	// unless interrupt is set.
	Speak(text string, interrupt bool)
	// RequestReply has the model speak unprompted, for the reason given, once no
	// turn is running. Only low-risk tools run in that turn, and a message from the
	// user ends it. It returns [ErrTooSoon] or [ErrUnavailable] if it will not.
	RequestReply(reason string) error
	// MayRemark reports whether [Gated.Remark] would be heard now: the user can be
	// talked to, is not writing, and no reply or speech is under way.
	MayRemark() bool
	// SetInput puts a text in the input for the user to send. It replaces what a
	// plugin put there before, and never what the user has typed.
	SetInput(text string)
	// Redraw builds the plugin's open views again. The host does so by itself after
	// a view's callback and after SaveConfig.
	Redraw()
	// Character is the id of the one that the user is talking to.
	Character() string
	// Language is the interface's: "en", "zh" or "ja".
	Language() string
	// Translate words an English text in that language, from the plugin's lang/zh.json
	// or lang/ja.json, and fills in any args as fmt.Sprintf does. The host does so by
	// itself for the labels, hints and titles in a view.
	Translate(text string, args ...any) string
	// HasWindow reports whether this process is the desktop.
	HasWindow() bool
	// OneShot reports whether it is a single command, such as tomo chat -m, whose output
	// perhaps nobody reads.
	OneShot() bool
}

var (
	// ErrTooSoon reports that the plugin has asked for a reply in the last minute,
	// or that all plugins together have asked for twenty in the last hour or so.
	ErrTooSoon = errors.New("a reply has been requested too recently")
	// ErrUnavailable reports that no model is connected, that this process is not
	// the one that the user is talking to, or that their last message awaits a retry.
	ErrUnavailable = errors.New("no reply can be requested now")
)

// A Scheduler runs a plugin's code later. The host cancels all of it on unload.
//
// When a desktop and a terminal both run, timers fire in only one of them, the
// desktop first, so keep what they act on in the [Store]. In the other, Every
// skips its ticks, and After waits until that process is alone.
type Scheduler interface {
	// Now is the time in the zone that the system is set to now, by a clock that a test
	// can advance.
	Now() time.Time
	// After calls f once, in the plugin's turn, unless stop is called first.
	After(d time.Duration, f func()) (stop func())
	// Every calls f each d, which is at least 10 ms. A tick that finds the last one
	// unfinished is skipped.
	Every(d time.Duration, f func()) (stop func())
	// Go runs slow work beside the plugin's other calls, with no deadline, and then
	// done, which may be nil, in the plugin's turn. So work must not touch what the
	// handlers do. Its context ends on unload, and a panic becomes done's error.
	Go(work func(context.Context) error, done func(error))
}

// A Manifest is a plugin's view of its plugin.yaml.
type Manifest struct {
	ID, Name, Version, Description string

	Priority    int
	Required    bool
	Permissions []string
}
