package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tomo/app"
	"tomo/app/character"
	"tomo/app/character/exchange"
	"tomo/app/character/picture"
	"tomo/app/yamlfile"
	"tomo/chat"
)

func (s *session) characterCommand() *cobra.Command {
	command := func(use, short string, args cobra.PositionalArgs, act action) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: args, RunE: s.opened(act)}
	}
	one, two, three := cobra.ExactArgs(1), cobra.ExactArgs(2), cobra.ExactArgs(3)
	var into string
	importing := command("import FILE", "Add a card or a Sakura character; or a lorebook, a sprite pack or a voice to one", one,
		func(ctx context.Context, a *app.App, args []string) error {
			return s.importCharacter(ctx, a, args[0], into)
		})
	importing.Flags().StringVar(&into, "into", "", "add a lorebook, a sprite pack or a voice to the character `ID`, and not to the one in use")
	return group("character", "Import, choose and edit characters",
		command("list", "List the characters", cobra.NoArgs, s.listCharacters),
		importing,
		command("use ID", "Talk to another character", one, func(_ context.Context, a *app.App, args []string) error { return a.UseCharacter(args[0]) }),
		command("export ID FILE", "Write a character as .png, .json, .charx, .char or .voice", two,
			func(_ context.Context, a *app.App, args []string) error { return a.ExportCharacter(args[0], args[1]) }),
		command("new NAME", "Make a character, and talk to them", one, s.newCharacter),
		command("show ID", "Describe a character", one, s.showCharacter),
		command("set ID FIELD TEXT", "Change a character's name, persona, greeting, voice or colour", three, editing(setField)),
		command("picture ID EXPRESSION FILE", "Give a character a picture for an expression", three,
			editing(func(d *character.Draft, args []string) error { return picture.Choose(d, args[0], args[1]) })),
		command("drop ID NAME", "Take an expression or a lorebook from a character", two,
			editing(func(d *character.Draft, args []string) error { return d.Drop(args[0]) })),
		command("remove ID", "Put a character away, keeping its conversations and memory", one, s.removeCharacter),
		command("restore ID", "Bring back a character that was removed", one,
			func(_ context.Context, a *app.App, args []string) error { return a.RestoreCharacter(args[0]) }),
		command("user [NAME]", "Show or change what characters call you", cobra.MaximumNArgs(1), s.nameUser),
	)
}

func (s *session) listCharacters(_ context.Context, a *app.App, _ []string) error {
	list, err := a.Characters().List()
	rows := [][]string{{"ID", "NAME", "RENDERER", "STATE"}}
	for _, c := range list {
		state := ""
		if c.Err != nil {
			state = c.Err.Error()
		} else if c.ID == a.Character().ID {
			state = "in use"
		}
		rows = append(rows, []string{c.ID, c.Name, c.Renderer, state})
	}
	s.term.out.table(rows)
	if removed, _ := a.Characters().Removed(); len(removed) > 0 {
		s.term.note("tomo character restore ID brings back: %s", strings.Join(removed, ", "))
	}
	return err
}

func (s *session) importCharacter(ctx context.Context, a *app.App, source, into string) error {
	done, err := a.ImportCharacter(ctx, source, into)
	if err != nil {
		return err
	}
	for _, note := range done.Notes {
		s.term.note("%s", note)
	}
	c := done.Character
	if done.Kind != exchange.Character {
		unit := map[exchange.Kind]string{exchange.Lorebook: "entries", exchange.Sprites: "pictures", exchange.Voice: "recordings"}[done.Kind]
		s.term.out.printf("Added the %s to %s (%s: %d).\n", done.Kind, c.Name, unit, done.Count)
		return nil
	}
	s.term.out.printf("Imported %s, and turned to them. Their id is %s\n", c.Name, c.ID)
	if greeting := a.Shown(a.Greeting()); greeting != "" {
		s.term.out.printf("\n%s\n", greeting)
	}
	return nil
}

func (s *session) newCharacter(_ context.Context, a *app.App, args []string) error {
	c, err := a.NewCharacter(args[0])
	if err == nil {
		s.term.out.printf("Made %s in %s. Their id is %s\n", c.Name, c.Dir, c.ID)
	}
	return err
}

func (s *session) removeCharacter(_ context.Context, a *app.App, args []string) error {
	err := a.RemoveCharacter(args[0])
	if err == nil {
		s.term.out.printf("Removed. Nothing is deleted, and tomo character restore %s brings them back.\n", args[0])
	}
	return err
}

func (s *session) nameUser(_ context.Context, a *app.App, args []string) error {
	if len(args) > 0 {
		return a.SetUserName(strings.TrimSpace(args[0]))
	}
	s.term.out.printf("%s\n", cmp.Or(a.Settings().UserName, character.DefaultUser))
	return nil
}

func (s *session) showCharacter(_ context.Context, a *app.App, args []string) error {
	c, err := a.Characters().Get(args[0])
	if err != nil {
		return err
	}
	rows := [][]string{{"folder", cmp.Or(c.Dir, "built in")}, {"expressions", strings.Join(c.Expressions(), " ")}, {"lorebooks", strings.Join(c.Lorebooks, " ")}}
	texts := textFields(&c)
	for _, field := range slices.Sorted(maps.Keys(texts)) {
		rows = append(rows, []string{field, chat.Clip(*texts[field], 100)})
	}
	for i, greeting := range c.Greetings() {
		rows = append(rows, []string{fmt.Sprint("opening ", i), chat.Clip(greeting, 100)})
	}
	s.term.out.table(append(rows, []string{"opening", fmt.Sprint(c.Opening)}, []string{"speaker", c.Speaker()}))
	return nil
}

// editing is an action on the character that its first argument names.
func editing(change func(d *character.Draft, rest []string) error) action {
	return func(_ context.Context, a *app.App, args []string) error {
		_, err := a.EditCharacter(args[0], func(d *character.Draft) error { return change(d, args[1:]) })
		return err
	}
}

func textFields(c *character.Character) map[string]*string {
	return map[string]*string{
		"name": &c.Name, "nickname": &c.Nickname, "persona": &c.Persona, "personality": &c.Personality, "scenario": &c.Scenario,
		"examples": &c.Examples, "greeting": &c.Greeting, "system_prompt": &c.SystemPrompt, "note": &c.Note, "post_history": &c.PostHistory,
		"voice": &c.Voice.Name, "language": &c.Voice.Language, "color": &c.Colors.Accent,
	}
}

func setField(d *character.Draft, args []string) error {
	field, text, texts := args[0], strings.TrimSpace(args[1]), textFields(&d.Character)
	switch {
	case field == "speaker":
		d.SetSpeaker(text)
	case field == "opening":
		n, err := strconv.Atoi(text)
		if d.Opening = n; err != nil {
			return errors.New("an opening is one of the numbers that tomo character show lists")
		}
	case texts[field] != nil:
		*texts[field] = text
	default:
		return fmt.Errorf("a character has no field %q; %s", field, yamlfile.Suggest(field, append(slices.Collect(maps.Keys(texts)), "opening", "speaker")))
	}
	return nil
}
