package app

import (
	"context"

	"tomo/app/character"
	"tomo/app/settings"
	"tomo/pluginapi"
)

// Character returns who the user is talking to.
func (a *App) Character() character.Character {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.character
}

// Characters returns the shelf that characters come from.
func (a *App) Characters() character.Shelf { return a.shelf }

// UseCharacter stops any reply, and turns to another character and the last
// conversation with them.
func (a *App) UseCharacter(id string) error {
	next, err := a.shelf.Get(id)
	if err != nil {
		return err
	}
	return a.turns.take(a.life, context.Background(), func(context.Context) error {
		if err := a.settings.Update(func(s *settings.Settings) { s.Character = id }); err != nil {
			return err
		}
		a.speaker.Stop()
		a.mu.Lock()
		previous := a.character.ID
		a.character = next
		a.mu.Unlock()
		a.face.answer(pluginapi.ExpressionNeutral)
		a.changed()
		a.front.ConversationChanged()
		a.Publish(pluginapi.EventCharacterLoaded, a.aboutLoading(previous))
		return nil
	})
}
