package checkin

import "tomo/pluginapi"

func Init(*pluginapi.Registry, pluginapi.PluginContext) error { return nil }
