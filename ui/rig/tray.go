package rig

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/prop"
)

const (
	watcherName = "org.kde.StatusNotifierWatcher"
	watcherPath = "/StatusNotifierWatcher"
	itemName    = "org.kde.StatusNotifierItem"
	menuName    = "com.canonical.dbusmenu"
)

// A Tray is a StatusNotifier watcher and host for one icon, which it does not draw.
type Tray struct {
	conn *dbus.Conn
	item atomic.Pointer[dbus.Object]
}

// StartTray puts a tray on the display's bus.
func (d *Display) StartTray() (*Tray, error) {
	const variable = "DBUS_SESSION_BUS_ADDRESS="
	address := d.Env[slices.IndexFunc(d.Env, func(v string) bool { return strings.HasPrefix(v, variable) })]
	conn, err := dbus.Connect(strings.TrimPrefix(address, variable))
	if err != nil {
		return nil, err
	}
	t := &Tray{conn: conn}
	register := func(sender dbus.Sender, path string) *dbus.Error {
		t.item.Store(conn.Object(string(sender), dbus.ObjectPath(path)).(*dbus.Object))
		return nil
	}
	_, err = prop.Export(conn, watcherPath, prop.Map{watcherName: {"IsStatusNotifierHostRegistered": {Value: true}}})
	err = errors.Join(err, conn.ExportMethodTable(map[string]any{"RegisterStatusNotifierItem": register}, watcherPath, watcherName))
	if err == nil {
		_, err = conn.RequestName(watcherName, dbus.NameFlagDoNotQueue)
	}
	return t, err
}

// Close takes the tray away.
func (t *Tray) Close() { _ = t.conn.Close() }

// Tap clicks the icon.
func (t *Tray) Tap() error {
	return t.item.Load().Call(itemName+".Activate", 0, int32(0), int32(0)).Err
}

type menuEntry struct {
	ID         int32
	Properties map[string]dbus.Variant
	Children   []dbus.Variant
}

// menu returns the ids of the icon's menu items by their labels, or none.
func (t *Tray) menu() (menu dbus.BusObject, ids map[string]int32) {
	var path dbus.ObjectPath
	item := t.item.Load()
	if item == nil || item.StoreProperty(itemName+".Menu", &path) != nil {
		return nil, nil
	}
	var revision uint32
	var root menuEntry
	menu, ids = t.conn.Object(item.Destination(), path), map[string]int32{}
	_ = menu.Call(menuName+".GetLayout", 0, int32(0), int32(1), []string{}).Store(&revision, &root)
	for _, child := range root.Children {
		var entry menuEntry
		if child.Store(&entry) == nil {
			label, _ := entry.Properties["label"].Value().(string)
			ids[label] = entry.ID
		}
	}
	return menu, ids
}

// Offers reports whether the icon's menu has an item.
func (t *Tray) Offers(label string) bool {
	_, ids := t.menu()
	_, ok := ids[label]
	return ok
}

// Choose clicks an item of the icon's menu, once it is there.
func (t *Tray) Choose(label string) error {
	if !Until(func() bool { return t.Offers(label) }) {
		return fmt.Errorf("the tray's menu has no %q", label)
	}
	menu, ids := t.menu()
	return menu.Call(menuName+".Event", dbus.FlagNoReplyExpected, ids[label], "clicked", dbus.MakeVariant(""), uint32(0)).Err
}
