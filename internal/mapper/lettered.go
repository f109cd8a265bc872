package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/lazy"
)

// Forms letter their figures and say how one follows from others: 예산(A), 집행(B), 잔액(A-B).
var (
	figureLetter    = lazy.Regexp(`\(\s*([A-Ha-h①-⑩ⓐ-ⓗ])\s*[)=]|^([①-⑩ⓐ-ⓗ])`)
	letteredFormula = lazy.Regexp(`[(=]\s*([A-Ha-h①-⑩ⓐ-ⓗ](?:\s*[-－+/×]\s*[A-Ha-h①-⑩ⓐ-ⓗ])+)\s*(?:[×xX*]\s*100\s*)?(?:[),]|$)`)
	operations      = map[rune]string{'+': "sum", '-': "difference", '－': "difference", '×': "product", '/': "percent"}
)

func hasFormula(label string) bool { return letteredFormula().MatchString(label) }

// byLetters works out the formula in a header from the filled cells that bear its letters.
func byLetters(header string, cells []*target, headerOf func(*target) string) (formula.Expr, bool) {
	match := letteredFormula().FindStringSubmatch(header)
	if match == nil {
		return formula.Expr{}, false
	}
	var result formula.Expr
	operation := ""
	for _, symbol := range strings.ReplaceAll(match[1], " ", "") {
		if operations[symbol] != "" {
			operation = operations[symbol]
			continue
		}
		at := slices.IndexFunc(cells, func(t *target) bool {
			letter := figureLetter().FindStringSubmatch(headerOf(t))
			return t.answered && letter != nil && letter[1]+letter[2] == string(symbol)
		})
		switch {
		case at < 0:
			return formula.Expr{}, false
		case operation == "":
			result = cells[at].ranked()[0].expr
		default:
			result = formula.Call(operation, result, cells[at].ranked()[0].expr)
		}
	}
	return result, true
}

// completeLettered works out the lettered formulas in pairs, and in rows that have no header.
func (m *mapper) completeLettered() {
	for _, t := range m.targets {
		if t.answered || t.isChoice() || len(t.RowHeaders) > 0 || !hasFormula(t.Label) {
			continue
		}
		peers := slices.DeleteFunc(slices.Clone(m.targets), func(other *target) bool {
			return other.block() != t.block() || t.Row != nil && (!t.sharesRow(other) || t.addedRow != other.addedRow)
		})
		if expr, ok := byLetters(t.Label, peers, func(t *target) string { return t.Label }); ok {
			m.propose(t, expr, likely, m.Language.Text("worked out from the other figures of its table", "표의 다른 수치로 계산"))
		}
	}
}
