package tools

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
)

const calculatorHelp = `The calculator has + - * / ^ and brackets, 10%, amounts such as 1억 2천만원, and the functions sum, avg, min, max, abs, floor, ceil, ` +
	`round(x, decimals), vat(supply), days('2026-03-01', '2026-03-31') with both ends counted, and age('1990-03-05', '2026-01-01').`

// Bounds that keep an expression from taking long.
const (
	maxExpression = 4000
	maxBits       = 4096
	shownDecimals = 10
)

type calculateInput struct {
	Expression string `json:"expression"`
}

type calculateOutput struct {
	Result  string `json:"result"`
	Rounded bool   `json:"rounded,omitempty" jsonschema:"set if the exact result has more than ten decimals"`
}

func calculate(_ context.Context, _ *agent.Invocation, in calculateInput) (calculateOutput, error) {
	if len(in.Expression) > maxExpression {
		return calculateOutput{}, fmt.Errorf("the expression is longer than %d bytes; calculate it in parts", maxExpression)
	}
	c := calculator{rest: strings.NewReplacer("×", "*", "÷", "/", "−", "-", "**", "^", `"`, "'").Replace(strings.ToLower(in.Expression))}
	n, err := c.sum()
	if c.take("="); err == nil && strings.TrimSpace(c.rest) != "" {
		err = c.unexpected()
	}
	if err != nil {
		return calculateOutput{}, err
	}
	shown := round(n, shownDecimals)
	text := strings.TrimSuffix(strings.TrimRight(shown.FloatString(shownDecimals), "0"), ".")
	return calculateOutput{text, shown.Cmp(n) != 0}, nil
}

// A calculator evaluates by recursive descent, in exact fractions.
type calculator struct {
	rest string
	// calls counts the functions whose arguments are being read.
	calls int
}

func (c *calculator) take(token string) bool {
	var found bool
	c.rest, found = strings.CutPrefix(strings.TrimSpace(c.rest), token)
	return found
}

func (c *calculator) unexpected() error {
	if rest := []rune(strings.TrimSpace(c.rest)); len(rest) > 0 {
		return fmt.Errorf("the expression cannot be read at %q", string(rest[:1]))
	}
	return errors.New("the expression ends too soon")
}

func (c *calculator) sum() (*big.Rat, error)     { return c.chain(c.product, "+", "-") }
func (c *calculator) product() (*big.Rat, error) { return c.chain(c.signed, "*", "/") }

// chain reads operands between operators of one rank, from left to right.
func (c *calculator) chain(operand func() (*big.Rat, error), operators ...string) (*big.Rat, error) {
	left, err := operand()
	for err == nil {
		i := slices.IndexFunc(operators, c.take)
		if i < 0 {
			break
		}
		var right *big.Rat
		if right, err = operand(); err == nil {
			left, err = apply(operators[i], left, right)
		}
	}
	return left, err
}

func (c *calculator) signed() (*big.Rat, error) {
	if c.take("-") {
		n, err := c.signed()
		if err != nil {
			return nil, err
		}
		return n.Neg(n), nil
	}
	n, err := c.atom()
	if err == nil && c.take("%") {
		n.Quo(n, big.NewRat(100, 1))
	}
	if err != nil || !c.take("^") {
		return n, err
	}
	exponent, err := c.signed()
	if err != nil {
		return nil, err
	}
	return apply("^", n, exponent)
}

var errTooLarge = errors.New("the number is too large")

func apply(operator string, a, b *big.Rat) (*big.Rat, error) {
	switch operator {
	case "+":
		a.Add(a, b)
	case "-":
		a.Sub(a, b)
	case "*":
		a.Mul(a, b)
	case "/":
		if b.Sign() == 0 {
			return nil, errors.New("division by zero")
		}
		a.Quo(a, b)
	case "^":
		exponent := new(big.Int).Abs(b.Num())
		if !b.IsInt() {
			return nil, errors.New("an exponent must be a whole number")
		}
		if exponent.BitLen() > 12 || int(exponent.Int64())*bits(a) > 2*maxBits {
			return nil, errTooLarge
		}
		a.SetFrac(new(big.Int).Exp(a.Num(), exponent, nil), new(big.Int).Exp(a.Denom(), exponent, nil))
		if b.Sign() < 0 {
			return apply("/", big.NewRat(1, 1), a)
		}
	}
	if bits(a) > maxBits {
		return nil, errTooLarge
	}
	return a, nil
}

func bits(n *big.Rat) int { return max(n.Num().BitLen(), n.Denom().BitLen()) }

