package formula

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/seogi/seogi/internal/korean"
)

// A function needs at least so many arguments. docs/plans.md describes each.
type function struct {
	least int
	apply func(args []Value) (Value, bool)
}

var functions = map[string]function{
	"first":   {1, func(args []Value) (Value, bool) { return args[0], true }},
	"list":    {1, list},
	"count":   {1, func(args []Value) (Value, bool) { return Value{Text: strconv.Itoa(len(args))}, true }},
	"mark":    {2, mark},
	"join":    {2, join},
	"bracket": {2, func(args []Value) (Value, bool) { return Value{Text: args[0].Text + " (" + args[1].Text + ")"}, true }},

	"surname": {1, fromText(func(name string) (string, bool) { surname, _, ok := korean.SplitName(name); return surname, ok })},
	"given":   {1, fromText(func(name string) (string, bool) { _, given, ok := korean.SplitName(name); return given, ok })},
	"region":  {1, fromText(korean.Region)},
	"before":  {2, before},
	"hyphens": {1, fromText(func(digits string) (string, bool) { return korean.Hyphenate(digits), true })},
	"birth":   {1, fromText(birth)},
	"sex":     {1, fromText(sex)},

	"date": {1, fromDates(func(d []korean.Date) Value { return Value{Text: d[0].String()} })},
	"year": {1, fromDates(func(d []korean.Date) Value { return Value{Text: strconv.Itoa(d[0].Year)} })},
	"yearmonth": {1, fromDates(func(d []korean.Date) Value {
		return Value{Text: korean.Date{Year: d[0].Year, Month: d[0].Month}.String()}
	})},
	"weekday": {1, fromDates(func(d []korean.Date) Value { return Value{Text: d[0].Weekday()} })},
	"age":     {2, fromDates(func(d []korean.Date) Value { return Value{Text: strconv.Itoa(d[0].Age(d[1])), Unit: "세"} })},
	"days":    {2, fromDates(func(d []korean.Date) Value { return Value{Text: strconv.Itoa(d[0].DaysThrough(d[1])), Unit: "일"} })},
	"nights":  {2, fromDates(func(d []korean.Date) Value { return Value{Text: strconv.Itoa(d[0].DaysThrough(d[1]) - 1), Unit: "박"} })},
	"months":  {2, fromDates(months)},
	"period":  {2, func(args []Value) (Value, bool) { return Value{Text: args[0].Text + " ~ " + args[1].Text}, true }},

	"money":      {1, money},
	"sum":        {1, fold((*big.Rat).Add)},
	"difference": {2, fold((*big.Rat).Sub)},
	"product":    {2, fold((*big.Rat).Mul)},
	"percent":    {2, percent},
	"vat":        {1, vat},
}

func texts(values []Value) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.Text
	}
	return texts
}

func list(args []Value) (Value, bool) {
	return Value{Text: strings.Join(texts(args), ", "), Items: args}, true
}

// mark is a tick if the second value, or one of its items, is the first, and else nothing.
func mark(args []Value) (Value, bool) {
	for _, item := range strings.FieldsFunc(args[1].Text, func(r rune) bool { return strings.ContainsRune(",·/", r) }) {
		if korean.Letters(item) == korean.Letters(args[0].Text) {
			return Value{Text: "√"}, true
		}
	}
	return Value{}, true
}

func join(args []Value) (Value, bool) {
	return Value{Text: strings.Join(texts(args[1:]), args[0].Text)}, true
}

func fromText(convert func(string) (string, bool)) func([]Value) (Value, bool) {
	return func(args []Value) (Value, bool) {
		text, ok := convert(args[0].Text)
		return Value{Text: text}, ok
	}
}

func birth(number string) (string, bool) {
	date, _, ok := korean.ReadResidentNumber(number)
	return date.String(), ok
}

func sex(number string) (string, bool) {
	_, female, ok := korean.ReadResidentNumber(number)
	if female {
		return "여", ok
	}
	return "남", ok
}

func fromDates(convert func([]korean.Date) Value) func([]Value) (Value, bool) {
	return func(args []Value) (Value, bool) {
		dates := make([]korean.Date, len(args))
		for i, arg := range args {
			var ok bool
			if dates[i], ok = arg.Date(); !ok || dates[i].Year == 0 || i%2 == 1 && dates[i].Before(dates[i-1]) {
				return Value{}, false
			}
		}
		return convert(dates), true
	}
}

// months adds up the lengths of periods, each given as its start and its end.
func months(dates []korean.Date) Value {
	total := 0
	for i := 1; i < len(dates); i += 2 {
		total += dates[i-1].MonthsThrough(dates[i])
	}
	return Value{Text: korean.SpellMonths(total)}
}

func money(args []Value) (Value, bool) {
	value := args[0]
	_, _, value.Money = value.Number()
	return value, true
}

// exactDecimals is enough for any sum or product of amounts that people write.
const exactDecimals = 6

func fold(operation func(z, x, y *big.Rat) *big.Rat) func([]Value) (Value, bool) {
	return func(args []Value) (Value, bool) {
		var result Value
		var total *big.Rat
		for _, arg := range args {
			n, unit, ok := arg.Number()
			if !ok {
				return Value{}, false
			}
			if result.Money = result.Money || arg.Money || unit == "원"; unit == "원" {
				result.Unit = unit
			}
			if total == nil {
				total = n
			} else {
				operation(total, total, n)
			}
		}
		result.Text = korean.FormatNumber(total, exactDecimals, true)
		return result, true
	}
}

func percent(args []Value) (Value, bool) {
	part, _, ok := args[0].Number()
	whole, _, wholeOK := args[1].Number()
	if !ok || !wholeOK || whole.Sign() == 0 {
		return Value{}, false
	}
	part.Mul(part.Quo(part, whole), big.NewRat(100, 1))
	return Value{Text: korean.FormatNumber(part, 1, false), Unit: "%"}, true
}

// vat is a tenth of the supply value, less any fraction of a won.
func vat(args []Value) (Value, bool) {
	n, unit, ok := args[0].Number()
	if !ok {
		return Value{}, false
	}
	n.Quo(n, big.NewRat(10, 1))
	return Value{Text: new(big.Int).Quo(n.Num(), n.Denom()).String(), Unit: unit, Money: true}, true
}

// before returns the number that stands before a unit in some text: the 3 of 2학년 3반.
func before(args []Value) (Value, bool) {
	unit := args[0].Text
	for rest, found := args[1].Text, true; found && unit != ""; {
		var head string
		head, rest, found = strings.Cut(rest, unit)
		head = strings.TrimSpace(head)
		if number := head[len(strings.TrimRight(head, "0123456789")):]; found && number != "" {
			return Value{Text: number, Unit: unit}, true
		}
	}
	return Value{}, false
}
