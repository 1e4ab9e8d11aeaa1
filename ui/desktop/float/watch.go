//go:build cgo

package float

import (
	"image"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// nativeOf returns the GLFW window under a Fyne window that has been shown, or nil.
func nativeOf(w fyne.Window) (native *glfw.Window) {
	// Fyne does not document this method; the window tests fail if it goes.
	if gl, ok := w.(interface{ RunWithContext(func()) }); ok {
		gl.RunWithContext(func() { native = glfw.GetCurrentContext() })
	}
	return native
}

// placeable reports whether windows know and choose their places, as Wayland's do not.
func placeable() bool { return glfw.GetPlatform() != glfw.PlatformWayland }

// OnDismiss has dismiss hear of Escape and of Ctrl+W (Command+W on macOS) in a window
// that has been shown. Fyne tells only the widget that has the focus, which gets the
// key after all if dismiss declines it.
func OnDismiss(w fyne.Window, dismiss func(escape bool) (taken bool)) {
	shortcut := glfw.ModControl
	if fyne.KeyModifierShortcutDefault == fyne.KeyModifierSuper {
		shortcut = glfw.ModSuper
	}
	var next glfw.KeyCallback
	next = nativeOf(w).SetKeyCallback(func(native *glfw.Window, key glfw.Key, code int, action glfw.Action, mods glfw.ModifierKey) {
		escape := key == glfw.KeyEscape && mods == 0
		if action != glfw.Press || !escape && (mods != shortcut || !isW(key)) || !dismiss(escape) {
			next(native, key, code, action, mods)
		}
	})
}

// OnEnter has enter hear of Enter in a window that has been shown, before the widget that
// has the focus, which gets the key if enter declines it.
func OnEnter(w fyne.Window, enter func() (taken bool)) {
	var next glfw.KeyCallback
	next = nativeOf(w).SetKeyCallback(func(native *glfw.Window, key glfw.Key, code int, action glfw.Action, mods glfw.ModifierKey) {
		if key != glfw.KeyEnter && key != glfw.KeyKPEnter || action != glfw.Press || !enter() {
			next(native, key, code, action, mods)
		}
	})
}

// isW goes by the keyboard's layout, or by the key's place if that is not Latin.
func isW(key glfw.Key) bool {
	if key < glfw.KeyApostrophe || key > glfw.KeyWorld2 {
		return false
	}
	name := glfw.GetKeyName(key, 0)
	return name == "w" || len(name) != 1 && key == glfw.KeyW
}

// Track tells moved where a window that has been shown is, now and at each change.
// The place is empty while it is minimized.
func Track(w fyne.Window, moved func(image.Rectangle)) {
	if !placeable() {
		return
	}
	native := nativeOf(w)
	tell := func() {
		if native.GetAttrib(glfw.Iconified) == glfw.True {
			moved(image.Rectangle{})
			return
		}
		_, title, _, _ := native.GetFrameSize()
		width, height := native.GetSize()
		moved(image.Rect(0, -title, width, height).Add(image.Pt(native.GetPos())))
	}
	var nextPos glfw.PosCallback
	var nextSize glfw.SizeCallback
	nextPos = native.SetPosCallback(func(_ *glfw.Window, x, y int) {
		nextPos(native, x, y)
		tell()
	})
	nextSize = native.SetSizeCallback(func(_ *glfw.Window, width, height int) {
		nextSize(native, width, height)
		tell()
	})
	native.SetIconifyCallback(func(*glfw.Window, bool) { tell() })
	tell()
}

// Focused reports whether a window that has been shown has the keyboard.
func Focused(w fyne.Window) bool {
	native := nativeOf(w)
	return native != nil && native.GetAttrib(glfw.Focused) == glfw.True
}

// Raise brings a window that has been shown back from the task bar, and gives it the
// keyboard.
func Raise(w fyne.Window) {
	if native := nativeOf(w); native != nil && native.GetAttrib(glfw.Iconified) == glfw.True {
		native.Restore()
	}
	w.RequestFocus()
}
