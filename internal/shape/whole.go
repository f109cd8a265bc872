package shape

import (
	"math/big"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// whole renders a value that goes into one gap.
func (r *Rendering) whole(value formula.Value) error {
	write := &r.Writes[0]
	blank := write.Blank
	if !suitsFrame(blank, value) {
		return wrongType(blank)
	}
	var err error
	if expects := blank.Expects.Type; expects == form.TypeMoney || expects == form.TypeNumber || value.Money {
		r.Text, err = quantity(blank, write.Gap.Piece, value)
	} else {
		r.Text = withoutPrinted(plain(blank, value), blank)
	}
	if write.Text = r.Text; strings.HasSuffix(blank.Before, "20") && strings.Contains(blank.Expects.Unit, "년") && len(r.Text) == 2 {
		write.Gap.Mode = form.ModeExact // no space inside a year
	}
	// A field may hold the particle after its stand-in: ○○○을.
	if particle := strings.TrimLeft(blank.Sample, "○OoX"); particle != blank.Sample && len(particle) == len("을") {
		for _, pair := range []string{"은(는)", "이(가)", "을(를)", "과(와)"} {
			if chosen, _ := korean.ChooseParticle(r.Text, pair); strings.Contains(pair, particle) && blank.Gaps[0].Mode == form.ModeField {
				write.Text += chosen
			}
		}
	}
	switch last := &r.Writes[len(r.Writes)-1]; last.Gap.Piece {
	case form.PieceParticle:
		last.Text, _ = korean.ChooseParticle(r.Text, last.Gap.Text)
	case form.PieceNoun:
		if replacesNoun(value.Text, last.Gap.Text, r.Text != value.Text) {
			r.Text, write.Text = value.Text, value.Text
			write.Gap.End, write.Gap.Text = last.Gap.End, write.Gap.Text+last.Gap.Text
		}
	}
	return err
}

// replacesNoun reports whether a name is whole, and does not end in the noun that
// the form has printed after its stand-in. Trimmed says that the two share an ending.
func replacesNoun(name, noun string, trimmed bool) bool {
	if strings.HasSuffix(name, noun) || trimmed && noun != "주식회사" {
		return false
	}
	isOnlyAnExample := noun == "부" || noun == "팀" || strings.HasSuffix(noun, "실")
	return korean.LooksLikeOrganisation(name) || isOnlyAnExample && strings.Trim(name, "0123456789,") != ""
}

// nounAfter matches the printed end of a name.
var nounAfter = lazy.Regexp(`^[() ]*(?:은행|(?:초등|중|고등|대)학교|대학원?|학과|전공|지점)(?:$|[^가-힣:])`)

// suitsFrame reports whether a value can stand before what the form has printed:
// no number before 은행, and no amount or address before 호.
func suitsFrame(blank *form.Blank, value formula.Value) bool {
	if blank.Expects.UnitPrinted && korean.Won(blank.Expects.Unit) == 0 && blank.Expects.Type == form.TypeText {
		return !value.Money && strings.Count(value.Text, " ") < 3
	}
	return blank.After == "" || strings.Trim(value.Text, "0123456789-.,~ ") != "" || !nounAfter().MatchString(blank.After)
}

// plain spells a value for a blank that sets no frame around it.
func plain(blank *form.Blank, value formula.Value) string {
	if len(value.Items) > 0 {
		separator := ", "
		if blank.Gaps[0].Mode == form.ModeCell && (blank.Kind == form.KindProse || korean.Width(value.Text) > 30) {
			separator = "\n"
		}
		items := make([]string, len(value.Items))
		for i, item := range value.Items {
			items[i] = plain(blank, item)
		}
		return strings.Join(items, separator)
	}
	if value.Text == "√" && strings.Contains(strings.Join(blank.ColumnHeaders, "")+strings.Join(blank.Groups, ""), "○") {
		return "○"
	}
	if text := strings.ToLower(value.Text); text == "true" || text == "false" {
		return yesOrNo(blank, text == "true")
	}
	if start, end, ok := korean.SplitPeriod(value.Text); ok {
		return spellDate(start, blank, 2) + " ~ " + spellDate(end, blank, 2)
	}
	if n, unit, ok := value.Number(); ok && unit == "원" && (!strings.ContainsAny(value.Text, "원억만") || korean.Won(blank.Expects.Unit) > 1) {
		return inUnit(n, blank.Expects.Unit, true)
	}
	return spellDate(value.Text, blank, 1)
}

// crossOrCircle matches a label that names the marks for yes and no.
var crossOrCircle = lazy.Regexp(`([O○Y유여])\s*[/,·]\s*([X×N무부])`)

func yesOrNo(blank *form.Blank, yes bool) string {
	wantsMark := strings.ContainsAny(blank.Label, "○√✓✔") || strings.Contains(blank.Label, "체크")
	switch {
	case crossOrCircle().MatchString(blank.Label):
		marks := crossOrCircle().FindStringSubmatch(blank.Label)
		return map[bool]string{true: marks[1], false: marks[2]}[yes]
	case wantsMark && yes:
		return "○"
	case wantsMark:
		return ""
	case yes:
		return "예"
	}
	return "아니오"
}

// quantity spells a number in the blank's unit.
func quantity(blank *form.Blank, piece form.Piece, value formula.Value) (string, error) {
	printed := blank.Expects.Unit
	if date, ok := korean.ParseDate(value.Text); ok {
		return pieceForUnit(blank, date)
	}
	if months, ok := korean.ParseMonths(value.Text); ok && (printed == "개월" || printed == "년" && months%12 == 0) {
		return korean.FormatNumber(big.NewRat(int64(months), map[string]int64{"개월": 1, "년": 12}[printed]), 0, false), nil
	}
	// Of a year, only what the form has not printed: 20__년.
	century := blank.Before[max(strings.LastIndex(blank.Before, "20"), 0):]
	if strings.Contains(printed, "년") && len(value.Text) == 4 && len(century) > 1 && strings.HasPrefix(value.Text, century) {
		return value.Text[len(century):], nil
	}
	n, unit, ok := value.Number()
	isMoney := value.Money || blank.Expects.Type == form.TypeMoney
	switch {
	case !ok && printed != "" && strings.HasSuffix(value.Text, printed) && strings.ContainsAny(value.Text, "0123456789"):
		return strings.TrimSpace(strings.TrimSuffix(value.Text, printed)), nil
	case !ok || blank.Expects.UnitPrinted && unit != "" && (unit == "원") != (korean.Won(printed) > 0):
		return "", wrongType(blank)
	case piece == form.PieceSpelled && printed == "원" && n.IsInt() && n.Num().IsUint64():
		return korean.SpellAmount(n.Num().Uint64()), nil
	case isMoney:
		return inUnit(n, printed, unit != ""), nil
	}
	return korean.FormatNumber(n, 6, printed != "년" && strings.Contains(value.Text, ",")), nil
}

// inUnit spells an amount in a unit such as 천원. An amount of no stated unit
// is taken as won, unless it is less than one unit: then it is in that unit.
func inUnit(amount *big.Rat, unit string, statedInWon bool) string {
	won := big.NewRat(max(korean.Won(unit), 1), 1)
	if !statedInWon && new(big.Rat).Abs(amount).Cmp(won) < 0 {
		won.SetInt64(1)
	}
	scaled := new(big.Rat).Quo(amount, won)
	decimals := 2
	if size, _ := scaled.Float64(); size >= 1000 && won.Num().Int64() > 1 {
		decimals = 0
	}
	return korean.FormatNumber(scaled, decimals, true)
}

// wordOfItsOwn matches a title or the next label, whose first letter only happens to end a value: 협회 before 회장.
var wordOfItsOwn = lazy.Regexp(`^(?:회장|사장|[가-힣]{2,8} ?:)`)

// maskedRest matches the stars that a form prints for the second half of a resident number.
var maskedRest = lazy.Regexp(`^[-－] *[\d□]?[*xX×●]{6}`)

// withoutPrinted drops the ends of a value that the form prints around the gap:
// the 은행 of "____은행", the 제 and 호 of "제 __ 호".
func withoutPrinted(text string, blank *form.Blank) string {
	after := strings.TrimLeft(blank.After, ") ")
	if blank.Expects.UnitPrinted {
		after = blank.Expects.Unit
		if strings.HasSuffix(blank.Before, "제") {
			text = strings.TrimPrefix(text, "제")
		}
	}
	if head, rest, ok := strings.Cut(text, "-"); ok && len(head) == 6 && len(rest) == 7 && maskedRest().MatchString(after) {
		return head
	}
	if at := strings.Index(text, "@"); at > 0 && strings.HasPrefix(strings.ReplaceAll(after, " ", ""), text[at:]) {
		return text[:at]
	}
	precedes := func(mark string) bool { return strings.HasSuffix(blank.Before, mark) }
	if strings.HasPrefix(after, "주식회사") || slices.ContainsFunc([]string{"주식회사", "(주)", "㈜"}, precedes) {
		text = strings.TrimSpace(strings.NewReplacer("(주)", "", "㈜", "", "주식회사", "").Replace(text))
	}
	if name, ok := strings.CutSuffix(text, "대학교"); ok && name != "" && strings.HasPrefix(after, "대학(") {
		return name // 대학(교)
	}
	if blank.Label != "귀하" && wordOfItsOwn().MatchString(after) {
		return text
	}
	for at := range text {
		tail := text[at:]
		if at == 0 || !strings.HasPrefix(after, tail) || !korean.IsHangul([]rune(tail)[0]) {
			continue
		}
		// One shared syllable may be a particle: 김하은 before 은.
		isParticle := len(tail) == len("은") && strings.ContainsAny(tail, "은는이가을를의에과와로도님귀")
		if !isParticle || blank.Expects.UnitPrinted || tail == "과" && !korean.LooksLikePerson(text) {
			return strings.TrimSpace(text[:at])
		}
	}
	return text
}
