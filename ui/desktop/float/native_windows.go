//go:build cgo

package float

/*
#include <windows.h>

// A tool window has no entry in the task bar, which looks only when a window is shown.
static void setListed(uintptr_t handle, int listed) {
	HWND window = (HWND)handle;
	LONG was = GetWindowLongW(window, GWL_EXSTYLE);
	LONG style = (was & ~(WS_EX_APPWINDOW | WS_EX_TOOLWINDOW)) | (listed ? WS_EX_APPWINDOW : WS_EX_TOOLWINDOW);
	if (style == was) {
		return;
	}
	BOOL visible = ShowWindow(window, SW_HIDE);
	SetWindowLongW(window, GWL_EXSTYLE, style);
	if (visible) {
		ShowWindow(window, SW_SHOWNA);
	}
}

// A console with no other process in it was opened for this one, by Explorer or at login.
static void hideOwnConsole(void) {
	DWORD processes[2];
	if (GetConsoleProcessList(processes, 2) == 1) {
		ShowWindow(GetConsoleWindow(), SW_HIDE);
	}
}

static int controlHeld(void) { return GetAsyncKeyState(VK_CONTROL) < 0; }
*/
import "C"

import "fyne.io/fyne/v2/driver"

func connect(w *Window) windowSystem {
	C.hideOwnConsole()
	return &composited{plain: plain{w}}
}

func (c *composited) list(on bool) {
	c.Window.Window.(driver.NativeWindow).RunNative(func(context any) {
		C.setListed(C.uintptr_t(context.(driver.WindowsWindowContext).HWND), C.int(attribute(on)))
	})
}

func shortcutHeld() bool { return C.controlHeld() != 0 }