var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	const digits = `(?:\d{1,3}(?:,\d{3})+\b|\d+)(?:\.\d+)?`
	return regexp.MustCompile(`^(?:` + digits + `\s*[십백천만억조]+\s*)*(?:` + digits + `)?\s*원?`)
})

func (c *calculator) atom() (*big.Rat, error) {
	if c.take("(") {
		n, err := c.sum()
		if err == nil && !c.take(")") {
			err = c.unexpected()
		}
		return n, err
	}
	if after := strings.TrimLeft(c.rest, "abcdefghijklmnopqrstuvwxyz"); after != c.rest {
		name := strings.TrimSuffix(c.rest, after)
		c.rest = after
		return c.call(name)
	}
	text := numberPattern().FindString(c.rest)
	if c.calls > 0 && strings.Contains(text, ",") {
		return nil, errors.New("among a function's arguments a comma is unclear; write numbers without commas, and a space after each comma between them")
	}
	n, _, ok := korean.ParseNumber(strings.TrimRight(text, "원 ") + "원") // as an amount, 3천 is 3000
	if !ok {
		return nil, c.unexpected()
	}
	c.rest = c.rest[len(text):]
	return n, nil
}

func (c *calculator) call(name string) (*big.Rat, error) {
	if !c.take("(") {
		return nil, fmt.Errorf("%s is not a number; there are no variables", name)
	}
	if name == "days" || name == "age" {
		return c.betweenDates(name)
	}
	c.calls++
	var args []*big.Rat
	for more := true; more; more = c.take(",") {
		arg, err := c.sum()
		if err != nil {
			return nil, err
		}
		args = append(args, arg)
	}
	if c.calls--; !c.take(")") {
		return nil, c.unexpected()
	}
	return function(name, args)
}

func function(name string, args []*big.Rat) (*big.Rat, error) {
	x, one := args[0], len(args) == 1
	switch {
	case name == "sum", name == "avg":
		for _, arg := range args[1:] {
			x.Add(x, arg)
		}
		if name == "sum" {
			return x, nil
		}
		return apply("/", x, big.NewRat(int64(len(args)), 1))
	case name == "min":
		return slices.MinFunc(args, (*big.Rat).Cmp), nil
	case name == "max":
		return slices.MaxFunc(args, (*big.Rat).Cmp), nil
	case name == "abs" && one:
		return x.Abs(x), nil
	case name == "floor" && one:
		return floor(x), nil
	case name == "ceil" && one:
		return x.Neg(floor(x.Neg(x))), nil
	case name == "vat" && one: // a tenth, less any fraction of a won
		return x.SetInt(new(big.Int).Quo(x.Num(), new(big.Int).Mul(x.Denom(), big.NewInt(10)))), nil
	case name == "round" && one:
		return round(x, 0), nil
	case name == "round" && len(args) == 2 && args[1].IsInt() && args[1].Num().BitLen() <= 5:
		return round(x, args[1].Num().Int64()), nil
	}
	return nil, fmt.Errorf("there is no function %s of these arguments. %s", name, calculatorHelp)
}

func floor(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())) }

// round rounds halves away from zero, as 반올림 does. Negative decimals round to tens and up.
func round(x *big.Rat, decimals int64) *big.Rat {
	scale := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(max(decimals, -decimals)), nil))
	if decimals < 0 {
		scale.Inv(scale)
	}
	n := new(big.Rat).Abs(x)
	n = floor(n.Add(n.Mul(n, scale), big.NewRat(1, 2)))
	if x.Sign() < 0 {
		n.Neg(n)
	}
	return n.Quo(n, scale)
}

func (c *calculator) betweenDates(name string) (*big.Rat, error) {
	var dates [2]korean.Date
	for i, closer := range []string{",", ")"} {
		var text string
		ok := c.take("'")
		if ok {
			text, c.rest, _ = strings.Cut(c.rest, "'")
			dates[i], ok = formula.Value{Text: text}.Date()
		}
		if !ok || dates[i].Day == 0 || !c.take(closer) {
			return nil, fmt.Errorf("%s takes two whole dates in quotes, such as '2026-03-01'", name)
		}
	}
	switch {
	case dates[1].Before(dates[0]):
		return nil, errors.New("the second date is before the first")
	case name == "age":
		return big.NewRat(int64(dates[0].Age(dates[1])), 1), nil
	}
	return big.NewRat(int64(dates[0].DaysThrough(dates[1])), 1), nil
}
