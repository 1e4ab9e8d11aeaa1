// Package untrusted marks text from the web. Of Tomo it imports only pluginapi.
package untrusted

import "tomo/pluginapi"

// Mark marks text from the web.
func Mark(text string) string { return pluginapi.Untrusted("the web", text) }
