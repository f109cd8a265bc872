package mapper

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// A sort is a broad class of value, for matching where the words do not help.
type sort int

const (
	sortNone sort = iota
	sortText
	sortProse
	sortDate
	sortPeriod
	sortTime
	sortMoney
	sortNumber
	sortCode
	sortPerson
)

func (f *fact) sort() sort {
	switch f.shape {
	case korean.ShapeProse:
		return sortProse
	case korean.ShapeDate:
		return sortDate
	case korean.ShapePeriod:
		return sortPeriod
	case korean.ShapeTime:
		return sortTime
	case korean.ShapeCode:
		return sortCode
	case korean.ShapeNumber:
		const leastAmount = len("10000")
		if isMoney(f.key.main) || len(f.text) >= leastAmount && f.text[len(f.text)-1] == '0' {
			return sortMoney
		}
		return sortNumber
	case korean.ShapeText, korean.ShapeAddress:
		if f.namesPeople() {
			return sortPerson
		}
		return sortText
	}
	return sortNone
}

// namesPeople reports whether a fact is one personal name or a list of them.
func (f *fact) namesPeople() bool {
	if len(f.items) > 1 {
		return !slices.ContainsFunc(f.items, func(f *fact) bool { return !korean.LooksLikePerson(f.text) })
	}
	return korean.LooksLikePerson(f.text) && (f.attribute == "personname" || personNoun().MatchString(korean.Letters(f.key.text)))
}

// framedSorts are the sorts that a blank's own frame asks for.
var framedSorts = map[form.Type]sort{form.TypePeriod: sortPeriod, form.TypeTime: sortTime, form.TypeDate: sortDate, form.TypeMoney: sortMoney}

func (t *target) sort() sort {
	label := t.label.main
	head := label.Head()
	switch {
	case t.isChoice() || t.Signed || head.Class.IsAttribute() && head.Sense != "orgname":
		return sortNone
	case label.Has("remark", "other", "sign", "seal", "photo", "attach", "ordinal", "state"):
		return sortNone
	case t.Expects.Type != form.TypeText:
		return cmp.Or(framedSorts[t.Expects.Type], sortNumber)
	case t.Row == nil && t.attribute == "name" && !label.Has(strangers...) && !label.Has(organisationRoles...):
		return sortPerson
	case head.Sense == "period":
		return sortPeriod
	case among(head.Sense, "date", "yearmonth", "timing"):
		return sortDate
	case isMoney(label) || len(t.RowHeaders) > 0 && head.Class != vocab.Generic && isMoney(t.context):
		return sortMoney
	case among(head.Sense, "count", "rate", "quantity", "time"):
		return sortNumber
	case head.Sense == "number":
		return sortCode
	case t.Kind == form.KindProse || t.Expects.Room == 0 && t.Gaps[0].Mode == form.ModeCell:
		return sortProse
	case len(label) == 0:
		return sortNone
	}
	return sortText
}

// takes reports whether a blank of one sort can hold a value of another.
func (s sort) takes(value sort) bool {
	return s != sortNone && (s == value || s == sortProse && value == sortText || s == sortText && value == sortProse)
}

// The 시(구)ㆍ읍ㆍ면장 after a gap leaves it for the name of a place.
var (
	localOffice = lazy.Regexp(`^[시군구도읍면][(ㆍ·장수청지]`)
	localName   = lazy.Regexp(`^\S{1,3}$|[시군구도읍면](?:청|장|청장|수)?$`)
)

var (
	endsInFigure  = lazy.Regexp(`\w\s*$`)
	smallFraction = lazy.Regexp(`^\d{1,2}\.\d+$`)
)

