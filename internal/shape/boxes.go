package shape

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
)

// letters renders one character a box, leaving out the separators.
func (r *Rendering) letters(value formula.Value) error {
	blank, boxes := r.Writes[0].Blank, len(r.Writes)
	text := strings.NewReplacer("-", "", " ", "").Replace(value.Text)
	if date, ok := korean.ParseDate(value.Text); ok && date.Day > 0 {
		if text = fmt.Sprintf("%04d%02d%02d", date.Year, date.Month, date.Day); boxes < len(text) {
			text = text[2:]
		}
	}
	letters := []rune(text)
	// The form may cross out the rest of a resident number.
	if strings.HasSuffix(blank.Expects.Skeleton, "*") && len(letters) > boxes {
		letters = letters[:boxes]
	}
	if len(letters) > boxes {
		return &Error{Code: TooLong}
	}
	for i, letter := range letters {
		r.Writes[i].Text = string(letter)
	}
	return nil
}

// groups renders the runs of digits between hyphens, or the halves of a mail address.
func (r *Rendering) groups(value formula.Value) error {
	if blank := r.Writes[0].Blank; strings.Contains(blank.Expects.Skeleton, "@") {
		name, host, ok := strings.Cut(value.Text, "@")
		if !ok || len(r.Writes) != 2 {
			return wrongType(blank)
		}
		r.Writes[0].Text, r.Writes[1].Text = name, host
		return nil
	}
	groups := strings.FieldsFunc(value.Text, func(r rune) bool { return strings.ContainsRune("-() .", r) })
	if !strings.ContainsAny(value.Text, "0123456789") {
		return wrongType(r.Writes[0].Blank)
	}
	if len(groups) == 1 {
		groups = splitDigits(value.Text, len(r.Writes))
	}
	if len(groups) < len(r.Writes) {
		return wrongType(r.Writes[0].Blank)
	}
	last := len(r.Writes) - 1
	groups[last] = strings.Join(groups[last:], "-")
	for i := range r.Writes {
		r.Writes[i].Text = groups[i]
	}
	return nil
}

// splitDigits cuts a number that was written without hyphens into its usual groups.
func splitDigits(digits string, groups int) []string {
	if n := len(digits); groups == 2 && (n == 5 || n == 6) {
		return []string{digits[:3], digits[3:]} // a postcode
	}
	if usual := strings.Split(korean.Hyphenate(digits), "-"); len(usual) == groups {
		return usual
	}
	return nil
}

// digits renders an amount right-aligned under the names of its places.
func (r *Rendering) digits(value formula.Value) error {
	n, _, ok := value.Number()
	if !ok || !n.IsInt() || n.Sign() < 0 {
		return wrongType(r.Writes[0].Blank)
	}
	digits, places := n.Num().String(), 0
	r.Text = korean.FormatNumber(n, 0, true)
	for i := range r.Writes {
		if write := &r.Writes[i]; write.Gap.Piece == form.PieceDigit {
			if places++; write.Gap.Index < len(digits) {
				write.Text = string(digits[len(digits)-1-write.Gap.Index])
			}
		}
	}
	if len(digits) > places {
		return &Error{Code: TooLong}
	}
	if spare := &r.Writes[0]; spare.Gap.Piece == form.PieceSpare {
		spare.Text = strconv.Itoa(places - len(digits))
	}
	return nil
}
