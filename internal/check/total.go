package check

import (
	"math/big"
	"slices"
	"strings"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

var (
	totalLabel = lazy.Regexp(`^(?:[합총소]?계|총합계?|합계금?액|총금?액|(?:sub)?total)$`)
	// unsummed matches the headers of figures that are not added up.
	unsummed = lazy.Regexp(`단가|[비요]율|률|평균|번호|연번|순번|연도|년도|기간|규격`)
	bracket  = lazy.Regexp(`\([^)]*\)`)
)

func isTotalLabel(cell *hwp.Cell) bool {
	return len(cell.Text()) < 80 && totalLabel().MatchString(korean.Letters(bracket().ReplaceAllString(cell.Text(), "")))
}

// A figure is the number in a cell.
type figure struct {
	value *big.Rat
	unit  string
	// step is the value of its last printed digit.
	step *big.Rat
}

var minusSigns = strings.NewReplacer("△", "-", "−", "-", "₩", "", "￦", "")

func figureOf(cell *hwp.Cell) (figure, bool) {
	text := strings.TrimSpace(minusSigns.Replace(cell.Text()))
	value, unit, ok := korean.ParseNumber(text)
	if !ok {
		return figure{}, false
	}
	step := big.NewRat(1, 1)
	if _, decimals, found := strings.Cut(strings.TrimSuffix(text, unit), "."); found {
		for range strings.TrimSpace(decimals) {
			step.Quo(step, big.NewRat(10, 1))
		}
	}
	return figure{value, unit, step}, true
}

// findWrongTotals adds up the column over each figure in a total's row, and the
// row beside each figure in a total's column.
func (c *checker) findWrongTotals() {
	for _, table := range c.doc.Tables() {
		for _, label := range table.Cells() {
			if !isTotalLabel(label) {
				continue
			}
			for cell := rightOf(label); cell != nil; cell = rightOf(cell) {
				c.checkTotal(cell, axis{label, true})
			}
			for cell := belowOf(label); cell != nil && cell.Col() == label.Col() && label.Col() > 0; cell = belowOf(cell) {
				c.checkTotal(cell, axis{label, false})
			}
		}
	}
}

func belowOf(c *hwp.Cell) *hwp.Cell { return c.Table().At(c.Row()+c.RowSpan(), c.Col()) }

// An axis is the line of cells that a total sums: a column if the label heads
// the total's row, and else a row.
type axis struct {
	label  *hwp.Cell
	column bool
}

// step returns the cell before or after one, along the axis.
func (a axis) step(c *hwp.Cell, forward bool) *hwp.Cell {
	switch {
	case a.column && forward:
		return belowOf(c)
	case a.column:
		return c.Table().At(c.Row()-1, c.Col())
	case forward:
		return rightOf(c)
	}
	return leftOf(c)
}

// isSubtotal reports whether a cell on the axis is itself a total.
func (a axis) isSubtotal(c *hwp.Cell) bool {
	across := axis{column: !a.column}
	for c = across.step(c, false); c != nil; c = across.step(c, false) {
		if isTotalLabel(c) {
			return true
		}
	}
	return false
}

// terms returns the figures on one side of a total, nearest first, up to the
// first words. They are in runs that each begin at a subtotal, except the first.
func (a axis) terms(total *hwp.Cell, forward bool) (runs [][]figure, header string) {
	runs = [][]figure{nil}
	for c := a.step(total, forward); c != nil; c = a.step(c, forward) {
		f, ok := figureOf(c)
		switch {
		case !ok && hasLetters(c.Text()):
			return runs, c.Text()
		case !ok:
		case a.isSubtotal(c):
			runs = append(runs, []figure{f})
		default:
			runs[len(runs)-1] = append(runs[len(runs)-1], f)
		}
	}
	return runs, ""
}

// readings returns each set of terms that a total might be meant to sum.
func readings(runs [][]figure) [][]figure {
	items, subtotals := slices.Clone(runs[0]), []figure(nil)
	for _, run := range runs[1:] {
		items, subtotals = append(items, run[1:]...), append(subtotals, run[0])
	}
	all := [][]figure{runs[0], items, subtotals, slices.Concat(runs[0], subtotals)}
	if len(runs) > 1 {
		all = append(all, append(slices.Clone(runs[0]), runs[1][0])) // 소계 and 부가세
	}
	return slices.DeleteFunc(all, func(terms []figure) bool { return len(terms) == 0 })
}

func (c *checker) checkTotal(cell *hwp.Cell, a axis) {
	total, ok := figureOf(cell)
	if !ok || c.guided[cell.Address()] || c.reported(cell.Address(), "sample-text", "wrong-total") {
		return
	}
	before, header := a.terms(cell, false)
	after, _ := a.terms(cell, true)
	candidates := slices.Concat(readings(before), readings(after))
	if a.column && unsummed().MatchString(korean.Letters(header)) || !a.column && a.hasUnsummedColumn() {
		return
	}
	follows := func(rounded bool) bool {
		return slices.ContainsFunc(candidates, func(terms []figure) bool { return total.follows(terms, rounded) })
	}
	if follows(false) || follows(true) && c.isRounded(cell) {
		return
	}
	// One figure beside a total may be anything.
	i := slices.IndexFunc(candidates, func(terms []figure) bool { return len(terms) > 1 })
	if i < 0 || slices.ContainsFunc(candidates[i], func(f figure) bool { return f.unit != candidates[i][0].unit }) {
		return
	}
	sum := korean.FormatNumber(sumOf(candidates[i]), 6, true)
	c.report(cell.Address(), Finding{Code: "wrong-total", Sure: a.column, Text: cell.Text() + " ≠ " + sum, Message: c.Text(
		"this total is not the sum of its figures", "합계가 각 항목을 더한 값과 다릅니다")})
}

// hasUnsummedColumn reports whether the total's row holds a factor, such as a
// unit price, so that its total is no plain sum.
func (a axis) hasUnsummedColumn() bool {
	return slices.ContainsFunc(a.label.Table().Cells(), func(c *hwp.Cell) bool {
		return c.Row() >= a.label.Row() && c.Row() < a.label.Row()+a.label.RowSpan() && factor().MatchString(korean.Letters(c.Text()))
	})
}

var factor = lazy.Regexp(`단가|수량|[비요]율|률|횟수|개월`)

func sumOf(terms []figure) *big.Rat {
	sum := new(big.Rat)
	for _, f := range terms {
		sum.Add(sum, f.value)
	}
	return sum
}

var roundedUnit = lazy.Regexp(`[(:：]\s*(?:천|만|백\s*만|십\s*억|억|조|%)`)

// isRounded reports whether a cell's table, or the text just over it, names a
// unit such as 백만원.
func (c *checker) isRounded(cell *hwp.Cell) bool {
	const linesOver = 4
	first := c.position[cell.Table().Cells()[0].Address()]
	return slices.ContainsFunc(c.places[max(first-linesOver, 0):c.position[cell.Address()]],
		func(p hwp.Place) bool { return roundedUnit().MatchString(p.Text()) })
}

// follows reports whether f is the sum of terms. Shares, decimals and large
// units are rounded one by one, so their sum may be off in its last digit.
func (f figure) follows(terms []figure, rounded bool) bool {
	gap := sumOf(terms)
	gap.Abs(gap.Sub(gap, f.value))
	if !rounded && f.step.IsInt() && f.unit != "%" {
		return gap.Sign() == 0
	}
	return gap.Cmp(new(big.Rat).Mul(f.step, big.NewRat(int64(len(terms)), 2))) <= 0
}
