package source

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// A numberFormat says how a cell shows its number. Of Excel's format language it
// keeps what bears on the meaning: dates, digits, decimals and units. The zero
// value is General.
type numberFormat struct {
	date, day, clock, seconds, elapsed bool

	masks    []digitMask
	fixed    bool // has digit placeholders
	decimals int  // at most
	padded   int  // decimals at least
	grouped  bool
	exponent int // of ten: 2 for a percentage, -3 for thousands
	prefix   string
	suffix   string
}

// A digitMask spreads digits over a pattern such as 000-0000-0000, in which NUL
// stands for a digit that is always shown and SOH for one that may be left out.
type digitMask struct {
	pattern string
	upTo    float64 // the largest number that it is for
}

const (
	padDigit      = "\x00"
	optionalDigit = "\x01"
	// Excel keeps this many significant digits.
	precision = 15
)

var (
	formatToken = lazy.Regexp(`(?is)"[^"]*"|\[[^\]]*\]|[\\_*].|general|G/표준|AM/PM|A/P|E[+-]0+|.`)
	upperBound  = lazy.Regexp(`^\[<=?(\d+)\]$`)
	elapsedUnit = lazy.Regexp(`(?i)^\[(h+|m+|s+)\]$`)
	currencyTag = lazy.Regexp(`^\[\$([^-\]]*)`)
	isMask      = lazy.Regexp(`\x00\x00|[\x00\x01][^\x00\x01]+[\x00\x01]`)
)

// builtInFormat returns the code of a format that files give by number alone.
// Those from 27 to 36 and from 50 to 58 are as Korean Excel has them.
func builtInFormat(id int) string {
	switch {
	case id == 17:
		return "yyyy-mm"
	case id >= 14 && id <= 16, id >= 27 && id <= 31, id >= 34 && id <= 36, id >= 50 && id <= 58:
		return "yyyy-mm-dd"
	}
	return map[int]string{
		1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "#,##0", 6: "#,##0", 7: "#,##0.00", 8: "#,##0.00", 9: "0%", 10: "0.00%",
		18: "h:mm", 19: "h:mm:ss", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 32: "h:mm", 33: "h:mm:ss",
		37: "#,##0", 38: "#,##0", 39: "#,##0.00", 40: "#,##0.00", 41: "#,##0", 42: "#,##0", 43: "#,##0.00", 44: "#,##0.00",
		45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss",
	}[id]
}

// parseNumberFormat goes by the section for positive numbers, so that a negative
// one always has its minus sign and zero is never a dash.
func parseNumberFormat(code string) numberFormat {
	sections := [][]string{nil}
	for _, token := range formatToken().FindAllString(code, -1) {
		if token == ";" {
			sections = append(sections, nil)
		} else {
			sections[len(sections)-1] = append(sections[len(sections)-1], token)
		}
	}
	if f := parseDateFormat(sections[0]); f.date || f.clock {
		return f
	}
	f := parseQuantityFormat(sections[0])
	for _, section := range sections {
		mask, ok := parseMask(section)
		if !ok {
			break
		}
		f.masks = append(f.masks, mask)
	}
	return f
}

func parseDateFormat(tokens []string) numberFormat {
	var f numberFormat
	var year, month bool
	for _, token := range tokens {
		switch strings.ToLower(token) {
		case "y":
			year = true
		case "m":
			month = true
		case "d", "a":
			f.day = true
		case "h":
			f.clock = true
		case "s":
			f.clock, f.seconds = true, true
		default:
			f.elapsed = f.elapsed || elapsedUnit().MatchString(token)
		}
	}
	f.clock = f.clock || f.elapsed
	f.date = year || f.day || month && !f.clock
	return f
}

func parseQuantityFormat(tokens []string) numberFormat {
	var f numberFormat
	var number, fraction bool // have begun
	commas := 0
	for _, token := range tokens {
		switch {
		case token == "0" || token == "#" || token == "?":
			f.fixed, number = true, true
			f.grouped = f.grouped || commas > 0
			commas = 0
			if fraction {
				f.decimals++
			}
			if fraction && token == "0" {
				f.padded = f.decimals
			}
		case token == ".":
			fraction = true
		case token == ",":
			commas++
		case token == "%":
			f.exponent, f.suffix = 2, f.suffix+token
		case token == "/", len(token) > 2 && (token[0] == 'E' || token[0] == 'e'):
			return numberFormat{} // a fraction or an exponent is written out
		case strings.EqualFold(token, "general"), token == "G/표준", token == "@":
			number = true
		case number:
			f.suffix += literal(token)
		default:
			f.prefix += literal(token)
		}
	}
	if !number {
		return numberFormat{}
	}
	f.exponent -= 3 * commas
	f.prefix = strings.Trim(f.prefix, `₩￦\ `) // a form prints its own 원
	return f
}

