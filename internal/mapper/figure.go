package mapper

import (
	"slices"

	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// deepestDerivation allows for a total of taxes on products.
const deepestDerivation = 3

// figure returns the sum over items of the number that a label names, deriving
// it where the items lack it. A ratio is that of the sums.
func (m *mapper) figure(items []*item, label vocab.Phrase, depth int) (formula.Expr, bool) {
	var terms []formula.Expr
	for _, it := range items {
		if f := m.numberIn(it, label); f != nil {
			terms = append(terms, f.expr)
		}
	}
	if len(terms) > 0 {
		return sum(terms), true
	}
	if depth == deepestDerivation {
		return formula.Expr{}, false
	}
	sense := label.Head().Sense
	if sense == "amount" && len(label) > 1 && len(m.words.Derivations(label[len(label)-2].Sense)) > 0 {
		sense = label[len(label)-2].Sense
	}
	for _, derivation := range m.words.Derivations(sense) {
		if expr, ok := m.derive(items, derivation, depth); ok {
			return expr, true
		}
	}
	return formula.Expr{}, false
}

func (m *mapper) derive(items []*item, derivation vocab.Derivation, depth int) (formula.Expr, bool) {
	// Products and taxes are worked out row by row.
	if len(items) > 1 && (derivation.Function == "product" || derivation.Function == "vat") {
		var terms []formula.Expr
		for _, it := range items {
			term, ok := m.derive([]*item{it}, derivation, depth)
			if !ok {
				return term, false
			}
			terms = append(terms, term)
		}
		return sum(terms), true
	}
	var inputs []formula.Expr
	for _, input := range derivation.Inputs {
		expr, ok := m.figure(items, input, depth+1)
		if !ok {
			return expr, false
		}
		inputs = append(inputs, expr)
	}
	return formula.Call(derivation.Function, inputs...), true
}

func sum(terms []formula.Expr) formula.Expr {
	if len(terms) == 1 {
		return terms[0]
	}
	return formula.Call("sum", terms...)
}

// numberIn returns the item's number that a label names.
func (m *mapper) numberIn(it *item, label vocab.Phrase) *fact {
	var best *fact
	bestScore := 0.8
	for _, f := range it.facts {
		if f.shape != korean.ShapeNumber {
			continue
		}
		score := m.likeness(label, nil, f)
		if plain := f.key.main.Without("annual", "total"); len(plain) > 0 && len(plain) < len(f.key.main) && plain.Head().Class == vocab.Topic {
			bare := *f
			bare.key = wording{main: plain}
			score = max(score, 0.95*m.likeness(label, nil, &bare))
		}
		// In 매출: [{연도, 금액}] the list names the figure.
		if head := f.key.main.Head().Sense; head == "amount" || head == "count" {
			whole := *f
			whole.key = wording{main: slices.Concat(f.path[max(len(f.path)-1, 0):], f.key.main)}
			score = max(score, m.likeness(label, nil, &whole))
		}
		if score > bestScore && (label.Head().Sense != "unitprice") == !f.key.main.Has("unitprice") {
			best, bestScore = f, score
		}
	}
	return best
}

// asMoney marks a figure as an amount where its label says that it is one.
func asMoney(expr formula.Expr, label vocab.Phrase) formula.Expr {
	if isMoney(label) {
		return formula.Call("money", expr)
	}
	return expr
}
