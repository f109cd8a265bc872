package korean

import (
	"math/big"
	"strings"

	"github.com/seogi/seogi/internal/lazy"
)

const numeral = `(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?`

var (
	quantityPattern = lazy.Regexp(`^(-?` + numeral + `)\s*([^\d\s.,:~/()-]{0,3})$`)
	amountTerm      = lazy.Regexp(`^(` + numeral + `)?\s*(천|백|십)?\s*(조|억|만)?\s*`)
)

var magnitudes = map[string]int64{"": 1, "십": 10, "백": 100, "천": 1e3, "만": 1e4, "억": 1e8, "조": 1e12}

// ParseNumber reads a quantity and its unit: "1,200", "46.2㎡", "12대". An
// amount such as "2억 1,400만원" comes back in 원. Digits with a leading zero
// are a code and not a number.
func ParseNumber(text string) (n *big.Rat, unit string, ok bool) {
	text = strings.TrimSpace(text)
	if len(text) > 40 || len(text) > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9' {
		return nil, "", false
	}
	if amount, ok := parseAmount(text); ok {
		return amount, "원", true
	}
	match := quantityPattern().FindStringSubmatch(text)
	if match == nil {
		return nil, "", false
	}
	n, ok = decimal(match[1])
	return n, match[2], ok
}

func decimal(text string) (*big.Rat, bool) {
	return new(big.Rat).SetString(strings.ReplaceAll(text, ",", ""))
}

// parseAmount reads text that says it is money, by a sign, by 원 or by 억 and 만.
func parseAmount(text string) (*big.Rat, bool) {
	rest := strings.TrimLeft(strings.TrimPrefix(text, "금"), "₩￦ ")
	rest = strings.TrimSuffix(strings.TrimSuffix(rest, "정"), "원")
	if rest == "" || rest[0] < '0' || rest[0] > '9' || rest == text && !strings.ContainsAny(text, "조억만") {
		return nil, false
	}
	total, group := new(big.Rat), new(big.Rat)
	for rest != "" {
		term := amountTerm().FindStringSubmatch(rest)
		if term[0] == "" {
			return nil, false
		}
		rest = rest[len(term[0]):]
		// The 1 of 1천 may be left out. Only the last term can do without a magnitude.
		if term[1] == "" && term[2] != "" {
			term[1] = "1"
		} else if term[2]+term[3] == "" && rest != "" {
			return nil, false
		}
		if n, ok := decimal(term[1]); ok {
			group.Add(group, n.Mul(n, big.NewRat(magnitudes[term[2]], 1)))
		}
		if term[3] != "" {
			total.Add(total, group.Mul(group, big.NewRat(magnitudes[term[3]], 1)))
			group = new(big.Rat)
		}
	}
	return total.Add(total, group), true
}

// Won returns how many won one unit is (천원 is 1,000), or 0 for a unit that
// is not money.
func Won(unit string) int64 {
	prefix, ok := strings.CutSuffix(strings.ReplaceAll(unit, " ", ""), "원")
	if !ok {
		return 0
	}
	won := int64(1)
	for _, r := range prefix {
		won *= magnitudes[string(r)]
	}
	return won
}

// FormatNumber spells n with at most the given decimals, and with commas
// between thousands if grouped is set.
func FormatNumber(n *big.Rat, decimals int, grouped bool) string {
	text := n.FloatString(decimals)
	if decimals > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if text == "-0" {
		return "0"
	}
	if !grouped {
		return text
	}
	first := 0
	if text[0] == '-' {
		first = 1
	}
	for at := strings.IndexByte(text+".", '.') - 3; at > first; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// SpellAmount writes n in Hangul as a receipt does. The 일 of 일천 and 일백 is
// kept, so that nothing can be written in front of it.
func SpellAmount(n uint64) string {
	if n == 0 {
		return "영"
	}
	digits := []rune("영일이삼사오육칠팔구")
	var spelled string
	for _, myriad := range []string{"", "만", "억", "조", "경"} {
		var group string
		for _, place := range []string{"", "십", "백", "천"} {
			if digit := n % 10; digit > 0 {
				group = string(digits[digit]) + place + group
			}
			n /= 10
		}
		if group != "" {
			spelled = group + myriad + spelled
		}
	}
	return spelled
}
