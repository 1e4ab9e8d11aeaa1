package builtin_test

import (
	"errors"
	"strings"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/modeltest"
)

func usersPicture(needed bool) pluginapi.Message {
	m := pluginapi.Message{Role: pluginapi.RoleUser, Pictures: modeltest.Pictures()}
	m.Pictures[0].Name, m.Pictures[0].Needed = "holiday.png", needed
	return m
}

func TestUsersPictureIsSentWithoutItsName(t *testing.T) {
	forEach(t, func(t *testing.T, p protocol, plugin *modeltest.Plugin) {
		var sent string
		server := modeltest.ServeFunc(t, func(request string) (int, string) {
			sent = request
			return 200, p.say("Hi") + p.end
		})
		if plugin.Ask(server.Request(usersPicture(true))); !strings.Contains(sent, modeltest.PNG) || strings.Contains(sent, "holiday") || strings.Contains(sent, `"text":""`) {
			t.Errorf("sent %s", sent)
		}
	})
}

func TestModelThatCannotSeeIsNotLeftToGuessAtTheUsersPicture(t *testing.T) {
	forEach(t, func(t *testing.T, p protocol, plugin *modeltest.Plugin) {
		server := refusing(t, p, 400, "this model does not support image input", modeltest.PNG)
		if _, err := plugin.Try(server.Request(usersPicture(true))); !errors.Is(err, pluginapi.ErrBlind) || len(server.Requests()) != 1 {
			t.Errorf("%d requests gave %v", len(server.Requests()), err)
		}
		if o := plugin.Ask(server.Request(usersPicture(false))); o.Streamed.Text != "Hi" {
			t.Errorf("the conversation cannot go on in words: %+v", o)
		}
		before := len(server.Requests())
		_, err := plugin.Try(server.Request(usersPicture(true)))
		if modeltest.WantError(t, err, "forget"); len(server.Requests()) != before {
			t.Error("a picture went to a model that is known not to see")
		}
	})
}
