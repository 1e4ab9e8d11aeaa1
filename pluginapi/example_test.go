package pluginapi_test

import (
	"fmt"

	"tomo/pluginapi"
)

func ExampleRegistry_Tool() {
	type Args struct {
		City string `json:"city" jsonschema:"the city's name, in English"`
		Days int    `json:"days,omitempty"`
	}
	// Tomo hands Init a Registry. This one prints what it is given.
	reg := pluginapi.NewRegistry(func(surface pluginapi.Surface, value any) {
		fmt.Println(surface, value.(pluginapi.Tool).Name)
	})

	reg.Tool(pluginapi.Tool{
		Name:        "forecast",
		Description: "Get the weather for a city.",
		Risk:        pluginapi.RiskLow,
		Handler:     func(args Args) (string, error) { return "Sunny in " + args.City, nil },
	})
	// Output: tool forecast
}

func ExampleValues() {
	config := pluginapi.Values{"minutes": "25", "loud": "yes", "room": 101.0}
	fmt.Println(config.Int("minutes"), config.Bool("loud"), config.Text("room"), config.Int("absent"))
	// Output: 25 true 101 0
}
