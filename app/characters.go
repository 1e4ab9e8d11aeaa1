package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"tomo/app/character"
	"tomo/app/character/exchange"
	"tomo/app/character/picture"
	"tomo/app/settings"
	"tomo/pluginapi"
)

// Character returns who the user is talking to.
func (a *App) Character() character.Character {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.character
}

// Greeting returns what the character opens a conversation with. The catalogs have Tomo's own.
func (a *App) Greeting() string {
	return a.Translate(a.Character().Greet(a.settings.Get().UserName, a.opts.Clock.Wall()))
}

// SetUserName changes what characters call the user.
func (a *App) SetUserName(name string) error {
	defer a.changed()
	return a.settings.Update(func(s *settings.Settings) { s.UserName = name })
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
		a.restage()
		a.changed()
		a.front.ConversationChanged()
		a.Publish(pluginapi.EventCharacterLoaded, a.aboutLoading(previous))
		return nil
	})
}

// revised takes up a character's new state, if it is the one in use.
func (a *App) revised(c character.Character) {
	a.mu.Lock()
	was := a.character
	if was.ID == c.ID {
		a.character = c
	}
	a.mu.Unlock()
	a.changed()
	if was.ID == c.ID && (was.Greeting != c.Greeting || was.Opening != c.Opening) && !a.turns.running() {
		a.front.ConversationChanged() // one that has not begun shows the greeting
	}
}

// freshenCharacter takes up a change that was made by hand, or by another process.
func (a *App) freshenCharacter() {
	c := a.Character()
	if !c.Stale() {
		return
	}
	if fresh, err := a.shelf.Get(c.ID); err != nil {
		a.warnOnce(err.Error(), fmt.Errorf("%s stays as before: %w", c.Name, err))
	} else {
		a.revised(fresh)
	}
}

// ImportCharacter turns to the character in a file or a folder. A lorebook, a sprite pack
// or a voice goes to the character into, or for "" to the one in use.
func (a *App) ImportCharacter(ctx context.Context, source, into string) (exchange.Imported, error) {
	done, err := exchange.Import(ctx, a.shelf, source, cmp.Or(into, a.Character().ID))
	switch {
	case err != nil:
	case done.Kind == exchange.Character:
		err = a.UseCharacter(done.Character.ID)
	default:
		a.revised(done.Character)
	}
	return done, err
}

// ExportCharacter writes a character in the format that the file's extension names.
func (a *App) ExportCharacter(id, file string) error {
	c, err := a.shelf.Get(id)
	if err != nil {
		return err
	}
	return exchange.Export(c, file)
}

// NewCharacter adds a character with only a name and a stand-in face, and turns to them.
func (a *App) NewCharacter(name string) (character.Character, error) {
	if name = strings.TrimSpace(name); name == "" {
		return character.Character{}, errors.New("a character needs a name")
	}
	c, err := a.shelf.Create(func(d *character.Draft) error {
		d.Name = name
		return picture.StandIn(d)
	})
	if err != nil {
		return c, err
	}
	return c, a.UseCharacter(c.ID)
}

// EditCharacter changes a character, from the next turn on.
func (a *App) EditCharacter(id string, change func(*character.Draft) error) (character.Character, error) {
	c, err := a.shelf.Edit(id, change)
	if err == nil {
		a.revised(c)
	}
	return c, err
}

// GreetAnew opens a new conversation with the character's next greeting.
func (a *App) GreetAnew() error {
	if _, err := a.EditCharacter(a.Character().ID, func(d *character.Draft) error {
		d.Opening = (d.Opening + 1) % len(d.Greetings())
		return nil
	}); err != nil {
		return err
	}
	return a.NewConversation()
}

// RemoveCharacter takes a character off the shelf. Its files, conversations and memory
// stay, for RestoreCharacter.
func (a *App) RemoveCharacter(id string) error {
	if err := a.shelf.Remove(id); err != nil {
		return err
	}
	defer a.changed()
	if id != a.Character().ID && id != a.settings.Get().Character {
		return nil
	}
	return a.UseCharacter(character.DefaultID)
}

// RestoreCharacter brings back a character that was removed, and turns to them.
func (a *App) RestoreCharacter(id string) error {
	if err := a.shelf.Restore(id); err != nil {
		return err
	}
	defer a.changed()
	return a.UseCharacter(id)
}
