// Package tooljson checks what goes into a tool and spells what comes out, alike
// for the agent loop and for the other doors onto tools.
package tooljson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// CheckSchema returns an error if values cannot be validated by schema.
func CheckSchema(schema json.RawMessage) error {
	_, err := resolve(schema)
	return err
}

func resolve(schema json.RawMessage) (*jsonschema.Resolved, error) {
	var parsed jsonschema.Schema
	if err := json.Unmarshal(schema, &parsed); err != nil {
		return nil, fmt.Errorf("not a JSON Schema: %w", err)
	}
	return parsed.Resolve(nil)
}

// Validate returns an error unless the schema is empty, or value fits it.
func Validate(schema, value json.RawMessage) error {
	if len(schema) == 0 {
		return nil
	}
	resolved, err := resolve(schema)
	if err != nil {
		return err
	}
	var instance any
	if err := json.Unmarshal(value, &instance); err != nil {
		return err
	}
	if err := resolved.Validate(instance); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "validating root: "))
	}
	return nil
}

// Marshal leaves &, < and > unescaped, so that the guard knows a value by its spelling.
func Marshal(value any) (json.RawMessage, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

// Text returns a tool's result as a model is shown it.
func Text(result any) (text string, err error) {
	defer func() { // the result's own methods are the tool's code
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the tool crashed: %v", cause)
		}
	}()
	switch result := result.(type) {
	case string:
		return result, nil
	case fmt.Stringer:
		return result.String(), nil
	}
	encoded, err := Marshal(result)
	return string(encoded), err
}
