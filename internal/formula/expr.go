// Package formula is the small language in which a plan says how a value is
// made from the user's data: "period($1,$2)", "sum(product($1,$2),$3)".
package formula

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An Expr is a key, a literal or a call.
type Expr struct {
	key, literal, function string
	args                   []Expr
}

// Key returns the expression for the value under a key.
func Key(key string) Expr { return Expr{key: key} }

// Literal returns the expression for fixed text.
func Literal(text string) Expr { return Expr{literal: text} }

// Call returns the expression that applies a function.
func Call(function string, args ...Expr) Expr { return Expr{function: function, args: args} }

// IsKey reports whether e takes a value just as the data has it.
func (e Expr) IsKey() bool { return e.key != "" }

// Equal reports whether e and other are the same expression.
func (e Expr) Equal(other Expr) bool {
	return e.key == other.key && e.literal == other.literal && e.function == other.function && slices.EqualFunc(e.args, other.args, Expr.Equal)
}

// Encode spells e as a plan entry does.
func (e Expr) Encode() (keys []string, transform string) {
	if e.IsKey() {
		return []string{e.key}, ""
	}
	var text strings.Builder
	e.encode(&text, &keys)
	return keys, text.String()
}

func (e Expr) encode(text *strings.Builder, keys *[]string) {
	switch {
	case e.IsKey():
		at := slices.Index(*keys, e.key)
		if at < 0 {
			at, *keys = len(*keys), append(*keys, e.key)
		}
		text.WriteString("$" + strconv.Itoa(at+1))
	case e.function == "":
		text.WriteString("'" + strings.ReplaceAll(e.literal, "'", "''") + "'")
	default:
		text.WriteString(e.function + "(")
		for i, arg := range e.args {
			if i > 0 {
				text.WriteByte(',')
			}
			arg.encode(text, keys)
		}
		text.WriteByte(')')
	}
}

// deepestCall is far more nesting than a plan needs.
const deepestCall = 32

// Decode is the inverse of [Expr.Encode].
func Decode(keys []string, transform string) (Expr, error) {
	if transform == "" {
		transform = "$1"
	}
	d := decoder{keys: keys, rest: transform}
	expr, err := d.expr(0)
	if err == nil && strings.TrimSpace(d.rest) != "" {
		err = errors.New("text follows the expression")
	}
	return expr, err
}

type decoder struct {
	keys []string
	rest string
}

func (d *decoder) take(token string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(d.rest, " "), token)
	if ok {
		d.rest = rest
	}
	return ok
}

func (d *decoder) takeAll(characters string) string {
	d.rest = strings.TrimLeft(d.rest, " ")
	taken := d.rest[:len(d.rest)-len(strings.TrimLeft(d.rest, characters))]
	d.rest = d.rest[len(taken):]
	return taken
}

func (d *decoder) expr(depth int) (Expr, error) {
	switch {
	case depth > deepestCall:
		return Expr{}, errors.New("calls are nested too deeply")
	case d.take("$"):
		n, err := strconv.Atoi(d.takeAll("0123456789"))
		if err != nil || n < 1 || n > len(d.keys) || d.keys[n-1] == "" {
			return Expr{}, fmt.Errorf("$%d names none of the entry's %d keys", n, len(d.keys))
		}
		return Key(d.keys[n-1]), nil
	case d.take("'"):
		return d.literal()
	}
	call := Call(d.takeAll("abcdefghijklmnopqrstuvwxyz"))
	if _, known := functions[call.function]; !known || !d.take("(") {
		return Expr{}, fmt.Errorf("%q is not a function", call.function)
	}
	for more := true; more; more = d.take(",") {
		arg, err := d.expr(depth + 1)
		if err != nil {
			return Expr{}, err
		}
		call.args = append(call.args, arg)
	}
	if !d.take(")") {
		return Expr{}, errors.New("a closing bracket is missing")
	}
	return call, nil
}

func (d *decoder) literal() (Expr, error) {
	var text string
	for {
		part, rest, closed := strings.Cut(d.rest, "'")
		if !closed {
			return Expr{}, errors.New("a closing quote is missing")
		}
		text += part
		var doubled bool
		if d.rest, doubled = strings.CutPrefix(rest, "'"); !doubled {
			return Literal(text), nil
		}
		text += "'"
	}
}
