package lazy

import (
	"regexp/syntax"
	"slices"
)

// openingOf returns what the first rune of a text must be for an expression that
// begins with ^ to match. Of any other expression it needs nothing.
func openingOf(re *syntax.Regexp) need {
	if !isAnchored(re) {
		return need{}
	}
	first := need{any: true}
	if mayBeEmpty, known := first.addOpeners(re); mayBeEmpty || !known {
		return need{}
	}
	return first
}

func isAnchored(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpConcat:
		return isAnchored(re.Sub[0])
	case syntax.OpAlternate:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !isAnchored(sub) })
	}
	return re.Op == syntax.OpBeginText
}

// addOpeners adds the runes that a match of re can begin with, if they are known.
func (n *need) addOpeners(re *syntax.Regexp) (mayBeEmpty, known bool) {
	switch re.Op {
	case syntax.OpBeginText, syntax.OpEndText, syntax.OpEmptyMatch:
		return true, true
	case syntax.OpLiteral:
		n.include(anyCaseOf(re.Rune[0]))
		return false, true
	case syntax.OpCharClass:
		n.include(anyInRanges(re.Rune))
		return false, true
	case syntax.OpCapture, syntax.OpPlus:
		return n.addOpeners(re.Sub[0])
	case syntax.OpQuest, syntax.OpStar, syntax.OpRepeat:
		mayBeEmpty, known = n.addOpeners(re.Sub[0])
		return mayBeEmpty || re.Op != syntax.OpRepeat || re.Min == 0, known
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			if mayBeEmpty, known = n.addOpeners(sub); !mayBeEmpty || !known {
				break
			}
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			var isOptional bool
			if isOptional, known = n.addOpeners(sub); !known {
				break
			}
			mayBeEmpty = mayBeEmpty || isOptional
		}
	}
	return mayBeEmpty, known
}
