package shape

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// How well a value can fit an option.
const (
	FitExact   = 1.0
	FitPartial = 0.8 // one holds the other
	FitNumber  = 0.6 // 2 and 2자녀
)

var (
	remark  = lazy.Regexp(`\([^()]*\)?`)
	refusal = lazy.Regexp(`않|안함$|안됨$|없음$|없다$|아니[오요]?$|아님$|거부|거절|불가|^(?:무|부|否|no|n|x|disagree)$` +
		`|^[미비부불](?:동의|신청|해당|희망|가입|참가|참석|참여|사용|보유|수신|승낙|필요|대상|동거|제출|적용|포함|이수|공개)`)
	agreement = lazy.Regexp(`^(?:예|네|유|여|가|可|y|yes|o|agree)$|(?:동의|있음|있다|해당|희망|신청|가능|승낙|확인|원|수신|필요|참가|참석)(?:함|합니다|한다|됨)?$`)
	sexes     = map[string]string{"남성": "남", "남자": "남", "m": "남", "male": "남", "男": "남", "여성": "여", "여자": "여", "f": "여", "female": "여", "女": "여"}
)

// core returns an option without its remarks and its translation.
func core(option string) string {
	text := korean.Letters(remark().ReplaceAllString(option, ""))
	if text == "" {
		return korean.Letters(option)
	}
	if hangul := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz"); hangul != "" && hangul[len(hangul)-1] >= 0x80 {
		text = hangul
	}
	if sex, ok := sexes[text]; ok {
		return sex
	}
	return text
}

// AreSexes reports whether the options of a choice are 남 and 여.
func AreSexes(options []string) bool {
	has := func(sex string) bool {
		return slices.ContainsFunc(options, func(option string) bool { return core(option) == sex })
	}
	return len(options) == 2 && has("남") && has("여")
}

// YesAndNo returns the positions of the options that say yes and no, or -1.
func YesAndNo(options []string) (yes, no int) {
	cores := make([]string, len(options))
	for i, option := range options {
		cores[i] = core(option)
	}
	no = slices.IndexFunc(cores, refusal().MatchString)
	yes = slices.IndexFunc(cores, func(c string) bool {
		return !refusal().MatchString(c) && agreement().MatchString(c) && (no >= 0 || len(cores) == 1)
	})
	if len(cores) == 2 && yes < 0 {
		for i, c := range cores {
			if other := cores[1-i]; i != no && no >= 0 || negates(other, c) {
				return i, 1 - i
			}
		}
	}
	return yes, no
}

// negates reports whether one option is another with a no before it: 미납 and 납부, 안 잔다 and 잔다.
func negates(no, yes string) bool {
	return slices.ContainsFunc([]string{"비", "미", "불", "무", "안", "못"}, func(prefix string) bool {
		stem, ok := strings.CutPrefix(no, prefix)
		return ok && stem != "" && strings.HasPrefix(yes, stem)
	})
}

// Choose returns the option that a value picks, and how well it fits. Where
// none does, or two do equally, the fit is 0.
func Choose(options []string, value string) (option int, fit float64) {
	tied := false
	for i, candidate := range options {
		if f := fitOf(candidate, value); f > fit {
			option, fit, tied = i, f, false
		} else if f == fit && f > 0 {
			tied = true
		}
	}
	if answer, ok := korean.ParseYesNo(value); ok && fit < FitExact {
		yes, no := YesAndNo(options)
		if option = no; answer {
			option = yes
		}
		tied, fit = option < 0, FitExact
	}
	if tied {
		return 0, 0
	}
	return option, fit
}

func fitOf(option, value string) float64 {
	o, v := core(option), core(value)
	isLong := func(s string) bool { return len([]rune(s)) > 1 }
	switch {
	case o == "" || v == "":
		return 0
	case korean.Letters(option) == korean.Letters(value):
		return FitExact + 0.01
	case o == v:
		return FitExact
	}
	if fit, ok := fitOfFigure(option, value); ok {
		return fit
	}
	switch {
	case strings.Trim(v, "0123456789") == "":
		if rest, ok := strings.CutPrefix(o, v); ok && rest[0] > '9' {
			return FitNumber
		}
		return 0
	case refusal().MatchString(o) != refusal().MatchString(v):
		return 0
	case isLong(v) && strings.Contains(korean.Letters(option), v) || isLong(o) && strings.Contains(korean.Letters(value), o):
		// The closer the lengths, the likelier: 대학원 is more 대학원생 than 대학원 수료자.
		return FitPartial + 0.1*float64(min(len(o), len(v)))/float64(max(len(o), len(v)))
	}
	words := strings.Fields(value)
	isMissing := func(word string) bool { return !strings.Contains(korean.Letters(option), korean.Letters(word)) }
	if len(words) > 1 && !slices.ContainsFunc(words, isMissing) {
		return FitPartial
	}
	return 0
}

// tick renders the marks that a value, or each item of a list, asks for.
func tick(blanks []*form.Blank, value formula.Value) (Rendering, error) {
	options := make([]string, len(blanks))
	for i, blank := range blanks {
		options[i] = blank.Option
	}
	chosen := make([]bool, len(blanks))
	for _, answer := range answers(options, value) {
		yes, isYesNo := korean.ParseYesNo(answer)
		option, fit := Choose(options, answer)
		switch {
		case len(blanks) == 1 && isYesNo && fitOf(options[0], answer) < FitExact:
			chosen[0] = yes
		case fit > 0:
			chosen[option] = true
		case len(blanks) > 1 || blanks[0].Series == "" || len(blanks[0].Expects.Options) == 1:
			return Rendering{}, &Error{Code: NoOption}
		}
	}
	for i := range blanks {
		chosen[i] = chosen[i] || slices.Contains(chosen[i+1:i+1+countUnder(blanks, i)], true)
	}
	var rendering Rendering
	var said []string
	for i, blank := range blanks {
		if chosen[i] {
			rendering.Writes = append(rendering.Writes, Write{blank, blank.Gaps[0], ticked(blank.Gaps[0].Text)})
			said = append(said, strings.TrimSpace("✓ "+blank.Option))
		}
	}
	rendering.Text = strings.Join(said, ", ")
	return rendering, nil
}

// SplitAnswers cuts text that names several options: 화·목.
func SplitAnswers(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",·ㆍ/", r) })
}

// answers returns the items of a list, or of text with commas that is no option itself.
func answers(options []string, value formula.Value) []string {
	if len(value.Items) == 0 {
		if _, fit := Choose(options, value.Text); fit >= FitExact {
			return []string{value.Text}
		}
		return SplitAnswers(value.Text)
	}
	var all []string
	for _, item := range value.Items {
		all = append(all, answers(options, item)...)
	}
	return all
}

// ticked returns a mark as it looks when ticked, as wide as it was.
func ticked(mark string) string {
	runes := []rune(mark)
	switch {
	case mark == "○" || mark == "◯":
		return "●"
	case strings.TrimSpace(mark) == "":
		return "√"
	case len(runes) < 2:
		return "☑"
	}
	spare := max(korean.Width(string(runes[1:len(runes)-1]))-2, 0)
	return string(runes[0]) + strings.Repeat(" ", spare/2) + "√" + strings.Repeat(" ", spare-spare/2) + string(runes[len(runes)-1])
}