func parseMask(tokens []string) (digitMask, bool) {
	mask := digitMask{upTo: math.Inf(1)}
	for _, token := range tokens {
		switch bound := upperBound().FindStringSubmatch(token); {
		case bound != nil:
			mask.upTo = float64(atoi(bound[1]))
		case token == "0":
			mask.pattern += padDigit
		case token == "#":
			mask.pattern += optionalDigit
		case len(token) == 1 && strings.ContainsAny(token, ".,%/?"), strings.HasPrefix(token, "E+"):
			return mask, false
		default:
			mask.pattern += literal(token)
		}
	}
	return mask, isMask().MatchString(mask.pattern)
}

// literal returns the text that a token prints.
func literal(token string) string {
	switch token[0] {
	case '"':
		return strings.Trim(token, `"`)
	case '\\':
		return token[1:]
	case '_', '*': // padding
		return ""
	case '[':
		if match := currencyTag().FindStringSubmatch(token); match != nil {
			return match[1]
		}
		return ""
	}
	return token
}

// show spells a stored number, or says why it cannot be used.
func (f numberFormat) show(stored string, in1904 bool) (string, *problem) {
	n, err := strconv.ParseFloat(strings.TrimSpace(stored), 64)
	switch {
	case err != nil || math.IsNaN(n) || math.IsInf(n, 0):
		return tidy(stored), nil
	case math.Abs(n) >= 1e15:
		return "", &lostDigits
	case f.date || f.clock:
		return f.showMoment(n, in1904), nil
	}
	for _, mask := range f.masks {
		if n >= 0 && n <= mask.upTo {
			return tidy(mask.apply(strconv.FormatFloat(math.Round(n), 'f', 0, 64))), nil
		}
	}
	return tidy(f.prefix + f.showQuantity(n) + f.suffix), nil
}

func (f numberFormat) showQuantity(n float64) string {
	// Rounding to Excel's precision first makes 0.1+0.2 read 0.3, and 1.005 round up.
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(n, 'e', precision-1, 64), "e")
	exact, _ := new(big.Rat).SetString(digits + "e" + strconv.Itoa(atoi(exponent)+f.exponent))
	if !f.fixed {
		return korean.FormatNumber(exact, max(precision-1-atoi(exponent), 0), false)
	}
	whole, fraction, _ := strings.Cut(korean.FormatNumber(exact, f.decimals, f.grouped), ".")
	fraction += strings.Repeat("0", max(f.padded-len(fraction), 0))
	return strings.TrimSuffix(whole+"."+fraction, ".")
}

// apply fills the mask from the right. Its first placeholder takes all that is left.
func (m digitMask) apply(digits string) string {
	first := strings.IndexAny(m.pattern, padDigit+optionalDigit)
	text := ""
	for i := len(m.pattern) - 1; i >= 0; i-- {
		switch symbol := m.pattern[i : i+1]; {
		case symbol != padDigit && symbol != optionalDigit:
			text = symbol + text
		case digits == "" && symbol == padDigit:
			text = "0" + text
		case i == first || digits == "":
			text, digits = digits+text, ""
		default:
			text, digits = digits[len(digits)-1:]+text, digits[:len(digits)-1]
		}
	}
	return text
}

// showMoment spells a count of days as 2026-03-05 14:30, whatever the order and
// language of the cell's format, since each form respells dates in its own way.
func (f numberFormat) showMoment(days float64, in1904 bool) string {
	const lastDay = 2958465 // 9999-12-31
	if days < 0 || days > lastDay {
		return numberFormat{}.showQuantity(days) // 20260305, typed into a date cell
	}
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	switch {
	case in1904:
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case days < 1 && !f.clock:
		return "" // a formula that refers to an empty cell
	case days < 60: // Excel counts a 29 February 1900
		epoch = epoch.AddDate(0, 0, 1)
	}
	seconds := int64(math.Round(days * 24 * 60 * 60))
	moment := time.Unix(epoch.Unix()+seconds, 0).UTC()
	var date, clock string
	switch {
	case f.day:
		date = moment.Format(time.DateOnly)
	case f.date:
		date = moment.Format("2006-01")
	}
	switch {
	case f.elapsed:
		clock = strconv.FormatInt(seconds/3600, 10) + moment.Format(":04")
	case f.clock && (!f.date || seconds%(24*60*60) != 0):
		clock = moment.Format("15:04")
	}
	if clock != "" && f.seconds && moment.Second() != 0 {
		clock += moment.Format(":05")
	}
	return strings.TrimSpace(date + " " + clock)
}
