//go:build cgo

package float

/*
#cgo CFLAGS: -x objective-c
#cgo LDFLAGS: -framework Cocoa
#import <Cocoa/Cocoa.h>

// An accessory has no icon in the Dock.
static void setListed(int listed) {
	[NSApp setActivationPolicy:listed ? NSApplicationActivationPolicyRegular : NSApplicationActivationPolicyAccessory];
}

static void setPinned(uintptr_t handle, int pinned) {
	[(NSWindow *)handle setCollectionBehavior:pinned
		? NSWindowCollectionBehaviorCanJoinAllSpaces | NSWindowCollectionBehaviorFullScreenAuxiliary
		: NSWindowCollectionBehaviorManaged];
}

static int commandHeld(void) { return ([NSEvent modifierFlags] & NSEventModifierFlagCommand) != 0; }
*/
import "C"

import "fyne.io/fyne/v2/driver"

func connect(w *Window) windowSystem { return &composited{plain: plain{w}} }

func (c *composited) list(on bool) { C.setListed(C.int(attribute(on))) }

func (c *composited) pin(on bool) {
	c.Window.Window.(driver.NativeWindow).RunNative(func(context any) {
		C.setPinned(C.uintptr_t(context.(driver.MacWindowContext).NSWindow), C.int(attribute(on)))
	})
}

func shortcutHeld() bool { return C.commandHeld() != 0 }
