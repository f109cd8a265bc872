package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/internal/vocab"
)

// What stand-ins look like, and the titles that follow an organisation's name.
var (
	phoneSample = lazy.Regexp(`^\S{2,3}-\S{3,4}-\S{4}$`)
	nameSample  = lazy.Regexp(`^(?:[○O] ?){3}$|^홍 ?길 ?동$`)
	bankLabel   = lazy.Regexp(`^은행\S*\s*:`)
	beforeHead  = lazy.Regexp(`^(?:대표(?:이사|자)?|사장|이사장)$`)
)

// hintedAttribute returns the attribute that the look of a target asks for,
// where its label does not.
func (m *mapper) hintedAttribute(t *target) vocab.Sense {
	switch {
	case t.isChoice() && shape.AreSexes(t.Expects.Options):
		return "gender"
	case t.Sample == "□□□□□" || t.Kind == form.KindSplit && t.label.main.Has("address") && len(t.Gaps) == 2:
		return "zip"
	case t.Expects.Unit == "세" && t.Expects.UnitPrinted:
		return "age"
	case korean.Letters(t.Label) == "등록번호" && t.Row == nil && !t.context.Has("vehicle", "pet", "patient", "patent"):
		return "bizno"
	case strings.HasPrefix(strings.TrimLeft(t.After, ") "), "은행") && !bankLabel().MatchString(t.After) && korean.Letters(t.Sample) == "":
		return "bank"
	case t.previous != nil && t.previous.At == t.At && strings.HasPrefix(t.previous.After, "은행") && among(t.Label, "은행", "번호") && !t.label.main.Has("branch"):
		return "account"
	case t.Expects.Unit == "명" && m.parties.filler.isOrg() && t.countsAllStaff():
		return "headcount"
	case t.Expects.Unit == "명" && m.parties.business() != nil && t.Row == nil && among(t.label.main.Head().Text, "종업원", "직원", "임직원"):
		return "headcount"
	case t.Expects.Unit == "학년" && t.Expects.UnitPrinted:
		return "grade"
	case t.Label == "귀하" || t.Kind != form.KindPlaceholder && t.Kind != form.KindInline:
	case t.Label == "" && t.Sample != "" && m.parties.filler.isOrg() && beforeHead().MatchString(t.After):
		return "orgname"
	case t.Label == "" && t.Owner != "" && phoneSample().MatchString(t.Sample):
		return "reach"
	case t.Label == "" && t.Owner != "" && t.After == "" && nameSample().MatchString(t.Sample):
		return "personname"
	case strings.HasPrefix(t.After, "학과") && t.Row == nil:
		return "major"
	case t.Sample != "" && (strings.HasPrefix(t.After, "주식회사") || t.Before == "주식회사" || t.Before == "(주)"):
		return "orgname"
	}
	return ""
}

// countsAllStaff reports whether a target is the 계 under a heading such as 인력 현황.
func (t *target) countsAllStaff() bool {
	words := slices.Concat(t.label.main, t.context)
	return (t.label.main.String() == "total" || t.Before == "총") && words.Has("staff") && !words.Has("participate")
}
