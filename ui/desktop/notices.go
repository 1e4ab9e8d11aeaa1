//go:build cgo

package desktop

import (
	"errors"
	"fmt"

	"tomo/app"
	"tomo/app/loader"
)

func (d *desktop) warningCard(err error) *card {
	c := &card{key: err.Error(), rank: rankWarning, title: d.tr("Something went wrong"), lines: []string{sentence(err.Error())}, choices: []choice{{label: d.tr("OK")}}}
	if errors.As(err, new(app.Notice)) {
		c.title = d.tr("Please note")
	}
	if failed, ok := errors.AsType[app.PluginError](err); ok {
		p := failed.Plugin
		c.key, c.title, c.lines = "failed "+p.Key, d.tr("The plugin %s has failed", p.Name()), []string{sentence(p.Err.Error())}
		if p.Manifest.Required {
			c.lines = append(c.lines, d.tr("It is required, so the plugins after it are not started."))
		}
		if !p.Essential() {
			c.choices = []choice{{d.tr("Plugins…"), func() { d.openSettings(pagePlugins) }}, {d.tr("Disable it"), func() { d.attempt(func() error { return d.app.EnablePlugin(p, false) }) }}, {label: d.tr("OK")}}
		}
	}
	return c
}

func (d *desktop) consentCard(p loader.Plugin) *card {
	return &card{
		key:   fmt.Sprint("consent ", p.Key, p.Manifest.Permissions, p.Reach),
		rank:  rankConsent,
		title: d.tr("Allow the plugin %s?", p.Name()),
		lines: append(d.app.Terms(p), p.Place()),
		choices: []choice{
			{d.tr("Never"), func() { d.attempt(func() error { return d.app.EnablePlugin(p, false) }) }},
			{label: d.tr("Not now")},
			{d.tr("Allow"), func() { d.attempt(func() error { return d.app.AllowPlugin(p) }) }},
		},
	}
}

func (d *desktop) connectCard() *card {
	return &card{
		key:     "connect",
		rank:    rankOffer,
		title:   d.tr("Connect a model"),
		lines:   []string{d.tr("To talk, %s needs a language model, on this computer or from a service.", d.app.Character().Name)},
		choices: []choice{{label: d.tr("Later")}, {d.tr("Connect"), func() { d.openSettings(pageModel) }}},
	}
}

// offerCards asks what there is to ask as things now stand.
func (d *desktop) offerCards() {
	var consents, offers []*card
	for _, p := range d.app.Plugins() {
		if p.State == loader.NeedsConsent {
			consents = append(consents, d.consentCard(p))
		}
		if p.Err == nil || p.State == loader.Disabled {
			d.pet.cards.remove("failed " + p.Key)
		}
	}
	if !d.app.Connected() {
		offers = append(offers, d.connectCard())
	}
	if offer := d.speechCard(); offer != nil {
		offers = append(offers, offer)
	}
	d.pet.cards.offer(rankConsent, consents...)
	d.pet.cards.offer(rankOffer, offers...)
}
