package layered

import (
	"cmp"
	"maps"
	"slices"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/motion"
)

// maxParts leaves room for each to show two pictures, while one fades into the other.
const maxParts = 32

// A rig is a character's parts, and the poses that they can take.
type rig struct {
	density     float64
	parts       []part // back to front
	rest        *pose
	expressions map[string]*pose
	reactions   map[motion.Event]*pose
}

type part struct {
	name      string
	at, pivot point
	chain     []int // itself, its parent, and so on
}

type point struct{ x, y float64 }

// A pose has a look for each part.
type pose struct{ looks []look }

// A look is how a part appears and moves in one pose.
type look struct {
	image string   // none, if empty
	blink string   // replaces image for a moment, now and then
	talk  []string // replace it during speech, from silent to loudest
	place movement
	moves [len(drivers{})]movement // what each driver adds to place, at its full strength
}

type movement struct{ x, y, turn, wider, taller float64 }

func (m *movement) add(other movement, times float64) {
	m.x += other.x * times
	m.y += other.y * times
	m.turn += other.turn * times
	m.wider += other.wider * times
	m.taller += other.taller * times
}

func readRig(who pluginapi.Character) (*rig, error) {
	var err error
	options := option{"renderer_options", who.Options, &err}
	options.allow("density", "parts", "expressions", "reactions")
	r := &rig{density: 1, rest: &pose{}, expressions: map[string]*pose{}, reactions: map[motion.Event]*pose{}}
	density := options.key("density")
	if density.number(&r.density); r.density < 0.1 || r.density > 16 {
		density.fail("must be between 0.1 and 16")
	}
	r.readParts(options.key("parts"))

	expressions := options.key("expressions")
	for _, name := range expressions.allow(append(slices.Collect(maps.Keys(who.Portraits)), pluginapi.ExpressionThinking)...) {
		r.expressions[name] = r.readPose(expressions.key(name), r.rest)
	}
	reactions := options.key("reactions")
	for _, name := range reactions.allow(string(motion.Entrance), string(motion.Poke), string(motion.Held), string(motion.Landing)) {
		reaction := reactions.key(name)
		like := reaction.key("like").oneOf(slices.Collect(maps.Keys(r.expressions)))
		r.reactions[motion.Event(name)] = r.readPose(reaction, cmp.Or(r.expressions[like], r.rest), "like")
	}
	return r, err
}

func (r *rig) names() (names []string) {
	for _, p := range r.parts {
		names = append(names, p.name)
	}
	return names
}

func (r *rig) readParts(list option) {
	items := list.items()
	if len(items) == 0 || len(items) > maxParts {
		list.fail("must list 1 to %d parts", maxParts)
		return
	}
	for i := range items {
		name := items[i].key("name").text()
		if name == "" || name == "like" || slices.Contains(r.names(), name) {
			items[i].fail(`needs a name of its own, other than "like"`)
		}
		items[i].path = list.path + "." + name
		item := items[i]
		r.parts = append(r.parts, part{name: name, at: item.key("at").point(), pivot: item.key("pivot").point()})
		r.rest.looks = append(r.rest.looks, readLook(item, look{}, "name", "parent", "at", "pivot"))
	}
	names := r.names()
	for i := range r.parts {
		for at := i; at >= 0; {
			if slices.Contains(r.parts[i].chain, at) {
				items[at].key("parent").fail("makes %s hang from itself", names[at])
				return
			}
			r.parts[i].chain = append(r.parts[i].chain, at)
			parent := items[at].key("parent").oneOf(names)
			if parent == "" {
				break
			}
			at = slices.Index(names, parent)
		}
	}
}

// readPose returns base with the changes that o makes. others are its keys that are no parts.
func (r *rig) readPose(o option, base *pose, others ...string) *pose {
	o.allow(append(r.names(), others...)...)
	p := &pose{}
	for i, part := range r.parts {
		p.looks = append(p.looks, readLook(o.key(part.name), base.looks[i]))
	}
	return p
}

// readLook returns l with the changes that o makes.
func readLook(o option, l look, others ...string) look {
	readMovement(o, &l.place, append(others, "image", "blink", "talk", "moves")...)
	o.key("image").picture(&l.image)
	o.key("blink").picture(&l.blink)
	if talk := o.key("talk"); talk.text() == none {
		l.talk = nil
	} else if talk.value != nil {
		items := talk.items()
		l.talk = make([]string, len(items))
		for i, item := range items {
			item.picture(&l.talk[i])
		}
	}
	moves, names := o.key("moves"), driverNames()
	for _, name := range moves.allow(names...) {
		var m movement
		readMovement(moves.key(name), &m)
		l.moves[slices.Index(names, name)] = m
	}
	return l
}

func readMovement(o option, m *movement, others ...string) {
	o.allow(append(others, "x", "y", "turn", "wider", "taller")...)
	o.key("x").number(&m.x)
	o.key("y").number(&m.y)
	o.key("turn").number(&m.turn)
	o.key("wider").number(&m.wider)
	o.key("taller").number(&m.taller)
}