// suits reports whether a fact is of the sort that the target's frame takes.
func suits(t *target, f *fact) bool {
	head := t.label.main.Head()
	// The line after a heading is as often mere spacing: only running text is sure to belong there.
	isSpacing := t.Kind == form.KindProse && t.table() == "p" && t.Sample == "" && t.Gaps[0].Mode == form.ModeExact
	if isSpacing && f.shape != korean.ShapeProse && len(f.items) == 0 {
		return false
	}
	isFigure := !among(f.shape, korean.ShapeText, korean.ShapeProse, korean.ShapeAddress, korean.ShapeYesNo)
	if t.Kind == form.KindProse && isFigure && len(f.items) == 0 && agreement(head, f.shape) < 1 && !isMoney(t.label.main) {
		return false
	}
	if strings.HasSuffix(t.Label, "시각") && f.shape == korean.ShapeNumber && !t.Expects.UnitPrinted {
		return false
	}
	if t.Label == "귀하" && localOffice().MatchString(t.After) && !localName().MatchString(f.text) {
		return false
	}
	if shapes := shapesOf[head.Sense]; among(f.attribute, "personname", "orgname") &&
		len(shapes) > 0 && shapes[0] != korean.ShapeText && len(t.label.parts) == 0 {
		return false // a name is no date and no amount
	}
	wantsFewWords := t.Kind != form.KindProse && (head.Class.IsAttribute() || among(head.Sense, "name", "place", "kind", "level"))
	if wantsFewWords && f.shape == korean.ShapeProse && strings.HasSuffix(f.text, "다.") {
		return false
	}
	switch t.Expects.Type {
	case form.TypeNumber:
		if !suitsUnit(t, f) {
			return false
		}
	case form.TypeText:
		// A sort that the label names must be that of the value.
		have := f.sort()
		if among(have, sortPeriod, sortDate, sortProse) && among(t.sort(), sortMoney, sortNumber) || have == sortMoney && among(head.Sense, "rate", "name") {
			return false
		}
	case form.TypeDate:
		return f.shape == korean.ShapeDate
	case form.TypeTime:
		return f.shape == korean.ShapeTime || f.shape == korean.ShapeDate
	case form.TypePeriod:
		return f.shape == korean.ShapePeriod
	case form.TypeMoney:
		// No sum of won has a fraction.
		return f.shape == korean.ShapeNumber && (!smallFraction().MatchString(f.text) || korean.Won(t.Expects.Unit) > 1 || isMoney(f.key.main))
	}
	isNumbering := f.shape == korean.ShapeCode && f.key.main.Has("number")
	switch {
	case isNumbering && head.Class == vocab.Topic && t.sort() == sortText && !t.label.main.Has("model", "spec", "serial", "level"):
		return false
	case f.text == "true" || f.text == "false":
		return t.Expects.Type == form.TypeText && t.Kind != form.KindInline && t.Kind != form.KindProse && !t.Signed && t.Sample == ""
	case t.Expects.UnitPrinted && among(t.Expects.Unit, "호", "층") && (f.sort() == sortMoney || among(f.shape, korean.ShapeAddress, korean.ShapeProse)):
		return false
	case t.Expects.UnitPrinted && among(t.Expects.Unit, "호", "층") && f.shape == korean.ShapeText:
		return endsInFigure().MatchString(strings.TrimSuffix(f.text, t.Expects.Unit))
	case t.Signed:
		return f.shape == korean.ShapeText && (t.Name != "" || f.maySign())
	}
	return true
}

// counters lists the units that each word for a count goes with.
var counters = map[string]string{"횟수": "회차 번", "인원": "명 인", "인원수": "명 인", "건수": "건", "대수": "대", "부수": "부 통 매"}

// mostOfUnit bounds the units that are never counted in thousands.
var mostOfUnit = map[string]int64{"학년": 12, "학기": 20, "반": 99, "년간": 99, "세": 130, "층": 200, "개월": 999, "박": 365, "급": 99}

func exceedsUnit(text, unit string) bool {
	n, _, isNumber := korean.ParseNumber(text)
	return isNumber && mostOfUnit[unit] > 0 && n.Cmp(big.NewRat(mostOfUnit[unit], 1)) > 0
}

// suitsUnit reports whether a fact can stand before a unit that is no money.
func suitsUnit(t *target, f *fact) bool {
	switch unit := t.Expects.Unit; {
	case t.Expects.UnitPrinted && isMoney(f.key.main) && f.sort() == sortMoney && !among(unit, "천불", "달러", "USD"):
		return false
	case t.Expects.UnitPrinted && counters[f.key.main.Head().Text] != "" && !strings.Contains(counters[f.key.main.Head().Text], unit):
		return false
	case strings.HasSuffix(unit, "년도") && yearOf(f.text) == 0:
		return false
	case unit == "%" && len(f.text) > len("1000.0"), t.Expects.UnitPrinted && exceedsUnit(f.text, unit):
		return false
	case t.Expects.UnitPrinted && f.shape == korean.ShapeDate && mostOfUnit[unit] > 0:
		return false
	default:
		return f.shape != korean.ShapeDate || t.label.main.Has("date", "year") && unit != "일"
	}
}

func (f *fact) maySign() bool {
	return f.attribute != "" || f.key.main.NamesParty() || korean.LooksLikePerson(f.text) || korean.LooksLikeOrganisation(f.text)
}
