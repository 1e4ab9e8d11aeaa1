package surface

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"tomo/app/lane"
	"tomo/chat"
	"tomo/pluginapi"
)

var validName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// named starts an Entry with the checks that most surfaces share.
func named(name string, funcSet bool, funcField string) (Entry, error) {
	e := Entry{Name: name}
	switch {
	case !validName.MatchString(name):
		return e, errors.New("its name must be 1 to 64 letters, digits, _ or -")
	case !funcSet:
		return e, fmt.Errorf("its %s is not set", funcField)
	}
	return e, nil
}

func admitTool(t pluginapi.Tool, owner Owner) (Entry, error) {
	e, err := named(t.Name, t.Handler != nil, "Handler")
	if err != nil {
		return e, err
	}
	risk := cmp.Or(t.Risk, pluginapi.RiskMedium)
	if risk != pluginapi.RiskLow && risk != pluginapi.RiskMedium && risk != pluginapi.RiskHigh {
		return e, fmt.Errorf("its Risk must be low, medium or high, not %q", risk)
	}
	if t.Timeout < 0 || (t.Timeout > 0 && t.Timeout < time.Millisecond) {
		return e, fmt.Errorf("its Timeout is %v; write a duration such as 30 * time.Second", t.Timeout)
	}
	h, err := newHandler(t.Handler)
	if err != nil {
		return e, err
	}
	parameters, schema, err := toolSchema(t, h)
	if err != nil {
		return e, err
	}
	e.Claim = fmt.Sprintf("tool %q", t.Name)
	e.Value = chat.Tool{
		ToolSpec: pluginapi.ToolSpec{Name: t.Name, Description: t.Description, Parameters: parameters},
		Plugin:   owner.ID,
		Group:    cmp.Or(t.Group, "default"),
		Risk:     risk,
		Check:    func(arguments []byte) error { return checkArguments(schema, arguments) },
		Run: func(ctx context.Context, arguments []byte) (string, error) {
			what, limit := "the tool "+t.Name, cmp.Or(t.Timeout, time.Minute)
			if !h.takesContext { // it cannot hear of a stop, so it is not at fault for going on
				return lane.AskWithin(ctx, owner.Lane, what, limit, func() (string, error) { return h.call(ctx, arguments) })
			}
			return lane.Call(ctx, owner.Lane, what, limit, func(ctx context.Context) (string, error) {
				return h.call(ctx, arguments)
			})
		},
	}
	return e, nil
}

// toolSchema returns the schema as the model sees it and as the checker needs it.
func toolSchema(t pluginapi.Tool, h handler) (json.RawMessage, *jsonschema.Resolved, error) {
	var source any = t.Parameters
	if t.Parameters == nil {
		derived, err := h.schema()
		if err != nil {
			return nil, nil, err
		}
		source = derived
	}
	var schema jsonschema.Schema
	data, err := json.Marshal(source)
	if err == nil {
		err = json.Unmarshal(data, &schema)
	}
	if err == nil && schema.Type != "object" {
		err = errors.New(`its "type" must be "object"`)
	}
	var resolved *jsonschema.Resolved
	if err == nil {
		resolved, err = schema.Resolve(nil)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("its Parameters are not a usable JSON Schema: %w", err)
	}
	return data, resolved, nil
}

func checkArguments(schema *jsonschema.Resolved, arguments []byte) error {
	var value any
	if err := json.Unmarshal(arguments, &value); err != nil {
		return fmt.Errorf("they are not valid JSON: %w", err)
	}
	if err := schema.Validate(value); err != nil {
		return errors.New(strings.NewReplacer("validating root: ", "", "validating /properties/", "").Replace(err.Error()))
	}
	return nil
}
