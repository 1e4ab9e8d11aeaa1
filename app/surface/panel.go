package surface

import "tomo/pluginapi"

func admitPanel(p pluginapi.Panel, owner Owner) (Entry, error) {
	e, err := named(p.ID, p.Build != nil, "Build")
	e.Order, e.Value = p.Order, owner.Views.Source(owner.ID, p)
	return e, err
}
