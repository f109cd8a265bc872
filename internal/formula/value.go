package formula

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// A Value is text, with what is known about it beyond its spelling.
type Value struct {
	Text string
	// Unit is the one that the value's key names, or that a function gave it.
	Unit string
	// Money marks an amount, even one whose unit nobody has named.
	Money bool
	// Items are the members of a list, whose Text joins them.
	Items []Value
}

// Number reads v as a number. An amount comes back in 원, whatever its unit.
func (v Value) Number() (n *big.Rat, unit string, ok bool) {
	if n, unit, ok = korean.ParseNumber(v.Text); !ok {
		return nil, "", false
	}
	if unit == "" {
		unit = v.Unit
	}
	if won := korean.Won(unit); won > 0 {
		return n.Mul(n, big.NewRat(won, 1)), "원", true
	}
	return n, unit, true
}

// Date reads v as a date or a time of day.
func (v Value) Date() (korean.Date, bool) {
	if date, ok := korean.ParseDate(v.Text); ok {
		return date, true
	}
	return korean.ParseCompactDate(v.Text)
}

// A MissingKeyError is a key that an expression uses and the data lacks.
type MissingKeyError struct{ Key string }

func (e *MissingKeyError) Error() string { return "the data has no key " + e.Key }

// ErrUnsuitable says that a function was given a value of the wrong sort.
var ErrUnsuitable = errors.New("a value does not suit the function")

// Data is a record, indexed for evaluation.
type Data map[string]string

// NewData indexes a record.
func NewData(record form.Record) Data {
	data := make(Data, len(record))
	for _, fact := range record {
		data[fact.Key] = fact.Value
	}
	return data
}

var unitInKey = lazy.Regexp(`\(\s*(?:단위\s*:?\s*)?((?:백만|천만|천|만|억)?원|명|개|대|년|개월|시간|%)\s*\)|_(krw|won)\b`)

// Eval works out the value of e.
func (d Data) Eval(e Expr) (Value, error) {
	if e.IsKey() {
		return d.value(e.key)
	}
	if e.function == "" {
		return Value{Text: e.literal}, nil
	}
	args := make([]Value, len(e.args))
	for i, arg := range e.args {
		var err error
		if args[i], err = d.Eval(arg); err != nil {
			return Value{}, err
		}
	}
	if f, known := functions[e.function]; known && len(args) >= f.least {
		if value, ok := f.apply(args); ok {
			return value, nil
		}
	}
	return Value{}, fmt.Errorf("%s: %w", e.function, ErrUnsuitable)
}

func (d Data) value(key string) (Value, error) {
	text, ok := d[key]
	if text = strings.TrimSpace(text); !ok || text == "" {
		return Value{}, &MissingKeyError{key}
	}
	value := Value{Text: text}
	if strings.ContainsAny(key, "(_") {
		if units := unitInKey().FindAllStringSubmatch(key, -1); units != nil {
			if value.Unit = units[len(units)-1][1]; value.Unit == "" {
				value.Unit = "원"
			}
		}
	}
	return value, nil
}
